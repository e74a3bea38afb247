"""The two methods, as choices of stages from passages to vectors."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from analysis.cluster.collecting import Collected
from analysis.cluster.counting import Counts, count, row_of, views_of
from analysis.cluster.features import EVERY_PASSAGE, Named, name_features, name_form, pair_features, published_features
from analysis.cluster.labels import without_names
from analysis.cluster.matrices import membership, scaled, unit_rows
from analysis.cluster.options import ClusterOptions
from analysis.cluster.passages import Passage
from analysis.cluster.rows import Wanted
from analysis.cluster.vectors import joined_views, published_weights, steadiness, supported
from analysis.corpus.reader import Corpus
from analysis.text.fold import fold
from analysis.text.terms import term_key

# The words of a pair that has only distant mentions count for less, beside what is known of its names.
_DOUBT = 0.3
# A name that is in many pairs, such as 日本, says less about each.
_SHARED_NAME = 0.25


@dataclass(frozen=True, slots=True)
class Described:
    passages: list[list[Passage]]  # for every pair, those that were used
    kept: np.ndarray  # the pairs that have words; the matrices have a row for each
    vectors: sparse.csr_array
    phrases: Counts  # what labels are chosen from


def describe_as_published(corpus: Corpus, wanted: Wanted, found: Collected, options: ClusterOptions) -> Described:
    views, passages = count(corpus, published_features, _pair_names(wanted), found.of_pairs, options)
    words = views["words"].merged(fold)
    pages = {passage.page for used in passages for passage in used}
    spread = Counter(column.partition(" ")[2] for column in views["pages"].columns)
    weights = published_weights(words, np.array([spread[fold(word)] for word in words.columns]), len(pages))
    kept = np.flatnonzero(np.diff(weights.indptr))
    return Described(passages, kept, unit_rows(weights[kept]), Counts(weights[kept], words.columns))


def describe_by_views(corpus: Corpus, wanted: Wanted, found: Collected, options: ClusterOptions) -> Described:
    views, passages = count(corpus, pair_features, _pair_names(wanted), found.of_pairs, options)
    kept = np.flatnonzero(np.diff(views["sentences"].matrix.indptr))
    if not len(kept):
        return Described(passages, kept, sparse.csr_array((0, 0)), Counts(sparse.csr_array((0, 0)), []))
    names = np.array(wanted.pairs)[kept]
    counts = np.array(list(map(len, passages)))
    closeness = np.array([sum(passage.closeness for passage in passages[pair]) for pair in kept])
    means = {view: scaled(views[view].matrix[kept], rows=1 / closeness) for view in ("edges", "patterns")}
    # Both views get the same words in the same order, so their columns agree.
    steady = steadiness(views["passages"].matrix, counts)
    means["words"] = scaled(views["words"].matrix[kept], rows=1 / (closeness + _DOUBT), columns=steady)
    means |= _name_views(corpus, wanted, found, names, options)
    phrases = without_names(views["labels"].merged(term_key), wanted.names)
    weights = closeness + EVERY_PASSAGE * counts[kept]
    strengths = supported(scaled(phrases.matrix[kept], rows=1 / weights), names)
    return Described(passages, kept, joined_views(means, names), Counts(strengths, phrases.columns))


def _names(wanted: Wanted) -> list[Named]:
    pairs = Counter(name for pair in wanted.pairs for name in pair)
    return [Named(fold(spellings[0]), pairs[name]) for name, spellings in enumerate(wanted.names)]


def _pair_names(wanted: Wanted) -> list[tuple[Named, Named]]:
    names = _names(wanted)
    return [(names[left], names[right]) for left, right in wanted.pairs]


def _name_views(
    corpus: Corpus, wanted: Wanted, found: Collected, names: np.ndarray, options: ClusterOptions
) -> dict[str, sparse.csr_array]:
    """What is known of each pair's two names, side by side."""
    used, names = np.unique(names, return_inverse=True)
    named = _names(wanted)
    views, passages = count(
        corpus, name_features, ([named[n]] for n in used), [found.of_names[n] for n in used], options
    )
    mentions = np.array([max(1, len(mentioned)) for mentioned in passages])
    of_names = {view: scaled(views[view].matrix, rows=1 / mentions) for view in ("name attached", "name edges")}
    forms = views_of((row_of(name_form(wanted.names[n][0], options.dictionary)) for n in used), len(used))
    of_names |= {view: counts.matrix for view, counts in forms.items()}
    telling = [np.bincount(side)[side] ** -_SHARED_NAME for side in names.T]
    sides = {
        view: [scaled(matrix[side], rows=rows) for side, rows in zip(names.T, telling, strict=True)]
        for view, matrix in of_names.items()
    }
    types = of_names["name type"].indices[names]
    sides["name type"].append(membership(np.unique(types, axis=0, return_inverse=True)[1].ravel()).T)
    return {view: sparse.hstack(parts, format="csr") for view, parts in sides.items()}
