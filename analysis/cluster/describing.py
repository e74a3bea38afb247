"""Passages to one vector a pair, and to the phrases that may label it."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from analysis.cluster.collecting import Collected
from analysis.cluster.counting import Counts, count, row_of, views_of
from analysis.cluster.features import EVERY_PASSAGE, Named, name_features, name_form, pair_features, published_features
from analysis.cluster.labels import pair_words, published_labels
from analysis.cluster.matrices import membership, scaled, unit_rows
from analysis.cluster.parameters import Parameters
from analysis.cluster.passages import Passage, Reading
from analysis.cluster.rows import Wanted
from analysis.cluster.vectors import joined_views, published_weights, steadiness, supported
from analysis.corpus.reader import Corpus
from analysis.text.fold import fold
from analysis.text.names import key_of
from analysis.text.terms import term_key

# Added to a pair's summed closeness, so that the words of one with only distant mentions count for less.
_DOUBT = 0.3
# A name that is in n pairs, such as 日本, says less about each: it counts for n to the minus this power.
_SHARED_NAME = 0.25


@dataclass(frozen=True, slots=True)
class Described:
    passages: list[list[Passage]]  # for every pair, those that were used
    kept: np.ndarray  # the pairs that have words; the rest of the fields have a row for each
    vectors: sparse.csr_array
    phrases: Counts  # what labels are chosen from
    words: list[tuple[str, ...]]  # each pair's own best
    encoder: str = ""  # the model that the vectors draw on
    notes: tuple[str, ...] = ()


def describe_as_published(
    corpus: Corpus, wanted: Wanted, found: Collected, reading: Reading, _: Parameters
) -> Described:
    """The tf-idf of the nouns in each pair's windows."""
    views, passages = count(corpus, published_features, [()] * len(wanted.pairs), found.of_pairs, reading)
    words = views["words"].merged(fold)
    pages = {passage.page for used in passages for passage in used}
    frequencies = Counter(column.partition(" ")[2] for column in views["pages"].columns)
    weights = published_weights(words.matrix, np.array([frequencies[fold(w)] for w in words.columns]), len(pages))
    kept = np.flatnonzero(np.diff(weights.indptr))
    phrases = Counts(weights[kept], words.columns)
    return Described(
        passages, kept, unit_rows(phrases.matrix), phrases, published_labels(phrases, np.arange(len(kept)))
    )


def describe_by_views(
    corpus: Corpus, wanted: Wanted, found: Collected, reading: Reading, parameters: Parameters, bare: bool = False
) -> Described:
    """Several views of each pair, joined. Each is a mean over its passages, in which the close ones count most.

    With `bare`, a pair is kept if its names share a line with no usable word, as in the dateline "WARSAW, Poland".
    """
    pair_counts = Counter(name for pair in wanted.pairs for name in pair)
    named = [Named(spellings[0], pair_counts[name]) for name, spellings in enumerate(wanted.names)]
    of_pairs = ((named[left], named[right]) for left, right in wanted.pairs)
    views, passages = count(corpus, partial(pair_features, parameters), of_pairs, found.of_pairs, reading)
    in_one_line = [bare and any("\n" not in passage.text for passage in used) for used in passages]
    kept = np.flatnonzero(np.diff(views["sentences"].matrix.indptr) + in_one_line)
    if not len(kept):
        return Described(passages, kept, sparse.csr_array((0, 0)), Counts(sparse.csr_array((0, 0)), []), [])
    names = np.array(wanted.pairs)[kept]
    counts = np.array(list(map(len, passages)))
    closeness = np.array([sum(passage.closeness for passage in passages[pair]) for pair in kept])
    # The views "words" and "passages" get the same words in the same order, so their columns agree.
    steady = steadiness(views["passages"].matrix, counts) ** parameters.steadiness
    means = {
        "words": scaled(views["words"].matrix[kept], rows=1 / (closeness + _DOUBT), columns=steady),
        "edges": scaled(views["edges"].matrix[kept], rows=1 / closeness),
        **_name_views(corpus, named, found, names, reading),
    }
    labels = views["labels"].merged(term_key)
    keys = {key_of(spelling) for spellings in wanted.names for spelling in spellings}
    is_no_name = np.array([key_of(phrase) not in keys for phrase in labels.columns], bool)
    strengths = scaled(labels.matrix[kept], rows=1 / (closeness + EVERY_PASSAGE * counts[kept]), columns=is_no_name)
    phrases = Counts(supported(strengths, names, parameters, are_words=True), labels.columns)
    return Described(passages, kept, joined_views(means, names, parameters), phrases, pair_words(phrases))


def _name_views(
    corpus: Corpus, named: list[Named], found: Collected, names: np.ndarray, reading: Reading
) -> dict[str, sparse.csr_array]:
    """What is known of each pair's two names, side by side."""
    used, names = np.unique(names, return_inverse=True)
    views, passages = count(
        corpus, name_features, ([named[n]] for n in used), [found.of_names[n] for n in used], reading
    )
    mentions = np.array([max(1, len(mentioned)) for mentioned in passages])
    of_names = {view: scaled(views[view].matrix, rows=1 / mentions) for view in ("name attached", "name edges")}
    forms = views_of((row_of(name_form(named[n].name, reading.dictionary)) for n in used), len(used))
    of_names |= {view: counts.matrix for view, counts in forms.items()}
    sides = {
        view: [scaled(matrix[side], rows=np.bincount(side)[side] ** -_SHARED_NAME) for side in names.T]
        for view, matrix in of_names.items()
    }
    # The two types together are a feature too: a person and a country, say.
    types = of_names["name type"].indices[names]
    sides["name type"].append(membership(np.unique(types, axis=0, return_inverse=True)[1].ravel()).T)
    return {view: sparse.hstack(parts, format="csr") for view, parts in sides.items()}
