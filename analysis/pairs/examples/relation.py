"""What pairs add to the expander's ranking: a name with two partners is a sign that no list of names can give."""

from collections import Counter
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from analysis.ranking.consensus import SURE_MEMBER, Ranking, consensus
from analysis.ranking.table import ListTable, Numbers
from analysis.records.given import Pair
from analysis.text.fold import is_unspaced

Indexes = NDArray[np.intp]

_CONTRADICTED = -2.0  # as log odds, for an example whose name the list gives only other partners
_ONE_PARTNER = 0.8  # the share of names with a single partner that makes it the relation's rule
_DISPUTE = 2.0  # how many agreements one disagreement outweighs
_VOUCHES = 0.6  # the agreement from which a list vouches for its other pairs
_USUAL_ENDING = 0.8  # the share of the members that must end in one character
_AMBIGUOUS = -1.5  # times the log of how many partners the list gives an example's name


def ranked_pairs(
    table: ListTable[Pair], examples: Collection[Pair], unwanted: Collection[Pair], right: Collection[Pair]
) -> Ranking:
    sides = [np.unique([key[side] for key in table.keys], return_inverse=True)[1] for side in (0, 1)]
    partners = [_partners(table, names) for names in sides]
    table.trust = table.trust + _fit(table, table.marks(examples), sides, partners)
    scores, weights = consensus(table, examples, unwanted, right)
    by_entry = (weights / table.sizes)[table.entry_rows]
    single = [n for n, p in zip(sides, partners, strict=True) if np.average(p == 1, weights=by_entry) >= _ONE_PARTNER]
    if single:
        scores = _settled(table, scores, single, table.marks(unwanted))
    return Ranking(scores, weights)


def _partners(table: ListTable[Pair], names: Indexes) -> Indexes:
    """By entry: how many partners that list gives its name on one side."""
    _, groups, counts = np.unique(
        table.entry_rows * len(table.keys) + names[table.entry_keys], return_inverse=True, return_counts=True
    )
    return counts[groups]


def _fit(table: ListTable[Pair], is_example: Numbers, sides: list[Indexes], partners: list[Indexes]) -> Numbers:
    """By row, as log odds: the chance that the list gives the examples' names just these partners.

    It replaces the expander's liking for short lists. Part of a category is another category, but part of a relation
    is the same relation; the wider one is the list that gives a prefecture all its cities.
    """
    fit, in_example = is_example.sum() * np.log(table.sizes), is_example[table.entry_keys]
    for names, counts in zip(sides, partners, strict=True):
        # Over all of a name's entries in a list this adds up to 1, and to 0 once its example is among them.
        contradicted = _best_by_name(names, is_example)[table.entry_keys] / counts - in_example
        fit += np.bincount(table.entry_rows, _CONTRADICTED * contradicted + _AMBIGUOUS * in_example * np.log(counts))
    return fit


def _best_by_name(names: Indexes, scores: Numbers) -> Numbers:
    """By key: the best score of any pair with its name on one side."""
    best = np.zeros(len(names))
    np.maximum.at(best, names, scores)
    return best[names]


def _settled(table: ListTable[Pair], scores: Numbers, single: list[Indexes], is_unwanted: Numbers) -> Numbers:
    """Where a name has one partner, a list that agrees with the members vouches for the names that they lack.

    A pair whose name has a better partner then loses in proportion.
    """

    def rival(scores: Numbers) -> Numbers:
        return np.max([_best_by_name(names, scores) for names in single], axis=0)

    is_member = (scores >= SURE_MEMBER).astype(float)
    is_taken = rival(is_member)
    agreed, disputed = table.row_sums(is_member), table.row_sums(is_taken - is_member)
    agreement = agreed / (agreed + _DISPUTE * disputed + table.row_sums(is_unwanted) + 1)
    vouched = table.key_maxima(np.where(agreement >= _VOUCHES, agreement, 0))
    is_new = (vouched > 0) * (1 - is_taken) * (1 - is_unwanted) * (1 - table.titles)
    is_new *= scores >= rival(scores * is_new)
    # Where the members end alike, as in 県, one list's odd row is more likely a footnote than a find.
    is_new *= _ends_as_usual(table.keys, is_member) | (table.votes(np.ones(len(table.entry_rows))) > 1)
    scores = np.where(is_new, SURE_MEMBER + (vouched + scores) / 10, scores)
    return scores * (scores / np.maximum(rival(scores), 1e-12)) ** 2


def _ends_as_usual(keys: list[Pair], is_member: Numbers) -> NDArray[np.bool_]:
    usual = np.ones(len(keys), dtype=bool)
    for side in (0, 1):
        endings = np.array([key[side][-1] for key in keys])
        ending, count = Counter(endings[is_member > 0]).most_common(1)[0]
        if count >= _USUAL_ENDING * is_member.sum() and is_unspaced(ending):
            usual &= endings == ending
    return usual
