"""A result as one flat table: what CSV, Excel and a DataFrame show.

Every decision of the run's review is written back, even for a row that the run dropped, so the newest sheet is the
only one that a user needs to keep.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from analysis.inputs.cells import carried_title, joined
from analysis.output.aliases import with_found_aliases
from analysis.records.given import NO_REVIEW, Review, ReviewedCluster
from analysis.records.results import Result, Snippet
from analysis.records.view import TABLE_COLUMNS, Json, View
from analysis.text.names import key_of

# These are empty as "", and the others as None, which pandas reads as a missing number.
_TEXT_COLUMNS = "review aliases reading url snippet page_date label rename words skipped labels not_in".split()
_TEXT_COLUMNS += "qualifier direction phrase e1_aliases e2_aliases".split()
_ABSENT = "not in this run; kept for its review"


def as_rows(result: Result) -> tuple[list[str], list[list[object]]]:
    """The titles and the rows. The user's own columns follow ours."""
    view, review = result.view(), result.run.review or NO_REVIEW
    rows = view.rows if review == NO_REVIEW or view.titles else _Reviewed(view, review).rows
    rows, columns = (rows, view.columns) if view.titles else with_found_aliases(rows, view.columns, review)
    blanks = [(column, "" if column in _TEXT_COLUMNS else None) for column in columns]
    carried = list({title: None for row in rows for title in row.get("extra", ())})
    titles, table = list[str](), []
    for column in columns:
        titles.append(
            carried_title(view.titles[column], [*TABLE_COLUMNS, *titles]) if column in view.titles else column
        )
    for title in carried:
        titles.append(carried_title(title, titles))
    for row in rows:
        row, extra = row | best_evidence(row), row.get("extra", {})
        cells = [row.get(column, blank) for column, blank in blanks] + [extra.get(title, "") for title in carried]
        table.append([joined(cell) if type(cell) is tuple else cell for cell in cells])
    return titles, table


def best_evidence(row: Json) -> Json:
    """The cells that a row's first evidence fills."""
    for best in row.get("evidence", ())[:1]:
        date = {"page_date": best.date} if isinstance(best, Snippet) else {}
        return {"url": best.url, "snippet": best.snippet, **date}
    return {}


class _Reviewed:
    """A view's rows with a review's decisions written in, and a new row for each that has none."""

    def __init__(self, view: View, review: Review) -> None:
        self.key, self.rows = view.key, [dict(row) for row in view.rows]
        self.by_names = {tuple(map(key_of, view.names_in(row))): row for row in self.rows}
        if "cluster" in view.columns:
            self._mark_clusters(review.clusters)
        right = [*zip(review.right_names), *review.right_pairs]
        for mark, marked in (("right", right), ("wrong", [*zip(review.wrong_names), *review.wrong_pairs])):
            for row in (self._row(names, member=mark == "right") for names in marked if len(names) == len(self.key)):
                # On a clustered row, a mark would speak of its cluster.
                if "cluster" not in row:
                    row["review"] = mark

    def _row(self, names: tuple[str, ...], member: bool = False) -> Json:
        if (key := tuple(map(key_of, names))) not in self.by_names:
            self.rows.append(dict(zip(self.key, names, strict=True), member=member, seed=False, skipped=_ABSENT))
            self.by_names[key] = self.rows[-1]
        return self.by_names[key]

    def _mark_clusters(self, clusters: Iterable[ReviewedCluster]) -> None:
        names: dict[int | None, str] = {}
        unused_ids = count(max((row.get("cluster", 0) for row in self.rows), default=0) + 1)
        for reviewed in clusters:
            id = self._successor(reviewed)
            # A cluster whose pairs are all missing this time waits under a spare number.
            waiting = [pair for pair in reviewed.pairs if pair not in reviewed.wrong] if id is None else reviewed.right
            id = next(unused_ids) if id is None else id
            for pair in waiting:
                if "cluster" not in (row := self._row(pair)):
                    row |= {"cluster": id, "found_in": id}
                if pair in reviewed.right:
                    row["review"] = "right"
            for row in map(self._row, reviewed.wrong):
                row["not_in"] = (*row.get("not_in", ()), str(id))
            names[id] = reviewed.name or names.get(id, "")
        for row in self.rows:
            row["rename"] = names.get(row.get("cluster"), "")

    def _successor(self, reviewed: ReviewedCluster) -> int | None:
        """The id of the cluster that now holds most of its right pairs; or else its name; or else most of its pairs."""
        right, others = (
            [self.by_names.get(tuple(map(key_of, pair)), {}) for pair in pairs]
            for pairs in (reviewed.right, set(reviewed.pairs) - set(reviewed.wrong))
        )
        named = [row for row in others if reviewed.name and row.get("label") == reviewed.name]
        for rows in (right, named, others):
            if homes := Counter(row["cluster"] for row in rows if "cluster" in row):
                return min(homes, key=lambda id: (-homes[id], id))
        return None
