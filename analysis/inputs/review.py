"""A user's decisions, read from an exported sheet."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from analysis.inputs.alias_review import edited_aliases
from analysis.inputs.cluster_review import cluster_lines, reviewed_clusters
from analysis.inputs.columns import alias_columns, reading_column, titled, titled_sides
from analysis.inputs.delimited import Expected
from analysis.inputs.examples import is_table_sheet, marked_rows
from analysis.inputs.loading import Source, content_of, finished, tables_in
from analysis.inputs.marks import verdict
from analysis.inputs.names import aliases_at, name_at, one_line, pair_at
from analysis.inputs.options import AS_FOUND, ReadOptions
from analysis.inputs.table import InputTable, Row, quoted
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Name, Pair, Review, ReviewedCluster
from analysis.terminal import counted, say
from analysis.text import column_titles
from analysis.text.fold import fold
from analysis.text.names import key_of, pair_key

T = TypeVar("T", bound=str | Pair)


def read_review(paths: Source | Sequence[Source] | None, options: ReadOptions = AS_FOUND) -> Review:
    """The decisions in these sheets. Where two sheets disagree, the later one holds."""
    review = NO_REVIEW
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths or ():
        body, source = content_of(path)
        if not (tabs := review_tabs(body, source, options)):
            needs = "a column 'review' beside 'name', or beside 'e1' and 'e2'"
            raise YukariError(f"{source} is not a review: it needs {needs}; export one with -o review.xlsx")
        decisions = decisions_in(tabs)
        say(f"{source}: {_described(decisions)}")
        steered = [os.path.realpath(os.path.expanduser(path))] if options.encoding or options.sheet else []
        glosses = (*review.glosses, *(name for tab in tabs for name in _glosses_on(tab)))
        with_options = (*review.read_with_options, *steered)
        review = replace(overlaid(review, decisions), glosses=glosses, read_with_options=with_options)
    return review


def _glosses_on(table: InputTable) -> Iterator[Name]:
    """Those of every row, since a user who corrects a reading may well leave the row unmarked."""
    if titled_sides(table) or (names := titled(table, column_titles.NAME)) is None:
        return
    aliases, reading = alias_columns(table, names), reading_column(table, names)
    for row in table.rows:
        if row.get(names) and any(map(row.get, (reading, *aliases))):
            yield Name(name_at(table, row, names), aliases_at(table, row, aliases), one_line(row.get(reading)))


def review_tabs(body: bytes, source: str, options: ReadOptions = AS_FOUND, quiet: bool = False) -> list[InputTable]:
    """Every tab that has the columns of a review, or only the one that `--sheet` names."""
    # --columns and --header describe the user's own table, not this one. So may --sheet, if this has no such tab.
    tabs = tables_in(body, source, Expected.COLUMNS, ReadOptions(encoding=options.encoding), every=True)
    if named := [tab for tab in tabs if options.sheet and fold(tab.tab) == fold(options.sheet)]:
        tabs = named
    elif options.sheet and any(tab.tab for tab in tabs):
        say(f"{source} has no sheet '{options.sheet}', so all are read: {', '.join(tab.tab for tab in tabs)}")
    tabs = [
        tab for tab in tabs if (tab.rows or tab.header) and _is_review(finished(replace(tab, quiet=True), AS_FOUND))
    ]
    if len(tabs) > 1:
        tabs = [replace(tab, source=f"{source}, sheet '{tab.tab}'") for tab in tabs]
    return [finished(replace(tab, quiet=quiet), AS_FOUND) for tab in tabs]


def _is_review(table: InputTable) -> bool:
    if is_table_sheet(table):
        return True
    if titled_sides(table):
        return titled(table, [*column_titles.REVIEW, "cluster"]) is not None
    return titled(table, column_titles.REVIEW) is not None and titled(table, column_titles.NAME) is not None


def decisions_in(tabs: list[InputTable]) -> Review:
    """What one file's tabs decide together. Their order does not tell which is newer, so they must agree."""
    review = NO_REVIEW
    for tab in tabs:
        same, other = edited_aliases(tab)
        later = replace(_decisions_on(tab), same_names=same, other_names=other)
        clusters, clashes = _joined_clusters(review.clusters, later.clusters)
        for right, wrong in ((review, later), (later, review)):
            rejected = set(map(_key, wrong.wrong_names + wrong.wrong_pairs))
            clashes += [item for item in right.right_names + right.right_pairs if _key(item) in rejected]
        if clashes:
            cure = "keep one mark, or choose a sheet with --sheet"
            raise YukariError(f"{tab.source}: {_quoted(clashes[0])} is marked otherwise on an earlier sheet; {cure}")
        review = replace(overlaid(review, later), clusters=_decided(clusters))
    return review


def _joined_clusters(
    earlier: Sequence[ReviewedCluster], later: Sequence[ReviewedCluster]
) -> tuple[list[ReviewedCluster], list[str | Pair]]:
    """Two tabs' clusters, made one where they share most of their pairs; and the pairs and names that clash."""
    unmatched, clusters, clashes = list(earlier), [], list[str | Pair]()
    for new in later:
        for old in unmatched:
            ours, theirs = (set(cluster.pairs) - set(cluster.wrong) for cluster in (old, new))
            if 2 * len(ours & theirs) > min(len(ours), len(theirs)):
                clashes += sorted({*old.right, *new.right} & {*old.wrong, *new.wrong})
                clashes += [new.name] if old.name and new.name and old.name != new.name else []
                both = (old.pairs + new.pairs, old.right + new.right, old.wrong + new.wrong)
                pairs, right, wrong = (tuple(sorted(set(some))) for some in both)
                new = ReviewedCluster(pairs, right, wrong, new.name or old.name)
                unmatched.remove(old)
                break
        clusters.append(new)
    homes = Counter(pair for cluster in unmatched + clusters for pair in cluster.right)
    return unmatched + clusters, clashes + [pair for pair, count in homes.items() if count > 1 and earlier]


def _decisions_on(table: InputTable) -> Review:
    if is_table_sheet(table):
        right_rows, wrong_rows = marked_rows(table)
        return Review(right_rows=right_rows, wrong_rows=wrong_rows)
    marks, sides, names = titled(table, column_titles.REVIEW), titled_sides(table), titled(table, column_titles.NAME)
    if sides and titled(table, ["cluster"]) is not None:
        lines = cluster_lines(table, sides, marks)
        _sorted_out(table, marks, [(line.row, line.pair) for line in lines if line.mark is not None and line.stayed])
        loose = [(line.row, line.pair) for line in lines if line.mark is not None and not line.cluster]
        return Review((), (), *_sorted_out(table, marks, loose), _decided(reviewed_clusters(table, lines)))
    marked = [row for row in table.rows if verdict(table, row, marks) is not None]
    if sides:
        right_pairs, wrong_pairs = _sorted_out(table, marks, [(row, pair_at(table, row, sides)) for row in marked])
        return Review(right_pairs=right_pairs, wrong_pairs=wrong_pairs)
    return Review(*_sorted_out(table, marks, [(row, name_at(table, row, names or 0)) for row in marked]))


def _key(item: str | Pair) -> str | Pair:
    return key_of(item) if isinstance(item, str) else pair_key(item)


def _quoted(item: str | Pair) -> str:
    return quoted(item) if isinstance(item, str) else quoted(*item)


def _sorted_out(
    table: InputTable, marks: int | None, marked: list[tuple[Row, T]]
) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """The right and the wrong, each once. A name is right if one spelling is, since a repeat is often marked wrong."""
    first: dict[T, Row] = {}
    for row, item in marked:
        if verdict(table, earlier := first.setdefault(item, row), marks) != verdict(table, row, marks):
            where = f"{table.unit} {earlier.line}"
            raise table.error(row, f"{_quoted(item)} is marked the other way at {where}; keep one mark")
    right = {_key(item): item for item in sorted(first, reverse=True) if verdict(table, first[item], marks)}
    wrong = {_key(item): item for item in sorted(first, reverse=True) if _key(item) not in right}
    return tuple(sorted(right.values())), tuple(sorted(wrong.values()))


def _decided(clusters: list[ReviewedCluster]) -> tuple[ReviewedCluster, ...]:
    return tuple(sorted((c for c in clusters if c.right or c.wrong or c.name), key=lambda c: (c.pairs, c.name)))


def overlaid(earlier: Review, later: Review) -> Review:
    """Both reviews, without the earlier decisions that the later one takes up again."""

    def merged(old: tuple[T, ...], new: tuple[T, ...], against: tuple[T, ...]) -> tuple[T, ...]:
        decided = set(map(_key, new + against))
        return tuple(sorted([*new, *(item for item in old if _key(item) not in decided)]))

    marked = tuple(pair for cluster in later.clusters for pair in cluster.right + cluster.wrong)
    renamed = [set(map(pair_key, cluster.pairs)) for cluster in later.clusters if cluster.name]
    rows = {row.key for row in later.right_rows + later.wrong_rows}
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
        tuple(sorted([*later.right_rows, *(row for row in earlier.right_rows if row.key not in rows)])),
        tuple(sorted([*later.wrong_rows, *(row for row in earlier.wrong_rows if row.key not in rows)])),
        merged(earlier.same_names, later.same_names, later.other_names),
        merged(earlier.other_names, later.other_names, later.same_names),
    )


def _described(review: Review) -> str:
    if review == NO_REVIEW:
        return "nothing is marked; write right or wrong under 'review'"
    right = len(review.right_names) + len(review.right_pairs) + sum(len(c.right) for c in review.clusters)
    wrong = len(review.wrong_names) + len(review.wrong_pairs) + sum(len(c.wrong) for c in review.clusters)
    right, wrong = right + len(review.right_rows), wrong + len(review.wrong_rows)
    named = sum(bool(cluster.name) for cluster in review.clusters)
    edits = (
        (named, "cluster", "renamed"),
        (len(review.same_names), "name", "joined"),
        (len(review.other_names), "name", "split off"),
    )
    said = "".join(f", {counted(number, noun)} {done}" for number, noun, done in edits if number)
    return f"{right:,} marked right, {wrong:,} wrong{said}"
