"""Ways to cut the items out of a list's lines, which are in simplified markup.

These are the wrappers that so many pages share that one known name is enough to confirm them.
"""

import re
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from typing import NamedTuple

from analysis.page.elements import is_badge
from analysis.page.markup import BREAK, DETAIL, DETAIL_END, INLINE, INLINE_END, LINK, LINK_END, MARKS, plain, unmarked
from analysis.text.brackets import without_remarks
from analysis.text.fold import is_unspaced

_SEPARATORS = frozenset("、，,;；|｜/／•·・")
_LINK = f"{LINK}([^\n{LINK}{LINK_END}]+){LINK_END}"
_ELEMENT = re.compile(f"{INLINE}{DETAIL}([^{DETAIL_END}]*){DETAIL_END}([^\n{INLINE}{INLINE_END}]+){INLINE_END}")
_LAST_ELEMENT = re.compile(
    f"{INLINE}(?<=[^\n{MARKS}{DETAIL_END}].){DETAIL}([^{DETAIL_END}]*){DETAIL_END}[^\n{MARKS}]*{INLINE_END}"
    f"(?= ?{LINK_END}?\n)"
)
_FIRST_ELEMENT = re.compile(
    f"{INLINE}(?<=\n.){DETAIL}([^{DETAIL_END}]*){DETAIL_END}[^\n{MARKS}]*{INLINE_END} (?=[^\n{MARKS}])"
)
_LATER_LINES = re.compile(f"\n{BREAK}[^\n]*")
_NUMBERED = re.compile(r"\n\d+ ([^\n]+)")
_TAIL = re.compile("(?:[,:：、]| [-–—] )[^\n]*")


class Cutter(NamedTuple):
    left: str
    right: str
    cut: Callable[[str], list[str]]
    whole: bool = False  # whether it takes all of each line
    needs_details: bool = False  # whether it reads the full markup


def _bare_lines(text: str) -> list[str]:
    """Without the space that an icon leaves, so that they equal the links which fill them."""
    return list(map(str.strip, unmarked(text)[1:-1].split("\n")))


WHOLE_LINE = Cutter("\n", "\n", _bare_lines, whole=True)
FIRST_LINE = Cutter("\n", BREAK, lambda text: _bare_lines(_LATER_LINES.sub("", text)), whole=True)
UP_TO_A_COMMA = Cutter("\n", " - ", lambda text: _bare_lines(_TAIL.sub("", unmarked(text))))
CUTTERS = (
    WHOLE_LINE,
    FIRST_LINE,
    Cutter(LINK, LINK_END, re.compile(_LINK).findall),
    Cutter("\n" + LINK, LINK_END, re.compile(f"\n[^\\w\n{LINK}{BREAK}]*{_LINK}").findall),
    Cutter(LINK, LINK_END + "\n", re.compile(f"{_LINK}[^\\w\n{LINK}]*(?=\n)").findall),
    Cutter(INLINE, INLINE_END, re.compile(f"{INLINE}([^\n{INLINE}{INLINE_END}]+){INLINE_END}").findall),
    Cutter("\n1 ", "\n", lambda text: _NUMBERED.findall(unmarked(text))),
    UP_TO_A_COMMA,
)


def without_badges(markup: str) -> str:
    """The lines without the badge or small print that stands beside an item's text, such as "New" or "Chair"."""

    def unless_badge(element: re.Match[str]) -> str:
        return "" if element[1] == "small" or is_badge(element[1]) else element[0]

    return _FIRST_ELEMENT.sub(unless_badge, _LAST_ELEMENT.sub(unless_badge, markup))


def elements_around(names: Collection[str], markup: str) -> list[Cutter]:
    """A cutter for each kind of inline element that holds one of the names, such as `b` or `span.name`."""
    kinds = {kind for kind, inner in _ELEMENT.findall(markup) if any(name in inner for name in names)}
    return list(map(_element, sorted(kinds)))


@lru_cache(maxsize=256)
def _element(kind: str) -> Cutter:
    def cut(markup: str) -> list[str]:
        return [plain(inner) for other, inner in _ELEMENT.findall(markup) if other == kind]

    return Cutter(INLINE, INLINE_END, cut, needs_details=True)


def splitters_beside(name: str, line: str) -> list[Cutter]:
    """A cutter for each separator that stands next to the name in a line without markup."""
    before, _, after = line.partition(name)
    separators = {before.rstrip(" ")[-1:], after.lstrip(" ")[:1]} & _SEPARATORS
    if line.endswith((".\n", "。\n")):
        return []  # a sentence, whose first and last pieces are more than names
    if not separators and " " in line and is_unspaced(name):
        separators = {" "}
    return [_splitter(separator) for separator in sorted(separators)]


@cache
def _splitter(separator: str) -> Cutter:
    def cut(text: str) -> list[str]:
        return without_remarks(unmarked(text)).replace("及び", separator).replace("\n", separator).split(separator)

    return Cutter(separator, separator, cut)
