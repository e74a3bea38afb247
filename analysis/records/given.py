"""What users' files hold, once read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

Pair = tuple[str, str]
PARTS_OF_SPEECH = ("person", "place", "organisation", "proper", "common")  # that a set may have in a dictionary


@dataclass(frozen=True, slots=True)
class Name:
    name: str
    aliases: tuple[str, ...] = ()
    reading: str = ""


@dataclass(frozen=True, slots=True)
class PairRow:
    e1: str
    e2: str
    e1_aliases: tuple[str, ...] = ()
    e2_aliases: tuple[str, ...] = ()
    extra: Mapping[str, str] = field(default_factory=dict)  # other columns, carried through to the output

    @property
    def types(self) -> Pair:
        """What `pairs --types` took the two names for; empty for names that the user gave."""
        first, second = (self.extra.get(column, "") for column in ("e1_type", "e2_type"))
        return (first, second) if {first, second} <= set(PARTS_OF_SPEECH[:3]) else ("", "")


UNKNOWN = "?"  # a table's cell that says nothing, where an empty one says that the page has no value


@dataclass(frozen=True, slots=True, order=True)
class GivenRow:
    """A row of a table: an example, or one that is marked in a review."""

    url: str  # may be empty
    cells: tuple[tuple[str, tuple[str, ...]], ...]  # each column, and its values

    @property
    def values(self) -> dict[str, tuple[str, ...]]:
        """Without the unknown cells."""
        return {column: values for column, values in self.cells if values != (UNKNOWN,)}

    @property
    def key(self) -> tuple[str, str]:
        """Its page and its first value."""
        return self.url, next((values[0] for values in self.values.values() if values), "")


@dataclass(frozen=True, slots=True)
class ReviewedCluster:
    """One cluster of an exported sheet. Ids may change between runs, so it is known by its pairs."""

    pairs: tuple[Pair, ...]  # all of its rows, marked or not
    right: tuple[Pair, ...] = ()  # these belong together
    wrong: tuple[Pair, ...] = ()  # these do not belong with the others
    name: str = ""  # the user's own label


@dataclass(frozen=True, slots=True)
class Review:
    """A user's decisions. They hold on every later run."""

    right_names: tuple[str, ...] = ()
    wrong_names: tuple[str, ...] = ()
    right_pairs: tuple[Pair, ...] = ()  # from a sheet of found pairs
    wrong_pairs: tuple[Pair, ...] = ()
    clusters: tuple[ReviewedCluster, ...] = ()
    right_rows: tuple[GivenRow, ...] = ()  # from a table's sheet
    wrong_rows: tuple[GivenRow, ...] = ()
    # Each is a recognised name and a spelling: one that the user added to its aliases, or deleted from them.
    same_names: tuple[Pair, ...] = ()
    other_names: tuple[Pair, ...] = ()
    # The readings and aliases in the user's sheets and seed files. A later entry prevails.
    glosses: tuple[Name, ...] = field(default=(), compare=False, repr=False)
    # The sheets that were read with --encoding or --sheet, and so may give other marks without.
    read_with_options: tuple[str, ...] = field(default=(), compare=False, repr=False)


NO_REVIEW = Review()
