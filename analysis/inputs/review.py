"""A user's decisions, read from an exported sheet."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from analysis.inputs import vocabulary
from analysis.inputs.cluster_review import cluster_lines, reviewed_clusters
from analysis.inputs.columns import titled, titled_sides
from analysis.inputs.delimited import Layout
from analysis.inputs.loading import Source, load_table
from analysis.inputs.marks import verdict
from analysis.inputs.names import name_at, pair_at
from analysis.inputs.options import AS_FOUND, ReadOptions
from analysis.inputs.table import Row, Table, quoted
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Review, ReviewedCluster
from analysis.records.results import Pair
from analysis.terminal import counted
from analysis.text.fold import fold
from analysis.text.names import pair_key

T = TypeVar("T", bound=str | Pair)


def read_review(paths: Source | Sequence[Source] | None, options: ReadOptions = AS_FOUND) -> Review:
    """The decisions in these sheets. Where two sheets disagree, the later one holds."""
    review = NO_REVIEW
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths or ():
        # The other options describe the user's own table, not this one.
        table = load_table(path, Layout.COLUMNS, ReadOptions(encoding=options.encoding))
        decisions = decisions_in(table)
        table.note(_described(decisions))
        review = replace(overlaid(review, decisions), files=(*review.files, os.path.realpath(os.path.expanduser(path))))
    return review


def decisions_in(table: Table) -> Review:
    marks, sides, names = titled(table, vocabulary.REVIEW), titled_sides(table), titled(table, vocabulary.NAME)
    if sides and titled(table, ["cluster"]) is not None:
        lines = cluster_lines(table, sides, marks)
        _sorted_out(table, marks, [(line.row, line.pair) for line in lines if line.mark is not None and line.stayed])
        loose = [(line.row, line.pair) for line in lines if line.mark is not None and not line.cluster]
        return Review((), (), *_sorted_out(table, marks, loose), _decided(reviewed_clusters(table, lines)))
    if marks is None or (sides is None and names is None):
        needs = "a column 'review' beside 'name', or beside 'e1' and 'e2'"
        raise YukariError(f"{table.source} is not a review: it needs {needs}; export one with -o review.xlsx")
    marked = [row for row in table.rows if verdict(table, row, marks) is not None]
    if sides:
        right_pairs, wrong_pairs = _sorted_out(table, marks, [(row, pair_at(table, row, sides)) for row in marked])
        return Review(right_pairs=right_pairs, wrong_pairs=wrong_pairs)
    return Review(*_sorted_out(table, marks, [(row, name_at(table, row, names or 0)) for row in marked]))


def _key(item: str | Pair) -> str | Pair:
    return fold(item) if isinstance(item, str) else pair_key(item)


def _sorted_out(table: Table, marks: int | None, marked: list[tuple[Row, T]]) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """The right and the wrong, each once."""
    first: dict[str | Pair, tuple[T, Row]] = {}
    for row, item in marked:
        spelling, earlier = first.get(_key(item), (item, row))
        if verdict(table, earlier, marks) != verdict(table, row, marks):
            shown = quoted(item) if isinstance(item, str) else quoted(*item)
            raise table.error(row, f"{shown} is marked the other way at {table.unit} {earlier.line}; keep one mark")
        first[_key(item)] = min(item, spelling), earlier
    right = sorted(item for item, row in first.values() if verdict(table, row, marks))
    return tuple(right), tuple(sorted(item for item, row in first.values() if not verdict(table, row, marks)))


def _decided(clusters: list[ReviewedCluster]) -> tuple[ReviewedCluster, ...]:
    return tuple(sorted((c for c in clusters if c.right or c.wrong or c.name), key=lambda c: (c.pairs, c.name)))


def overlaid(earlier: Review, later: Review) -> Review:
    """Both reviews, without the earlier decisions that the later one takes up again."""

    def merged(old: tuple[T, ...], new: tuple[T, ...], against: tuple[T, ...]) -> tuple[T, ...]:
        decided = set(map(_key, new + against))
        return tuple(sorted([*new, *(item for item in old if _key(item) not in decided)]))

    marked = tuple(pair for cluster in later.clusters for pair in cluster.right + cluster.wrong)
    renamed = [set(map(pair_key, cluster.pairs)) for cluster in later.clusters if cluster.name]
    kept = []
    for cluster in earlier.clusters:
        pairs = set(map(pair_key, cluster.pairs))
        name = "" if any(len(pairs & other) > len(pairs) / 2 for other in renamed) else cluster.name
        right, wrong = merged(cluster.right, (), marked), merged(cluster.wrong, (), marked)
        kept.append(replace(cluster, right=right, wrong=wrong, name=name))
    return Review(
        merged(earlier.right_names, later.right_names, later.wrong_names),
        merged(earlier.wrong_names, later.wrong_names, later.right_names),
        merged(earlier.right_pairs, later.right_pairs, later.wrong_pairs),
        merged(earlier.wrong_pairs, later.wrong_pairs, later.right_pairs),
        _decided([*kept, *later.clusters]),
    )


def _described(review: Review) -> str:
    if review == NO_REVIEW:
        return "nothing is marked; write right or wrong under 'review'"
    right = len(review.right_names) + len(review.right_pairs) + sum(len(c.right) for c in review.clusters)
    wrong = len(review.wrong_names) + len(review.wrong_pairs) + sum(len(c.wrong) for c in review.clusters)
    named = sum(bool(cluster.name) for cluster in review.clusters)
    return f"{right:,} marked right, {wrong:,} wrong" + (f", {counted(named, 'cluster')} renamed" if named else "")
