"""How a page's blocks are arranged. A block is one line of the page's text, and is known by its number."""

import marshal
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import zstandard

from analysis.page.markup import simplified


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


class Layout:
    """Kept in the index as compressed parts, each of which is decoded on first use."""

    def __init__(self, packed: bytes) -> None:
        self._parts: dict[str, Any] = marshal.loads(zstandard.decompress(packed))

    @staticmethod
    def packed(
        markup: str,
        groups: Iterable[Sequence[object]],
        places: Iterable[list[int]],
        elements: list[tuple[int, str]],
        tables: dict[int, list[Any]],
    ) -> bytes:
        """`places` gives each block's group, row, element and shared depth."""
        parts = {
            "markup": markup,
            "groups": marshal.dumps(list(map(tuple, groups))),
            "places": [marshal.dumps(numbers) for numbers in places],
            "elements": marshal.dumps(elements),
            "tables": {box: marshal.dumps(rows) for box, rows in tables.items()},
        }
        return zstandard.compress(marshal.dumps(parts), 1)

    @cached_property
    def markup(self) -> list[str]:
        """Each block with its links, inline elements and ruby; see `markup`."""
        return self._parts["markup"].split("\n")

    @cached_property
    def groups(self) -> list[Group]:
        """In the order of their first blocks."""
        return list(map(Group._make, marshal.loads(self._parts["groups"])))

    @cached_property
    def group_numbers(self) -> list[int]:
        """By block."""
        return marshal.loads(self._parts["places"][0])

    @cached_property
    def blocks(self) -> list[Block]:
        texts, rows = simplified(self._parts["markup"]).split("\n"), marshal.loads(self._parts["places"][1])
        return list(map(Block, texts, map(self.groups.__getitem__, self.group_numbers), rows))

    @cached_property
    def tables(self) -> dict[int, list[Row]]:
        """The rows of each table, by its box."""
        return {box: self.rows(box) for box in self._parts["tables"]}

    def rows(self, box: int) -> list[Row]:
        """None, if the box is no table."""
        packed = self._parts["tables"].get(box)
        return list(map(Row._make, marshal.loads(packed))) if packed else []

    def lines(self, blocks: Iterable[int]) -> str:
        """The blocks' markup, with a line break before each and after the last."""
        return "\n".join(["", *map(self.markup.__getitem__, blocks), ""])

    @cached_property
    def elements(self) -> list[tuple[int, str]]:
        """Each chain of elements, as its parent's number and its last step, such as `div.card#first`. 0 is the root."""
        return marshal.loads(self._parts["elements"])

    @cached_property
    def element_numbers(self) -> list[int]:
        """By block."""
        return marshal.loads(self._parts["places"][2])

    @cached_property
    def shared_depths(self) -> list[int]:
        """By block: how many elements enclose both it and the block before. It is least where a new item starts."""
        return marshal.loads(self._parts["places"][3])
