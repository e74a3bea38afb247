"""How a cell's text is written to a sheet and read back. Each writer stands beside its inverse."""

import re
from collections.abc import Iterable

from analysis.text.fold import is_unspaced

# What a spreadsheet would run, after OWASP's list, which includes the full-width forms. A negative number is safe.
_FORMULA = re.compile(r"'*(?!-\d+(?:\.\d+)?\Z)(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def defused(text: str) -> str:
    """An apostrophe makes a formula text. One that was there already gets another, so that reading restores it."""
    return "'" + text if _FORMULA.match(text) else text


def restored(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def joined(items: Iterable[str]) -> str:
    """Several values in one cell. A lone value that holds a separator ends with a bar, which keeps it whole."""
    text = " | ".join(item.replace("|", "\\|") for item in items)
    return text + " |" if " | " not in text and len(split(text)) > 1 else text


def split(cell: str) -> tuple[str, ...]:
    """The values in a cell: between bars, or else as people list them. `Washington, D.C.` is one."""
    parts = re.split(r"(?<!\\)\|", cell)
    if len(parts) == 1:
        parts = re.split(r"[;；｜、,，\n]" if is_unspaced(cell) else r"[;\n]|,(?![ \d])", cell)
    return tuple(part.strip().replace("\\|", "|") for part in parts if part.strip())
