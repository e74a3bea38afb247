"""Rows as files that Excel opens: CSV, TSV and .xlsx."""

import csv
import io
from collections.abc import Sequence

from analysis.inputs.cells import defused

Rows = Sequence[Sequence[object]]


def delimited(columns: Sequence[str], rows: Rows, delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([_field(value) for value in row] for row in (columns, *rows))
    return text.getvalue()


def _field(value: object) -> object:
    if isinstance(value, str):
        return defused(value.replace("\0", ""))
    return str(value).lower() if isinstance(value, bool) else value
