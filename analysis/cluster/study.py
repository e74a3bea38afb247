"""Everything that the pages tell about the pairs, up to the tree. Any cut can be made from it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from analysis.cluster.counting import Counts
from analysis.cluster.joining import reduced
from analysis.cluster.layout import positions
from analysis.cluster.passages import Passage, Reached, Reading
from analysis.cluster.rows import Wanted
from analysis.cluster.statements import Statement, statements_of
from analysis.cluster.tree import Merges
from analysis.corpus.passes import snippets_at
from analysis.corpus.reader import Corpus
from analysis.records.results import Snippet

if TYPE_CHECKING:
    from analysis.cluster.methods import Method

_SNIPPETS = 6  # of which the result quotes those that show its cluster's label
_WITHOUT_ITS_WORD = 0.3  # what a passage is worth as a snippet if it does not show why the pair has its best word
_SAME_PAGE_AGAIN = 0.2  # and if its page already gave one, since a second source is the better proof


@dataclass(frozen=True, slots=True)
class Study:
    reasons: list[str]  # for every pair: why it is skipped, or nothing. The rest have a row for each other pair.
    sources: list[str]  # the address of each page that gave a passage
    words: list[tuple[str, ...]]
    evidence: list[tuple[Snippet, ...]]
    fingerprints: list[str]
    statements: list[Statement]
    vectors: sparse.csr_array
    phrases: Counts
    merges: Merges
    positions: np.ndarray  # on the report's map
    encoder: str  # the model that was used, if any
    notes: tuple[str, ...]
    translations: dict[str, str]


def study_pairs(corpus: Corpus, wanted: Wanted, method: "Method") -> Study:
    """Read the pages, and run the method's stages up to the tree."""
    found = method.collect(corpus, wanted, method.reading)
    described = method.describe(corpus, wanted, found, method.reading, method.parameters)
    kept, vectors, words = described.kept.tolist(), described.vectors, described.words
    reached = [Reached.CLOSE if used else stage for used, stage in zip(described.passages, found.reached, strict=True)]
    reasons = _reasons(corpus, wanted, reached, set(kept), method.reading)
    phrases, about = described.phrases, (described.encoder, described.notes, described.translations)
    if not kept:
        nothing = np.zeros((0, 2), int)
        return Study(reasons, [], [], [], [], [], vectors, phrases, Merges(nothing, nothing, nothing), nothing, *about)
    passages = [described.passages[pair] for pair in kept]
    sources = sorted(corpus.info(page).url for page in {passage.page for used in passages for passage in used})
    types = [wanted.types[pair] for pair in kept]
    statements, stating = zip(*statements_of(corpus, passages, types, words, method.reading.dictionary), strict=True)
    quoted = map(_best_passages, passages, words, stating)
    evidence = snippets_at(corpus, [[(p.page, p.spans) for p in best] for best in quoted])
    fingerprints = list(map(_fingerprint, passages))
    points = reduced(vectors, method.parameters)
    merges = method.build_tree(vectors, points)
    texts = (reasons, sources, words, evidence, fingerprints, list(statements))
    return Study(*texts, vectors, phrases, merges, positions(points), *about)


def _reasons(corpus: Corpus, wanted: Wanted, reached: Sequence[Reached], kept: set[int], reading: Reading) -> list[str]:
    explanations = {
        Reached.NOTHING: "no page holds both names, other than inside longer words or names",
        Reached.SAME_PAGE: f"the names are never within {reading.between} words of each other",
        Reached.LISTED: "the names meet only in menus, lists and tables",
        Reached.OTHER_LANGUAGE: f"the names meet in no passage in the language '{reading.lang}'",
        Reached.CLOSE: "no usable words stand near the names",
    }

    @cache
    def is_absent(name: int) -> bool:
        return not any(map(corpus.candidates, wanted.names[name]))

    def reason(pair: int) -> str:
        names = wanted.pairs[pair]
        if reached[pair] is Reached.NOTHING and (absent := [wanted.names[n][0] for n in names if is_absent(n)]):
            return f"no page holds {' or '.join(absent)}"
        return explanations[reached[pair]]

    return ["" if pair in kept else reason(pair) for pair in range(len(wanted.pairs))]


def _fingerprint(passages: Sequence[Passage]) -> str:
    """The same for the same texts, whichever pages they are on."""
    return hashlib.blake2b("\0".join(sorted(passage.text for passage in passages)).encode(), digest_size=6).hexdigest()


def _best_passages(passages: Sequence[Passage], words: Sequence[str], stating: Passage) -> list[Passage]:
    """The one that states the relation; then the closest, above all with its best word and from other pages."""
    word = words[0].lower() if words else ""
    merits = [p.closeness * (1 if word in p.text.lower() else _WITHOUT_ITS_WORD) for p in passages]
    best: list[Passage] = []
    while len(best) < _SNIPPETS and any(merits):
        chosen = passages[merits.index(max(merits))] if best else stating
        best.append(chosen)
        for number, other in enumerate(passages):
            if other.page == chosen.page:
                overlaps = abs(other.offset - chosen.offset) < len(min(other, chosen, key=lambda p: p.offset).text)
                merits[number] *= 0 if overlaps else _SAME_PAGE_AGAIN
    return best
