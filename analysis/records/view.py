"""The one tabular view of a result, from which its sheets, DataFrame, tables, graphs and dictionaries are made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

# The columns of our own sheets. They describe one run, so they are not carried into the next.
SET_COLUMNS = "name review member rank score sites aliases reading seed url snippet".split()
PAIR_COLUMNS = "e1 e2 review member rank score snippet url page_date".split()
CLUSTER_COLUMNS = """e1 e2 review cluster label rename member qualifier confidence words snippet url page_date
    direction phrase runner_up skipped labels found_in not_in e1_aliases e2_aliases""".split()
FOUND_AS_COLUMNS = ["e1_found_as", "e2_found_as"]  # in a sheet of recognised names
TABLE_COLUMNS = "disagreements review url page_title".split()


def fields_of(record: object, names: str) -> Json:
    return {name: getattr(record, name) for name in names.split()}


def terminal_titles(columns: str, **titles: str) -> dict[str, str]:
    return {column: titles.get(column, column) for column in columns.split()}


@dataclass(frozen=True, slots=True)
class View:
    """A row is a dict by column. It has its `key` columns and `member`, whether the result asserts it; and may have:

    evidence    its Listings or Snippets, best first, which also fill `url`, `snippet` and `page_date`
    extra       text under columns that users or pages named, which follow ours and so never clash with them
    seed        true if it was given, not found
    pos, label  what the user chose for its entry in a dictionary
    cluster     the id of its group, with `labels`; `label` is empty unless the row is a member
    skipped     why it was left out
    """

    kind: str  # which layout the report takes
    title: str
    noun: str  # what a member is called
    key: tuple[str, ...]  # the column of a name, or the two of a pair
    rows: Sequence[Json]
    columns: Sequence[str]  # of a sheet, before the extra ones
    notebook: Sequence[str]  # the fewer columns that a notebook shows
    terminal: Mapping[str, str]  # and those of a terminal, under shorter titles
    seeds: tuple[str, ...] = ()
    category: str = ""
    below: int = 0  # rows below the cut, including any that `rows` leaves out
    titles: Mapping[str, str] = field(default_factory=dict)  # of the columns that users or pages named

    def names_in(self, row: Json) -> tuple[str, ...]:
        return tuple([row[column] for column in self.key])

    def found(self) -> list[Json]:
        """The members, without the seeds, and the clustered pairs that are merely related."""
        return [row for row in self.rows if (row["member"] or "cluster" in row) and not row.get("seed")]
