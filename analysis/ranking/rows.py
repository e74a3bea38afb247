"""From scores to the rows of a result: entities, the cut, and what the pages say about each."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any, Generic, NamedTuple

import numpy as np

from analysis.ranking.consensus import Ranking, cut
from analysis.ranking.entities import Entity, merged
from analysis.ranking.parameters import FITTED, Parameters
from analysis.ranking.quoting import ListQuoter
from analysis.ranking.records import FoundList, Item
from analysis.ranking.table import ListTable, Numbers, Sighting
from analysis.records.evidence import Listing, Quote

BELOW_THE_CUT = 50  # rows shown past the members, for a reviewer to look through
_LEAST_CONSIDERED = 300  # so that --top does not move the cut
_MOST_UNLISTED = 10_000  # they are only searched, and a report must stay small
_PAGES_SHOWN, _WRAPPERS_SHOWN = 10, 3
# A common name is in hundreds of lists, and the best few settle its spelling and its evidence.
_LISTS_CONSULTED, _COPIES_CONSULTED = 30, 3


class Ranked(NamedTuple, Generic[Item]):
    spellings: list[Item]  # the best first
    score: float
    member: bool
    evidence: tuple[Listing, ...]
    sites: int


class Rows(NamedTuple, Generic[Item]):
    shown: list[Ranked[Item]]
    above: int  # how many items lie on each side of the cut, shown or not
    below: int
    unlisted: Callable[[], tuple[Item, ...]]  # the best of those that are not shown


def ranked_rows(
    table: ListTable[Item],
    ranking: Ranking,
    confirmed: Mapping[Item, Item],
    left_out: Collection[Item],
    top: int | None,
    is_well_spelt: Callable[[Item], bool] = bool,
    parameters: Parameters = FITTED,
    seeds: Collection[str] | None = None,
) -> Rows[Item]:
    """The `confirmed` items come first, as the user spelt them. The keys that are `left_out` get no row.

    Where the items are names, the keys of the `seeds` are given, and evidence quotes its lists.
    """
    given = dict.fromkeys([*left_out, *confirmed])
    # Rounded, so that a tie is not broken by the order of a sum.
    scores = np.where(table.marks(given), 0, ranking.scores).round(12)
    order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
    # Spellings merge only among the items that may be shown, with a margin for those that merging removes.
    considered = order[: 2 * max(cut(scores[order], parameters) + BELOW_THE_CUT, top or 0, _LEAST_CONSIDERED)].tolist()
    numbers = [table.numbers[key] for key in given if key in table.numbers] + considered
    rows = dict(zip((table.keys[number] for number in numbers), table.rows_of(numbers, ranking.weights), strict=True))
    entities = merged(rows, table.pages, apart=given)
    score_of = dict(zip(rows, scores[numbers].tolist(), strict=True)).__getitem__
    scored = [
        (min(1.0, sum(map(score_of, entity.keys))), entity) for key, entity in entities.items() if key not in given
    ]
    scored.sort(key=itemgetter(0), reverse=True)
    # The confirmed items count too. Otherwise, once all members were confirmed, the best strays would take their place.
    best = [1.0] * len(confirmed) + [score for score, _ in scored]
    members = cut(np.concatenate([best, scores[order[len(considered) :]]]), parameters) - len(confirmed)
    witness = _Witness(table, ranking.weights, is_well_spelt, seeds)
    results = [witness.row(entities.get(key, Entity([key], ())), 1.0, True, [own]) for key, own in confirmed.items()]
    shown = max(0, top - len(results)) if top else members + BELOW_THE_CUT
    for rank, (score, entity) in enumerate(scored[:shown]):
        results.append(witness.row(entity, float(f"{score:.4g}"), rank < members))
    unlisted = partial(_spelt, table, [entity.keys[0] for _, entity in scored[shown:]], order[len(considered) :])
    return Rows(results[:top], len(confirmed) + members, len(scored) + len(order) - len(considered) - members, unlisted)


def spellings_in(table: ListTable[Item]) -> dict[Item, Item]:
    """Each key as its first list spells it."""
    return {key: name for seen in reversed(table.sightings) for key, name in seen[0].found.names.items()}


def _spelt(table: ListTable[Item], keys: list[Item], more: Iterable[int]) -> tuple[Item, ...]:
    names = spellings_in(table)
    return tuple(names[key] for key in [*keys, *(table.keys[number] for number in more)][:_MOST_UNLISTED])


_About = tuple[str, str, tuple[tuple[str, ...], ...], bool]  # the fields of a `Listing` before its quote
_Quoting = Callable[[list[Any]], Quote]  # of an entity's keys in one list


class _Support(NamedTuple):
    """What some lists show, whichever of their items is asked about."""

    sites: int
    pages: list[tuple[_About, _Quoting | None]]


class _Witness(Generic[Item]):
    """Writes result rows from the lists behind them."""

    def __init__(
        self,
        table: ListTable[Item],
        weights: Numbers,
        is_well_spelt: Callable[[Item], bool],
        seeds: Collection[str] | None,
    ) -> None:
        self._is_well_spelt, self._seeds = is_well_spelt, seeds
        self._quoters: dict[int, _Quoting] = {}
        self._supports: dict[tuple[int, ...], _Support] = {}  # most items are in the same lists as another
        # A list without a wrapper was put together by us, and is no evidence.
        self._sightings = [[sighting for sighting in seen if sighting.found.wrapper] for seen in table.sightings]
        self._spellings_by_row = [[one.found.names for one in seen[:_COPIES_CONSULTED]] for seen in self._sightings]
        self._sites = [{sighting.original.site for sighting in seen} for seen in self._sightings]
        self._weights = weights.tolist()
        # A sign that most sites, and at least two, put on one name is part of it.
        self._untrimmed: dict[Item, dict[Item, set[str]]] = {}
        for _, found, original in chain.from_iterable(self._sightings):
            for key, name in found.untrimmed.items():
                self._untrimmed.setdefault(key, {}).setdefault(name, set()).add(original.site)

    def row(self, entity: Entity[Item], score: float, member: bool, typed: Sequence[Item] = ()) -> Ranked[Item]:
        keys: list[Any] = entity.keys
        rows = entity.rows
        if rows not in self._supports:
            self._supports[rows] = self._support(rows)
        sites, pages = self._supports[rows]
        spellings = [*typed]
        if untrimmed := self._untrimmed.get(keys[0]):
            spellings += (name for name, some in untrimmed.items() if len(some) > max(1, sites / 2))
        spellings += self._spellings(entity)
        if len(spellings) > 1:
            by_case: dict[str, Item] = {}
            for spelling in spellings:
                by_case.setdefault(str(spelling).casefold(), spelling)
            spellings = list(by_case.values())
        evidence = [Listing(*about, partial(quote, keys) if quote else Quote) for about, quote in pages]
        return Ranked(spellings, score, member, tuple(evidence), sites)

    def _spellings(self, entity: Entity[Item]) -> list[Item]:
        """Those that are well spelt first; then those of the best key, as the best lists write it."""
        names: list[Item] = []
        for key in entity.keys:
            weights: dict[Item, float] = {}
            for row in entity.rows[: _LISTS_CONSULTED if len(entity.keys) == 1 else None]:
                for spellings in self._spellings_by_row[row]:
                    if name := spellings.get(key):
                        weights[name] = weights.get(name, 0) - self._weights[row]
            names += sorted(weights, key=weights.__getitem__) if len(weights) > 1 else weights
        return sorted(names, key=self._is_well_spelt, reverse=True) if len(names) > 1 else names

    def _support(self, rows: Sequence[int]) -> _Support:
        """The pages of the best lists, without their copies. Each has a pair in the order of its best wrapper."""
        shown: dict[int, tuple[Sighting[Item], list[tuple[str, ...]]]] = {}
        for sighting in chain.from_iterable(map(self._sightings.__getitem__, rows[:_LISTS_CONSULTED])):
            page, found, original = sighting
            if original.id in shown:
                best, wrappers = shown[original.id]
                is_like_the_best = best.page.id == page.id and best.found.swapped == found.swapped
                if is_like_the_best and len(wrappers) < _WRAPPERS_SHOWN and found.wrapper not in wrappers:
                    wrappers.append(found.wrapper)
            elif len(shown) < _PAGES_SHOWN:
                shown[original.id] = sighting, [found.wrapper]
        by_url = {
            page.url: ((page.url, page.caption, tuple(wrappers), found.swapped), self._quoter(found, page.title))
            for (page, found, _), wrappers in shown.values()
        }
        return _Support(len(set().union(*map(self._sites.__getitem__, rows))), list(by_url.values()))

    def _quoter(self, found: FoundList[Any], page_title: str) -> _Quoting | None:
        if self._seeds is not None and id(found) not in self._quoters:
            self._quoters[id(found)] = ListQuoter(found, page_title, self._seeds).quote
        return self._quoters.get(id(found))
