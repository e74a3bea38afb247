"""From the parse to the layout: the blocks that have text, the roles of their rows, and their groups."""

from itertools import compress, count
from operator import is_, itemgetter, not_

from analysis.page.cells import DITTO_MARKS, wrapped_lines
from analysis.page.elements import HEADINGS
from analysis.page.layout import Group, Layout, Role
from analysis.page.markup import BREAK
from analysis.page.parsing import Parse
from analysis.page.tables import Box, ParsedRow, assign_roles
from analysis.text.fold import is_unspaced

_LONGEST_TITLE = 100
_SHOWN_TO_HIDDEN = 3  # a list that hides more than one item in four shows them on a click
_ITEMS = frozenset(("dd", "li", "td", "th"))


class Arrangement:
    """`texts` and `markup` hold each block as bare text and in markup."""

    def __init__(self, parse: Parse, texts: list[str], markup: list[str]) -> None:
        self._parse, self.places, self._shared_depths = parse, parse.places, parse.shared_depths
        self.texts, self.markup = texts, markup
        self._drop_empty_blocks()
        if self._join_wrapped_lines():
            self._drop_empty_blocks()
        self._labels: dict[tuple[int, int], str] = {}  # by box and column
        self._hiding = self._boxes_that_hide_a_few()
        self._tables = self._read_tables()
        self.groups: list[Group] = []
        self._group_numbers: list[int] = []
        self._group_blocks()

    def packed(self) -> bytes:
        rows = [place[3].number if place[3] else 0 for place in self.places]
        places = (self._group_numbers, rows, [place[0].number for place in self.places], self._shared_depths)
        tables = {
            box: [(int(row.role), row.style, row.above | row.cells if row.above else row.cells) for row in rows]
            for box, rows in self._tables.items()
        }
        return Layout.packed("\n".join(self.markup), self.groups, places, self._parse.elements, tables)

    def _drop_empty_blocks(self) -> None:
        kept = self.texts
        if all(kept):
            return
        depths = self._shared_depths
        for block in compress(range(1, len(kept)), map(not_, kept)):
            if depths[block - 1] < depths[block]:
                depths[block] = depths[block - 1]
        self.places, self._shared_depths = list(compress(self.places, kept)), list(compress(depths, kept))
        self.texts, self.markup = list(filter(None, kept)), list(compress(self.markup, kept))

    def _join_wrapped_lines(self) -> bool:
        """Returns whether any were joined. Each leaves an empty block behind."""
        places = self.places
        continued = compress(places, map(is_, places, places[1:]))
        lists: dict[tuple[int, Box, int], list[list[int]]] = {
            (element.path.number, box, column): [] for element, box, column, _, _ in continued if element.tag in _ITEMS
        }
        boxes = {box for _, box, _ in lists}
        for block in compress(count(), map(boxes.__contains__, map(itemgetter(1), places))) if lists else ():
            element, box, column, _, _ = place = places[block]
            items = lists.get((element.path.number, box, column))
            if items is not None and element.tag in _ITEMS:
                if items and place is places[block - 1]:
                    items[-1].append(block)
                else:
                    items.append([block])
        wrapped = [
            items[item][line]
            for items in lists.values()
            for item, line in wrapped_lines([[self.texts[block] for block in blocks] for blocks in items])
        ]
        for block in sorted(wrapped, reverse=True):
            last = self.texts[block - 1][-1]
            space = "" if last == "-" or is_unspaced(last) else " "
            for lines in (self.texts, self.markup):
                lines[block - 1 : block + 1] = lines[block - 1] + space + lines[block], ""
        return bool(wrapped)

    def _read_tables(self) -> dict[int, list[ParsedRow]]:
        for block, (_, box, column, row, hidden) in enumerate(self.places):
            if row and column in row.cells:
                row.cells[column].append(block)
                if hidden and row.box == box.number and box in self._hiding:
                    row.is_hidden = True
        tables = {}
        for table in self._parse.tables:
            for row in table.rows:
                if not all(row.cells.values()):
                    row.cells = {column: cell for column, cell in row.cells.items() if cell}
                if row.above:
                    row.above = {column: cell for column, cell in row.above.items() if cell}
            if rows := [row for row in table.rows if row.cells]:
                tables[table.number] = rows
                assign_roles(rows, self.texts, self.markup)
                self._read_labels(table.number, rows)
        if not DITTO_MARKS.isdisjoint(self.texts):
            for rows in tables.values():
                self._fill_dittos(rows)
        return tables

    def _read_labels(self, box: int, rows: list[ParsedRow]) -> None:
        """The lowest header's title for each column. With no header the first row may be one."""
        header = [row for row in rows[:4] if row.role is Role.HEADER] or rows[:1]
        for row in header:
            for column, cell in row.cells.items():
                self._labels[box, column] = self.texts[cell[0]][:_LONGEST_TITLE]

    def _fill_dittos(self, rows: list[ParsedRow]) -> None:
        latest: dict[int, int] = {}
        for row in rows:
            for column, cell in row.cells.items() if row.role is Role.CONTENT else ():
                if (
                    self.texts[cell[0]] in DITTO_MARKS
                    and column in latest
                    and len(self.texts[latest[column]]) <= _LONGEST_TITLE
                ):
                    for lines in (self.texts, self.markup):
                        lines[cell[0]] = lines[latest[column]]
                latest[column] = cell[0]

    def _group_blocks(self) -> None:
        numbers: dict[object, int] = {}
        paths: dict[object, int] = {}
        groups, group_numbers = self.groups, self._group_numbers
        heading, last = "", -1
        previous: tuple[object, ...] = ()
        for block, place in enumerate(self.places):
            element, box, column, row, hidden = place
            is_heading, is_data = element.tag in HEADINGS, element.tag == "data"
            if is_heading or is_data:
                heading = ""
            role = row.role if row and row.role and row.box == box.number else element.role
            if hidden and box in self._hiding:
                role = Role.HIDDEN
            key = (element.path.number, element.kind, role, box, column, heading)
            number = numbers.get(key)
            if number is None:
                number = numbers[key] = len(groups)
                path, tags = paths.setdefault(key[:3], len(paths)), element.path.html
                label = element.kind if is_data else self._label(box.number, column, row)
                groups.append(Group(path, column, box.number, box.outer, tags, heading, label, int(role), []))
            # A cell's paragraphs are its lines, as if a <br> parted them.
            elif place is previous or (row and number == last and row is previous[3] and groups[number].is_column):
                self.markup[block] = BREAK + self.markup[block]
            groups[number].blocks.append(block)
            group_numbers.append(number)
            previous, last = place, number
            if is_heading:
                heading = self.texts[block][:_LONGEST_TITLE]

    def _label(self, box: int, column: int, row: ParsedRow | None) -> str:
        if box in self._tables:
            return self._labels.get((box, column), "")
        titles = [row.cells[c][0] for c in row.titles if c < column and c in row.cells] if row else []
        return self.texts[titles[-1]][:_LONGEST_TITLE] if titles else ""

    def _boxes_that_hide_a_few(self) -> set[object]:
        balance: dict[object, int] = {place[1]: 0 for place in self.places if place[4]}
        for place in self.places if balance else ():
            if place[1] in balance:
                balance[place[1]] += -_SHOWN_TO_HIDDEN if place[4] else 1
        return {box for box, shown in balance.items() if shown >= 0}
