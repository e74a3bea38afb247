"""Strength of association, and the cut between strong pairs and weak ones."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from analysis.pairs.tally import Totals, Weighed
from analysis.records.results import Pair

# Both were chosen on the sets in the manual, where the cut about balances precision and recall.
STRONG = 0.15
_COMMONER_SHARE = 0.2

Measure = Callable[[Weighed, Totals, float], float]


class Ranked(NamedTuple):
    score: float
    weight: float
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
    pairs: Iterable[Weighed],
    strength: Callable[[Weighed], float],
    confirmed: Collection[Pair],
    most: int,
    weak_too: bool,
) -> Ranking:
    """At most `most` pairs, but for the confirmed ones, which score 1 and are never cut."""
    strong, weak = len(confirmed), 0

    def scored() -> Iterator[Ranked]:
        nonlocal strong, weak
        for pair in pairs:
            if (pair.left, pair.right) in confirmed or (pair.right, pair.left) in confirmed:
                continue
            score = max(0.0, round(strength(pair), 4))
            if score >= STRONG:
                strong += 1
            else:
                weak += 1
            if weak_too or score >= STRONG:
                yield Ranked(score, pair.weight, (pair.left, pair.right))

    best = [Ranked(1.0, 0.0, pair) for pair in sorted(confirmed)]
    best += heapq.nsmallest(most, scored(), key=lambda ranked: (-ranked.score, -ranked.weight, ranked.pair))
    return Ranking(best[: max(most, len(confirmed))], strong, weak)
