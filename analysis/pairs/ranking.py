"""Strength of association, and the cut between strong pairs and weak ones."""

import heapq
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from analysis.pairs.options import DEFAULT_MOST
from analysis.pairs.tally import Totals, Weighed
from analysis.results import Pair

STRONG = 0.15
_COMMONER_SHARE = 0.2


class Ranked(NamedTuple):
    score: float
    pair: Pair


@dataclass(frozen=True, slots=True)
class Ranking:
    best: list[Ranked]
    strong: int  # of all the pairs that met, not only the best
    weak: int


def association(pair: Weighed, totals: Totals, doubt: float) -> float:
    """The pair's weight beyond chance, as a share of all that its names meet; below 1.

    The share is mostly the rarer name's, since a country has many cities but a city has one country. Chance is what
    the commoner name has with everyone else, and says nothing where a list offers no other choice. `doubt` is added
    to each name's weight, so that a single meeting cannot score as high as many.
    """
    rarer, commoner = sorted((pair.left_weight, pair.right_weight))
    chance = rarer * (commoner - pair.weight) / totals.weight * (1 - 1 / totals.choices)
    return (pair.weight - chance) / ((rarer + doubt) ** (1 - _COMMONER_SHARE) * (commoner + doubt) ** _COMMONER_SHARE)


def rank(
    pairs: Iterable[Weighed], totals: Totals, doubt: float, top: int | None, confirmed: Collection[Pair]
) -> Ranking:
    """The `top` pairs, or else the strong ones. A confirmed pair scores 1 and is never cut."""
    best = [Ranked(1.0, pair) for pair in sorted(confirmed)]
    counts = {True: len(best), False: 0}

    def scored() -> Iterator[Ranked]:
        for pair in pairs:
            if pair[:2] not in confirmed and pair[1::-1] not in confirmed:
                score = round(association(pair, totals, doubt), 4) + 0.0
                counts[score >= STRONG] += 1
                if top or score >= STRONG:
                    yield Ranked(score, pair[:2])

    room = max(0, (top or DEFAULT_MOST) - len(best))
    best += heapq.nsmallest(room + 1, scored(), key=lambda ranked: (-ranked.score, ranked.pair))[:room]
    return Ranking(best, strong=counts[True], weak=counts[False])
