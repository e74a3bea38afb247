"""The user's rows, checked, without repeats, and in an order that does not depend on the file's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analysis import limits
from analysis.records.given import Pair, PairRow
from analysis.text.names import checked_name, key_of, pair_key


@dataclass(frozen=True, slots=True)
class Wanted:
    """What to look for in the pages."""

    names: list[tuple[str, ...]]  # each name's spellings, the user's first
    pairs: list[tuple[int, int]]  # as numbers of names
    types: list[tuple[str, str]]  # of each pair's names, where they were recognised


def distinct_rows(rows: Sequence[PairRow]) -> dict[Pair, PairRow]:
    limits.require_within(len(rows), limits.PAIRS, "pairs")
    repeats = defaultdict(list)
    for row in rows:
        repeats[pair_key((checked_name(row.e1), checked_name(row.e2)))].append(row)
    return {key: same[0] if len(same) == 1 else min(same, key=repr) for key, same in sorted(repeats.items())}


def wanted_by(rows: Sequence[PairRow]) -> Wanted:
    """An alias or a spelling that one row gives holds for every row with that name."""
    numbers: dict[str, int] = {}
    spellings: list[tuple[str, set[str]]] = []

    def number_of(name: str, aliases: Iterable[str]) -> int:
        number = numbers.setdefault(key_of(name), len(numbers))
        if number == len(spellings):
            spellings.append((name, set()))
        spellings[number][1].update([name, *map(checked_name, aliases)])
        return number

    pairs = [(number_of(row.e1, row.e1_aliases), number_of(row.e2, row.e2_aliases)) for row in rows]
    return Wanted(
        [(name, *sorted(aliases - {name})) for name, aliases in spellings], pairs, [row.types for row in rows]
    )
