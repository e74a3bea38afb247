"""Whether lists answer a query. Every query asks, so this imports none of the ranking by running text."""

from collections.abc import Sequence

from analysis.ranking.records import FoundList
from analysis.ranking.table import ListTable
from analysis.text.names import key_of

_SELDOM_BY_CHANCE = 3  # a sentence that enumerates all of so many seeds is about their set
# Fewer names are only examples. A line that lacks some of the seeds needs more.
_FEWEST, _FEWEST_WITH_SOME = 8, 25


def has_only_scraps(table: ListTable[str], seeds: Sequence[str]) -> bool:
    """Whether full lists hold fewer than two of the seeds between them, or not the only one."""
    keys = set(map(key_of, seeds))
    lists = [found for page in table.pages for found in page.lists if found.wrapper and _is_full(found, keys)]
    return sum(any(key in found.names for found in lists) for key in keys) < min(2, len(keys))


def _is_full(found: FoundList[str], seeds: set[str]) -> bool:
    held, size = len(seeds & found.names.keys()), len(found.names) - len(found.odd)
    is_parted_by_a_separator = found.wrapper[0] == found.wrapper[-1]
    if not (found.form.within_a_line or found.form.learnt or is_parted_by_a_separator):
        # With one seed, the starts of a few paragraphs may be no list at all.
        return bool(found.form.whole_lines) or held >= min(2, len(seeds)) or size >= _FEWEST
    if held == len(seeds):
        return held >= _SELDOM_BY_CHANCE or size >= _FEWEST
    return held >= 2 and size >= _FEWEST_WITH_SOME
