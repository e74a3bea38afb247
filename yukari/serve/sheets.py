"""Changing the rows of a CSV sheet that a spreadsheet or another tab may be changing too.

An edit is kept as the rows that it removed and added, so that undoing it leaves all other edits alone.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from analysis.files import written_whole
from analysis.inputs.delimited import Expected
from analysis.inputs.loading import content_of, tables_in
from analysis.inputs.options import AS_FOUND
from analysis.output.formats import signature_of
from analysis.output.spreadsheets import delimited
from analysis.records.errors import YukariError
from yukari.serve.wording import t

SheetRow = dict[str, str]  # by column title
Change = Callable[[list[SheetRow]], Iterable[SheetRow]]


class SheetEdit(NamedTuple):
    removed: list[SheetRow]
    added: list[SheetRow]

    def reverse(self, rows: list[SheetRow]) -> list[SheetRow]:
        if _without(self.added, rows):
            raise YukariError(t("that has been changed again since", "その後さらに変更されたため、元に戻せません"))
        return _without(rows, self.added) + _without(self.removed, _without(rows, self.added))


class _ChangedMeanwhile(Exception):
    """Another program saved the sheet between our reading and our writing."""


def rows_in(content: bytes, source: str) -> list[SheetRow]:
    """Every row has every column, in the sheet's order. The user's own columns are among them."""
    if not content.strip():
        return []
    table = tables_in(content, source, Expected.COLUMNS, AS_FOUND)[0]
    header, rows = (table.header, table.rows) if table.header else (table.rows[0].cells, table.rows[1:])
    titles: list[str] = []
    for number in range(table.width):
        title = "".join(header[number : number + 1])
        titles.append(title if title and title not in titles else f"{title or 'column'} {number + 1}")
    return [{title: row.get(number) for number, title in enumerate(titles)} for row in rows]


def content_if_any(path: Path) -> bytes:
    return content_of(path)[0] if path.exists() else b""


def edit_sheet(path: Path, change: Change, columns: Sequence[str], check: Callable[[bytes], object]) -> SheetEdit:
    """`columns` are those of a sheet with no rows. `check` raises if the new content must not be written."""
    _require_closed(path)
    while True:
        old = content_if_any(path)
        before = rows_in(old, path.name)
        after = list(change([dict(row) for row in before]))
        titles = list({title: None for row in after for title in row}) or list(before[0] if before else columns)
        text = delimited(titles, [[row.get(title, "") for title in titles] for row in after], ",")
        new = signature_of("csv") + text.encode(errors="replace")
        check(new)
        try:
            with written_whole(path) as file:
                file.write(new)
                if content_if_any(path) != old:
                    raise _ChangedMeanwhile
        except _ChangedMeanwhile:
            continue
        after = rows_in(new, path.name)
        return SheetEdit(_without(before, after), _without(after, before))


def _require_closed(path: Path) -> None:
    """A spreadsheet would save its older copy over our marks. LibreOffice and Excel show theirs by these files."""
    if any(path.with_name(name).exists() for name in (f".~lock.{path.name}#", f"~${path.name}")):
        english = f"{path.name} is open in a spreadsheet; close it there first"
        raise YukariError(t(english, f"{path.name} は表計算ソフトで開かれています。先に閉じてください"))


def _without(rows: list[SheetRow], others: list[SheetRow]) -> list[SheetRow]:
    def filled(row: SheetRow) -> frozenset[tuple[str, str]]:
        return frozenset(cell for cell in row.items() if cell[1])

    spare, kept = Counter(map(filled, others)), []
    for row in rows:
        spare[filled(row)] -= 1
        if spare[filled(row)] < 0:
            kept.append(row)
    return kept
