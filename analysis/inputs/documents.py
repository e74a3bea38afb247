"""JSON and JSON Lines as a table: our own results, and plain lists of names, pairs or records."""

import json
import re
from typing import Any

from analysis import limits
from analysis.inputs.cells import carried_title, joined
from analysis.inputs.table import InputTable, Row
from analysis.records.errors import YukariError
from analysis.records.view import CLUSTER_COLUMNS

_OPENING = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[\[{]\s*[\["{]|"|\]\s*$))')
_SPACE = re.compile(r"\s*")
_DETAIL = ("evidence", "position", "extra")
_OF_ONE_RUN = ("fingerprint", "date")


def is_json(text: str, source: str) -> bool:
    return source.lower().endswith((".json", ".jsonl", ".ndjson")) or _OPENING.match(text) is not None


def json_table(text: str, source: str) -> InputTable:
    try:
        values = _values(text)
        items = _items(values[0], source) if len(values) == 1 else values
        if items and all(isinstance(item, dict) for item in items):
            return _records_table([_flat(item) for item in items], source)
        lists = (item if isinstance(item, list) else [item] for item in items)
        rows = [Row(number, [_text(value) for value in cells]) for number, cells in enumerate(lists, 1)]
    except json.JSONDecodeError as error:
        raise YukariError(
            f"{source}, line {error.lineno}: not valid JSON ({error.msg}, column {error.colno})"
        ) from None
    except RecursionError:
        raise YukariError(f"{source} is nested too deeply to be a list of names") from None
    return InputTable(source, [], [row for row in rows if row.filled], "item")


def _values(text: str) -> list[Any]:
    """Every value in the text, so one document and JSON Lines read alike. Numbers stay as they were written."""
    decoder, values, position = json.JSONDecoder(parse_int=str, parse_float=str, strict=False), [], 0
    while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        value, position = decoder.raw_decode(text, position)
        values.append(value)
    return values


def _items(document: Any, source: str) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    if "name" in document or "e1" in document:
        return [document]
    lists = {key: value for key, value in document.items() if isinstance(value, list)}
    if "results" in lists and "seeds" in lists:
        glosses = {str(seed.get("name")): seed for seed in lists.get("seed_names", ()) if isinstance(seed, dict)}
        seeds = [{"name": seed, "member": True, "score": None} | glosses.get(str(seed), {}) for seed in lists["seeds"]]
        return seeds + lists["results"]
    if "clusters" in lists:
        return [pair for cluster in lists["clusters"] for pair in _clustered(cluster)] + lists.get("skipped", [])
    if "names" in lists and "notes" in lists:
        return lists["names"]
    if "pairs" in lists or len(lists) == 1:
        return lists.get("pairs", next(iter(lists.values())))
    if not lists:
        return [document]
    raise YukariError(f"{source} holds several lists ({', '.join(list(lists)[:10])}); keep only the one to read")


def _clustered(cluster: Any) -> list[Any]:
    if not isinstance(cluster, dict) or not isinstance(cluster.get("pairs"), list):
        return []
    shared = {"cluster": cluster.get("id"), "labels": cluster.get("labels"), "rename": cluster.get("rename")}
    return [{**pair, **shared} for pair in cluster["pairs"] if isinstance(pair, dict)]


def _flat(record: dict[str, Any]) -> dict[str, str]:
    if "e1" in record and isinstance(record.get("extra"), dict):  # a pair of ours, clustered or skipped
        record = {"cluster": None, "labels": None} | {key: record[key] for key in record if key not in _OF_ONE_RUN}
    extra = record["extra"] if isinstance(record.get("extra"), dict) else {}
    cells = {key: _text(value) for key, value in record.items() if key not in _DETAIL or isinstance(value, str)}
    return cells | {carried_title(key, [*cells, *CLUSTER_COLUMNS]): _text(value) for key, value in extra.items()}


def _records_table(records: list[dict[str, str]], source: str) -> InputTable:
    header = list({key: None for record in records for key in record})
    limits.require_within(len(header) * len(records), limits.TABLE_CELLS, f"cells in {source}")
    rows = [Row(number, [record.get(key, "") for key in header]) for number, record in enumerate(records, 1)]
    return InputTable(source, header, [row for row in rows if row.filled], "item")


def _text(value: Any) -> str:
    if isinstance(value, str):
        # An escape can spell half of a surrogate pair, which no output could hold.
        return value.strip() if value.isascii() else value.encode(errors="replace").decode().strip()
    if isinstance(value, list):
        return joined(map(_text, value))
    return "" if value is None else json.dumps(value)
