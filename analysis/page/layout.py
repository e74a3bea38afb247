"""How a page's blocks are arranged. A block is one line of the page's text, and is known by its number."""

import marshal
from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

import zstandard

from analysis.page.markup import RUBY, simplified


class Role(IntEnum):
    """What a block or a table's row is to a reader."""

    CONTENT = 0
    HEADER = 1  # the titles of a table's columns
    SECTION = 2  # a row that is a heading for the rows below it
    TOTAL = 3
    HIDDEN = 4  # one of a few rows or items that are not shown, such as a script's template
    MENU = 5
    REFERENCE = 6
    BYLINE = 7
    DATA = 8  # a value of the JSON that the page embeds


class Group(NamedTuple):
    """The blocks that look alike and stand together: one list's items, or one column of a table."""

    path: int  # equal for groups with one tag path and role; wrappers such as <section> are no part of it
    column: int  # from 1 inside a table, and 0 elsewhere
    box: int  # the nearest list or table, and 0 outside any
    outer_box: int  # the one around that
    tags: str  # the end of the path, as HTML
    heading: str  # the heading or caption above
    label: str  # the title of its column, or of the row that holds its list
    role: int
    blocks: list[int]

    @property
    def is_column(self) -> bool:
        return self.tags.endswith("<td>")


class Block(NamedTuple):
    text: str  # in simplified markup
    group: Group
    row: int  # equal for the blocks of one table row, and 0 outside tables


class Row(NamedTuple):
    role: int
    style: str  # the row's own class or colour, by which a table marks some rows out
    cells: dict[int, list[int]]  # the blocks in each column; a cell that spans rows stands in all of them


class _Structure(NamedTuple):
    row_numbers: bytes
    element_numbers: bytes
    shared_depths: bytes
    elements: bytes
    tables: dict[int, bytes]


Record = TypeVar("Record", Group, Row)


class Layout:
    """Kept in the index in three compressed parts, since most readers need only one or two. All is decoded on use."""

    def __init__(self, packed: bytes) -> None:
        self._markup, self._grouping, self._structure, self.has_ruby = marshal.loads(packed)
        self._rows: dict[int, list[Row]] = {}

    @staticmethod
    def packed(
        markup: str,
        groups: Iterable[Sequence[object]],
        places: Iterable[list[int]],
        elements: list[tuple[int, str]],
        tables: dict[int, list[Any]],
    ) -> bytes:
        """`places` gives each block's group, row, element and shared depth."""
        group_numbers, *others = (array("I", numbers).tobytes() for numbers in places)
        grouping = (list(map(tuple, groups)), group_numbers)
        structure: tuple[Any, ...] = (
            *others,
            marshal.dumps(elements),
            {box: marshal.dumps(rows) for box, rows in tables.items()},
        )
        parts = (markup.encode(), marshal.dumps(grouping), marshal.dumps(structure))
        return marshal.dumps([*(zstandard.compress(part, 1) for part in parts), RUBY in markup])

    @cached_property
    def markup(self) -> list[str]:
        """Each block with its links, inline elements and ruby; see `markup`. `line` is quicker for a few."""
        return zstandard.decompress(self._markup).decode().split("\n")

    def line(self, block: int) -> str:
        return self._lines[block].decode()

    def lines(self, blocks: Iterable[int]) -> str:
        """The blocks' markup, with a line break before each and after the last."""
        return b"\n".join([b"", *map(self._lines.__getitem__, blocks), b""]).decode()

    @property
    def groups(self) -> list[Group]:
        """In the order of their first blocks."""
        return self._groups[0]

    @property
    def group_numbers(self) -> Sequence[int]:
        """By block."""
        return self._groups[1]

    def group_of(self, block: int) -> Group:
        groups, numbers = self._groups
        return groups[numbers[block]]

    @cached_property
    def blocks(self) -> list[Block]:
        texts = simplified(zstandard.decompress(self._markup).decode()).split("\n")
        groups = map(self.groups.__getitem__, self.group_numbers)
        return list(map(Block, texts, groups, array("I", self._parts.row_numbers)))

    @cached_property
    def tables(self) -> dict[int, list[Row]]:
        """The rows of each table, by its box."""
        return {box: self.rows(box) for box in self._parts.tables}

    def rows(self, box: int) -> list[Row]:
        """None, if the box is no table."""
        if box not in self._rows:
            packed = self._parts.tables.get(box)
            self._rows[box] = _as_records(Row, marshal.loads(packed)) if packed else []
        return self._rows[box]

    @cached_property
    def elements(self) -> list[tuple[int, str]]:
        """Each chain of elements, as its parent's number and its last step, such as `div.card#first`. 0 is the root."""
        return marshal.loads(self._parts.elements)

    @cached_property
    def element_numbers(self) -> Sequence[int]:
        """By block."""
        return array("I", self._parts.element_numbers)

    @cached_property
    def shared_depths(self) -> Sequence[int]:
        """By block: how many elements enclose both it and the block before. It is least where a new item starts."""
        return array("I", self._parts.shared_depths)

    @cached_property
    def _lines(self) -> list[bytes]:
        return zstandard.decompress(self._markup).split(b"\n")

    @cached_property
    def _groups(self) -> tuple[list[Group], Sequence[int]]:
        groups, numbers = marshal.loads(zstandard.decompress(self._grouping))
        return _as_records(Group, groups), array("I", numbers)

    @cached_property
    def _parts(self) -> _Structure:
        return _Structure(*marshal.loads(zstandard.decompress(self._structure)))


def _as_records(kind: type[Record], tuples: list[Any]) -> list[Record]:
    """Three times as fast as `_make`, which is written in Python."""
    return list(map(tuple.__new__, repeat(kind), tuples))
