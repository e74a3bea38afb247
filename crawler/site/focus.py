"""Which links and pages look useful, given some of the names that the user is after."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from os.path import commonprefix

from analysis.text.finder import NameFinder
from analysis.text.fold import fold_text
from crawler.site.frontier import FIRST, pattern_of

_PART_OF_A_WORD = re.compile(r"[\w%]*$")


class Focus:
    def __init__(self, names: Sequence[str]) -> None:
        self._finder = NameFinder(names)

    def names_in(self, text: str) -> set[str]:
        return {mention.key for mention in self._finder.mentions(text, fold_text(text))}

    def promising(self, links: dict[str, str], parent: str) -> Iterator[tuple[str, float]]:
        """Links to fetch before all others, each with its promise.

        First come those that are one of the names. Where a page has several, the links whose addresses begin like
        theirs follow, with the names' share among them, so that a list of the names' kind goes before a whole index.
        """
        names, by_pattern = self._names_of(links), defaultdict(list)
        for url in names:
            by_pattern[pattern_of(url, parent)].append(url)
            yield url, FIRST
        for pattern, named in by_pattern.items():
            if len({names[url] for url in named}) > 1:
                start = _PART_OF_A_WORD.sub("", commonprefix(named))
                alike = [url for url in links if url.startswith(start) and pattern_of(url, parent) == pattern]
                yield from ((url, len(named) / len(alike)) for url in alike)

    def _names_of(self, links: dict[str, str]) -> dict[str, str]:
        """The links whose text begins with a name, after any numbering; each with that name's key."""
        labels = [label.lstrip("0123456789. ") for label in links.values()]
        starts = dict(zip(accumulate((len(label) + 1 for label in labels), initial=0), links, strict=False))
        text = "\n".join(labels)
        return {starts[at]: key for key, at, _ in self._finder.mentions(text, fold_text(text)) if at in starts}
