"""Ways to cut the items out of a run of lines, in an outline's simplified markup.

These are the wrappers that so many pages share that one known name is enough to confirm them.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from analysis.expand.tidy import BRACKETED
from analysis.page.outline import BREAK, INLINE, INLINE_END, LINK, LINK_END, unmarked
from analysis.text.fold import is_unspaced

_SEPARATORS = frozenset("、，,;；|｜/／•·・")
_LINK = f"{LINK}([^\n{LINK}{LINK_END}]+){LINK_END}"
_LATER_LINES = re.compile(f"\n{BREAK}[^\n]*")
_NUMBERED = re.compile(r"\n\d+ ([^\n]+)")
_TAIL = re.compile("(?:[,:：、]| [-–—] )[^\n]*")


class Cutter(NamedTuple):
    left: str
    right: str
    cut: Callable[[str], list[str]]
    whole: bool = False  # whether it takes all of each line


UP_TO_A_COMMA = Cutter("\n", " - ", lambda text: _TAIL.sub("", unmarked(text))[1:-1].split("\n"))
CUTTERS = (
    Cutter("\n", "\n", lambda text: unmarked(text)[1:-1].split("\n"), whole=True),
    Cutter("\n", BREAK, lambda text: unmarked(_LATER_LINES.sub("", text))[1:-1].split("\n"), whole=True),
    Cutter(LINK, LINK_END, re.compile(_LINK).findall),
    Cutter("\n" + LINK, LINK_END, re.compile(f"\n[^\\w\n{LINK}{BREAK}]*{_LINK}").findall),
    Cutter(LINK, LINK_END + "\n", re.compile(f"{_LINK}[^\\w\n{LINK}]*(?=\n)").findall),
    Cutter(INLINE, INLINE_END, re.compile(f"{INLINE}([^\n{INLINE}{INLINE_END}]+){INLINE_END}").findall),
    Cutter("\n1 ", "\n", lambda text: _NUMBERED.findall(unmarked(text))),
    UP_TO_A_COMMA,
)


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
        return BRACKETED.sub("", unmarked(text)).replace("及び", separator).replace("\n", separator).split(separator)

    return Cutter(separator, separator, cut)
