"""Spotting the names of the user's lists, under any of their aliases."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from analysis.corpus.records import Document
from analysis.inputs.records import Name
from analysis.pairs.meetings import Sighting
from analysis.text.fold import fold
from analysis.text.names import NameFinder
from analysis.text.passages import in_menu


@dataclass(frozen=True, slots=True)
class ListSpotter:
    """Each side maps a folded spelling to the key of the name that it stands for."""

    left: Mapping[str, str]
    right: Mapping[str, str]

    def __call__(self, documents: Sequence[Document]) -> Iterator[list[Sighting]]:
        finder = _finder((*self.left, *self.right))
        for document in documents:
            yield [
                Sighting(start, end, self.left.get(key, ""), self.right.get(key, ""))
                for key, start, end in finder.mentions(document.text, document.folded)
                if not in_menu(document, start)
            ]


_finder = lru_cache(maxsize=1)(NameFinder)


def owners_of_spellings(names: Sequence[Name]) -> dict[str, str]:
    """A name owns its own spelling, and each alias that no other name of the list claims."""
    claims = defaultdict(set)
    for name in names:
        for alias in name.aliases:
            claims[fold(alias)].add(fold(name.name))
    aliases = {alias: keys.pop() for alias, keys in claims.items() if len(keys) == 1}
    return aliases | {key: key for key in (fold(name.name) for name in names)}
