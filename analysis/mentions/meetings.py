"""Where two names meet in running text, and how closely. This is the work that runs in parallel."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analysis.mentions.distance import CHARACTERS_A_WORD, closeness
from analysis.mentions.noise import copy_key, in_name_list
from analysis.page.model import Page
from analysis.text.words import language_of

_HALF_AT_WORDS = 10
_MOST_WORDS = 50
_FURTHEST = int(_MOST_WORDS * CHARACTERS_A_WORD["en"])
# Looking no further than this many names ahead keeps the work in proportion to the text.
_NEIGHBOURS = 5


class Sighting(NamedTuple):
    """A name in a page, with its key on each side that it may take and "" on the other."""

    start: int
    end: int
    left: str
    right: str
    spelling: str = ""  # as the page writes it in full; empty where the user gave the name


class Meeting(NamedTuple):
    left: str
    right: str
    passage: int  # the same for every copy of the passage
    closeness: float  # 1 for names that touch
    page: int
    start: int  # of the earlier name
    end: int
    later_start: int
    later_end: int

    @property
    def spans(self) -> tuple[tuple[int, int], ...]:
        return (self.start, self.end), (self.later_start, self.later_end)


# For each document, its sightings in text order, or None if it cannot read that language. It is sent to the workers.
Spotter = Callable[[Sequence[Page]], Iterable[list[Sighting] | None]]


@dataclass(frozen=True, slots=True)
class Findings:
    unread_pages: int
    meetings: list[tuple[object, ...]]  # `Meeting`s as plain tuples, which are far quicker to send
    spellings: Counter[tuple[str, str]]  # key, spelling


def read_pages(spot: Spotter, lang: str | None, documents: Sequence[Page]) -> Findings:
    meetings: list[tuple[object, ...]] = []
    spellings: Counter[tuple[str, str]] = Counter()
    unread = 0
    for document, sightings in zip(documents, spot(documents), strict=True):
        if sightings is None:
            unread += 1
            continue
        meetings += map(tuple, _meetings(document, sightings, lang))
        spellings.update((seen.left or seen.right, seen.spelling) for seen in sightings if seen.spelling)
    return Findings(unread, meetings, spellings)


def _meetings(document: Page, sightings: list[Sighting], lang: str | None) -> Iterator[Meeting]:
    text = document.text
    for number, first in enumerate(sightings):
        line_end = text.find("\n", first.end, first.end + _FURTHEST)
        met = set()
        for second in sightings[number + 1 : number + 1 + _NEIGHBOURS]:
            # Of two mentions of one name, the nearer is the one that meets a partner.
            if 0 <= line_end < second.start or first[2:4] == second[2:4]:
                break
            pair = _pair(first, second)
            if pair is None or pair in met:
                continue
            met.add(pair)
            language = language_of(text[first.start : second.end])
            words = (second.start - first.end) / CHARACTERS_A_WORD[language]
            if words > _MOST_WORDS:
                break
            if lang not in (None, language) or in_name_list(text, first[:2], second[:2]):
                continue
            near = closeness(text, first.end, second.start, language, _HALF_AT_WORDS)
            passage = copy_key(text, first.start, second.end)
            yield Meeting(*pair, passage, near, document.id, *first[:2], *second[:2])


def _pair(one: Sighting, other: Sighting) -> tuple[str, str] | None:
    """Left and right. Where either name could take either side, the pair is still one pair."""
    ways = [(a, b) for a, b in ((one.left, other.right), (other.left, one.right)) if a and b and a != b]
    return min(ways, default=None)
