"""Names, pairs, queries and gold answers, from a user's file or from one of our own exports."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from analysis.inputs import cells
from analysis.inputs.columns import (
    alias_columns,
    asked_for,
    first_of,
    holding_text,
    loose_aliases,
    reading_column,
    titled,
    titled_sides,
)
from analysis.inputs.delimited import Expected
from analysis.inputs.headers import TITLE_ROWS, without_title
from analysis.inputs.loading import Source, load_table
from analysis.inputs.marks import is_ranking, members, own_columns
from analysis.inputs.names import aliases_at, name_at, one_line, pair_at
from analysis.inputs.options import AS_FOUND, ReadOptions
from analysis.inputs.review import read_review
from analysis.inputs.table import InputTable, Row, quoted
from analysis.records.errors import YukariError
from analysis.records.given import Name, Pair, PairRow
from analysis.text import column_titles
from analysis.text.fold import fold
from analysis.text.names import key_of, pair_key

__all__ = [
    "read_gold_pairs",
    "read_gold_set",
    "read_lines",
    "read_names",
    "read_pairs",
    "read_review",
    "read_seed_draws",
]

T = TypeVar("T")
_BULLET = re.compile(r"(?:[-*+]\s|[•・●■]|\(?\d{1,6}(?:[.)]\s|[．）]))\s*(?=\S)")


def read_names(path: Source, options: ReadOptions = AS_FOUND) -> list[Name]:
    """One name a row, in the file's order, each once. Of an expansion: its seeds and members."""
    return _names(path, options, gold=False)


def read_gold_set(path: Source, options: ReadOptions = AS_FOUND) -> list[Name]:
    """As `read_names`, but the further cells of a row are its aliases even where every row has them."""
    return _names(path, options, gold=True)


def _names(path: Source, options: ReadOptions, gold: bool) -> list[Name]:
    table = _list_table(path, Expected.ONE_NAME, options)
    if len(table.rows) == 1 and not table.header and not options.columns:
        table = replace(table, rows=[Row(table.rows[0].line, [cell]) for cell in table.rows[0].cells if cell])
    titles = column_titles.NAME if is_ranking(table) else column_titles.NAME + column_titles.SEED
    columns = _list_columns(table, options, titles)
    expects_aliases = gold or table.source.lower().endswith(".txt")
    loose = [] if options.columns else loose_aliases(table, columns[0], expects_aliases)
    if not loose and not options.columns:
        columns = first_of(table, [c for c in columns if c != reading_column(table, columns[0])], 1)
    readings: dict[str, str] = {}
    spellings: dict[str, str] = {}
    aliases: dict[str, list[str]] = defaultdict(list)
    for column in columns[:1] if loose else columns:
        listed = alias_columns(table, column) if len(columns) == 1 else []
        kana = reading_column(table, column) if len(columns) == 1 else None
        for row in _holding(table, column):
            name = name_at(table, row, column)
            if row.get(kana):
                readings.setdefault(key_of(name), one_line(row.get(kana)))
            spellings[key_of(name)] = min(name, spellings.get(key_of(name), name))
            aliases[key_of(name)] += aliases_at(table, row, listed)
            aliases[key_of(name)] += (name_at(table, row, c) for c in loose[: len(row.cells)] if row.get(c))
    names = [Name(name, _distinct(aliases[key], name), readings.get(key, "")) for key, name in spellings.items()]
    return _something(names, table, "names")


def read_lines(path: Source, options: ReadOptions = AS_FOUND) -> list[str]:
    """Queries or addresses: one a row, in the file's order, each once."""
    table = _list_table(path, Expected.ANYTHING, options)
    addresses = [c for c in range(table.width) if all(_is_address(row.get(c)) for row in table.rows[:20])]
    if options.columns or titled(table, column_titles.LINE) is not None or not addresses:
        columns = _list_columns(table, options, column_titles.LINE)
    else:
        columns = addresses
    columns = columns if options.columns else first_of(table, columns, 1)
    lines = (one_line(row.get(column)) for column in columns for row in _holding(table, column))
    return _something(list(dict.fromkeys(filter(None, lines))), table, "queries or addresses")


def read_seed_draws(path: Source, options: ReadOptions = AS_FOUND) -> list[tuple[str, ...]]:
    """One draw of seeds a row."""
    table = load_table(path, Expected.COLUMNS, options)
    keys = map(column_titles.title_key, table.header)
    seeds = [column for column, key in enumerate(keys) if key.startswith(tuple(column_titles.SEED))]
    columns = asked_for(table, options) or seeds or holding_text(table, 1)
    draws = [tuple(name_at(table, row, column) for column in columns if row.get(column)) for row in table.rows]
    return _something([draw for draw in draws if draw], table, "seeds")


def read_pairs(path: Source, options: ReadOptions = AS_FOUND) -> list[PairRow]:
    """Two names a row, in the file's order, each pair once. Of found pairs: those above the cut."""
    return pairs_in(load_table(path, Expected.COLUMNS, options), options)


def pairs_in(table: InputTable, options: ReadOptions) -> list[PairRow]:
    """As `read_pairs`, for a table that is already loaded."""
    sides = _pair_columns(table, options, 2)
    aliases = [alias_columns(table, column, side) for side, column in enumerate(sides)]
    carried = _carried_columns(table, sides)
    pairs: dict[Pair, list[PairRow]] = {}
    for row in _pair_rows(table, sides):
        pair = pair_at(table, row, sides)
        extra = {title: row.get(column) for title, column in carried.items()}
        read = PairRow(*pair, aliases_at(table, row, aliases[0]), aliases_at(table, row, aliases[1]), extra)
        pairs.setdefault(pair_key(pair), []).append(read)
    return _something([same[0] if len(same) == 1 else _merged(same) for same in pairs.values()], table, "pairs")


def read_gold_pairs(path: Source, options: ReadOptions = AS_FOUND) -> dict[Pair, str]:
    """Each pair's relation. Spellings of one relation, such as `Mayor` and `mayor`, come back as one."""
    table = load_table(path, Expected.COLUMNS, options)
    *sides, column = _pair_columns(table, options, 3)
    rows: dict[Pair, Row] = {}
    kept: dict[Pair, tuple[Pair, str]] = {}
    spellings: dict[str, str] = {}
    for row in _pair_rows(table, sides):
        pair, relation = pair_at(table, row, sides), row.get(column)
        if not relation:
            raise table.error(row, f"{quoted(*row.cells)} has no relation; add one, or remove the row")
        # Ironbridge and Iron Bridge are one name to us, but a gold file that tells them apart is not at fault.
        first = rows.setdefault((fold(pair[0]), fold(pair[1])), row)
        if fold(relation) != fold(first.get(column)):
            clash = f"{quoted(relation)} here but {quoted(first.get(column))} at {table.unit} {first.line}"
            raise table.error(row, f"{quoted(*pair)} is {clash}; keep one of them")
        spellings[fold(relation)] = min(relation, spellings.get(fold(relation), relation))
        kept[pair_key(pair)] = min((pair, relation), kept.get(pair_key(pair), (pair, relation)))
    return {pair: spellings[fold(relation)] for pair, relation in _something(list(kept.values()), table, "pairs")}


def _something(items: list[T], table: InputTable, what: str) -> list[T]:
    if not items:
        why = ": none of its rows lies above the cut" if table.rows and not members(table) else ""
        raise YukariError(f"{table.source} holds no {what}{why}")
    return items


def _is_address(cell: str) -> bool:
    return cell.lower().startswith(("http://", "https://"))


def _list_table(path: Source, expected: Expected, options: ReadOptions) -> InputTable:
    """A list that was pasted from a document may have a title, and a bullet or a number before every name."""
    table = load_table(path, expected, options)
    if not table.header and options.header == "auto" and expected is Expected.ONE_NAME:
        table = without_title(table)
    if len(table.rows) > 1 and all(_BULLET.match(row.cells[0]) for row in table.rows):
        return replace(table, rows=[Row(n, [_BULLET.sub("", row[0], 1), *row[1:]]) for n, row in table.rows])
    return table


def _list_columns(table: InputTable, options: ReadOptions, titles: list[str]) -> list[int]:
    """Those asked for, or else the candidates for a list's one column."""
    _something(table.rows, table, "rows below its header")
    column = titled(table, titles)
    if options.columns and not (column is not None and is_ranking(table)):
        return asked_for(table, options, every=False)
    if column is None and own_columns(table) and not titled_sides(table):
        raise YukariError(f"{table.source} has lost its column 'name'; --columns chooses another")
    if column is None and own_columns(table):
        raise YukariError(f"{table.source} holds pairs, not a list; choose a side with --columns e1 or --columns e2")
    return holding_text(table, 1) if column is None else [column]


def _holding(table: InputTable, column: int) -> list[Row]:
    """The members that have something in this column."""
    rows = members(table)
    if empty := [row for row in rows if not row.get(column)]:
        where = f"{table.unit} {empty[0].line} ({quoted(*empty[0].cells)})"
        others = f", like {len(empty) - 1:,} more" if len(empty) > 1 else ""
        table.note(f"{where} has nothing under '{table.title(column)}' and is left out{others}")
    return [row for row in rows if row.get(column)]


def _distinct(aliases: Iterable[str], name: str) -> tuple[str, ...]:
    spellings = {key_of(alias): alias for alias in sorted(aliases, reverse=True)}
    return tuple(sorted(alias for key, alias in spellings.items() if key != key_of(name)))


def _pair_columns(table: InputTable, options: ReadOptions, count: int) -> list[int]:
    """The two sides and, if `count` is 3, the relation."""
    _something(table.rows, table, "pairs")
    asked = asked_for(table, options)
    if asked and (not 2 <= len(asked) <= count or len(set(asked)) < len(asked)):
        example = "e1,e2,relation" if count == 3 else "e1,e2"
        raise YukariError(f"--columns must name {count} different columns of {table.source}, as in --columns {example}")
    if len(asked) == count:
        return asked
    relation = titled(table, column_titles.RELATION) if count == 3 else None
    sides = asked or titled_sides(table)
    if sides is None and is_ranking(table):
        raise YukariError(f"{table.source} is a list of names, not of pairs; `python -m analysis.pairs` finds pairs")
    if sides is None:
        candidates = [c for c in holding_text(table, 2, [relation]) if not column_titles.is_aside(table.title(c))]
        sides = candidates[:2] if count == 3 and relation is None else first_of(table, candidates, 2)
    if len(sides) < 2 and len(table.header) > 1:
        columns = f"its columns are {quoted(*table.header)}"
        raise YukariError(f"{table.source} needs two columns of names, and {columns}; --columns chooses the two")
    if len(sides) < 2:
        row = table.rows[0]
        raise table.error(row, f"{quoted(*row.cells)} is one name, not a pair; put a comma or a tab between the two")
    if count == 2 or relation is not None:
        return sides if relation is None else [*sides, relation]
    rest = holding_text(table, 1, [*range(max(sides) + 1)]) or holding_text(table, 1, sides)
    if not rest:
        raise YukariError(f"{table.source} has no column for the relation; add a third column")
    return [*sides, *first_of(table, rest, 1)]


def _pair_rows(table: InputTable, sides: list[int]) -> list[Row]:
    """The members, without a title above them or a footer below them."""
    rows = members(table)
    full = [number for number, row in enumerate(rows) if row.get(sides[0]) and row.get(sides[1])]
    if not full:
        return rows
    above, below = rows[: full[0]], rows[full[-1] + 1 :]
    if table.header or len(above) > TITLE_ROWS or any(row.filled > 1 for row in above):
        above = []
    # A last row with one name is a mistake. Only a blank line, or a word such as "Total", makes it a footer.
    if below and below[0].line == rows[full[-1]].line + 1 and not column_titles.is_footer(below[0].cells[0]):
        below = []
    for row in above + below[:TITLE_ROWS]:
        table.note(f"{table.unit} {row.line} ({quoted(*row.cells)}) is not a pair, so it is left out")
    return rows[len(above) : len(rows) - len(below[:TITLE_ROWS])]


def _carried_columns(table: InputTable, sides: list[int]) -> dict[str, int]:
    ours, carried = own_columns(table), dict[str, int]()
    for column in range(table.width):
        title = table.title(column)
        used = any(table.header[column : column + 1]) or any(row.get(column) for row in table.rows)
        if used and column not in sides and title.lower() not in ours:
            carried[cells.carried_title(title, carried)] = column
    return carried


def _merged(same: list[PairRow]) -> PairRow:
    """Repeats of a pair as one row that loses nothing, whatever their order."""
    e1, e2 = min((pair.e1, pair.e2) for pair in same)
    extra: Mapping[str, str] = {title: _all_of({pair.extra[title] for pair in same}) for title in same[0].extra}
    first = _distinct((alias for pair in same for alias in pair.e1_aliases), e1)
    return PairRow(e1, e2, first, _distinct((alias for pair in same for alias in pair.e2_aliases), e2), extra)


def _all_of(values: set[str]) -> str:
    values.discard("")
    return cells.joined(sorted(values)) if len(values) > 1 else "".join(values)
