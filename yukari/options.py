"""The options that only crawling and analysing together have."""

from dataclasses import dataclass
from typing import NamedTuple

from analysis.options import option
from analysis.pairs.options import AboutOptions
from analysis.records.errors import YukariError

NETWORK_FOLDER = "results/network"


@dataclass(frozen=True)
class HistoryOptions:
    fresh: bool = option(False, "cluster from scratch, and not from the last run's clusters")


@dataclass(frozen=True)
class PlanOptions:
    offline: bool = option(False, "crawl nothing; read what the corpus holds")
    budget: int | None = option(None, "most pages to ask for in all of an expansion (default: 10 x pages)", minimum=1)
    pages_per_name: int = option(10, "pages to fetch for each name, when looking for pairs", minimum=1)


class Side(NamedTuple):
    """One side of a network, given in one of three ways."""

    seeds: tuple[str, ...]
    category: str | None
    file: str | None


@dataclass(frozen=True)
class NetworkOptions(AboutOptions):
    left_seeds: tuple[str, ...] = option((), "a few names of the first category", metavar="NAME", several=True)
    left_category: str | None = option(None, "or its name", metavar="NAME")
    left: str | None = option(None, "or a file that lists it", metavar="FILE")
    right_seeds: tuple[str, ...] = option((), "a few names of the second category", metavar="NAME", several=True)
    right_category: str | None = option(None, "or its name", metavar="NAME")
    right: str | None = option(None, "or a file (default: find the network within the first)", metavar="FILE")

    def __post_init__(self) -> None:
        if self.sides and not (self.left_seeds or self.left_category or self.left):
            raise YukariError("a right side needs a left one: give left-seeds, left-category or a left file")
        if self.sides and self.about is not None:
            raise YukariError("give either --about or the sides of a network, not both")
        if any(sum(map(bool, side)) > 1 for side in self.sides):
            raise YukariError("give each side of a network in one way only: seeds, a category or a file")

    @property
    def sides(self) -> list[Side]:
        left = Side(self.left_seeds, self.left_category, self.left)
        right = Side(self.right_seeds, self.right_category, self.right)
        return [side for side in (left, right) if any(side)]
