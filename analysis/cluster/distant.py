"""Passages for two names that no sentence joins: a table joins them by its labels, and a page by its subject."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.mentions.meetings import Span
from analysis.page.layout import Role
from analysis.page.model import Page
from analysis.text.sentences import SENTENCE_END

_LONGEST_LABEL, _LONGEST_VALUE = 40, 120  # characters; a longer cell is prose, of which a label says little


class Cell(NamedTuple):
    row: tuple[int, int]  # the table's box, and the row's number in it
    label: str  # the title of its column, or of its field
    is_field: bool  # whether its row is one label and one value, as in an infobox


class Labelled(NamedTuple):
    """Two mentions in text order, each with the label that a reader would read before it."""

    first: Span
    second: Span
    labels: tuple[str, str]


class Surroundings:
    """What a page's structure says about its mentions. Each part is worked out when it is first asked for."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._cells: dict[int, Cell] | None = None
        self._opening: Span | None = None

    def is_subject(self, span: Span) -> bool:
        """Whether the mention is of a name that the page is about: one in its title, or in its first sentence."""
        start, end = self._first_sentence()
        name = self._page.text[slice(*span)]
        return self._page.is_prose(span[0]) and (start <= span[0] < end or name in self._page.title)

    def in_sentence(self, span: Span) -> bool:
        """Whether the mention stands in prose that ends with a stop, unlike a list's item or a heading."""
        stop = SENTENCE_END.search(self._page.text, span[1])
        end = stop.start() if stop else len(self._page.text)
        return self._page.is_prose(span[0]) and _has_stop(self._page.text, end)

    def labelled(self, earlier: Sequence[Span], later: Sequence[Span]) -> Iterator[Labelled]:
        """The mentions that share a table's row, or that are the page's subject and the value of one of its fields."""
        rows = {cell.row: (span, cell) for span, cell in self._in_cells(earlier)}
        for second, cell in self._in_cells(later):
            if not cell.label:
                continue
            if cell.row in rows:
                first, other = rows[cell.row]
                if first < second and other.label != cell.label and not cell.is_field:
                    yield Labelled(first, second, (other.label, cell.label))
            elif cell.is_field and earlier[0] < second and self.is_subject(earlier[0]):
                yield Labelled(earlier[0], second, ("", cell.label))

    def _first_sentence(self) -> Span:
        if self._opening is None:
            text, start = self._page.text, 0
            self._opening = (0, 0)
            for stop in SENTENCE_END.finditer(text):
                if _has_stop(text, stop.start()) and self._page.is_prose(start):
                    self._opening = (start, stop.start())
                    break
                start = stop.end()
        return self._opening

    def _in_cells(self, spans: Sequence[Span]) -> list[tuple[Span, Cell]]:
        if self._cells is None:
            self._cells = dict(_cells_of(self._page))
        if not self._cells:
            return []
        blocks = zip(spans, self._page.blocks_at(start for start, _ in spans), strict=True)
        return [(span, self._cells[block]) for span, block in blocks if block in self._cells]


def _has_stop(text: str, end: int) -> bool:
    """Whether the sentence that ends here has a stop. At a block's end, the stop comes before the line break."""
    return any(mark in text[max(0, end - 1) : end + 1] for mark in ".!?。！？")


def _cells_of(page: Page) -> Iterator[tuple[int, Cell]]:
    """Each block of a table's content that is short enough to be a value, with its cell."""
    lines = page.text.split("\n") if page.layout.tables else []
    for box, rows in page.layout.tables.items():
        titles: dict[int, str] = {}
        for number, row in enumerate(rows):
            texts = {column: " ".join(lines[block] for block in blocks) for column, blocks in row.cells.items()}
            # An infobox is headed by its subject alone, which titles no column.
            if row.role == Role.HEADER and len(set(texts.values())) > 1:
                titles = texts
            if row.role != Role.CONTENT:
                continue
            is_field = not titles and len(texts) == 2
            labels = {max(texts): texts[min(texts)]} if is_field else titles
            for column, blocks in row.cells.items():
                label = labels.get(column, "")
                cell = Cell((box, number), label if len(label) <= _LONGEST_LABEL else "", is_field)
                yield from ((block, cell) for block in blocks if len(lines[block]) <= _LONGEST_VALUE)
