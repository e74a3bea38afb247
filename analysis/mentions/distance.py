"""How close two names stand in a text."""

from analysis.page.snippets import SENTENCE_END

CHARACTERS_A_WORD = {"ja": 1.7, "en": 5.5}
_NEXT_SENTENCE = 0.5
_MOST_SENTENCES = 2


def closeness(text: str, end: int, start: int, language: str, half_at_words: int) -> float:
    """From the end of one name to the start of the next: 1 where they touch, and half as much past a sentence's end."""
    sentences = min(_MOST_SENTENCES, len(SENTENCE_END.findall(text, end, start + 1)))
    return _NEXT_SENTENCE**sentences / (1 + (start - end) / CHARACTERS_A_WORD[language] / half_at_words)
