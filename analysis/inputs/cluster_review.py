"""The decisions in a sheet of clusters.

Besides filling in `review` and `rename`, people type over a row's `cluster` or `label`. The columns `found_in` and
`labels` still hold what was exported, which is how such an edit is seen.
"""

from collections import defaultdict
from typing import NamedTuple

from analysis.inputs import cells
from analysis.inputs.columns import titled
from analysis.inputs.marks import verdict
from analysis.inputs.names import one_line, pair_at
from analysis.inputs.table import InputTable, Row, quoted
from analysis.records.given import Pair, ReviewedCluster
from analysis.text import column_titles
from analysis.text.fold import fold


class ClusterLine(NamedTuple):
    row: Row
    pair: Pair
    mark: bool | None
    cluster: str  # where the row stands now; empty for a skipped pair
    found_in: str
    not_in: tuple[str, ...]  # clusters from which an earlier review barred it
    new_name: str
    old_name: str  # from an earlier review

    @property
    def stayed(self) -> bool:
        return self.cluster == self.found_in


def cluster_lines(table: InputTable, sides: list[int], marks: int | None) -> list[ClusterLine]:
    titles = (["cluster"], ["label"], ["labels"], ["foundin"], ["notin"], column_titles.RENAME)
    cluster, label, labels, found_in, not_in, rename = (titled(table, words) for words in titles)
    member = titled(table, ["member"]) if titled(table, ["qualifier"]) is not None else None
    rows = [row for row in table.rows if row.get(sides[0]) or row.get(sides[1]) or row.get(marks)]
    labels = labels if any(row.get(labels) for row in rows) else None
    first_label = {cell: "".join(cells.split(cell)[:1]) for cell in {row.get(labels) for row in rows}}
    found = [_id(row.get(cluster if found_in is None else found_in)) for row in rows]
    by_label = defaultdict[str, set[str]](set)
    for row, origin in zip(rows, found, strict=True):
        by_label[fold(first_label[row.get(labels)])] |= {origin} - {""}
    lines = []
    for row, origin in zip(rows, found, strict=True):
        home, exported = _id(row.get(cluster)), first_label[row.get(labels)]
        typed = row.get(label) if labels is not None and row.get(label) != exported else ""
        # Another cluster's label moves the row there.
        if typed and fold(typed) != fold(exported) and (owners := sorted(by_label[fold(typed)])):
            if home == origin and len(owners) > 1:
                problem = f"{quoted(typed)} is the label of clusters {' and '.join(owners)}"
                raise table.error(row, f"{problem}; type the number under 'cluster' instead")
            home, typed = owners[0] if home == origin else home, ""
        names = (typed, exported) if row.get(rename) == exported else (row.get(rename) or typed, "")
        names = one_line(names[0]), names[1]
        barred = tuple(map(_id, cells.split(row.get(not_in)))) if row.get(not_in) else ()
        pair, mark = pair_at(table, row, sides), verdict(table, row, marks)
        # A pair that is merely related has no label, so typing its cluster's says that it is a member after all.
        if mark is None and exported and row.get(label) == exported and verdict(table, row, member) is False:
            mark = True
        lines.append(ClusterLine(row, pair, mark, home, origin, barred, *names))
    return lines


def _id(cell: str) -> str:
    """pandas writes 3 as 3.0 in a column that has gaps."""
    return fold(cell).removesuffix(".0")


def reviewed_clusters(table: InputTable, lines: list[ClusterLine]) -> list[ReviewedCluster]:
    pairs, right, wrong = (defaultdict[str, set[Pair]](set) for _ in range(3))
    for line in lines:
        pairs[line.cluster].add(line.pair)
        if line.stayed and line.mark is not None:
            (right if line.mark else wrong)[line.cluster].add(line.pair)
        elif not line.stayed:
            # A row that was moved is right where it stands now; any mark on it spoke of its old place.
            right[line.cluster].add(line.pair)
            wrong[line.found_in].add(line.pair)
        for other in line.not_in:
            if line.pair not in right[other]:
                wrong[other].add(line.pair)
    names = _names(table, lines)
    return [
        ReviewedCluster(_ordered(pairs[id] | wrong[id]), _ordered(right[id]), _ordered(wrong[id]), names.get(id, ""))
        for id in pairs.keys() - {""}
    ]


def _ordered(pairs: set[Pair]) -> tuple[Pair, ...]:
    return tuple(sorted(pairs))


def _names(table: InputTable, lines: list[ClusterLine]) -> dict[str, str]:
    """A name on any one row names the whole cluster."""
    new: dict[str, str] = {}
    for line in lines:
        if line.new_name and line.cluster:
            other = new.get(line.cluster, line.new_name)
            if fold(other) != fold(line.new_name):
                both = f"{quoted(other)} and {quoted(line.new_name)}"
                raise table.error(line.row, f"cluster {line.cluster} is renamed both {both}; keep one name")
            new[line.cluster] = min(other, line.new_name)
    return {line.found_in: line.old_name for line in lines if line.old_name} | new
