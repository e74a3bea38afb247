"""The ranking of `auto`, and the cut. Items are only keys here."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from analysis.expand.table import ListTable, Numbers

# As log odds that a list is the category.
_MISSED_SEED = -7.0
_UNWANTED = -4.0
_UNWANTED_SHARE = -20.0
_TOO_SHORT = -20.0  # divided by the list's length: three seeds and one more name are an example, not a category

_PRECISION_POWER = 4
_COLUMN_TITLE = 0.45  # a table's first cell may be a title: it stays a member only if the lists all agree
_CHANCE_POWER = 1.5
_LEAST_MEMBER, _SURE_MEMBER = 0.15, 0.4


class Ranking(NamedTuple):
    scores: Numbers  # by key, from 0 to 1
    weights: Numbers  # by row: how much each list had to say


def consensus(table: ListTable, seeds: Collection[str], unwanted: Collection[str] = ()) -> Ranking:
    """Half of a score is the chance that a key is in the list that the seeds were drawn from.

    The other half is a vote of all lists, each weighed by its precision and recall against the first half.
    """
    is_seed, is_unwanted = table.marks(seeds), table.marks(unwanted)
    held, barred = table.row_sums(is_seed), table.row_sums(is_unwanted)
    drawn = table.key_sums(_chance_of_being_the_category(table, held, is_seed.sum(), barred))
    overlap = table.row_sums(np.maximum(drawn, is_seed))
    purity = (overlap / table.sizes) ** _PRECISION_POWER * (1 + np.log(table.copies))
    weights = purity * overlap
    votes = table.votes(weights)
    scores = (drawn + np.minimum(1, votes / np.average(votes, weights=is_seed))) / 2
    if barred.any():
        scores *= (1 - is_unwanted) * (1 - _share_against(table, purity, (barred > 0) & (held == 0)))
    return Ranking(scores * _COLUMN_TITLE**table.titles, weights)


def _chance_of_being_the_category(table: ListTable, held: Numbers, seeds: float, barred: Numbers) -> Numbers:
    """By row. Drawing n seeds from a list of length s has the chance 1 / s^n, which favours the tightest list."""
    odds = table.trust + np.log(table.copies) + _TOO_SHORT / table.sizes - seeds * np.log(table.sizes)
    odds += _MISSED_SEED * (seeds - held) + _UNWANTED * (barred > 0) + _UNWANTED_SHARE * barred / table.sizes
    odds[held == 0] = -np.inf
    chances = table.shared_within_pages(np.exp(odds - odds.max()))
    return chances / chances.sum()


def _share_against(table: ListTable, weights: Numbers, is_against: Numbers) -> Numbers:
    """By key: how much of its support comes from lists that hold an unwanted name and no seed."""
    return table.votes(weights * is_against) / (table.votes(weights) + 1e-9)


def cut(scores: Numbers) -> int:
    """How many of these scores, which are sorted from the highest, belong to members.

    Read as chances of membership, they give each prefix an expected F1, and the cut follows the best prefix.
    """
    if not len(scores):
        return 0
    expected = np.cumsum(scores**_CHANCE_POWER)
    best = np.argmax(expected / (np.arange(1, len(scores) + 1) + expected[-1]))
    return int(np.count_nonzero(scores >= np.clip(scores[best], _LEAST_MEMBER, _SURE_MEMBER)))
