"""A user's file as rows of text, whatever it was saved as."""

from dataclasses import dataclass
from typing import NamedTuple

from analysis.records.errors import YukariError
from analysis.terminal import say


class Row(NamedTuple):
    line: int  # as an editor or a spreadsheet numbers it
    cells: list[str]  # without the empty ones at its end

    def get(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass(frozen=True, slots=True)
class InputTable:
    source: str  # the file's name, for messages
    header: list[str]  # empty where the file has none
    rows: list[Row]  # none is blank
    unit: str = "line"  # what `Row.line` counts
    tab: str = ""  # its name, as one of all the sheets of a workbook
    quiet: bool = False

    @property
    def width(self) -> int:
        return max(len(self.header), max((len(row.cells) for row in self.rows), default=0))

    def title(self, column: int) -> str:
        return "".join(self.header[column : column + 1]) or f"column {column + 1}"

    def error(self, row: Row, problem: str) -> YukariError:
        return YukariError(f"{self.source}, {self.unit} {row.line}: {problem}")

    def note(self, message: str) -> None:
        """Say what was assumed. A guess is never silent."""
        if not self.quiet:
            say(f"{self.source}: {message}")


def quoted(*cells: str) -> str:
    """Cells for a message, cut short."""
    text = ", ".join(cell for cell in cells[:20] if cell).replace("\n", " ")
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'"
