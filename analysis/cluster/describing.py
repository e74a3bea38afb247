"""Passages to one vector a pair, and to the phrases that may label it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from operator import add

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
_PAIR_VIEWS = ("words", "labels", "passages", "sentences", "edges")  # those of `pair_features`


@dataclass(frozen=True, slots=True)
class Described:
    passages: list[list[Passage]]  # for every pair, those that were used
    kept: np.ndarray  # the pairs that have words; the rest of the fields have a row for each
    vectors: sparse.csr_array
    phrases: Counts  # what labels are chosen from
    words: list[tuple[str, ...]]  # each pair's own best
    encoder: str = ""  # the model that the vectors draw on
    notes: tuple[str, ...] = ()
    translations: dict[str, str] = field(default_factory=dict)  # Japanese titles to English ones, in lower case


@dataclass(frozen=True, slots=True)
class Tally:
    """The counts of a job, from which it can be described with or without its doubtful passages."""

    views: dict[str, Counts]  # a row for each pair's own passages, and then one for each pair's fallbacks
    passages: list[list[Passage]]  # of each of those rows
    of_names: dict[str, sparse.csr_array]  # views with a row for each name


def describe_as_published(
    corpus: Corpus, wanted: Wanted, found: Collected, reading: Reading, _: Parameters
) -> Described:
    """The tf-idf of the nouns in each pair's windows."""
    of_pairs = ([Named(wanted.names[name][0], 1) for name in pair] for pair in wanted.pairs)
    views, passages = count(corpus, published_features, of_pairs, found.of_pairs, reading, "published")
    words = views["words"].merged(fold)
    pages = {passage.page for used in passages for passage in used}
    frequencies = Counter(column.partition(" ")[2] for column in views["pages"].columns)
    weights = published_weights(words.matrix, np.array([frequencies[fold(w)] for w in words.columns]), len(pages))
    kept = np.flatnonzero(np.diff(weights.indptr))
    phrases = Counts(weights[kept], words.columns)
    return Described(
        passages, kept, unit_rows(phrases.matrix), phrases, published_labels(phrases, np.arange(len(kept)))
    )


def describe_leniently(
    corpus: Corpus, wanted: Wanted, found: Collected, reading: Reading, parameters: Parameters
) -> Described:
    """A link may have no words of its own, or a pronoun for a name."""
    return describe_by_views(tally_of(corpus, wanted, found, reading, parameters), wanted, parameters, lenient=True)


def tally_of(corpus: Corpus, wanted: Wanted, found: Collected, reading: Reading, parameters: Parameters) -> Tally:
    """Tokenise each passage, once."""
    pair_counts = Counter(name for pair in wanted.pairs for name in pair)
    named = [Named(spellings[0], pair_counts[name]) for name, spellings in enumerate(wanted.names)]
    of_pairs = [(named[left], named[right]) for left, right in wanted.pairs]
    describe = partial(pair_features, parameters)
    views, passages = count(
        corpus, describe, of_pairs * 2, found.of_pairs + found.fallbacks(), reading, repr(parameters)
    )

    beside, mentions = count(corpus, name_features, ([name] for name in named), found.of_names, reading, "")
    means = np.array([1 / max(1, len(mentioned)) for mentioned in mentions])
    of_names = {view: scaled(beside[view].matrix, rows=means) for view in ("name attached", "name edges")}
    forms = views_of((row_of(name_form(name.name, reading.dictionary)) for name in named), len(named))
    return Tally(views, passages, of_names | {view: counts.matrix for view, counts in forms.items()})


def describe_by_views(tally: Tally, wanted: Wanted, parameters: Parameters, lenient: bool) -> Described:
    """Several views of each pair, joined. Each is a mean over its passages, in which the close ones count most.

    With `lenient`, the fallbacks count, and so do names that share a line with no usable word, as in "WARSAW, Poland".
    """
    pairs = len(wanted.pairs)
    owners = membership(np.append(np.arange(pairs), np.arange(pairs) if lenient else np.full(pairs, -1)), pairs)
    views = {view: Counts(owners @ tally.views[view].matrix, tally.views[view].columns) for view in _PAIR_VIEWS}
    own, fallbacks = tally.passages[:pairs], tally.passages[pairs:]
    passages = list(map(add, own, fallbacks)) if lenient else own
    in_one_line = [lenient and any("\n" not in passage.text for passage in used) for used in passages]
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
        **_name_views(tally.of_names, names),
    }
    labels = views["labels"].merged(term_key)
    keys = {key_of(spelling) for spellings in wanted.names for spelling in spellings}
    is_no_name = np.array([key_of(phrase) not in keys for phrase in labels.columns], bool)
    strengths = scaled(labels.matrix[kept], rows=1 / (closeness + EVERY_PASSAGE * counts[kept]), columns=is_no_name)
    phrases = Counts(supported(strengths, names, parameters, are_words=True), labels.columns)
    return Described(passages, kept, joined_views(means, names, counts[kept], parameters), phrases, pair_words(phrases))


def _name_views(of_names: dict[str, sparse.csr_array], names: np.ndarray) -> dict[str, sparse.csr_array]:
    """What is known of each pair's two names, side by side."""
    sides = {
        view: [scaled(matrix[side], rows=np.bincount(side)[side] ** -_SHARED_NAME) for side in names.T]
        for view, matrix in of_names.items()
    }
    # The two types together are a feature too: a person and a country, say.
    types = of_names["name type"].indices[names]
    sides["name type"].append(membership(np.unique(types, axis=0, return_inverse=True)[1].ravel()).T)
    return {view: sparse.hstack(parts, format="csr") for view, parts in sides.items()}
