"""One page as the readers of pairs see it: its lines, where the examples stand, and how to judge what is read."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from os.path import commonprefix
from typing import NamedTuple

from analysis.expand.lists import is_inside_word
from analysis.expand.tidy import Tidier, key_of
from analysis.page.outline import Outline, Run, unmarked
from analysis.records.results import Pair
from analysis.text.fold import is_unspaced

_PLACES_PER_NAME = 200


class Line(NamedTuple):
    text: str  # in the outline's simplified markup
    run: Run
    row: int


class Reading(NamedTuple):
    """What one wrapper takes from one part of a page."""

    pairs: dict[Pair, Pair]  # by the keys of the two names
    wrapper: tuple[str, ...]  # left, middle and right, as markup
    swapped: bool  # the page has the right name first
    run: Run
    titles: frozenset[Pair] = frozenset()  # the keys in a table's first row, which may or may not be a pair


class ExamplesPage:
    """`spellings` gives the key of each example's name as this page writes it."""

    def __init__(
        self, outline: Outline, spellings: Mapping[str, str], examples: Sequence[Pair], tidiers: tuple[Tidier, Tidier]
    ) -> None:
        self.outline, self.tidiers = outline, tidiers
        self._all_examples = [(key_of(left), key_of(right)) for left, right in examples]
        self.examples = [example for example in self._all_examples if set(example) <= set(spellings.values())]
        # Some layouts fit any two names that stand near each other, so they take two examples if two were given.
        self.enough = min(2, len(examples))
        # A name may lie across two links, so it is looked for without the markup.
        self._plain = unmarked(outline.text)
        self._starts = list(accumulate([len(text) + 1 for text in self._plain[1:-1].split("\n")], initial=1))
        self.places: dict[str, dict[int, str]] = defaultdict(dict)  # by key: each line that holds it, and its spelling
        for spelling, key in sorted(spellings.items()):
            self.places[key] |= dict.fromkeys(self._lines_with(spelling), spelling)

    @cached_property
    def lines(self) -> list[Line]:
        """In the order of the page."""
        outline, lines = self.outline, {}
        order = iter(outline.order)
        for number in range(len(outline.starts) - 1):
            run = outline.run(number)
            for text, place in zip(outline.lines(number)[1:-1].split("\n"), order, strict=False):
                lines[place] = Line(text, run, outline.rows[place])
        return [lines[order] for order in range(len(lines))]

    def spellings_of(self, key: str) -> list[str]:
        return sorted(set(self.places[key].values()))

    @cached_property
    def endings(self) -> Pair:
        """For each side, the Japanese character that ends all the examples, such as 県 or 市; or nothing."""
        left, right = (commonprefix([key[::-1] for key in keys])[:1] for keys in zip(*self._all_examples, strict=True))
        shared = len(self._all_examples) > 1
        return left * (shared and is_unspaced(left)), right * (shared and is_unspaced(right))

    def is_likely(self, side: int, name: str) -> bool:
        """Whether it has the shape of an example. 前橋市 高崎市 has not, being two names."""
        ending = self.endings[side]
        return bool(name) and name not in self.tidiers[side].unlike and not (ending and f"{ending} " in name)

    def tidied(self, texts: Iterable[Pair]) -> dict[Pair, Pair]:
        pairs: dict[Pair, Pair] = {}
        for left_text, right_text in texts:
            (left_key, left), (right_key, right) = self.tidiers[0][left_text], self.tidiers[1][right_text]
            if left and right:
                pairs.setdefault((left_key, right_key), (left, right))
        # Singapore is its own capital, but where many names are their own partners, one name was read twice.
        doubled = [pair for pair in pairs if pair[0] == pair[1] and pair not in self.examples]
        for pair in doubled if len(doubled) > len(pairs) / 4 else ():
            del pairs[pair]
        return pairs

    def held(self, pairs: Mapping[Pair, Pair]) -> int:
        return sum(example in pairs for example in self.examples)

    def unlike(self, pairs: Mapping[Pair, Pair]) -> int:
        return sum(not (self.is_likely(0, left) and self.is_likely(1, right)) for left, right in pairs.values())

    def merit(self, pairs: Mapping[Pair, Pair]) -> tuple[int, int]:
        """Of several ways to read one part of a page, the one with the highest merit is kept."""
        return self.held(pairs), len(pairs) - 2 * self.unlike(pairs)

    def _lines_with(self, spelling: str) -> list[int]:
        text, found = self._plain, list[int]()
        place = text.find(spelling)
        while place >= 0 and len(found) < _PLACES_PER_NAME:
            if is_inside_word(text, place, place + len(spelling)):
                place = text.find(spelling, place + 1)
                continue
            line = bisect_right(self._starts, place) - 1
            found.append(self.outline.order[line])
            place = text.find(spelling, self._starts[line + 1])
        return found
