"""What one page says about some names: the labelled fields of a name's own page, and its rows in tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from analysis.page.layout import Role, Row
from analysis.page.markup import links_in
from analysis.page.model import Page
from analysis.templates.nodes import Nodes, label_key
from analysis.templates.wrappers import WHOLE, Cut
from analysis.text.brackets import without_remarks
from analysis.text.names import key_of

_LONGEST_VALUE = 200
_MOST_LINES = 8  # of a cell; more are a section of the page
_MOST = 0.8  # of a table's rows
# The share of the names that a table has, plus the share of its rows that they are. A long table must have most names.
_ENOUGH_OVERLAP = 0.75
_FIGURE_OR_CODE = re.compile(r"[\W\d]*[A-Za-z]{0,3}[\W\d]*")
_BEFORE_THE_SITE = re.compile(r" [-–—|:] |[|｜]")
_NOT_OF_A_LABEL = " :：•・■●*-【】"


class Statement(NamedTuple):
    name: str
    label: str
    values: tuple[str, ...]
    url: str
    title: str
    site: str
    table: int  # its box; 0 for a field of the name's own page
    wrapper: str


def subject_of(title: str, names: Mapping[str, str]) -> str | None:
    """The name that a title or heading is, but for the site's name and a note in brackets. `names` are by key."""
    parts = _BEFORE_THE_SITE.split(title)
    spellings = (title, parts[0], without_remarks(parts[0]), parts[-1])
    return next((names[key] for key in map(key_of, spellings) if key in names), None)


def facts_on(names: Mapping[str, str], fewest: int, pages: list[Page]) -> list[Statement]:
    """A table counts if it is about the names, and one of its columns has at least `fewest` of them."""
    facts = []
    for page in pages:
        lines, about = page.text.split("\n"), (page.url, page.title, page.site)
        headings = [lines[group.blocks[0]] for group in page.layout.groups if group.tags.endswith("<h1>")]
        if subject := next(filter(None, (subject_of(text, names) for text in (page.title, *headings[:2]))), None):
            facts.append(Statement(subject, "", (subject,), *about, 0, "title"))
            facts += (
                Statement(subject, label, values, *about, 0, f"label={label!r}") for label, values in _fields(page)
            )
        for box, rows in page.layout.tables.items():
            for name, label, values in _rows_of_names(page, lines, rows, names, fewest):
                facts.append(Statement(name, label, values, *about, box, f"title={label!r}" if label else "row"))
    return facts


def _fields(page: Page) -> list[tuple[str, tuple[str, ...]]]:
    """Each label's values, where it first stands. Under a label, each line is a value."""
    nodes, fields = Nodes(page), dict[str, tuple[str, tuple[str, ...]]]()
    under: dict[int, list[int]] = defaultdict(list)
    for node, label in enumerate(nodes.label_nodes):
        if nodes.role[node] != "content" or (nodes.column[node] and nodes.is_grid(nodes.groups[node].box)):
            continue
        if nodes.column[node] == 2 and not nodes.is_label[node]:
            label = next((n for n in range(node, max(-1, node - 50), -1) if nodes.column[n] == 1), -1)
            label = label if _share_a_row(nodes, label, node) else -1
        elif label >= 0 and not nodes.is_label[label]:
            label = -1  # a heading
        if label >= 0 and not nodes.is_label[node]:
            under[label].append(node)
        elif nodes.opening[node] and nodes.position[node] == 1:
            text = nodes.text_between(node, nodes.last_of(node, "line"))
            colon = re.search("[:：】]", text)
            if colon and len(text) <= _LONGEST_VALUE // 2:
                fields.setdefault(nodes.opening[node], (text[: colon.start()], tuple(Cut(colon[0]).values(text))))
    for label, found in under.items():
        lines = defaultdict(list)
        for node in found:
            lines[nodes.blocks[node]].append(node)
        values = tuple(
            value for line in lines.values() for value in WHOLE.values(nodes.text_between(line[0], line[-1]))
        )
        title = nodes.text_between(nodes.in_block(nodes.blocks[label])[0] if nodes.column[label] == 1 else label, label)
        fields.setdefault(label_key(title), (title, values))
    return [
        (label.strip(_NOT_OF_A_LABEL), values) for key, (label, values) in fields.items() if key and _are_short(values)
    ]


def _share_a_row(nodes: Nodes, label: int, node: int) -> bool:
    blocks = nodes.layout.blocks
    return label >= 0 and blocks[nodes.blocks[label]].row == blocks[nodes.blocks[node]].row


def _are_short(values: tuple[str, ...]) -> bool:
    return 0 < len(values) <= _MOST_LINES and max(map(len, values)) <= _LONGEST_VALUE


def _rows_of_names(
    page: Page, lines: list[str], rows: list[Row], names: Mapping[str, str], fewest: int
) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """A name, a column's title and its values. The name's own column has no title."""
    headers = [row for row in rows if row.role == Role.HEADER and len(row.cells) > 1][:2]
    headers = headers or [row for row in rows[:1] if len(row.cells) > 1]
    titles = {column: " ".join(lines[block] for block in cell) for row in headers for column, cell in row.cells.items()}
    named: dict[int, list[tuple[str, Row]]] = defaultdict(list)
    for row in rows:
        for column, cell in row.cells.items() if row.role == Role.CONTENT and titles else ():
            links = [text for text, _ in links_in(page.layout.markup[cell[0]])]
            spellings = (lines[cell[0]], without_remarks(lines[cell[0]]), *(links if len(links) == 1 else ()))
            if name := next((names[key] for key in map(key_of, spellings) if key in names), None):
                named[column].append((name, row))
    # A name that comes again is not what its rows are about, as a country is not in a table of cities.
    counts = {column: Counter(name for name, _ in found) for column, found in named.items()}
    columns = [c for c in named if len(counts[c]) >= max(fewest, 0.8 * len(named[c])) and named[c][0][1] not in headers]
    body = [row for row in rows if row.role == Role.CONTENT and row not in headers] if columns else []
    columns = [c for c in columns if _is_about(lines, body, c, len(counts[c]), len(set(names.values())))]
    if (key := max(columns, key=lambda column: len(counts[column]), default=None)) is None:
        return
    for name, row in (found for found in named[key] if counts[key][found[0]] == 1):
        yield name, "", (lines[row.cells[key][0]],)
        for column, cell in row.cells.items():
            values = tuple(lines[block] for block in cell if any(map(str.isalnum, lines[block])))
            if column != key and label_key(titles.get(column, "")) and _are_short(values):
                yield name, titles[column].strip(_NOT_OF_A_LABEL), values


def _is_about(lines: list[str], rows: list[Row], column: int, held: int, wanted: int) -> bool:
    """Whether a table is about the names, of which one column has `held` out of `wanted`.

    It is not if a few are there by chance, as Mars and Venus are among locomotives; nor if its rows are named by an
    earlier column, as games are by their dates and not by the opponents.
    """
    if held >= _MOST * len(rows):
        return True

    def texts(number: int) -> list[str]:
        return [lines[row.cells[number][0]] for row in rows if number in row.cells]

    def names_rows(cells: list[str]) -> bool:
        return len({text for text in cells if not _FIGURE_OR_CODE.fullmatch(text)}) >= _MOST * len(rows)

    is_subject = len(set(texts(column))) >= _MOST * len(rows) and not any(map(names_rows, map(texts, range(column))))
    return is_subject and held / wanted + held / len(rows) >= _ENOUGH_OVERLAP
