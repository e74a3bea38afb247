"""Passages, and the options by which they are read."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from analysis.corpus.stamps import code_stamp
from analysis.mentions.meetings import Span
from analysis.text.words import find_dictionary

_READ_BY = ("cluster", "corpus", "encoder", "mentions", "page", "text")


@dataclass(frozen=True, slots=True)
class Reading:
    """How the pages are read. The fields without a comment are the user's options."""

    between: int
    around: int
    lang: str | None
    dictionary: str | None
    whole_page: bool
    half_at_words: float = 2  # the word that states a relation mostly stands right between the names

    def stamp(self) -> str:
        """For the key of a cache: these options, the dictionaries' versions and the code's."""
        dictionaries = [find_dictionary(folder) / "sys.dic" for folder in (None, self.dictionary)]
        versions = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in dictionaries]
        return repr((self, versions, code_stamp(*_READ_BY)))


class Reached(IntEnum):
    """How near a pair came to having evidence."""

    NOTHING = 0
    SAME_PAGE = 1
    LISTED = 2
    OTHER_LANGUAGE = 3
    CLOSE = 4


class Passage(NamedTuple):
    owner: int  # a pair, or a name
    page: int
    copy: int  # the same for every copy of the passage
    closeness: float  # 1 for names that touch
    text: str
    offset: int  # of `text` in the page
    language: str
    first: Span  # in `text`; a name's own passage has the same span twice
    second: Span
    flipped: bool = False  # whether e2 comes first
    others: tuple[Span, ...] = ()  # the other names in play
    pieced: tuple[Span, ...] = ()  # where the names stand in the page, if `text` is pieced together from parts of it
    asks: bool = False  # whether its sentence ends in a question mark

    @property
    def spans(self) -> tuple[Span, ...]:
        """Where the names stand in the page."""
        return self.pieced or tuple((a + self.offset, b + self.offset) for a, b in (self.first, self.second))

    @classmethod
    def from_json(cls, page: int, fields: list[Any]) -> "Passage":
        """A page has another id once the index is rebuilt."""
        owner, _, copy, closeness, text, offset, language, first, second, flipped, others, pieced, asks = fields
        places = (tuple(first), tuple(second), flipped, tuple(map(tuple, others)), tuple(map(tuple, pieced)))
        return cls(owner, page, copy, closeness, text, offset, language, *places, asks)


class Harvest(NamedTuple):
    """What a page gave."""

    of_pairs: list[Passage]
    of_names: list[Passage]
    of_subjects: list[Passage]  # of pairs that only the page's subject joins
    reached: dict[int, Reached]  # by pair

    def reach(self, pair: int, stage: Reached) -> None:
        self.reached[pair] = max(stage, self.reached.get(pair, stage))
