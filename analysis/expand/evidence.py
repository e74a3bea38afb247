"""What the pages say about one entity: how they spell it, and where they list it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from analysis.expand.entities import Entity
from analysis.expand.records import PageLists
from analysis.expand.table import ListTable, Numbers
from analysis.results import Candidate, Listing

_PAGES_SHOWN = 10
_WRAPPERS_SHOWN = 3
_LISTS_CONSULTED = 30


class Witness:
    """Writes result rows from the lists behind them."""

    def __init__(self, table: ListTable, weights: Numbers, pages: Sequence[PageLists]) -> None:
        # A list without a wrapper was put together by us, and is no evidence.
        self._sightings = [[sighting for sighting in seen if sighting.found.wrapper] for seen in table.sightings]
        self._sites = [{sighting.original.site for sighting in seen} for seen in self._sightings]
        self._weights = weights.tolist()
        self._readings: Mapping[str, str] = {k: r for page in reversed(pages) for k, r in page.readings.items()}

    def candidate(self, entity: Entity, score: float, member: bool, typed: str | None = None) -> Candidate:
        """`typed` is the user's own spelling, where there is one."""
        spellings = self._spellings(entity)
        name = typed or spellings[0]
        aliases = tuple(spelling for spelling in spellings if not _is_same_but_for_case(spelling, name))
        sites = len(set().union(*[self._sites[row] for row in entity.rows]))
        reading = next((self._readings[key] for key in entity.keys if key in self._readings), "")
        return Candidate(name, score, member, self._listings(entity), sites, aliases, reading)

    def _spellings(self, entity: Entity) -> list[str]:
        """Those of the best key first, and among them the one that the best lists use."""
        weights: dict[tuple[int, str], float] = defaultdict(float)
        for number, key in enumerate(entity.keys):
            rows = [row for row in entity.rows if self._sightings[row]]
            rows = [row for row in rows if key in self._sightings[row][0].found.names] if number else rows
            for row in rows[:_LISTS_CONSULTED]:
                for sighting in self._sightings[row][:3]:
                    if name := sighting.found.names.get(key):
                        weights[number, name] += self._weights[row]
        best_first = sorted(weights, key=lambda spelling: (spelling[0], -weights[spelling]))
        return list({name.casefold(): name for _, name in reversed(best_first)}.values())[::-1]

    def _listings(self, entity: Entity) -> tuple[Listing, ...]:
        """Originals before their copies."""
        originals: dict[tuple[str, str], dict[tuple[str, ...], None]] = defaultdict(dict)
        for row in entity.rows[:_LISTS_CONSULTED]:
            for page, found, original in self._sightings[row]:
                if page is original and (len(originals) < _PAGES_SHOWN or (page.url, page.title) in originals):
                    originals[page.url, page.title][found.wrapper] = None
        return tuple(Listing(*page, tuple(wrappers)[:_WRAPPERS_SHOWN]) for page, wrappers in originals.items())


def _is_same_but_for_case(first: str, second: str) -> bool:
    return first.casefold() == second.casefold()
