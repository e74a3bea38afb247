"""What the writer of a sheet and its reader agree on: how text stands in a cell."""

import re
from collections.abc import Container, Iterable

from analysis.text.fold import is_unspaced

# What a spreadsheet would run, after OWASP's list, which includes the full-width forms. A negative number is safe.
_FORMULA = re.compile(r"'*(?!-\d+(?:\.\d+)?\Z)(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_AS_TEXT = re.compile(r'="([^"]*)"')  # how other programs keep Excel from dropping leading zeros
# Spaces of every kind, the byte-order marks of files that were joined, and DOS's end-of-file mark.
_BLANKS = "\0 \t\n\r\v\f\x1a\x85\xa0\u2028\u2029\u202f\u2060\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x2010)))


def defused(text: str) -> str:
    """An apostrophe makes a formula text. One that was there already gets another, so that reading restores it."""
    return "'" + text if _FORMULA.match(text) else text


def restored(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def joined(items: Iterable[str]) -> str:
    """Several values in one cell. A lone value that holds a separator ends with a bar, which keeps it whole."""
    text = " | ".join(item.replace("|", "\\|") for item in items)
    return text + " |" if " | " not in text and text and split(text) != (text.replace("\\|", "|"),) else text


def split(cell: str) -> tuple[str, ...]:
    """The values in a cell: between bars, or else as people list them. `Washington, D.C.` is one."""
    parts = re.split(r"(?<!\\)\|", cell)
    if len(parts) == 1:
        parts = re.split(r"[;；｜、,，\n]" if is_unspaced(cell) else r"[;\n]|,(?![ \d])", cell)
    return tuple(part.strip().replace("\\|", "|") for part in parts if part.strip())


def cleaned(cells: Iterable[str]) -> list[str]:
    """A row without stray spaces, spreadsheet escapes, and the empty cells at its end."""
    row = [cell.strip(_BLANKS) for cell in cells]
    for number, cell in enumerate(row):
        if cell[:1] in ("'", "="):
            text = _AS_TEXT.fullmatch(cell)
            row[number] = text[1] if text else restored(cell).strip(_BLANKS)
    while row and not row[-1]:
        row.pop()
    return row


def carried_title(title: str, taken: Container[str]) -> str:
    """The title under which a user's own column stands beside ours."""
    while title in taken:
        title += "_input"
    return title
