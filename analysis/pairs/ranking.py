"""Strength of association, and the cut between strong pairs and weak ones."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from analysis.pairs.tally import Totals, Weighed
from analysis.records.given import Pair

# Both were chosen on the sets in the manual, where the cut about balances precision and recall.
STRONG = 0.15
_COMMONER_SHARE = 0.2
_DOUBT = 1  # close meetings, added to each name's weight so that a single meeting cannot score as high as many
_MOST_PAIRS = 50_000  # unless the user says how many
EVIDENCE_PAGES = 3  # as many as a person reads for one row

Measure = Callable[[Weighed, Totals], float]


class RankedPair(NamedTuple):
    score: float
    weight: float
    pair: Pair


@dataclass(frozen=True, slots=True)
class PairRanking:
    best: list[RankedPair]
    strong: int  # of all the pairs that met, not only the best
    weak: int


def association(pair: Weighed, totals: Totals) -> float:
    """The pair's weight beyond chance, as a share of all that its names meet; below 1.

    The share is mostly the rarer name's, since a country has many cities but a city has one country. Chance is what
    the commoner name has with everyone else, and says nothing where a list offers no other choice.
    """
    rarer, commoner = sorted((pair.left_weight, pair.right_weight))
    chance = rarer * (commoner - pair.weight) / totals.weight * (1 - 1 / totals.choices)
    met = (rarer + _DOUBT) ** (1 - _COMMONER_SHARE) * (commoner + _DOUBT) ** _COMMONER_SHARE
    return (pair.weight - chance) / met


def rank(pairs: Iterable[RankedPair], cut: float, confirmed: Collection[Pair], top: int | None) -> PairRanking:
    """The `top` pairs, or else those that score `cut` or more. The confirmed ones score 1, and are never left out."""
    strong, weak, most = len(confirmed), 0, top or _MOST_PAIRS

    def counted() -> Iterator[RankedPair]:
        nonlocal strong, weak
        for ranked in pairs:
            if ranked.pair in confirmed or ranked.pair[::-1] in confirmed:
                continue
            if ranked.score >= cut:
                strong += 1
            else:
                weak += 1
            if top or ranked.score >= cut:
                yield ranked

    best = [RankedPair(1.0, 0.0, pair) for pair in sorted(confirmed)]
    best += heapq.nsmallest(most, counted(), key=lambda ranked: (-ranked.score, -ranked.weight, ranked.pair))
    return PairRanking(best[: max(most, len(confirmed))], strong, weak)
