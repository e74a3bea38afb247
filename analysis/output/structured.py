"""JSON and JSON Lines, and the settings that other formats show."""

import json
from collections.abc import Iterable, Iterator

from analysis import __version__
from analysis.records.results import Run
from analysis.records.view import Json

_ROWS_A_PIECE = 50
_LEVELS = 3  # down to a cluster's pairs

dumps = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str).encode


def json_document(document: Json) -> bytes:
    """`dumps` as a line of UTF-8. It is made in pieces, since a string that outgrows the CPU's cache is slow."""
    return b"".join([*(piece.encode(errors="replace") for piece in _pieces(document, _LEVELS)), b"\n"])


def _pieces(value: object, levels: int) -> Iterator[str]:
    if isinstance(value, list) and len(value) > _ROWS_A_PIECE:
        for start in range(0, len(value), _ROWS_A_PIECE):
            yield (", " if start else "[") + dumps(value[start : start + _ROWS_A_PIECE])[1:-1]
        yield "]"
    elif isinstance(value, list) and value and levels:
        for number, item in enumerate(value):
            yield ", " if number else "["
            yield from _pieces(item, levels - 1)
        yield "]"
    elif isinstance(value, dict) and value and levels:
        for number, (key, item) in enumerate(value.items()):
            yield f"{', ' if number else '{'}{dumps(str(key))}: "
            yield from _pieces(item, levels - 1)
        yield "}"
    else:
        yield dumps(value)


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
