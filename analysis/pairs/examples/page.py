"""One page as the readers of pairs see it: its lines, where the examples stand, and how to judge what is read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from os.path import commonprefix
from typing import NamedTuple

from analysis.lists.cutters import without_badges
from analysis.lists.pages import places_of
from analysis.lists.tidy import tidier_for
from analysis.page.layout import Block, Group
from analysis.page.markup import simplified
from analysis.page.model import Page
from analysis.records.given import Pair
from analysis.text.fold import is_unspaced
from analysis.text.names import pair_key

_PLACES_PER_NAME = 200  # a name that stands in more blocks is the page's subject, and the first show its layouts


class Reading(NamedTuple):
    """What one wrapper takes from one part of a page."""

    pairs: dict[Pair, Pair]  # by the keys of the two names
    wrapper: tuple[str, ...]  # left, middle and right, as HTML
    swapped: bool  # the page has the right name first
    group: Group
    titles: frozenset[Pair] = frozenset()  # the keys in a table's first row, which may or may not be a pair


class ExamplesPage:
    def __init__(self, page: Page, examples: Sequence[Pair]) -> None:
        self.layout = page.layout
        lefts, rights = zip(*examples, strict=True)
        self.tidiers = tidier_for(lefts), tidier_for(rights)
        self.places: dict[str, dict[int, str]] = defaultdict(dict)  # by key: each block that holds it, and its spelling
        for block, names in places_of(lefts + rights, page).items():
            for key, spelling in names.items():
                if len(self.places[key]) < _PLACES_PER_NAME:
                    self.places[key][block] = spelling
        self._all_examples = list(map(pair_key, examples))
        self.examples = [example for example in self._all_examples if set(example) <= self.places.keys()]
        # Some layouts fit any two names that stand near each other, so they take two examples if two were given.
        self.enough = min(2, len(examples))

    @cached_property
    def blocks(self) -> list[Block]:
        """The page's blocks without their badges, such as "New"."""
        texts = simplified(without_badges("\n".join(["", *self.layout.markup, ""]))).split("\n")[1:]
        return [Block(text, group, row) for text, (_, group, row) in zip(texts, self.layout.blocks, strict=False)]

    def spellings_of(self, key: str) -> list[str]:
        return sorted(set(self.places[key].values()))

    @cached_property
    def endings(self) -> Pair:
        """For each side, the Japanese character that ends all the examples, such as 県 or 市; or nothing."""
        left, right = (commonprefix([key[::-1] for key in keys])[:1] for keys in zip(*self._all_examples, strict=True))
        shared = len(self._all_examples) > 1
        return left if shared and is_unspaced(left) else "", right if shared and is_unspaced(right) else ""

    def is_likely(self, side: int, name: str) -> bool:
        """Whether it has the shape of an example. 前橋市 高崎市 has not, being two names."""
        ending = self.endings[side]
        return bool(name) and name not in self.tidiers[side].unlike and not (ending and f"{ending} " in name)

    def tidied(self, texts: Iterable[Pair], whole_lines: bool = False) -> dict[Pair, Pair]:
        pairs: dict[Pair, Pair] = {}
        texts = list(texts)
        sides = (self.tidiers[side].listed([pair[side] for pair in texts], whole_lines) for side in (0, 1))
        for (left_key, left), (right_key, right) in zip(*sides, strict=True):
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
