"""How a page's blocks are arranged. A block is one line of the page's text, and is known by its number."""

import marshal
from array import array
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from io import BytesIO
from itertools import accumulate, chain, compress, count, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from analysis.compression import compressed, decompressed
from analysis.page.markup import RUBY, simplified, unmarked

_NO_SHARING = 2  # the version of marshal that does not look for repeated objects, and so takes half the time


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


class _Grouping(NamedTuple):
    """The groups by field, so that a reader of a few need not build them all."""

    fields: dict[str, tuple[Any, ...]]
    starts: Sequence[int]  # by group: where its blocks start in `blocks`
    blocks: "array[int]"
    numbers: Sequence[int]  # by block


class Layout:
    """Kept in the index in three compressed parts, since most readers need only one or two. All is decoded on use."""

    def __init__(self, packed: bytes) -> None:
        self._markup, self._packed_groups, self._structure, self.has_ruby = marshal.loads(packed)
        self._groups: dict[int, Group] = {}
        self._rows: dict[int, list[Row]] = {}

    @staticmethod
    def packed(
        markup: str,
        groups: Iterable[Sequence[Any]],
        places: Iterable[list[int]],
        elements: list[tuple[int, str]],
        tables: dict[int, list[Any]],
    ) -> bytes:
        """`places` gives each block's group, row, element and shared depth."""
        group_numbers, *others = (array("I", numbers).tobytes() for numbers in places)
        *fields, blocks = list(zip(*groups, strict=True)) or [()]
        starts = array("I", accumulate(map(len, blocks), initial=0))
        grouping = (fields, starts.tobytes(), array("I", list(chain(*blocks))).tobytes(), group_numbers)
        structure: tuple[Any, ...] = (
            *others,
            marshal.dumps(elements, _NO_SHARING),
            {box: marshal.dumps(rows, _NO_SHARING) for box, rows in tables.items()},
        )
        parts = (markup.encode(), marshal.dumps(grouping), marshal.dumps(structure))
        return marshal.dumps([*map(compressed, parts), RUBY in markup])

    @cached_property
    def markup(self) -> list[str]:
        """Each block with its links, inline elements and ruby; see `markup`. `line` is quicker for a few."""
        return decompressed(self._markup).decode().split("\n")

    def line(self, block: int) -> str:
        return self._lines[block][:-1].decode()

    def lines(self, blocks: Iterable[int]) -> str:
        """The blocks' markup, with a line break before each and after the last."""
        return b"".join([b"\n", *map(self._lines.__getitem__, blocks)]).decode()

    def texts(self, blocks: Iterable[int]) -> list[str]:
        """The bare text of each."""
        return [" ".join(line.split()) for line in unmarked(simplified(self.lines(blocks))).split("\n")[1:-1]]

    @cached_property
    def groups(self) -> list[Group]:
        """In the order of their first blocks."""
        return list(map(self.group, range(len(self._grouping.starts) - 1)))

    @property
    def group_numbers(self) -> Sequence[int]:
        """By block."""
        return self._grouping.numbers

    def group(self, number: int) -> Group:
        if number not in self._groups:
            fields, starts, blocks, _ = self._grouping
            own = blocks[starts[number] : starts[number + 1]].tolist()
            self._groups[number] = tuple.__new__(Group, [*map(itemgetter(number), fields.values()), own])
        return self._groups[number]

    def group_of(self, block: int) -> Group:
        return self.group(self._grouping.numbers[block])

    def by_group(self, field: str) -> Sequence[Any]:
        """One field of every group."""
        return self._grouping.fields.get(field, ())

    def numbers_with(self, field: str, values: Collection[object]) -> list[int]:
        """The groups that have one of the values in this field."""
        return list(compress(count(), map(values.__contains__, self.by_group(field))))

    def main_heading(self) -> list[int]:
        """The blocks of each <h1>."""
        tags = {tags for tags in set(self.by_group("tags")) if tags.endswith("<h1>")}
        return [block for number in self.numbers_with("tags", tags) for block in self.group(number).blocks]

    @cached_property
    def blocks(self) -> list[Block]:
        texts = simplified(decompressed(self._markup).decode()).split("\n")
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
            self._rows[box] = list(map(tuple.__new__, repeat(Row), marshal.loads(packed))) if packed else []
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
        """Each with its line break. `split` takes nearly twice as long."""
        return BytesIO(decompressed(self._markup) + b"\n").readlines()

    @cached_property
    def _grouping(self) -> _Grouping:
        fields, *numbers = marshal.loads(decompressed(self._packed_groups))
        return _Grouping(dict(zip(Group._fields, fields, strict=False)), *(array("I", packed) for packed in numbers))

    @cached_property
    def _parts(self) -> _Structure:
        return _Structure(*marshal.loads(decompressed(self._structure)))
