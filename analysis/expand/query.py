"""The names that a user gave, sorted into seeds, right ones and unwanted ones."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.expand.options import ExpandOptions
from analysis.records.errors import YukariError
from analysis.records.given import Review
from analysis.text.names import checked_name, key_of


class Query(NamedTuple):
    """The user's names, each by its key."""

    seeds: dict[str, str]
    right: dict[str, str]  # marked right in a review: they steer as seeds do, but they are results
    unwanted: dict[str, str]
    proposed: frozenset[str] = frozenset()  # the seeds that a category's name gave, which are results too

    @property
    def wanted(self) -> dict[str, str]:
        return self.seeds | self.right


def query_of(seeds: list[str], options: ExpandOptions, review: Review) -> Query:
    def by_key(names: Sequence[str]) -> dict[str, str]:
        return {key_of(name): name for name in sorted(map(checked_name, names))}

    given, refused = by_key(seeds), by_key(options.unwanted)
    if both := sorted(given.keys() & refused.keys()):
        raise YukariError(f"{given[both[0]]} is given both as a seed and with --not")
    unwanted = {key: name for key, name in (by_key(review.wrong_names) | refused).items() if key not in given}
    right = {key: name for key, name in by_key(review.right_names).items() if key not in given | unwanted}
    return Query(given, right, unwanted)
