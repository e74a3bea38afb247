"""Pairs in blocks that follow each other: a term and its definition, a heading and its list, the lines of a card."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import gcd
from typing import NamedTuple

from analysis.page.layout import Block
from analysis.page.markup import BREAK
from analysis.pairs.examples.cells import Record, cell_of, fields_of
from analysis.pairs.examples.page import ExamplesPage, Reading

_REACH = 60  # lines from the first name of a record to the second
_MOST_LAYOUTS = 6  # each costs a pass over the page


class Kind(NamedTuple):
    path: int
    column: int
    after_break: bool
    label: str = ""  # the line before, where that tells a record's fields apart: "Capital", then the name


class Layout(NamedTuple):
    first: Kind
    second: Kind
    swapped: bool  # the right name comes first
    distance: int  # where both lines are of one kind, and otherwise 0


def neighbour_readings(page: ExamplesPage) -> Iterator[Reading]:
    layouts = _layouts(page)
    for layout in sorted(layouts, key=lambda layout: -len(layouts[layout]))[:_MOST_LAYOUTS]:
        starts = sorted(layouts[layout].values())
        records = _at_intervals(page, layout, starts) if layout.distance else _under_openers(page, layout)
        records = [(second, first) for first, second in records] if layout.swapped else records
        fields = fields_of(page, records)
        if fields and page.held(pairs := fields.pairs(page, records)) >= page.enough:
            opener = page.blocks[starts[0]].group
            follower = next(line.group for line in page.blocks[starts[0] :] if line.group.path == layout.second.path)
            tags = ["<" + group.tags.rpartition("<")[2] if group.tags else "" for group in (opener, follower)]
            yield Reading(pairs, fields.wrapper(layout.swapped, tags[0], "…", tags[1]), layout.swapped, opener)


def _kind(lines: list[Block], number: int, labelled: object) -> Kind:
    text, group, _ = lines[number]
    return Kind(group.path, group.column, text.startswith(BREAK), lines[number - 1].text if labelled else "")


def _layouts(page: ExamplesPage) -> dict[Layout, dict[int, int]]:
    """For each layout, the line at which the record of each example starts."""
    layouts: dict[Layout, dict[int, int]] = defaultdict(dict)
    for (number, example), swapped in product(enumerate(page.examples), (False, True)):
        firsts, seconds = (page.places[key] for key in (example[::-1] if swapped else example))
        for start in sorted(firsts):
            for end in sorted(seconds.keys() & range(start + 1, start + _REACH))[:_MOST_LAYOUTS]:
                for layout in _layouts_joining(page.blocks, start, end, swapped):
                    layouts[layout].setdefault(number, start)
    # A label takes two examples to show. It then outranks a count of lines, which a missing field would upset.
    labelled = {layout: starts for layout, starts in layouts.items() if layout.second.label and len(starts) > 1}
    return {
        layout: starts
        for layout, starts in sorted(layouts.items())
        if layout in labelled
        or (len(starts) >= page.enough and not layout.second.label and starts not in labelled.values())
    }


def _layouts_joining(lines: list[Block], start: int, end: int, swapped: bool) -> Iterator[Layout]:
    for first_labelled, second_labelled in ((False, False), (False, True), (True, True)):
        first, second = _kind(lines, start, first_labelled), _kind(lines, end, second_labelled)
        # Two columns of a table pair up within a row, unless the table is a record itself.
        is_across = first.column and second.column and first.column != second.column
        if is_across and (not second_labelled or lines[start].row == lines[end].row):
            continue
        if first == second and any(line.group.column != first.column for line in lines[start:end]):
            continue  # one column of two rows, which are two records
        if first == second:
            yield Layout(first, second, swapped, end - start)
        elif all(_kind(lines, between, first_labelled) != first for between in range(start + 1, end)):
            yield Layout(first, second, swapped, 0)


def _under_openers(page: ExamplesPage, layout: Layout) -> list[Record]:
    """Each line of the first kind, with those of the second that follow before the next of the first."""
    records: list[tuple[str, list[str]]] = []
    opened, paths = -_REACH, (layout.first.path, layout.second.path)
    taken = -_REACH
    for number, line in enumerate(page.blocks):
        if line.group.path not in paths:
            continue
        kind = _kind(page.blocks, number, layout.second.label)
        # After a break, a line is more of the value before it, unless breaks are what parts the records.
        goes_on = number == taken + 1 and kind.after_break and layout.first.path != layout.second.path
        if goes_on or (number - opened < _REACH and kind == layout.second):
            records[-1][1].append(line.text)
            taken = number
        elif _kind(page.blocks, number, layout.first.label) == layout.first:
            records.append((line.text, []))
            opened = number
    return [(cell_of([opener]), cell_of(lines)) for opener, lines in records if lines]


def _at_intervals(page: ExamplesPage, layout: Layout, starts: list[int]) -> list[Record]:
    """Lines that are all alike make records only by their count, which the examples' places give away."""
    period, lines = gcd(*(start - starts[0] for start in starts)), page.blocks
    if period <= layout.distance:
        return []
    group, first = lines[starts[0]].group, starts[0] % period
    records = zip(lines[first::period], lines[first + layout.distance :: period], strict=False)
    return [(cell_of([one.text]), cell_of([other.text])) for one, other in records if one.group is group is other.group]
