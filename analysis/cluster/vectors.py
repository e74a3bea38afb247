"""Counts to one vector a pair: how much each feature weighs."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from analysis.cluster.matrices import holders, membership, scaled, unit_rows
from analysis.cluster.parameters import Parameters

_DAMPING = 0.6  # a power, like sublinear tf: that a pair has a feature matters more than how strongly
_SLACK = 0.1  # added to a view's squared length, so that a view with only faint features is not blown up
_TINY_JOB = 20  # up to so many pairs, a relation may well have only one
_UNSEEN_SUPPORT = 8  # over the square of the number of pairs: in a small job, little support proves little
_VERY_STRONG = 0.5  # only a word right beside the names, in most of a pair's passages, is stronger
_SAME_NAME_SUPPORT = 0.5  # what pairs that share a name count for, since the word may only be that name's topic
_PRIOR_CHANCES = 4  # a word is taken to be as steady as most, until it has had more chances than these to come back
_IDF_SMOOTHING = 0.1  # a feature of under this share of the pairs gains little by being rarer still
_FEWEST_PAGES_TO_PRUNE = 10  # with fewer, the cut-offs of `mori` would leave no words


def published_weights(counts: sparse.csr_array, frequencies: np.ndarray, pages: int) -> sparse.csr_array:
    """tf × log((pages + 1) / df), without words that are in one page only or in more than half of them.

    `frequencies` has each word's df. The paper gives no cut-offs.
    """
    idf = np.log((pages + 1) / np.maximum(frequencies, 1))
    if pages >= _FEWEST_PAGES_TO_PRUNE:
        idf[(frequencies < 2) | (frequencies > pages / 2)] = 0
    return scaled(counts, columns=idf)


def joined_views(
    views: Mapping[str, sparse.csr_array], names: np.ndarray, passages: np.ndarray, parameters: Parameters
) -> sparse.csr_array:
    """Each view's mean strengths, weighed and brought to its share. `names` has each pair's two numbers."""
    blocks, shares = [], dict(parameters.views)
    shares["name attached"] *= float(np.interp(np.median(passages), (1, 3), (1, parameters.attached_among_many)))
    for view, share in shares.items():
        strengths = supported(views[view], names, parameters, are_words=view == "words")
        blocks.append(share * unit_rows(_with_idf(strengths), _SLACK))
    vectors = unit_rows(sparse.hstack(blocks, format="csr"))
    # A feature of one pair has set that pair's length. Only in a tiny job is it needed to keep the pair apart.
    fewest_holders = 2 if len(names) > _TINY_JOB else 1
    return vectors[:, np.flatnonzero(holders(vectors) >= fewest_holders)]


def steadiness(holding: sparse.csr_array, passages: np.ndarray) -> np.ndarray:
    """For each word, the chance that it comes back in another passage of the same pair, over that of all words.

    A relation's word does come back, and the day's topic or a turn of phrase does not. `holding` counts, for each pair
    and word, the passages that hold it; `passages` counts each pair's.
    """
    returns = (holding * holding).sum(axis=0) - holding.sum(axis=0)
    chances = np.maximum(passages - 1, 0) @ holding
    prior = (returns.sum() + 1) / (chances.sum() + 1)
    return (returns + _PRIOR_CHANCES * prior) / (chances + _PRIOR_CHANCES) / prior


def supported(
    strengths: sparse.csr_array, names: np.ndarray, parameters: Parameters, are_words: bool
) -> sparse.csr_array:
    """The strengths, damped, times √(support / (support + half_at_support)).

    A relation's features are strong in several pairs that have different names. A feature's support is its strength
    summed over the names but the one that has most of it, on the side of the pairs where that is least.
    """
    damped = strengths.power(_DAMPING)
    support = np.minimum(_support(damped, names[:, 0]), _support(damped, names[:, 1]))
    support += _UNSEEN_SUPPORT / len(names) ** 2
    if are_words:
        # Every 首相 may be 日本's, so a word that is very strong in several pairs has support whatever their names.
        excess = damped.copy()
        excess.data = (excess.data - _VERY_STRONG).clip(0)
        support += _SAME_NAME_SUPPORT * _support(excess, np.arange(len(names)))
    return scaled(damped, columns=np.sqrt(support / (support + parameters.half_at_support)))


def _with_idf(strengths: sparse.csr_array) -> sparse.csr_array:
    """The idf is smoothed, and scaled to run from about 0 to 1."""
    share = holders(strengths) / (strengths.shape[0] + 1)
    return scaled(strengths, columns=np.log((1 + _IDF_SMOOTHING) / (share + _IDF_SMOOTHING)) / -np.log(_IDF_SMOOTHING))


def _support(strengths: sparse.csr_array, names: np.ndarray) -> np.ndarray:
    pairs_of = membership(names)
    by_name = scaled(pairs_of, rows=1 / np.maximum(pairs_of.sum(axis=1), 1)) @ strengths
    strongest = np.zeros(strengths.shape[1])
    np.maximum.at(strongest, by_name.indices, by_name.data)
    return np.maximum(by_name.sum(axis=0) - strongest, 0)
