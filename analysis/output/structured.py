"""JSON and JSON Lines, and the settings that other formats show."""

import json
from collections.abc import Iterable

from analysis import __version__
from analysis.records.results import Run
from analysis.records.view import Json

dumps = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str).encode


def json_document(document: Json) -> bytes:
    """`dumps` as a line of UTF-8. Lists go an item at a time, since a string that outgrows the CPU's cache is slow."""

    def encoded(value: object) -> bytes:
        return dumps(value).encode(errors="replace")

    pieces = []
    for key, value in document.items():
        pieces += [b", ", encoded(key), b": "]
        pieces += [b"[", b", ".join(map(encoded, value)), b"]"] if isinstance(value, list) else [encoded(value)]
    return b"".join([b"{", *pieces[1:], b"}\n"])


def json_lines(records: Iterable[object]) -> bytes:
    def line(record: object) -> bytes:
        # Some readers end a line at these too, although JSON allows them inside a string.
        text = dumps(record).replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")
        return f"{text}\n".encode(errors="replace")

    return b"".join(map(line, records))


def settings_of(run: Run, seeds: tuple[str, ...]) -> Json:
    """How a result was made, as one flat list for people to read."""
    settings = {"version": f"Yukari {__version__}", "seeds": seeds, "pages": run.pages, **run.parameters}
    settings["dictionary"] = run.dictionary or settings.get("dictionary")
    settings["encoder"] = run.encoder or settings.get("encoder")
    return {key: value for key, value in settings.items() if value not in (None, "", (), [])}
