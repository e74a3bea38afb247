"""The user's examples, checked."""

from collections.abc import Sequence

from analysis import limits
from analysis.records.errors import YukariError
from analysis.records.given import Pair
from analysis.text.names import checked_name, key_of


def checked_examples(examples: Sequence[Sequence[str]]) -> list[Pair]:
    """Each pair once, in an order that does not depend on the user's."""
    limits.require_within(len(examples), limits.SEEDS, "examples")
    distinct: dict[Pair, Pair] = {}
    for left, right in sorted((checked_name(left), checked_name(right)) for left, right in examples):
        if key_of(left) == key_of(right):
            raise YukariError(f"an example is two different names, not {left} twice")
        distinct.setdefault((key_of(left), key_of(right)), (left, right))
    return list(distinct.values())
