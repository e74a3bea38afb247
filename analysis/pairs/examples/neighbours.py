"""Pairs in blocks that follow each other: a term and its definition, a heading and its list, the lines of a card."""

from collections import defaultdict
from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from analysis.pairs.examples.cells import Record, cell_of, fields_of
from analysis.pairs.examples.page import Line, Reading, Sheet
from analysis.text.outline import BREAK

_REACH = 60  # lines from the first name of a record to the second
_MOST_LAYOUTS = 6

Kind = tuple[int, int, bool]


class Layout(NamedTuple):
    first: Kind
    second: Kind
    swapped: bool  # the right name comes first
    distance: int  # where both lines are of one kind, and otherwise 0


def neighbour_readings(sheet: Sheet) -> Iterator[Reading]:
    layouts = _layouts(sheet)
    for layout in sorted(layouts, key=lambda layout: -len(layouts[layout]))[:_MOST_LAYOUTS]:
        starts = sorted(layouts[layout].values())
        records = _at_intervals(sheet, layout, starts) if layout.distance else _under_openers(sheet, layout)
        records = [(second, first) for first, second in records] if layout.swapped else records
        fields = fields_of(sheet, records)
        if fields and sheet.held(pairs := fields.pairs(sheet, records)) >= sheet.enough:
            opener = sheet.lines[starts[0]].run
            follower = next(line.run for line in sheet.lines[starts[0] :] if _kind(line) == layout.second)
            tags = ["<" + run.tags.rpartition("<")[2] if run.tags else "" for run in (opener, follower)]
            yield Reading(pairs, fields.wrapper(layout.swapped, tags[0], "…", tags[1]), layout.swapped, opener)


def _kind(line: Line) -> Kind:
    return line.run.path, line.run.column, line.text.startswith(BREAK)


def _layouts(sheet: Sheet) -> dict[Layout, dict[int, int]]:
    """For each layout, the line at which the record of each example starts."""
    layouts: dict[Layout, dict[int, int]] = defaultdict(dict)
    rows = sheet.outline.rows
    for number, example in enumerate(sheet.examples):
        for swapped in (False, True):
            firsts, seconds = (sheet.places[key] for key in (example[::-1] if swapped else example))
            for start in sorted(firsts):
                for end in seconds.keys() & range(start + 1, start + _REACH):
                    first, second = _kind(sheet.lines[start]), _kind(sheet.lines[end])
                    in_table = rows[start] and rows[start] == rows[end] and first[1] != second[1]
                    if in_table or (first != second and first in map(_kind, sheet.lines[start + 1 : end])):
                        continue
                    layout = Layout(first, second, swapped, (end - start) * (first == second))
                    layouts[layout].setdefault(number, start)
    return {layout: starts for layout, starts in sorted(layouts.items()) if len(starts) >= sheet.enough}


def _under_openers(sheet: Sheet, layout: Layout) -> list[Record]:
    """Each line of the first kind, with those of the second that follow before the next of the first."""
    records: list[tuple[str, list[str]]] = []
    opened = -_REACH
    for number, line in enumerate(sheet.lines):
        kind = _kind(line)
        if kind == layout.first:
            records.append((line.text, []))
            opened = number
        elif kind == layout.second and number - opened < _REACH:
            records[-1][1].append(line.text)
    return [(cell_of([opener]), cell_of(lines)) for opener, lines in records if lines]


def _at_intervals(sheet: Sheet, layout: Layout, starts: list[int]) -> list[Record]:
    """Lines that are all alike make records only by their count, which the examples' places give away."""
    period, lines = gcd(*(start - starts[0] for start in starts)), sheet.lines
    if period <= layout.distance:
        return []
    run, first = lines[starts[0]].run, starts[0] % period
    records = zip(lines[first::period], lines[first + layout.distance :: period], strict=False)
    return [(cell_of([one.text]), cell_of([other.text])) for one, other in records if one.run is run is other.run]
