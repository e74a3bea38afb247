"""The user's examples: checked, and grouped into searches."""

from collections.abc import Sequence

from analysis import limits
from analysis.errors import YukariError
from analysis.results import Pair
from analysis.text.fold import fold
from analysis.text.names import checked_name

# Few pages hold more pairs than this together, and a few searches find the tables that hold the rest.
_PER_SEARCH = 3
_MOST_SEARCHES = 5


def checked_examples(examples: Sequence[Sequence[str]]) -> list[Pair]:
    """Each pair once, in an order that does not depend on the user's."""
    limits.require_within(len(examples), limits.SEEDS, "examples")
    distinct: dict[Pair, Pair] = {}
    for left, right in sorted((checked_name(left), checked_name(right)) for left, right in examples):
        if fold(left) == fold(right):
            raise YukariError(f"an example is two different names, not {left} twice")
        distinct.setdefault((fold(left), fold(right)), (left, right))
    return list(distinct.values())


def searches_for(examples: Sequence[Pair]) -> list[list[str]]:
    """The names to search for together: a page that holds several examples is likely to list the relation."""
    count = -(-len(examples) // _PER_SEARCH)
    groups = (examples[start::count] for start in range(min(count, _MOST_SEARCHES)))
    return [list(dict.fromkeys(name for pair in group for name in pair)) for group in groups]
