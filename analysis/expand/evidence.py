"""What the pages say about one entity: how they spell it, and where they list it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from analysis.expand.entities import Entity
from analysis.expand.records import PageLists
from analysis.page.model import PageInfo
from analysis.ranking.table import ListTable, Numbers
from analysis.records.results import Candidate, Listing

_PAGES_SHOWN = 10
_WRAPPERS_SHOWN = 3
_LISTS_CONSULTED = 30
_COPIES_CONSULTED = 3


class Witness:
    """Writes result rows from the lists behind them."""

    def __init__(
        self,
        table: ListTable,
        weights: Numbers,
        pages: Sequence[PageLists],
        is_like_a_seed: Callable[[str], bool] = bool,
    ) -> None:
        self._is_like_a_seed = is_like_a_seed
        # A list without a wrapper was put together by us, and is no evidence.
        self._sightings = [[sighting for sighting in seen if sighting.found.wrapper] for seen in table.sightings]
        self._sites = [{sighting.original.site for sighting in seen} for seen in self._sightings]
        self._weights = weights.tolist()
        self._readings: Mapping[str, str] = {k: r for page in reversed(pages) for k, r in page.readings.items()}

    def candidate(self, entity: Entity, score: float, member: bool, typed: str = "") -> Candidate:
        """`typed` is the user's own spelling, where there is one."""
        by_case: dict[str, str] = {}
        for spelling in [typed] * bool(typed) + self._spellings(entity):
            by_case.setdefault(spelling.casefold(), spelling)
        name, *aliases = by_case.values()
        sites = len(set().union(*[self._sites[row] for row in entity.rows]))
        reading = next((self._readings[key] for key in entity.keys if key in self._readings), "")
        return Candidate(name, score, member, self._listings(entity), sites, tuple(aliases), reading)

    def _spellings(self, entity: Entity) -> list[str]:
        """Those that look like a seed first; then those of the best key, as the best lists write it."""
        weights: dict[tuple[int, str], float] = defaultdict(float)
        for number, key in enumerate(entity.keys):
            for row in entity.rows[: _LISTS_CONSULTED if len(entity.keys) == 1 else None]:
                for sighting in self._sightings[row][:_COPIES_CONSULTED]:
                    if name := sighting.found.names.get(key):
                        weights[number, name] += self._weights[row]
        ranked = sorted(weights, key=lambda spelling: (spelling[0], -weights[spelling]))
        names = [name for _, name in ranked]
        return sorted(names, key=self._is_like_a_seed, reverse=True) if len(names) > 1 else names

    def _listings(self, entity: Entity) -> tuple[Listing, ...]:
        """The pages of the best lists, without their copies."""
        shown: dict[int, tuple[PageInfo, list[tuple[str, ...]]]] = {}
        for row in entity.rows[:_LISTS_CONSULTED]:
            for page, found, original in self._sightings[row]:
                if original.id in shown or len(shown) < _PAGES_SHOWN:
                    first, wrappers = shown.setdefault(original.id, (page, []))
                    if first.id == page.id and len(wrappers) < _WRAPPERS_SHOWN and found.wrapper not in wrappers:
                        wrappers.append(found.wrapper)
        by_url = {page.url: Listing(page.url, page.title, tuple(wrappers)) for page, wrappers in shown.values()}
        return tuple(by_url.values())
