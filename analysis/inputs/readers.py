"""Names, pairs, queries and gold answers, from a user's file."""

import os
from collections.abc import Sequence
from pathlib import Path

from analysis.errors import YukariError
from analysis.inputs.options import AS_FOUND, ReadOptions
from analysis.inputs.records import NO_REVIEW, Name, PairRow, Review
from analysis.results import Pair
from analysis.text.decode import decode, labelled

Source = str | os.PathLike[str]


def read_lines(path: Source, options: ReadOptions = AS_FOUND) -> list[str]:
    text = decode(Path(path).read_bytes(), labelled("text/plain", options.encoding))
    return [line.strip() for line in text.splitlines() if line.strip()]


def _rows(path: Source, options: ReadOptions) -> list[list[str]]:
    import csv

    lines = read_lines(path, options)
    rows = list(csv.reader(lines, delimiter="\t" if any("\t" in line for line in lines) else ","))
    return [row for row in rows if row[0] not in ("e1", "name")]


def read_names(path: Source, options: ReadOptions = AS_FOUND) -> list[Name]:
    return [Name(row[0], tuple(row[1:])) for row in _rows(path, options)]


def read_pairs(path: Source, options: ReadOptions = AS_FOUND) -> list[PairRow]:
    return [PairRow(*row[:2]) for row in _rows(path, options)]  # type: ignore[arg-type]


def read_gold_set(path: Source, options: ReadOptions = AS_FOUND) -> list[Name]:
    return read_names(path, options)


def read_gold_pairs(path: Source, options: ReadOptions = AS_FOUND) -> dict[Pair, str]:
    return {(row[0], row[1]): row[2] for row in _rows(path, options)}


def read_seed_draws(path: Source, options: ReadOptions = AS_FOUND) -> list[tuple[str, ...]]:
    """One draw of seeds a row."""
    return [tuple(row) for row in _rows(path, options)]


def read_review(paths: Source | Sequence[Source] | None, options: ReadOptions = AS_FOUND) -> Review:
    if paths:
        raise YukariError("this version cannot read a review")
    return NO_REVIEW
