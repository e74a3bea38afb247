"""Where an example's values stand on a page."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from analysis.templates.nodes import Nodes
from analysis.templates.wrappers import WHOLE, Cut, cuts_around, letters_of
from analysis.text.fold import fold_text

_MOST_OCCURRENCES = 2000  # of a value's letters, as those of "1" are in every number
_MOST_PARTS = 12  # of the nodes that hold a value among other text, the shortest are tried
_LONGEST_SEPARATOR = 5


class Spot(NamedTuple):
    node: int
    extent: str
    cuts: tuple[Cut, ...]  # each gives the value

    @property
    def is_whole(self) -> bool:
        return self.cuts == (WHOLE,)


class Spotter:
    """Finds values in a page's letters, so that neither tags nor punctuation hide one."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes
        letters = list(map(letters_of, nodes.texts))
        self._letters, self._starts = "".join(letters), list(accumulate(map(len, letters), initial=0))

    def spots(self, value: str, others: Sequence[str] = (), within: Sequence[int] | None = None) -> list[Spot]:
        """In the page's order. `others` are all the values of its cell, which one node may hold with separators."""
        nodes, letters = self.nodes, letters_of(value)
        whole, parts = [], []
        for first, last in dict.fromkeys(islice(self._spans(letters, within), _MOST_OCCURRENCES)):
            extent = "node" if first == last else "line" if nodes.blocks[first] == nodes.blocks[last] else "element"
            if (end := nodes.last_of(first, extent)) >= last:
                text = nodes.text_between(first, end)
                if letters_of(text) == letters and not _is_decorated(text, value):
                    whole.append(Spot(first, extent, (WHOLE,)))
                else:
                    parts.append((len(text), first, extent, text))
        cut = (Spot(node, extent, _cuts(text, value, others)) for _, node, extent, text in sorted(parts))
        return sorted([*whole, *islice((spot for spot in cut if spot.cuts), _MOST_PARTS)])

    def _spans(self, letters: str, within: Sequence[int] | None) -> Iterator[tuple[int, int]]:
        starts = self._starts
        low, high = (starts[min(within)], starts[max(within) + 1]) if within else (0, starts[-1])
        while letters and (low := self._letters.find(letters, low, high)) >= 0:
            first = bisect_right(starts, low) - 1
            if within is None or first in within:
                yield first, bisect_right(starts, low + len(letters) - 1) - 1
            low += 1


def _is_decorated(text: str, value: str) -> bool:
    """Whether the page has signs or brackets round the value that the example leaves out, as in `(1999)` or `#3`."""
    return value in text and WHOLE.values(text) != WHOLE.values(value) and text.rstrip(".。") != value


def _span_in(text: str, value: str) -> tuple[int, int] | None:
    """The value as typed, or else its letters. It never starts or ends inside a word or a number."""
    folded = fold_text(text)
    for body in (re.escape(fold_text(value).text), r"[\W_]*".join(map(re.escape, letters_of(value)))):
        if match := re.search(f"{_EDGE}{body}{_EDGE}", folded.text):
            return folded.span(*match.span())
    return None


_EDGE = r"(?!(?<=[a-z])[a-z]|(?<=\d)[.,]?\d|(?<=\d[.,])\d)"


def _cuts(text: str, value: str, others: Sequence[str]) -> tuple[Cut, ...]:
    if not (span := _span_in(text, value)):
        return ()
    cuts = set(cuts_around(text, *span))
    spans = sorted(filter(None, (_span_in(text, other) for other in others[:50])))
    if len(spans) > 1 and 0 < len(separator := text[spans[0][1] : spans[1][0]]) <= _LONGEST_SEPARATOR:
        around = cuts_around(text, spans[0][0], spans[-1][1])
        cuts |= {cut._replace(separator=separator) for cut in around}
    return tuple(sorted(cuts))
