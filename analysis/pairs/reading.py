"""Pages to the meetings that count for pairs. This is the work that runs in parallel."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from analysis.mentions.meetings import CHARACTERS_A_WORD, meetings_in
from analysis.mentions.noise import in_name_list
from analysis.page.model import Page
from analysis.pairs.spotters import Sides, spot
from analysis.records.given import Pair

# Association needs no statement, only company, so it fades more slowly than a cluster's context does.
_HALF_AT_WORDS = 10
# By then a meeting counts for a sixth at most.
_MOST_WORDS = 50
_REACH = int(_MOST_WORDS * max(CHARACTERS_A_WORD.values()))
# Looking no further keeps the work in proportion to the text.
_NAMES_AHEAD = 5


def read_pages(lists: str, lang: str | None, pages: Sequence[Page]) -> list[list[tuple[object, ...]]]:
    """For each page, rows of the tally's table. `lists` is from `packed_lists`."""
    return [list(_meetings(page, lists, lang)) for page in pages]


def _meetings(page: Page, lists: str, lang: str | None) -> Iterator[tuple[object, ...]]:
    for pair, meeting in meetings_in(page, spot(lists, page), _pair, _REACH, _NAMES_AHEAD, across_blocks=False):
        _, first, second, language = meeting
        if meeting.words() <= _MOST_WORDS and lang in (None, language) and not in_name_list(page.text, first, second):
            yield *pair, meeting.copy_key(), meeting.closeness(_HALF_AT_WORDS), *first, *second


@lru_cache(maxsize=65536)
def _pair(one: Sides, other: Sides) -> Pair | None:
    """Left and right, from two sightings' sides. Where either could take either side, the pair is still one pair."""
    ways = [(a, b) for a, b in ((one[0], other[1]), (other[0], one[1])) if a and b and a != b]
    return min(ways, default=None)
