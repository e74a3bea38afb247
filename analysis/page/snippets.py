"""The passage around some names, as evidence that a person can read."""

from collections.abc import Iterable
from dataclasses import replace

from analysis.page.model import Page
from analysis.records.results import Snippet
from analysis.text.fold import is_unspaced
from analysis.text.sentences import SENTENCE_END, sentence_ends_between, sentence_start

_AROUND = 80  # characters of English, about a line of a terminal; Japanese says as much in half
_LONGEST_GAP = 400  # characters between two names that are shown whole
_OMITTED = " […] "


def snippet_of(page: Page, spans: Iterable[tuple[int, int]]) -> Snippet:
    """The sentences that hold the spans of `page.text`, on one line, cut short where they run on."""
    text, ordered = page.text, sorted(spans)
    for number in range(1, len(ordered)):
        if ordered[number][0] - max(end for _, end in ordered[:number]) > _LONGEST_GAP:
            return _joined(snippet_of(page, ordered[:number]), snippet_of(page, ordered[number:]))
    first, last = ordered[0][0], max(end for _, end in ordered)
    around = _AROUND // 2 if is_unspaced(text[first:last]) else _AROUND
    start, opening = _opening(text, first, around)
    end, closing = _closing(text, last, around)
    shift = len(opening) - start
    passage = opening + text[start:end].replace("\n", " ").rstrip() + closing
    return Snippet(page.url, page.caption, page.date, passage, tuple((a + shift, b + shift) for a, b in ordered))


def is_one_sentence(snippet: Snippet) -> bool:
    """Whether no sentence ends between its first name and its last."""
    text, end, start = snippet.snippet, snippet.spans[0][1], snippet.spans[-1][0]
    return not sentence_ends_between(text, end, start) and _OMITTED not in text[end:start]


def _joined(one: Snippet, other: Snippet) -> Snippet:
    opening = one.snippet + _OMITTED
    moved = ((start + len(opening), end + len(opening)) for start, end in other.spans)
    return replace(one, snippet=opening + other.snippet, spans=(*one.spans, *moved))


def _opening(text: str, first: int, around: int) -> tuple[int, str]:
    start = max(0, first - around)
    if (opening := sentence_start(text, first, start)) or start == 0:
        return opening or 0, ""
    space = text.find(" ", start, first) if text[start].isascii() else -1
    return max(start, space + 1), "…"


def _closing(text: str, last: int, around: int) -> tuple[int, str]:
    end = last + around
    if stop := SENTENCE_END.search(text, last, end + 1):
        return stop.end(), ""
    if end >= len(text):
        return len(text), ""
    space = text.rfind(" ", last, end + 1) if text[end].isascii() else -1
    return end if space < 0 else space, "…"
