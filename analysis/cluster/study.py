"""Everything that the pages tell about the pairs, up to the tree. Any cut can be made from it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import sparse

from analysis.cluster.collecting import collect
from analysis.cluster.counting import Counts
from analysis.cluster.labels import pair_words, published_labels
from analysis.cluster.layout import positions
from analysis.cluster.methods import describe_as_published, describe_by_views
from analysis.cluster.mixture import settled_tree
from analysis.cluster.options import ClusterOptions
from analysis.cluster.passages import Passage, Reached, Reading
from analysis.cluster.rows import Wanted
from analysis.cluster.tree import Merges, complete_linkage, latent
from analysis.corpus.passes import snippets_at
from analysis.corpus.reader import Corpus
from analysis.records.results import Snippet

_SNIPPETS = 3
_WITHOUT_ITS_WORD = 0.3
_SAME_PAGE_AGAIN = 0.2


@dataclass(frozen=True, slots=True)
class Study:
    reasons: list[str]  # for every pair: why it is skipped, or nothing. The rest have a row for each other pair.
    sources: list[str]  # the address of each page that gave a passage
    words: list[tuple[str, ...]]
    evidence: list[tuple[Snippet, ...]]
    fingerprints: list[str]
    vectors: sparse.csr_array
    phrases: Counts
    merges: Merges
    positions: np.ndarray


def study_pairs(corpus: Corpus, wanted: Wanted, options: ClusterOptions) -> Study:
    published = options.method == "mori"
    window = (options.between, options.around, options.lang, options.dictionary, options.whole_page)
    found = collect(corpus, wanted, Reading(*window, selective=not published))
    described = (describe_as_published if published else describe_by_views)(corpus, wanted, found, options)
    kept, vectors = described.kept.tolist(), described.vectors
    reached = [Reached.CLOSE if used else stage for used, stage in zip(described.passages, found.reached, strict=True)]
    reasons = _reasons(corpus, wanted, reached, set(kept), options)
    if not kept:
        nothing = np.zeros((0, 2), int)
        return Study(reasons, [], [], [], [], vectors, described.phrases, Merges(nothing, nothing, nothing), nothing)
    points = latent(vectors)
    words = published_labels(described.phrases, np.arange(len(kept))) if published else pair_words(described.phrases)
    passages = [described.passages[pair] for pair in kept]
    return Study(
        reasons=reasons,
        sources=sorted(corpus.info(page).url for page in {passage.page for used in passages for passage in used}),
        words=words,
        evidence=snippets_at(
            corpus, [[(p.page, p.spans) for p in best] for best in map(_best_passages, passages, words)]
        ),
        fingerprints=list(map(_fingerprint, passages)),
        vectors=vectors,
        phrases=described.phrases,
        merges=complete_linkage(vectors) if published else settled_tree(vectors, points),
        positions=positions(points),
    )


def _reasons(
    corpus: Corpus, wanted: Wanted, reached: Sequence[Reached], kept: set[int], options: ClusterOptions
) -> list[str]:
    explanations = {
        Reached.NOTHING: "no page holds both names, other than inside longer words or names",
        Reached.SAME_PAGE: f"the names are never within {options.between} words of each other",
        Reached.LISTED: "the names meet only in menus, lists and tables",
        Reached.OTHER_LANGUAGE: f"the names meet in no passage in the language '{options.lang}'",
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


def _best_passages(passages: Sequence[Passage], words: Sequence[str]) -> list[Passage]:
    """The closest, preferring those that show the pair's best word, and different pages."""
    word = words[0].lower() if words else ""
    merits = [p.closeness * (1 if word in p.text.lower() else _WITHOUT_ITS_WORD) for p in passages]
    best: list[Passage] = []
    while len(best) < _SNIPPETS and any(merits):
        chosen = passages[merits.index(max(merits))]
        best.append(chosen)
        for number, other in enumerate(passages):
            if other.page == chosen.page:
                overlaps = abs(other.offset - chosen.offset) < len(min(other, chosen, key=lambda p: p.offset).text)
                merits[number] *= 0 if overlaps else _SAME_PAGE_AGAIN
    return best
