"""Names and pairs as a Python caller gives them: a file, a list, a DataFrame or an earlier result."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from analysis.inputs.cells import cleaned, joined
from analysis.inputs.columns import asked_for
from analysis.inputs.delimited import Expected
from analysis.inputs.examples import example_rows
from analysis.inputs.loading import Source, content_of, load_table, without_dittos
from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import pairs_in, read_names, read_pairs, read_review
from analysis.inputs.table import InputTable, Row
from analysis.records.errors import YukariError
from analysis.records.given import GivenRow, Name, PairRow, Review
from analysis.records.pairs import Pairing
from analysis.records.results import Expansion
from analysis.text.decode import decode
from analysis.text.names import checked_name

Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]
Names = str | os.PathLike[str] | Expansion | Iterable[str]
Pairs = str | os.PathLike[str] | Pairing | Iterable[Sequence[str]]
Examples = str | os.PathLike[str] | Iterable[Mapping[str, str | Sequence[str]]]


def paths_given(paths: Paths) -> list[str | os.PathLike[str]]:
    listed = list(paths) if isinstance(paths, list | tuple) else [paths]
    if wrong := [path for path in listed if not isinstance(path, str | os.PathLike)]:
        raise YukariError(f"give the path of a file, not a {type(wrong[0]).__name__}")
    return listed  # type: ignore[return-value]


def review_given(paths: Paths | None, reading: ReadOptions) -> Review:
    return read_review(None if paths is None else paths_given(paths), reading)


def names_given(names: Names, reading: ReadOptions) -> list[Name]:
    if isinstance(names, str | os.PathLike):
        return read_names(names, reading)
    if isinstance(names, Expansion):
        return names.members()
    if hasattr(names, "columns"):
        raise YukariError('give one column of the DataFrame, such as frame["name"]')
    return [Name(checked_name(name)) for name in names]


def pairs_given(pairs: Pairs, reading: ReadOptions) -> list[PairRow]:
    if isinstance(pairs, str | os.PathLike):
        return read_pairs(pairs, reading)
    if isinstance(pairs, Pairing):
        return pairs.members()
    if not isinstance(pairs, Iterable):
        raise YukariError(f"give pairs of names, not {type(pairs).__name__}; `pairs` finds them")
    if hasattr(pairs, "columns"):
        return pairs_in(without_dittos(_table_of(pairs)), reading)
    return [_row(pair) for pair in pairs]


def examples_given(examples: Examples, reading: ReadOptions) -> list[GivenRow]:
    """The first row always names the columns. In Python a row is a dict, where a cell may be a list of values."""
    if isinstance(examples, str | os.PathLike):
        table = load_table(examples, Expected.COLUMNS, replace(reading, header="first"))
    elif hasattr(examples, "columns"):
        table = _table_of(examples)
    else:
        rows = list(examples) if isinstance(examples, Iterable) else [examples]
        if not all(isinstance(row, Mapping) for row in rows):
            raise YukariError('an example is a dict by column, such as {"state": "Ohio", "capital": "Columbus"}')
        header = list({title: None for row in rows for title in row})
        texts = ([_cell(row.get(title)) for title in header] for row in rows)
        table = InputTable("examples", list(map(str, header)), [Row(*row) for row in enumerate(texts, 1)], unit="row")
    return example_rows(table, asked_for(table, reading))


def extractor_given(path: Source) -> Any:
    """The file's JSON."""
    body, source = content_of(paths_given(path)[0])
    try:
        return json.loads(decode(body, "text/plain"))
    except (ValueError, RecursionError) as error:
        raise YukariError(f"{source} is not an extractor, as it is not JSON: {error}") from None


def _cell(values: object) -> str:
    return joined(map(str, values)) if isinstance(values, list | tuple) else "" if values is None else str(values)


def _row(pair: Sequence[str]) -> PairRow:
    if isinstance(pair, str) or len(pair) != 2:
        raise YukariError(f"a pair is two names, such as ('Ohio', 'Columbus'), not {pair!r}")
    return PairRow(checked_name(pair[0]), checked_name(pair[1]))


def _table_of(frame: Any) -> InputTable:
    texts = frame.astype("string").fillna("").itertuples(index=False)
    rows = [Row(number, cells) for number, row in enumerate(texts) if (cells := cleaned(row))]
    return InputTable("the DataFrame", list(map(str, frame.columns)), rows, unit="row")
