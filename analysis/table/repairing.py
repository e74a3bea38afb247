"""Running a saved extractor. Where a redesign has broken it, it is learnt again from its last values, or it fails."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean

from analysis.corpus.reader import Corpus
from analysis.records.errors import YukariError
from analysis.records.given import GivenRow
from analysis.table.saved import SavedSite, shares_filled
from analysis.templates.extractor import Column, Extractor, Record, extract
from analysis.templates.listings import agreement
from analysis.templates.nodes import Nodes
from analysis.templates.plausibility import likeness
from analysis.templates.spots import Spotter
from analysis.templates.teaching import learn_extractors
from analysis.templates.wrappers import letters_of

_LEAST_FILLED = 0.5  # of the share of rows that a column last filled
_FEWEST_EXPECTED = 3  # values; the lack of fewer may be chance
_LEAST_LIKENESS = 0.7  # of new values to the last ones, as a share of the last ones' likeness to each other
_MOVED = 0.25  # the share of a column's last values that may be on their pages and yet not be read
_VALUES_COMPARED = 50


def rerun(corpus: Corpus, saved: SavedSite, source: str) -> tuple[Extractor, list[Record], list[str]]:
    """The extractor as it now has to be, its records, and a note if it was changed."""
    old = saved.extractor
    records = list(extract(corpus, old, old.pages(corpus) or corpus.page_ids()))
    if not (broken := _broken_columns(corpus, saved, records)):
        return old, records, []
    unit, rows = "item" if old.anchors else "page", [row for row in saved.rows if any(row.values.values())]
    taught = next(learn_extractors(corpus, [row.values for row in rows], [row.url for row in rows], unit), None)
    if not taught:
        cause = "; ".join(f"{name} {why}" for name, why in broken.items()) if records else "no page has its template"
        raise YukariError(
            f"{source} no longer fits {old.site}: {cause}. No page has its last rows, so give new --examples"
        )
    new = taught.extractor._replace(columns=tuple(_with_old_wrappers(taught.extractor, old, broken)))
    records = list(extract(corpus, new))
    if still := _broken_columns(corpus, saved, records):
        cause = "; ".join(f"{name} {broken.get(name, why)}" for name, why in still.items())
        raise YukariError(
            f"{source} no longer fits {old.site}: {cause}. Its last values did not help, so give new --examples"
        )
    return (
        new,
        records,
        [f"The pages of {old.site} have changed, so {', '.join(broken)} had to be learnt again from the last values."],
    )


def _with_old_wrappers(new: Extractor, old: Extractor, broken: Collection[str]) -> list[Column]:
    """A column that still works stays as it is. Its values may all have changed, as prices do, and teach nothing."""
    is_comparable = new.anchors == old.anchors
    return [
        before if before.name not in broken and (is_comparable or not after.alternatives) else after
        for before, after in zip(old.columns, new.columns, strict=True)
    ]


def _broken_columns(corpus: Corpus, saved: SavedSite, records: Sequence[Record]) -> dict[str, str]:
    """By name, what is wrong with each."""
    filled, moved = shares_filled(list(saved.filled), records), _moved_shares(corpus, saved, records)
    broken = {}
    for name, before in saved.filled.items():
        last = tuple(value for row in saved.rows for value in row.values[name][:3])
        now = [record.cells[name][0].text for record in records if name in record.cells]
        is_expected = not records or before * len(records) >= min(_FEWEST_EXPECTED, len(records))
        if is_expected and filled[name] < _LEAST_FILLED * before:
            broken[name] = f"is filled in {filled[name]:.0%} of the rows, where it was in {before:.0%}"
        elif moved.get(name, 0) > _MOVED:
            broken[name] = "no longer reads values that the pages still have"
        elif now and _are_unlike(now[:: 1 + len(now) // _VALUES_COMPARED], last):
            broken[name] = f"has values such as '{now[0][:40]}', where it had '{last[0][:40]}'"
    return broken


def _are_unlike(now: Sequence[str], last: tuple[str, ...]) -> bool:
    if len(last) < _FEWEST_EXPECTED:
        return False
    among_themselves = fmean(likeness(value, last[:n] + last[n + 1 :]) for n, value in enumerate(last))
    return fmean(likeness(value, last) for value in now) < _LEAST_LIKENESS * among_themselves


def _moved_shares(corpus: Corpus, saved: SavedSite, records: Sequence[Record]) -> dict[str, float]:
    """By column: how many of the last values are no longer read, though they are still in their rows.

    Two columns that changed places are found this way, and a redesign of only some pages. A value that is no longer on
    its page has simply changed. So has one that only stays in another item, or in a mention elsewhere on the page.
    """
    by_url: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        by_url[record.url].append(record)
    moved: dict[str, list[bool]] = defaultdict(list)
    for row in (row for row in saved.rows if any(row.values.values())):
        now = max(by_url[row.url], key=lambda record: agreement(record.cells, row.values), default=None)
        cells = {name: {letters_of(v.text) for v in values} for name, values in now.cells.items()} if now else {}
        spotter = _spotter_for(corpus, row)
        for name, values in row.values.items() if spotter else ():
            if values and spotter:
                last = letters_of(values[0])
                is_elsewhere = any(last in others for others in cells.values())
                is_unread = name not in cells and any(spot.is_whole for spot in spotter.spots(values[0]))
                is_lost = is_unread and (not now or not saved.extractor.anchors)
                moved[name].append(last not in cells.get(name, ()) and (is_elsewhere or is_lost))
    return {name: fmean(flags) for name, flags in moved.items()}


def _spotter_for(corpus: Corpus, row: GivenRow) -> Spotter | None:
    found = corpus.select_ids("SELECT id FROM pages WHERE url = ? AND problem = ''", row.url)
    return Spotter(Nodes(corpus.page(min(found)))) if found else None
