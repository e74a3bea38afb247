"""Spotting the names of the user's lists, under any alias."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from analysis.corpus.reader import Corpus
from analysis.mentions.senses import excused
from analysis.mentions.short_forms import SurnameFinder
from analysis.page.model import Page
from analysis.records.given import Name
from analysis.text.fold import Folded
from analysis.text.names import key_of

Owners = dict[str, str]  # from the key of a spelling to the key of the name that it stands for
Sides = tuple[str, str]  # a name's key as a left and as a right name; "" for a side that it cannot take


def packed_lists(corpus: Corpus, left: Sequence[Name], right: Sequence[Name], dictionary: str | None) -> str:
    """Every batch carries the lists to its worker. As one string they cost next to nothing to send and to recognise."""
    lists = [[spelling for name in names for spelling in (name.name, *name.aliases)] for names in (left, right)]
    finding = (lists[0] + lists[1], dictionary, excused(corpus, lists, dictionary))
    return json.dumps((owners_of_spellings(left), owners_of_spellings(right), finding), ensure_ascii=False)


@lru_cache(maxsize=1)
def _unpacked(lists: str) -> tuple[dict[str, Sides], SurnameFinder]:
    left, right, finding = json.loads(lists)
    return {key: (left.get(key, ""), right.get(key, "")) for key in left | right}, SurnameFinder(*finding)


def spot(lists: str, page: Page) -> list[tuple[Sides, int, int]]:
    """The listed names outside the page's menus, in text order."""
    sides, finder = _unpacked(lists)
    found = finder.mentions(page.text, _where_names_can_meet(page))
    return [(sides.get(key, ("", "")), start, end) for key, start, end in found if page.is_prose(start)]


def _where_names_can_meet(page: Page) -> Folded:
    """The folded text with spaces for menus and one-word cells, which hold half of a long list's mentions."""
    lines = page.folded.text.split("\n")
    edges = page.blocks_at(edge for start, end in page.asides for edge in (start, end))
    for (start, end), first, last in zip(page.asides, edges, edges, strict=True):
        # A reporter's credit is only a part of its line.
        if page.text[start - 1 : start] in "\n" and page.text[end : end + 1] in "\n":
            lines[first : last + 1] = [" " * len(line) for line in lines[first : last + 1]]
    kept = [" " * len(line) if line.isalnum() and line.isascii() else line for line in lines]
    return Folded("\n".join(kept), page.folded.shifts)


def owners_of_spellings(names: Sequence[Name]) -> Owners:
    """A name owns its own spelling, and each alias that no other name of the list claims."""
    claims = defaultdict(set)
    for name in names:
        for alias in name.aliases:
            claims[key_of(alias)].add(key_of(name.name))
    aliases = {alias: keys.pop() for alias, keys in claims.items() if len(keys) == 1}
    return aliases | {key: key for key in (key_of(name.name) for name in names)}
