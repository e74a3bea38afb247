"""What the components draw: a result's own JSON, made smaller, with its title, settings and marks."""

from dataclasses import asdict
from importlib.metadata import version

from analysis.output.grid import shown
from analysis.output.structured import settings_of
from analysis.records.changes import Changes
from analysis.records.given import Review
from analysis.records.results import Expansion, Result
from analysis.records.view import Json, View
from analysis.text.names import key_of

_LIBRARIES = ("lxml", "mecab-python3", "numpy", "scipy")  # those that can change a result


def report_data(result: Result, changes: Changes | None = None, view: View | None = None) -> Json:
    """A caller that has the result's view can spare making it again."""
    view, data, pages = view or result.view(), result.to_dict(), dict[tuple[str, str], int]()
    rows = [pair for cluster in data.get("clusters", ()) for pair in cluster["pairs"]]
    rows += (row for key in ("results", "pairs", "names", "skipped") for row in data.get(key, ()))
    for row in rows:
        row.pop("fingerprint", None)
        for item in row.get("evidence", ()):
            _shorten(item, pages)
    if result.run.review:
        _add_marks(rows, view.key, result.run.review)
    settings = settings_of(result.run, view.seeds) | {"libraries": [f"{name} {version(name)}" for name in _LIBRARIES]}
    for key in ("extractor", "parameters"):
        data.pop(key, None)
    return data | {
        "kind": view.kind,
        "title": view.title,
        "below": view.below,
        "top": result.run.parameters.get("top"),
        "about": result.run.parameters.get("about"),
        "unlisted": result.unlisted() if isinstance(result, Expansion) else (),
        "settings": [(key, shown(value)) for key, value in settings.items()],
        "changes": changes and asdict(changes),
        "cited": list(pages),
    }


def _shorten(item: Json, pages: dict[tuple[str, str], int]) -> None:
    """In place. Each address and title is written once, in `pages`, and cited by its number."""
    item["page"] = pages.setdefault((item.pop("url"), item.pop("title")), len(pages))
    snippet, names, seeds = item.pop("snippet", ""), item.pop("spans", []), item.pop("seed_spans", [])
    if not snippet:
        return
    # Plain text and names by turns. JavaScript counts characters differently, so it is given no offsets.
    cuts = [0]
    for span in sorted(names + seeds):
        if span[0] >= cuts[-1]:
            if span not in names:
                item.setdefault("seeds", []).append(len(cuts))
            cuts += span
    item["text"] = [snippet[start:end] for start, end in zip(cuts, [*cuts[1:], None], strict=True)]


def _add_marks(rows: list[Json], columns: tuple[str, ...], review: Review) -> None:
    marked = {
        "right": [*zip(review.right_names), *review.right_pairs, *(p for c in review.clusters for p in c.right)],
        "wrong": [*zip(review.wrong_names), *review.wrong_pairs],
    }
    marks = {tuple(map(key_of, names)): mark for mark, items in marked.items() for names in items}
    for row in rows if marks else ():
        if mark := marks.get(tuple(key_of(row[column]) for column in columns)):
            row["review"] = mark
