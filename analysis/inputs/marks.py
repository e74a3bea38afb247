"""What a row of an exported sheet says about itself: above the cut or not, and marked right or wrong."""

from analysis.inputs.columns import titled
from analysis.inputs.table import InputTable, Row, quoted
from analysis.records.view import CLUSTER_COLUMNS, FOUND_AS_COLUMNS, PAIR_COLUMNS
from analysis.text import column_titles
from analysis.text.fold import fold

# Excel rewrites true and false in its own language.
_RIGHT = """right correct yes y ok o true t 1 1.0 + good keep accept accepted wahr vrai verdadero
    ○ 〇 ◯ ◎ ⭕ ✓ ✔ ✅ ☑ 正 正しい 正解 はい 可 採用 まる""".split()
_WRONG = """wrong incorrect no n ng x false f 0 0.0 bad drop reject rejected remove falsch faux falso
    × ✕ ✖ ✗ ✘ ❌ ☓ 誤 誤り 不正解 間違い いいえ 不可 不採用 除外 ばつ""".split()
_VERDICTS: dict[str, bool | None] = {
    **dict.fromkeys(_RIGHT, True),
    **dict.fromkeys(_WRONG, False),
    **dict.fromkeys(["", "?", "-", "△", "maybe", "unsure", "保留"]),
}


def verdict(table: InputTable, row: Row, column: int | None) -> bool | None:
    """True for right, False for wrong, None for a row that is not marked."""
    mark = fold(row.get(column)).rstrip(".!。")
    if mark not in _VERDICTS:
        problem = f"{quoted(row.get(column))} under '{table.title(column or 0)}' is not understood"
        # In an English sheet that Japanese Excel saved, a few ○ and × are too little to tell the encoding by.
        garbled = "" if row.get(column).isascii() else "; if it is garbled, add --encoding shift_jis"
        raise table.error(row, f"{problem}; write right or wrong (or ○ or ×), or leave the cell empty{garbled}")
    return _VERDICTS[mark]


def is_ranking(table: InputTable) -> bool:
    has_cut = titled(table, ["member"]) is not None and titled(table, ["review", "score", "seed"]) is not None
    return has_cut and not is_clustering(table)


def is_clustering(table: InputTable) -> bool:
    return titled(table, ["cluster"]) is not None and titled(table, ["labels"]) is not None


def own_columns(table: InputTable) -> set[str]:
    """The titles that Yukari wrote, if this is one of its own files."""
    if is_clustering(table):
        return {*CLUSTER_COLUMNS, *FOUND_AS_COLUMNS, "reason"}
    return {*PAIR_COLUMNS, *FOUND_AS_COLUMNS, "e1_aliases", "e2_aliases"} if is_ranking(table) else set()


def members(table: InputTable) -> list[Row]:
    """Of an exported ranking, the rows above the cut or marked right, less those marked wrong. Else every row."""
    if not is_ranking(table):
        return table.rows
    member, review = titled(table, ["member"]), titled(table, column_titles.REVIEW)

    def belongs(row: Row) -> bool:
        marked = verdict(table, row, review)
        return verdict(table, row, member) is not False if marked is None else marked

    return list(filter(belongs, table.rows))
