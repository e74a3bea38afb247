"""One line that holds known names: the cutters that cut them out of it, and the lists within it."""

from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from analysis.lists.cutters import CUTTERS, Cutter, elements_around, splitters_beside, without_badges
from analysis.lists.prose import enumeration
from analysis.lists.tidy import Tidier
from analysis.page.markup import LINK, simplified, unmarked
from analysis.text.fold import is_unspaced

_LONGEST_ITEM, _LONGEST_LINK = 300, 40  # a longer line is a paragraph, unless links fill it
_COMMAS = (*"、，,;；とや", " and ", " or ", "及び")


class Cut(NamedTuple):
    texts: list[str]
    keys: set[str]  # of the known names among them


class Line:
    """`names` has the spelling of each known name in it, by key."""

    def __init__(self, markup: str, names: Mapping[str, str], tidy: Tidier) -> None:
        self.markup, self.names, self._tidy = markup, names, tidy
        self.text = simplified(without_badges(markup))
        self._plain = unmarked(self.text)
        self.is_short = len(self.text) <= _LONGEST_ITEM

    @cached_property
    def cuts(self) -> dict[Cutter, Cut]:
        """Of each cutter that cuts a known name out cleanly."""
        cuts = {}
        last = Cut([], set())  # most cutters give what the one before gave
        for cutter in dict.fromkeys(self._cutters()):
            texts = cutter.cut(self.markup if cutter.needs_details else self.text)
            if texts and texts != last.texts:
                keys = {self._tidy[text][0] for name in self.names.values() for text in texts if name in text}
                last = Cut(texts, keys.intersection(self.names))
            if texts and last.keys:
                cuts[cutter] = last
        return cuts

    def enumerated_with(self, name: str) -> tuple[str, list[str]]:
        """The comma and the items of a list such as "A, B and C"."""
        is_listed = len(self._plain) > len(name) + 2 and self._has_two_commas
        return "、" if "、" in self._plain else ", ", enumeration(self._plain[1:-1], name) if is_listed else []

    @cached_property
    def _has_two_commas(self) -> bool:
        counts = map(self._plain.count, filter(self._plain.__contains__, _COMMAS))
        return any(total >= 2 for total in accumulate(counts))

    def _cutters(self) -> list[Cutter]:
        cutters, plain = [], self._plain
        if len(self.text) <= _LONGEST_ITEM + _LONGEST_LINK * self.text.count(LINK):
            cutters += [*CUTTERS, *elements_around(self.names.values(), self.markup)]
        for name in self.names.values():
            if len(plain) > len(name) + 2:
                # A sentence has separators too, but far between.
                widest = 16 if is_unspaced(name) else 25
                splitters = splitters_beside(name, plain)
                cutters += [one for one in splitters if len(plain) < widest * (plain.count(one.left) + 2)]
        return cutters
