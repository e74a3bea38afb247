"""JSON and JSON Lines, and the settings that other formats show."""

import json
from collections.abc import Iterable

from analysis import __version__
from analysis.records.results import Run
from analysis.records.view import Json


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def json_lines(records: Iterable[object]) -> str:
    # Some readers end a line at these too, although JSON allows them inside a string.
    text = "".join(dumps(record) + "\n" for record in records)
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def settings_of(run: Run, seeds: tuple[str, ...]) -> Json:
    """How a result was made, as one flat list for people to read."""
    settings = {"version": f"Yukari {__version__}", "seeds": seeds, "pages": run.pages, **run.parameters}
    settings["dictionary"] = run.dictionary or settings.get("dictionary")
    settings["encoder"] = run.encoder or settings.get("encoder")
    return {key: value for key, value in settings.items() if value not in (None, "", (), [])}
