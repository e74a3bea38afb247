"""Extractors as JSON, with what they last found, by which a later run tells whether they still work."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from analysis.files import written_whole
from analysis.records.errors import YukariError
from analysis.records.given import GivenRow
from analysis.records.view import Json
from analysis.templates.extractor import Column, Extractor, Record
from analysis.templates.items import REACHES
from analysis.templates.learning import Alternative
from analysis.templates.nodes import FACTS
from analysis.templates.template import Template
from analysis.templates.wrappers import EXTENTS, WHOLE, Cut, NodeWrapper

FORMAT = 1
_ROWS_KEPT = 12  # enough to learn from after some of their pages have gone


class SavedSite(NamedTuple):
    """One site's extractor, and its last run."""

    extractor: Extractor
    rows: tuple[GivenRow, ...]  # a few, spread over the site
    filled: dict[str, float]  # by column, the share of all rows that had a value

    @classmethod
    def of(cls, extractor: Extractor, records: Sequence[Record]) -> "SavedSite":
        names = [column.name for column in extractor.columns]
        kept = list(records[:: 1 + len(records) // _ROWS_KEPT])
        for name in names:
            if not any(name in record.cells for record in kept):
                kept += [record for record in records if name in record.cells][:2]
        rows = (GivenRow(r.url, tuple((n, tuple(v.text for v in r.cells.get(n, ()))) for n in names)) for r in kept)
        return cls(extractor, tuple(rows), shares_filled(names, records))


def shares_filled(names: Sequence[str], records: Sequence[Record]) -> dict[str, float]:
    return {name: round(sum(name in record.cells for record in records) / max(1, len(records)), 3) for name in names}


def as_json(sites: Sequence[SavedSite], taught: str) -> Json:
    """`taught` stands for the examples that they were learnt from."""
    return {"format": FORMAT, "taught": taught, "sites": list(map(_site_json, sites))}


def _site_json(saved: SavedSite) -> Json:
    extractor = saved.extractor
    columns = [
        {"name": column.name, "reach": column.reach, "single": column.is_single, "filled": saved.filled[column.name]}
        | {"wrappers": [_wrapper_json(w) | ({"adds": True} if adds else {}) for w, adds in column.alternatives]}
        for column in extractor.columns
    ]
    return {
        "site": extractor.site,
        "folder": extractor.folder,
        "items": list(map(_wrapper_json, extractor.anchors)),
        "columns": columns,
        "last_rows": [{"url": r.url, "cells": {name: list(values) for name, values in r.cells}} for r in saved.rows],
        "templates": [{"paths": sorted(t.paths), "labels": sorted(t.labels)} for t in extractor.templates],
    }


def _wrapper_json(wrapper: NodeWrapper) -> Json:
    return {"where": dict(wrapper.facts), **wrapper.details()}


def require_replaceable(path: str) -> None:
    """Only another extractor is written over, so that a slip costs no file of examples."""
    target = Path(path).expanduser()
    if target.is_file() and not re.match(rb'\W*(?:format"\s*:|$)', target.read_bytes()):
        raise YukariError(f"{path} exists and is not an extractor; save the extractor under another name")


def write(document: Json, path: str) -> None:
    with written_whole(path) as file:
        file.write(json.dumps(document, ensure_ascii=False, indent=1).encode(errors="replace") + b"\n")


def from_json(document: Any, source: str) -> list[SavedSite]:
    """The document may also be a table's own JSON, which holds its extractor."""
    if isinstance(document, dict) and "extractor" in document:
        document = document["extractor"]
    if not isinstance(document, dict) or "format" not in document:
        raise YukariError(f"{source} is not an extractor; write one with --save-extractor")
    if document["format"] != FORMAT:
        raise YukariError(f"{source} has extractor format {document['format']!r}, and this version reads {FORMAT}")
    try:
        return [_site(site) for site in _of(list, document["sites"], "sites", filled=True)]
    except KeyError as error:
        raise YukariError(f"{source} is a damaged extractor: the key {error} is missing") from None
    except ValueError as error:
        raise YukariError(f"{source} is a damaged extractor: {error}") from None


def _of(kind: Any, value: Any, name: str, among: Sequence[str] = (), filled: bool = False) -> Any:
    """The value, if it is of this kind. People edit these files."""
    if not isinstance(value, kind) or (among and value not in among) or (filled and not value):
        raise ValueError(
            f"'{name}' cannot be {json.dumps(value)[:60]}" + (f"; use {', '.join(among)}" if among else "")
        )
    if isinstance(value, str):
        value.encode()  # half a surrogate pair is a ValueError
    return value


def _texts(values: Any, name: str) -> tuple[str, ...]:
    return tuple(_of(str, value, name) for value in _of(list, values, name))


def _objects(holder: Json, name: str, filled: bool = False) -> list[Json]:
    return [_of(dict, value, name) for value in _of(list, holder[name], name, filled=filled)]


def _site(site: Any) -> SavedSite:
    columns, filled = [], {}
    for column in _objects(_of(dict, site, "sites"), "columns", filled=True):
        name, reach = _of(str, column["name"], "name", filled=True), _of(str, column["reach"], "reach", REACHES)
        if name in filled or (reach != "page" and not site["items"]):
            raise ValueError(f"the column '{name}' comes twice, or has a reach and no items")
        alternatives = (Alternative(_wrapper(w), bool(w.get("adds"))) for w in _objects(column, "wrappers"))
        columns.append(Column(name, tuple(alternatives), reach, bool(column["single"])))
        filled[name] = _of(int | float, column["filled"], "filled")
    templates = [
        Template(frozenset(_texts(template["paths"], "paths")), frozenset(_texts(template["labels"], "labels")))
        for template in _objects(site, "templates", filled=True)
    ]
    rows = [
        GivenRow(
            _of(str, row["url"], "url"),
            tuple((n, _texts(_of(dict, row["cells"], "cells").get(n, []), n)) for n in filled),
        )
        for row in _objects(site, "last_rows")
    ]
    where = _of(str, site["site"], "site"), _of(str, site["folder"], "folder")
    anchors = tuple(map(_wrapper, _objects(site, "items")))
    return SavedSite(Extractor(*where, tuple(templates), tuple(columns), anchors), tuple(rows), filled)


def _wrapper(wrapper: Json) -> NodeWrapper:
    if unknown := wrapper.keys() - {"where", "extent", "nth", "adds", *Cut._fields}:
        raise ValueError(f"a wrapper has no key '{min(unknown)}'")
    where = _of(dict, wrapper["where"], "where", filled=True)
    facts = tuple((_of(str, name, "where", FACTS), _of(str | int, value, name)) for name, value in where.items())
    cut = Cut(*(_of(type(usual), wrapper.get(name, usual), name) for name, usual in WHOLE._asdict().items()))
    nth = _of(int, wrapper.get("nth", 0), "nth")
    if not all(-1 <= count < 2**16 for count in (nth, cut.left_count, cut.right_count)):
        raise ValueError("a count is from 1, or -1 for the last")
    return NodeWrapper(facts, _of(str, wrapper.get("extent", "node"), "extent", EXTENTS), cut, nth)
