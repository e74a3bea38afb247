"""Pages to the meetings that count for pairs. This is the work that runs in parallel."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from analysis.mentions.meetings import CHARACTERS_A_WORD, meetings_in
from analysis.mentions.noise import in_name_list
from analysis.page.model import Page
from analysis.records.given import Pair

# Association needs no statement, only company, so it fades more slowly than a cluster's context does.
_HALF_AT_WORDS = 10
# By then a meeting counts for a sixth at most.
_MOST_WORDS = 50
_REACH = int(_MOST_WORDS * max(CHARACTERS_A_WORD.values()))
# Looking no further keeps the work in proportion to the text.
_NAMES_AHEAD = 5


class Sighting(NamedTuple):
    sides: tuple[str, str]  # the name's key as a left and as a right name; "" for a side that it cannot take
    start: int
    end: int


Spotter = Callable[[Page], list[Sighting]]  # a page's sightings outside menus, in text order; it is sent to the workers


def read_pages(spot: Spotter, lang: str | None, pages: Sequence[Page]) -> list[tuple[object, ...]]:
    """Rows of the tally's table."""
    return [meeting for page in pages for meeting in _meetings(page, spot(page), lang)]


def _meetings(page: Page, sightings: list[Sighting], lang: str | None) -> Iterator[tuple[object, ...]]:
    for pair, meeting in meetings_in(page, sightings, _pair, _REACH, _NAMES_AHEAD, across_blocks=False):
        _, first, second, language = meeting
        if meeting.words() <= _MOST_WORDS and lang in (None, language) and not in_name_list(page.text, first, second):
            yield *pair, meeting.copy_key(), meeting.closeness(_HALF_AT_WORDS), page.id, *first, *second


@lru_cache(maxsize=65536)
def _pair(one: tuple[str, str], other: tuple[str, str]) -> Pair | None:
    """Left and right, from two sightings' sides. Where either could take either side, the pair is still one pair."""
    ways = [(a, b) for a, b in ((one[0], other[1]), (other[0], one[1])) if a and b and a != b]
    return min(ways, default=None)
