"""Which blocks of a page may be one list with the blocks that hold known names."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import chain

from analysis.lists.pages import Places
from analysis.page.layout import Group, Layout, Role
from analysis.page.markup import plain

_SIGNS = re.compile(r"[*＊※†‡§♦★☆●○◎■□◆◇▲△✓]+|(?:(?<= \()|(?<=（))[^\d()（）]{1,20}(?=[)）])")
_WIDEST_TABLE = 30  # further columns are only more chances for the seeds to agree by accident

Mark = tuple[int, str]  # its kind, which for a value is its column, and its text
Marks = Callable[[int], Iterable[Mark]]  # by block


def scopes_around(layout: Layout, hits: Collection[int]) -> list[tuple[int, ...]]:
    """Each group with a hit: alone, and with the like groups of its box, the box around that, and the page."""
    neighbourhoods: dict[Hashable, list[int]] = defaultdict(list)
    for number in layout.numbers_with("path", {layout.group(number).path for number in hits}):
        for neighbourhood in _neighbourhoods(layout.group(number)):
            neighbourhoods[neighbourhood].append(number)
    scopes: dict[tuple[int, ...], None] = {(number,): None for number in hits}
    for neighbourhood in dict.fromkeys(chain.from_iterable(_neighbourhoods(layout.group(n)) for n in hits)):
        numbers = neighbourhoods[neighbourhood]
        first, last = layout.group(numbers[0]), layout.group(numbers[-1])
        is_one_table = first.box == last.box and first.column != last.column
        # A table is a grid of names only if known names stand in several of its columns.
        if not is_one_table or len({layout.group(number).column for number in numbers if number in hits}) > 1:
            scopes[tuple(numbers)] = None
    return list(scopes)


def _neighbourhoods(group: Group) -> Iterator[Hashable]:
    yield group.path, "column", group.column
    if group.is_column and group.label:
        yield group.path, "title", group.label
    if group.box:
        yield group.path, "box", group.box
        yield group.path, "box", group.box, group.column
    if group.outer_box:
        yield group.path, "within", group.outer_box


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
    line = layout.line
    yield from _alike(blocks, known, lambda block: [(0, sign) for sign in _SIGNS.findall(plain(line(block)))])
    if not groups[0].is_column or len({group.column for group in groups}) > 1:
        return
    column, section = groups[0].column, ""
    rows: dict[int, tuple[str, str, dict[int, list[int]]]] = {}
    for role, style, cells in chain.from_iterable(map(layout.rows, dict.fromkeys(group.box for group in groups))):
        if role == Role.SECTION:
            section = line(min(cells.values())[0])
        rows |= dict.fromkeys(cells.get(column, ()), (section, style, cells))

    def marks(block: int, only: Collection[int] = range(_WIDEST_TABLE)) -> Iterator[Mark]:
        section, style, cells = rows.get(block, ("", "", {}))
        yield from ((number, text) for number, text in ((-1, section), (-2, style)) if text)
        yield from ((other, plain(line(cells[other][0]))) for other in only if other != column and other in cells)

    shared = {number for number, _ in _shared(known, marks)}
    yield from _alike(blocks, known, lambda block: marks(block, shared))


def _shared(known: Places, marks: Marks) -> set[Mark]:
    by_key: dict[str, set[Mark]] = defaultdict(set)
    for block, names in known.items():
        for key in names:
            by_key[key].update(marks(block))
    return set.intersection(*by_key.values()) if len(by_key) > 1 else set()


def _alike(blocks: list[int], known: Places, marks: Marks) -> Iterator[list[int]]:
    shared = sorted(_shared(known, marks))
    parts: dict[Mark, list[int]] = defaultdict(list)
    for block in blocks if shared else ():
        for mark in set(marks(block)):
            parts[mark].append(block)
    return (parts[mark] for mark in shared if len(parts[mark]) < len(blocks))
