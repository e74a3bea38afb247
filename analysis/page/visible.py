"""HTML, or plain text, to the text that a reader sees: one block a line."""

import re
from itertools import accumulate, chain
from typing import NamedTuple

from analysis.page.arranging import Arrangement
from analysis.page.asides import aside_spans
from analysis.page.layout import Group, Layout, Role
from analysis.page.markup import (
    ANY_DETAIL,
    BREAK,
    DETAIL,
    INLINE,
    INLINE_END,
    LINK,
    LINK_END,
    MARKS,
    RUBY,
    simplified,
    unmarked,
)
from analysis.page.packing import Spans
from analysis.page.parsing import Parse
from analysis.page.unwrapping import unwrapped
from analysis.text.fold import UNSPACED

_PARAGRAPH, _OPENING = 80, 60  # characters
_BETWEEN_BLOCKS = "\x00"
_OPENINGS = f"(?:[{LINK}{INLINE}]{ANY_DETAIL})+"
_STYLED = f"{INLINE}(?={DETAIL}\\w+\\.(?![a-z]\\d|SpellE|GramE))"  # with a class, other than a word processor's
# Elements that touch are set apart by their style, unless they are the pieces of one word. Latin shows that by its
# case. In Japanese and in capitals only links and styled elements are set apart, as editors split text at random.
_BEFORE_A_NEIGHBOUR = (
    f"(?=[{LINK}{LINK_END}{INLINE}{INLINE_END}])(?:"
    f"(?<=[\\w.)][a-z.)].)[{LINK_END}{INLINE_END}]*(?={_OPENINGS}[A-Z\\d])"
    f"|(?<=[A-Z]{{2}}.)(?={_STYLED}{ANY_DETAIL}[A-Z]{{2}})"
    f"|(?<=[{UNSPACED}]{{2}}.)[{LINK_END}{INLINE_END}]*"
    f"(?=(?:{LINK}|{_STYLED}){ANY_DETAIL}(?:{_OPENINGS})?[{UNSPACED}]{{2}}))"
)
# One pattern for each end, since `re` finds a single character four times as fast as one of two.
_TOUCHING = [re.compile(end + _BEFORE_A_NEIGHBOUR) for end in (LINK_END, INLINE_END)]
# The text of a picture, such as a club's badge, that a style puts in its place beside the same name.
_STAND_IN = re.compile(
    f"{INLINE}{ANY_DETAIL}([^\x00-\x08]{{4,60}}){INLINE_END}(?=(?:{INLINE}{ANY_DETAIL})?\\1[\x00-\x08])"
)
# After punctuation or Japanese, so that an index such as argv[1] stays.
_TYPED_NOTES = re.compile(rf"\[(?<=[.,;:!?\"”)、。」）{UNSPACED}]\[)(?:(?:注釈? ?|note )?\d{{1,3}}\]\[?)+(?<=\])")
_SPACES = re.compile("  +")
_CONTROLS = re.compile(f"[\x00{MARKS}{RUBY}\x07\x08]")


class Visible(NamedTuple):
    text: str
    layout: bytes  # for `Layout`
    asides: Spans = ()  # spans of `text` that are not prose; see `asides`
    title: str = ""
    opening: str = ""  # only where there is no title: the main heading, or else how the first paragraph starts
    published: str = ""  # YYYY-MM-DD, where the page states it
    canonical: str = ""  # the address that the page gives as its own


def visible_html(html: str | bytes) -> Visible:
    """Bytes must be UTF-8."""
    parse = Parse(html.encode() if isinstance(html, str) else html)
    # A few passes over the whole page cost less than the same work for each block.
    markup = _single_spaced(_BETWEEN_BLOCKS.join(parse.blocks))
    markup = _STAND_IN.sub("", markup)
    for touching in _TOUCHING:
        markup = touching.sub(lambda ends: f"{ends[0]} ", markup)
    markup = _TYPED_NOTES.sub("", markup)
    page = Arrangement(parse, _lines(_SPACES.sub(" ", unmarked(simplified(markup)))), _lines(markup))
    title = next((page.texts[group.blocks[0]] for group in page.groups[:2] if group.tags.endswith("<title>")), "")
    asides = aside_spans(page.texts, page.markup, page.groups)
    opening = "" if title else _opening(page.texts, page.groups, asides)
    seen = Visible("\n".join(page.texts), page.packed(), asides, title, opening, parse.published, parse.canonical)
    parse.release()
    return seen


def _single_spaced(markup: str) -> str:
    """Plain spaces are hidden from `split` behind a mark that is not yet in use, or it would copy every word."""
    return _SPACES.sub(" ", " ".join(markup.replace(" ", BREAK).split()).replace(BREAK, " "))


def _opening(lines: list[str], groups: list[Group], asides: Spans) -> str:
    headings = (lines[group.blocks[0]] for group in groups if group.tags.endswith("<h1>"))
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    long = ((line, start) for line, start in zip(lines, starts, strict=False) if len(line) > _PARAGRAPH)
    prose = (line for line, start in long if not any(first <= start < end for first, end in asides))
    line = next(chain(headings, prose, lines), "")
    return line if len(line) <= _OPENING else line[:_OPENING].rstrip() + "…"


def _lines(page: str) -> list[str]:
    return list(map(str.strip, page.split(_BETWEEN_BLOCKS)))


def visible_plain(text: str, title: str = "") -> Visible:
    """A plain document, under its title, with hard-wrapped lines joined again."""
    text = "\n".join(line.rstrip() for line in _TYPED_NOTES.sub("", _CONTROLS.sub("", text)).splitlines())
    title = " ".join(_CONTROLS.sub("", title).split())
    lines = list(filter(None, (" ".join(line.split()) for line in (title, *unwrapped(text).split("\n")))))
    start = 1 if title else 0
    groups = [
        Group(0, 0, 0, 0, "", title, "", int(Role.CONTENT), list(range(start, len(lines)))),
        Group(1, 0, 0, 0, "<title>", "", "", int(Role.CONTENT), [0]),
    ]
    places = ([1] * start + [0] * (len(lines) - start), *[[0] * len(lines)] * 3)
    text = "\n".join(lines)
    layout = Layout.packed(text, groups[: 1 + start], places, [(0, "")], {})
    asides = aside_spans(lines, lines, groups[:1])
    return Visible(text, layout, asides, title, "" if title else _opening(lines, [], asides))
