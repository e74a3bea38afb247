"""Where two names stand together in a page, and how closely."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from analysis.mentions.noise import copy_key, in_name_list
from analysis.page.model import Page
from analysis.text.sentences import sentence_ends_between
from analysis.text.words import language_of

Key = TypeVar("Key", bound=Hashable)
Paired = TypeVar("Paired")
Span = tuple[int, int]

# On average, with its space. Estimating words from characters spares tokenising the page.
CHARACTERS_A_WORD = {"ja": 1.7, "en": 5.5}
# A statement may run on into the next sentence. Beyond the one after that, only the distance still tells.
_NEXT_SENTENCE, _MOST_SENTENCES = 0.5, 2
# A heading and its paragraph may be about both names. With more blocks between them, they are in a list or a table.
_MOST_BLOCKS = 2


class Meeting(NamedTuple):
    """Two mentions near each other, in text order. Each measure is taken only when it is asked for."""

    page: Page
    first: Span
    second: Span
    language: str

    @classmethod
    def of(cls, page: Page, first: Span, second: Span) -> "Meeting":
        # With a little of the text outside, since a Japanese sentence may hold two English names.
        return cls(page, first, second, language_of(page.text[max(0, first[0] - 2) : second[1] + 2]))

    def gap(self) -> int:
        return self.second[0] - self.first[1]

    def words(self) -> float:
        """An estimate of how many stand between the names."""
        return self.gap() / CHARACTERS_A_WORD[self.language]

    def closeness(self, half_at_words: float) -> float:
        """1 / (1 + words between / `half_at_words`), halved for each of up to two sentence ends between the names."""
        sentences = min(_MOST_SENTENCES, sentence_ends_between(self.page.text, self.first[1], self.second[0]))
        return _NEXT_SENTENCE**sentences / (1 + self.words() / half_at_words)

    def is_listed(self) -> bool:
        """Whether the names merely share a menu, a list or a table, which says nothing about the two."""
        page, first, second, _ = self
        if not (page.is_prose(first[0]) and page.is_prose(second[0])):
            return True
        return page.text.count("\n", first[1], second[0]) > _MOST_BLOCKS or in_name_list(page.text, first, second)

    def copy_key(self) -> int:
        return copy_key(self.page.text, self.first[0], self.second[1])


def meetings_in(
    page: Page,
    mentions: Sequence[tuple[Key, int, int]],
    pair_of: Callable[[Key, Key], Paired | None],
    reach: int,
    names_ahead: int | None = None,
    across_blocks: bool = True,
) -> Iterator[tuple[Paired, Meeting]]:
    """Each mention with the next mention of each partner, up to `reach` characters and `names_ahead` mentions on.

    `pair_of` says what two keys make, which comes with the meeting, or None if they are no partners.
    Of two mentions of one name, only the nearer meets a partner.
    """
    for number, (key, start, end) in enumerate(mentions):
        block_end = -1 if across_blocks else page.text.find("\n", end, end + reach)
        furthest = end + reach if block_end < 0 else block_end
        met = set()
        for later in range(number + 1, min(len(mentions), number + 1 + (names_ahead or len(mentions)))):
            other, other_start, other_end = mentions[later]
            if other == key or other_start > furthest:
                break
            if other not in met and (pair := pair_of(key, other)):
                met.add(other)
                yield pair, Meeting.of(page, (start, end), (other_start, other_end))
