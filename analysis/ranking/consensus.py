"""The ranking of `auto`, and the cut. Items are only keys here."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from analysis.ranking.table import ListTable, Numbers

# As log odds that a list is the category.
_MISSED_SEED = -7.0
_CONFIRMED = 3.0  # times the root of how many confirmed names it holds
_RIVAL = 2.0  # for a list without the unwanted names, where one with them has as many seeds
_TOO_SHORT = -20.0  # divided by the list's length: three seeds and one more name are an example, not a category

_STRETCH = 0.1  # the odds that a category is a stretch of a list, before the seeds' places are seen
_SHORTEST_STRETCH = 8
_PRECISION_POWER = 3
_COMPANY = 0.1
_COLUMN_TITLE = 0.45  # a table's first cell may be a title: it stays a member only if the lists all agree
_ODD_SHAPE = 0.7  # for a name in another script or case than the seeds, or as long as a sentence
_PLAIN_LIST = 1.0  # the trust of a list of whole lines; with columns and running text the set drifts
_WHOLE_SET = 0.7  # the Jaccard index of a list that shows the whole set
_CHANCE_POWER = 1.5  # turns a score into a chance of membership
_LEAST_MEMBER, SURE_MEMBER = 0.15, 0.4


class Ranking(NamedTuple):
    scores: Numbers  # by key, from 0 to 1
    weights: Numbers  # by row: how much each list had to say


def consensus(
    table: ListTable,
    seeds: Collection[str],
    unwanted: Collection[str] = (),
    right: Collection[str] = (),
    firmly: bool = False,
) -> Ranking:
    """Half of a score is the chance that a key is in the list that the seeds were drawn from.

    The other half is a vote of all lists, each weighed by its precision and recall against the first half.
    Some list must hold a seed. The `right` keys are members too, but no random draw: people confirm what ranks high.
    """
    is_seed, is_unwanted, is_right = table.marks(seeds), table.marks(unwanted), table.marks(right)
    held, barred, confirmed = table.row_sums(is_seed), table.row_sums(is_unwanted), table.row_sums(is_right)
    steering = _CONFIRMED * np.sqrt(confirmed) + _odds_for_rivals(table, held, barred, firmly)
    nearness = _nearness(table, is_seed, held)
    chances = _chance_of_being_the_category(table, held, is_seed.sum(), steering)
    drawn = table.key_sums(chances[table.entry_rows] * nearness)
    overlap = table.row_sums(np.maximum(drawn, is_seed + is_right))
    purity = (overlap / table.sizes) ** _PRECISION_POWER * (1 + np.log(table.copies))
    # One part of a page is cut in several ways, and the worse cuts add only scraps.
    standing = table.against_best_of_part(purity * overlap) ** 2
    drawn = table.key_sums((chances * standing)[table.entry_rows] * nearness) / (chances @ standing)
    weights = purity * overlap * standing
    votes = table.votes(weights[table.entry_rows] * nearness)
    scores = (drawn + np.minimum(1, votes / np.average(votes, weights=is_seed))) / 2
    scores = _with_company(scores, table.votes((overlap * standing)[table.entry_rows]))
    if barred.any():
        scores *= (1 - is_unwanted) * (1 - _share_against(table, purity, (barred > 0) & (held + confirmed == 0)))
    scores *= _COLUMN_TITLE**table.titles * _ODD_SHAPE**table.odd
    return Ranking(np.maximum(scores, is_seed + is_right), weights)


def _with_company(scores: Numbers, company: Numbers) -> Numbers:
    """`company` counts the members that a key is listed with, however mixed the lists.

    It has a small say, and an equal one among the keys that cannot be members, where agreement tells little.
    """
    scores = (1 - _COMPANY) * scores + _COMPANY * company / company.max()
    far = scores < _LEAST_MEMBER
    scores[far] = (scores[far] + _LEAST_MEMBER * company[far] / company[far].max(initial=1e-9)) / 2
    return scores


def _chance_of_being_the_category(table: ListTable, held: Numbers, seeds: float, steering: Numbers) -> Numbers:
    """By row. Drawing n seeds from a list of length s has the chance 1 / s^n, which favours the tightest list."""
    odds = table.trust + np.log(table.copies) + _TOO_SHORT / table.sizes + steering
    odds += _MISSED_SEED * (seeds - held) - seeds * np.log(table.sizes)
    odds[held == 0] = -np.inf
    chances = table.shared_within_pages(np.exp(odds - odds.max()))
    return chances / chances.sum()


def _odds_for_rivals(table: ListTable, held: Numbers, barred: Numbers, firmly: bool) -> Numbers:
    """An unwanted name may show the wrong sense, or be a stray in the right list.

    So a list that holds one gives way only to a list with all the seeds, more readily to a plain one.
    `firmly` says that the name was given in order to steer, and not marked wrong among the results.
    """
    is_best = held == held.max()
    if not barred[is_best].any():
        return np.zeros(len(held))
    return _RIVAL * (is_best & (barred == 0)) * (1 + (firmly | (table.trust >= _PLAIN_LIST)))


def _nearness(table: ListTable, is_seed: Numbers, held: Numbers) -> Numbers:
    """By entry: less than 1 far from the seeds, since the category may be one stretch of a list.

    A region's countries are, and so are a period's eras. The sign is seeds that stand close together.
    """
    places = np.arange(len(table.entry_rows))
    seeded = np.flatnonzero(is_seed[table.entry_keys])
    first, last = np.full(len(held), len(places)), np.zeros(len(held), dtype=int)
    np.minimum.at(first, table.entry_rows[seeded], seeded)
    np.maximum.at(last, table.entry_rows[seeded], seeded)
    span = np.minimum(table.sizes, np.maximum(last - first, 0) + _SHORTEST_STRETCH)
    odds = _STRETCH * (table.sizes / span) ** np.clip(held - 2, 0, 10)
    # Never enough to cut a name off, since people also give the first few names of a list as seeds.
    chance = (np.minimum(odds / (odds + 1), 0.5) * (held > 0))[table.entry_rows]
    beyond = np.maximum(0, np.maximum(first[table.entry_rows] - places, places - last[table.entry_rows]))
    inside = (1 + beyond / span[table.entry_rows]) ** -2
    return 1 - chance * (1 - inside)


def _share_against(table: ListTable, weights: Numbers, is_against: Numbers) -> Numbers:
    """By key: how much of its support comes from lists that hold an unwanted name and no seed."""
    return table.votes((weights * is_against)[table.entry_rows]) / (table.votes(weights[table.entry_rows]) + 1e-9)


def grown(table: ListTable, scores: Numbers, unwanted: Collection[str], steps: int) -> Numbers:
    """Bootstrapping, for a set that no two pages list whole: a list that is half members vouches for its other half."""
    is_unwanted = table.marks(unwanted)
    is_usable = (table.trust >= _PLAIN_LIST) & (table.row_sums(is_unwanted) == 0)
    for _ in range(steps):
        is_member = (scores >= SURE_MEMBER).astype(float)
        members = table.row_sums(is_member)
        likeness = members / (table.sizes + is_member.sum() - members)
        whole = likeness >= _WHOLE_SET
        if len(set(table.sources[whole])) > 1 or (table.copies[whole] > 1).any():
            break
        precision = members / table.sizes
        vouching = precision * (is_usable & (members >= 2) & (precision >= 0.5))
        vouched = np.zeros(len(scores))
        np.maximum.at(vouched, table.entry_keys, vouching[table.entry_rows])
        # Just above the cut, so that they rank below what the seeds found.
        scores = np.maximum(scores, (SURE_MEMBER + vouched / 10) * (vouched > 0) * (1 - is_member))
    return scores


def cut(scores: Numbers) -> int:
    """How many of these scores, which are sorted from the highest, belong to members.

    Read as chances of membership, they give each prefix an expected F1, and the cut follows the best prefix.
    """
    if not len(scores):
        return 0
    expected = np.cumsum(scores**_CHANCE_POWER)
    best = np.argmax(expected / (np.arange(1, len(scores) + 1) + expected[-1]))
    return int(np.count_nonzero(scores >= np.clip(scores[best], _LEAST_MEMBER, SURE_MEMBER)))
