"""The values in the JSON that a page embeds: JSON-LD, and the data from which a script draws the page."""

import json
import re
from collections.abc import Iterator
from html import unescape
from itertools import count, islice

# A name or a field's value is short, and is not an address, markup or a machine's identifier.
_LONGEST_VALUE = 200
_NOT_FOR_READERS = re.compile(r"^(?:\w+:)?/|[<\x00-\x08\ud800-\udfff]|[\w-]{32}(?<=[!-~])|^\W*$")
_NOT_A_FIELD = re.compile(r"^[_@$]|[^\w -]")
_START = re.compile(r"\s*(?:(?:window\.)?__\w+__\s*=\s*)?(?=[{\[])")  # window.__INITIAL_STATE__ = {…}
_JSON = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
_DEEPEST = 30
_MOST_VALUES = 50_000

Value = tuple[tuple[str, ...], int, str]


def json_values(script: str) -> Iterator[Value]:
    """Each value with its keys, and a number for the innermost array around it: 0 outside any. Bad JSON has none."""
    try:
        document = _JSON.raw_decode(script, start.end())[0] if (start := _START.match(script)) else None
    except (ValueError, RecursionError):
        document = None
    return islice(_walk(document, ("",), 0, 0, count(1)), _MOST_VALUES)


def _walk(value: object, keys: tuple[str, ...], array: int, depth: int, arrays: Iterator[int]) -> Iterator[Value]:
    if isinstance(value, dict) and depth < _DEEPEST:
        for key, inner in value.items():
            if isinstance(inner, dict | list) or not _NOT_A_FIELD.search(key):
                yield from _walk(inner, (*keys, key), array, depth + 1, arrays)
    elif isinstance(value, list) and depth < _DEEPEST:
        array = next(arrays)
        for inner in value:
            yield from _walk(inner, keys, array, depth + 1, arrays)
    elif isinstance(value, str) and len(value) <= _LONGEST_VALUE:
        text = unescape(value)
        if not _NOT_FOR_READERS.search(text):
            yield keys, array, text
