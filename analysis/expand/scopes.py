"""Which blocks of a page may be one list with the blocks that hold known names."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from itertools import chain

from analysis.lists.pages import Places
from analysis.page.layout import Group, Layout, Role, Row

_SIGNS = re.compile(r"[*＊※†‡§♦★☆●○◎■□◆◇▲△✓]+|(?:(?<= \()|(?<=（))[^\d()（）]{1,20}(?=[)）])")
_WIDEST_TABLE = 30  # further columns are only more chances for the seeds to agree by accident
_STYLE, _SECTION = -2, -1  # kinds of mark, of which the others are columns
_NO_ROW = -1, Row(Role.CONTENT, "", {})


def scopes_around(layout: Layout, hits: Collection[int]) -> list[tuple[int, ...]]:
    """Each group with a hit: alone, and with the like groups of its box, the box around that, and the page."""
    paths, columns, boxes = map(layout.by_group, ("path", "column", "box"))
    alike = {path: layout.numbers_with("path", {path}) for path in {paths[number] for number in hits}}

    @cache
    def sharing(path: int, field: str) -> dict[object, list[int]]:
        by_value, values = defaultdict(list), layout.by_group(field)
        for number in alike[path]:
            by_value[values[number]].append(number)
        return by_value

    scopes: dict[tuple[int, ...], None] = {(number,): None for number in hits}
    for path, field, value, column in dict.fromkeys(chain.from_iterable(map(_neighbourhoods, map(layout.group, hits)))):
        numbers = [number for number in sharing(path, field)[value] if column in (None, columns[number])]
        first, last = numbers[0], numbers[-1]
        is_one_table = boxes[first] == boxes[last] and columns[first] != columns[last]
        # A table is a grid of names only if known names stand in several of its columns.
        if not is_one_table or len({columns[number] for number in numbers if number in hits}) > 1:
            scopes[tuple(numbers)] = None
    return list(scopes)


def _neighbourhoods(group: Group) -> Iterator[tuple[int, str, object, int | None]]:
    """Each is a tag path, a field that its groups share with its value, and their column if they share that too."""
    yield group.path, "column", group.column, None
    if group.is_column and group.label:
        yield group.path, "label", group.label, None
    if group.box:
        yield group.path, "box", group.box, None
        yield group.path, "box", group.box, group.column
    if group.outer_box:
        yield group.path, "outer_box", group.outer_box, None


def blocks_of(layout: Layout, groups: list[Group]) -> list[int]:
    """With those of any list that stands in a column in place of a cell's one name."""
    blocks = [block for group in groups for block in group.blocks]
    columns = {(group.box, group.column) for group in groups if group.is_column}
    inner = map(layout.group, layout.numbers_with("outer_box", {box for box, _ in columns}) if columns else ())
    holding = {(group.outer_box, group.column) for group in inner if group.tags.endswith("<li>")}
    own = set(blocks)
    for box, column in sorted(columns & holding):
        for cell in (row.cells[column] for row in layout.rows(box) if column in row.cells):
            if own.isdisjoint(cell) and layout.group_of(cell[0]).tags.endswith("<li>"):
                blocks += cell
                own.update(cell)
    return blocks


def marked_parts(layout: Layout, groups: list[Group], blocks: list[int], known: Places) -> Iterator[list[int]]:
    """The parts of a list that are marked as all of its known names are.

    A mark is a sign or a remark beside an item, its row's colour or section, or the value in another column.
    """
    if not 1 < len(set(chain(*known.values()))) < len(blocks) - 1:
        return
    alike = partial(_alike, blocks, known)
    yield from alike(lambda some: list(map(_SIGNS.findall, layout.texts(some))))
    if not groups[0].is_column or len({group.column for group in groups}) > 1:
        return
    column, section = groups[0].column, -1
    rows: dict[int, tuple[int, Row]] = {}  # by block: that of its section's title, and its row
    for row in chain.from_iterable(map(layout.rows, dict.fromkeys(group.box for group in groups))):
        if row.role == Role.SECTION:
            section = min(row.cells.values())[0]
        for block in row.cells.get(column, ()):
            rows[block] = section, row

    def marks(kind: int, some: list[int]) -> list[Sequence[str]]:
        own = [rows.get(block, _NO_ROW) for block in some]
        if kind == _STYLE:
            return [(row.style,) if row.style else () for _, row in own]
        places = [section if kind == _SECTION else row.cells.get(kind, (-1,))[0] for section, row in own]
        distinct = list(set(places) - {-1})
        texts = dict(zip(distinct, zip(layout.texts(distinct)), strict=True))
        return [texts.get(place, ()) for place in places]

    others = {other for block in known for other in rows.get(block, _NO_ROW)[1].cells if other < _WIDEST_TABLE}
    for kind in (_STYLE, _SECTION, *sorted(others - {column})):
        yield from alike(partial(marks, kind))


def _alike(blocks: list[int], known: Places, marks: Callable[[list[int]], list[Sequence[str]]]) -> Iterator[list[int]]:
    """For each mark that all the known names have, the blocks with it. `marks` gives those of each of some blocks."""
    by_key: dict[str, set[str]] = defaultdict(set)
    for names, own in zip(known.values(), marks(list(known)), strict=True):
        for key in names:
            by_key[key].update(own)
    shared = set.intersection(*by_key.values())
    marked = marks(blocks) if shared else []
    for mark in sorted(shared):
        if len(part := [block for block, some in zip(blocks, marked, strict=True) if mark in some]) < len(blocks):
            yield part
