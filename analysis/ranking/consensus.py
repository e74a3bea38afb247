"""The ranking of `auto`, and the cut. Items are only keys here."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import numpy as np

from analysis.ranking.parameters import FITTED, Parameters
from analysis.ranking.records import Form, Item
from analysis.ranking.table import ListTable, Numbers

# The cut lies between these scores: no few lists make a member, and what half of the evidence has is one.
_LEAST_MEMBER, SURE_MEMBER = 0.15, 0.4
# The user's steering, as log odds. One confirmed name, or one refused, must outweigh a few more copies of a list.
_CONFIRMED, _RIVAL = 3.0, 2.0
_SHORTEST_STRETCH = 8  # seeds that stand side by side still have neighbours
_WHOLE_SET = 0.7  # the Jaccard index from which a list shows the whole set


class Ranking(NamedTuple):
    scores: Numbers  # by key, from 0 to 1
    weights: Numbers  # by row: how much each list had to say


def consensus(
    table: ListTable[Item],
    seeds: Collection[Item],
    unwanted: Collection[Item] = (),
    right: Collection[Item] = (),
    firmly: bool = False,
    parameters: Parameters = FITTED,
    corrected: Callable[[Ranking], Numbers] | None = None,
) -> Ranking:
    """Score each key by the mean of its membership and its votes.

        posterior(list)  = P(the seeds were drawn from this list)
        membership(key)  = the sum of the posteriors of the lists that hold the key
        overlap(list)    = the sum of its keys' memberships
        weight(list)     = (overlap / size) ** precision_power * overlap * (1 + log copies)
        votes(key)       = the sum over the pages of their heaviest list with the key, as a share of a seed's

    Some list must hold a seed. The `right` keys are members too, but no random draw: people confirm what ranks high.
    `corrected` may change the scores before the marked keys are given theirs.
    """
    is_seed, is_unwanted, is_right = table.marks(seeds), table.marks(unwanted), table.marks(right)
    seeds_held, unwanted_held, right_held = map(table.row_sums, (is_seed, is_unwanted, is_right))
    steering = _CONFIRMED * np.sqrt(right_held) + _odds_for_rivals(seeds_held, unwanted_held, firmly)
    posterior = _posterior(table, log_odds(table, is_seed, parameters) + steering)
    nearness = _nearness(table, is_seed, seeds_held, parameters.stretch)

    def membership(posterior: Numbers) -> Numbers:
        return table.key_sums(posterior[table.entry_rows] * nearness) / posterior.sum()

    overlap = table.row_sums(np.maximum(membership(posterior), is_seed + is_right))
    purity = (overlap / table.sizes) ** parameters.precision_power * (1 + np.log(table.copies))
    # One part of a page is cut in several ways, and the worse cuts add only scraps.
    cut_quality = table.against_best_of_part(purity * overlap) ** 2
    weights = purity * overlap * cut_quality
    votes = table.votes(weights[table.entry_rows] * nearness)
    scores = (membership(posterior * cut_quality) + np.minimum(1, votes / np.average(votes, weights=is_seed))) / 2

    cooccurrence = table.votes((overlap * cut_quality)[table.entry_rows])
    scores = _with_cooccurrence(scores, cooccurrence, parameters.cooccurrence)
    if unwanted_held.any():
        is_against = (unwanted_held > 0) & (seeds_held + right_held == 0)
        scores *= 1 - _share_of_votes(table, purity, is_against)
    scores *= np.where(table.titles, parameters.first_row, 1) * np.where(table.odd, parameters.odd_shape, 1)
    if corrected:
        scores = corrected(Ranking(np.maximum(scores, is_seed), weights))
    return Ranking(np.maximum(scores * (1 - is_unwanted), is_seed + is_right), weights)


def list_features(table: ListTable[Item], is_seed: Numbers, form_weights: Form) -> Numbers:
    """By row: the fields of `Form`, and then those of `Standing`."""
    seeds, sizes = is_seed.sum(), table.sizes
    standing = (seeds - table.row_sums(is_seed), 10 / sizes, sizes <= seeds + 1, np.log(table.copies))
    return np.column_stack([table.best_forms(form_weights), *standing])


def log_odds(table: ListTable[Item], is_seed: Numbers, parameters: Parameters) -> Numbers:
    """By row: a log-linear prior that it is the category, plus the log likelihood of the seeds.

    Drawing n seeds from a list of length s has the chance 1 / s ** n, which favours the tightest list.
    """
    prior = table.trust + list_features(table, is_seed, parameters.form) @ (parameters.form + parameters.standing)
    return np.where(table.row_sums(is_seed) > 0, prior - is_seed.sum() * np.log(table.sizes), -np.inf)


def _posterior(table: ListTable[Item], log_odds: Numbers) -> Numbers:
    odds = table.shared_within_pages(np.exp(log_odds - log_odds.max()))
    return odds / odds.sum()


def _with_cooccurrence(scores: Numbers, cooccurrence: Numbers, share: float) -> Numbers:
    """`cooccurrence` counts the members that a key is listed with, however mixed the lists.

    It has a small say, and an equal one among the keys that cannot be members, where agreement tells little.
    """
    scores = (1 - share) * scores + share * cooccurrence / cooccurrence.max()
    if share:
        far = scores < _LEAST_MEMBER
        scores[far] = (scores[far] + _LEAST_MEMBER * cooccurrence[far] / cooccurrence[far].max(initial=1e-9)) / 2
    return scores


def _odds_for_rivals(seeds_held: Numbers, unwanted_held: Numbers, firmly: bool) -> Numbers:
    """An unwanted name may show the wrong sense, or be a stray in the right list.

    So a list that holds one gives way only to a list with all the seeds.
    `firmly` says that the name was given in order to steer, and not marked wrong among the results.
    """
    is_best = seeds_held == seeds_held.max()
    is_rival = is_best & (unwanted_held == 0) & unwanted_held[is_best].any()
    return np.where(is_rival, 2 * _RIVAL if firmly else _RIVAL, 0)


def _nearness(table: ListTable[Item], is_seed: Numbers, seeds_held: Numbers, prior_odds: float) -> Numbers:
    """By entry: less than 1 far from the seeds, since the category may be one stretch of a list.

    A region's countries are, and so are a period's eras. The sign is seeds that stand close together.
    """
    places = np.arange(len(table.entry_rows))
    seeded = np.flatnonzero(is_seed[table.entry_keys])
    first, last = np.full(len(seeds_held), len(places)), np.zeros(len(seeds_held), dtype=int)
    np.minimum.at(first, table.entry_rows[seeded], seeded)
    np.maximum.at(last, table.entry_rows[seeded], seeded)
    span = np.minimum(table.sizes, np.maximum(last - first, 0) + _SHORTEST_STRETCH)
    odds = prior_odds * (table.sizes / span) ** np.clip(seeds_held - 2, 0, 10)
    # Never enough to cut a name off, since people also give the first few names of a list as seeds.
    chance = np.where(seeds_held > 0, np.minimum(odds / (odds + 1), 0.5), 0)[table.entry_rows]
    beyond = np.maximum(0, np.maximum(first[table.entry_rows] - places, places - last[table.entry_rows]))
    inside = (1 + beyond / span[table.entry_rows]) ** -2
    return 1 - chance * (1 - inside)


def _share_of_votes(table: ListTable[Item], weights: Numbers, among: Numbers) -> Numbers:
    """By key: how much of its support comes from the rows marked in `among`."""
    votes = table.votes(weights[table.entry_rows])
    return table.votes(np.where(among, weights, 0)[table.entry_rows]) / (votes + 1e-9)


def grown(table: ListTable[Item], scores: Numbers, unwanted: Collection[Item], steps: int) -> Numbers:
    """Bootstrapping, for a set that no two pages list whole: a list that is half members vouches for its other half."""
    # With columns and running text the set drifts.
    is_usable = table.is_plain & (table.row_sums(table.marks(unwanted)) == 0)
    for _ in range(steps):
        is_member = scores >= SURE_MEMBER
        members = table.row_sums(is_member.astype(float))
        is_whole = members / (table.sizes + is_member.sum() - members) >= _WHOLE_SET
        if len(set(table.sources[is_whole])) > 1 or (table.copies[is_whole] > 1).any():
            break
        precision = members / table.sizes
        vouched = table.key_maxima(np.where(is_usable & (members >= 2) & (precision >= 0.5), precision, 0))
        # Just above the cut, so that they rank below what the seeds found.
        scores = np.where((vouched > 0) & ~is_member, SURE_MEMBER + vouched / 10, scores)
    return scores


def cut(scores: Numbers, parameters: Parameters = FITTED) -> int:
    """How many of these scores, which are sorted from the highest, belong to members.

    Read as chances of membership, they give each prefix an expected F1, and the cut follows the best prefix.
    """
    if not len(scores):
        return 0
    expected = np.cumsum(scores**parameters.chance_power)
    best = np.argmax(expected / (np.arange(1, len(scores) + 1) + expected[-1]))
    return int(np.count_nonzero(scores >= np.clip(scores[best], _LEAST_MEMBER, SURE_MEMBER)))
