"""Whether text that is spelled like a name is that name, and not a common word, a month or part of a longer name.

Some signs are certain. Others are only doubts, as they are the habit of some lists: prose writes the Aspirin of a list
of drugs in lower case, and puts a given name before each of a list of surnames. So a doubt counts unless many of the
list's names raise it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.text.finder import Mention, NameFinder
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of
from analysis.text.sentences import ABBREVIATIONS, sentence_start
from analysis.text.terms import STOP_WORDS
from analysis.text.words import japanese_words

# Words that make another place of the name after them.
PLACE_OPENER = re.compile(
    "(?:North|South|East|West)(?:ern)?|Central|Upper|Lower|Inner|Equatorial|New|United|Saint|St|San|Santa|Los|Las|El"
    "|[東西南北]|中央|赤道"
)
# Most titles end like this, and given names seldom do: Governor, President, Secretary.
TITLE = re.compile(r"\w{3}or$|\w{4}(?:ent|er|ary|ative|man|al|ain)$|^(?:King|Queen|Prince|Pope|Lord|Sir|Judge|Chief)$")
_SEAS = ("洋", "海", "湾", "海峡")
_MONTHS = "January February March April May June July August September October November December".split()
_MONTH = f"(?:{'|'.join(_MONTHS)})"
# Searched for in the text around a month, with a NUL in its place.
_IN_A_DATE = re.compile(
    rf"(?:\d|\b(?:in|of|since|until|during|last|next|this|early|late|mid|{_MONTH}(?:,| and| or| to)))[ -]\0"
    rf"|\0(?: \d|(?:,| and| or| to) {_MONTH})",
    re.IGNORECASE,
)
_SUBJECT_AFTER = re.compile(r" (?:I|we|you|he|she|it|they|the|this|there)\b")
# Capitalised, yet no part of a longer name: Peru Monday, Apple Inc, Neighbouring Peru.
_NOT_NAMING = re.compile(rf"\w+(?:day|ly|ing|ed)|{_MONTH}|Inc|Corp|Co|Ltd|Plc|Sr|{'|'.join(ABBREVIATIONS)}")
_CAPITALS_BEFORE = re.compile(r"(?:\b[A-ZÀ-Þ]\w*(?:\.? |-)){1,3}$")
_CAPITALS_AFTER = re.compile(r"(?:[ -][A-ZÀ-Þ]\w*){1,4}")
_SMALL_WORD = re.compile(r"\b[a-z]{4}|\b(?:is|was)\b")
_DOTTED_BEFORE, _DOTTED_AFTER = re.compile("[ァ-ヺー]+・$"), re.compile("・[ァ-ヺー]+")
_CONTEXT = 40  # characters on each side, a few words
# Enough to show a habit, at the cost of a few dozen pages however long the list.
_NAMES_TRIED, _NAMES_SAMPLED, _PAGES_A_NAME, _MENTIONS_A_PAGE = 60, 12, 3, 5
_EXCEPTIONS = 3  # more of the sampled names than this are a habit, as in a list that mixes surnames and full names


class Doubt(StrEnum):
    LOWER_CASE = "lower case"  # the turkey
    LONGER_NAME = "longer name"  # Michael Jordan, Mexico City, インド洋
    DATE = "date"  # in May
    CERTAIN = "certain"  # us, New Mexico, Guinea-Bissau


def doubt_about(name: str, text: str, mentions: Sequence[Mention], number: int, dictionary: str | None) -> Doubt | None:
    """Why `mentions[number]` may not be the name, as the user spelled it. Its neighbours are names of their own."""
    _, start, end = mentions[number]
    written = text[start:end]
    if is_unspaced(written):
        earliest, latest = _room(text, mentions, number)
        return _japanese_doubt(text[earliest:start], written, text[end:latest], dictionary)
    if name.islower():
        return None
    before = text[max(0, start - _CONTEXT) : start].rpartition("\n")[2]
    after = text[end : end + _CONTEXT].partition("\n")[0]
    if is_unspaced(before[-1:] + after[:1]):
        return None
    if written in _MONTHS and _IN_A_DATE.search(f"{before}\0{after}"):
        return Doubt.DATE
    if written.lower() in STOP_WORDS and _is_function_word(name, before, written, after):
        return Doubt.CERTAIN
    if written.islower():
        # Where nothing has a capital, as in a chat or an address, its lack says nothing.
        is_one_word = written.removeprefix("the ").isalpha() and (name.istitle() or name.isupper())
        return Doubt.LOWER_CASE if is_one_word and (around := before + after) != around.lower() else None
    if not after[1:2].isupper() and (word := before[:-1].rpartition(" ")[2]) == word.lower():
        return None
    earliest, latest = _room(text, mentions, number)
    opening, closing = _CAPITALS_BEFORE.search(text, earliest, start), _CAPITALS_AFTER.match(text, end, latest)
    if not opening and not closing:
        return None
    # A headline gives every word a capital.
    in_prose = _SMALL_WORD.search(before + after) is not None
    return _longer_name_doubt(opening[0] if opening else "", written, closing[0] if closing else "", in_prose)


def _room(text: str, mentions: Sequence[Mention], number: int) -> tuple[int, int]:
    """The text around a mention that a longer name could take."""
    _, start, end = mentions[number]
    earliest = max(start - _CONTEXT, mentions[number - 1].end if number else 0)
    return earliest, min(end + _CONTEXT, mentions[number + 1].start if number + 1 < len(mentions) else len(text))


def _is_function_word(name: str, before: str, written: str, after: str) -> bool:
    """As in "us", "Who knows" and "May I"."""
    if written.isupper():
        return False
    opens_clause = not before.rstrip()[-1:].isalnum() and _SUBJECT_AFTER.match(after) is not None
    return written.islower() or name.isupper() or opens_clause


@lru_cache(maxsize=65536)
def _longer_name_doubt(opening: str, written: str, closing: str, in_prose: bool) -> Doubt | None:
    """`opening` and `closing` are the capitalised words on each side, with their spaces and hyphens."""
    earlier, later = re.findall(r"\w+", opening), re.findall(r"\w+", closing)
    if earlier and PLACE_OPENER.fullmatch(earlier[-1]) and (earlier[-1] == "St" or "." not in opening[-2:]):
        return Doubt.CERTAIN
    # With a title among them, the words are a person's: President James Baker, Peru Finance Minister.
    opens = (
        bool(earlier) and "." not in opening[-2:] and _is_naming(earlier[-1]) and not any(map(TITLE.search, earlier))
    )
    closes = bool(later) and all(map(_is_naming, later)) and not any(map(TITLE.search, later))
    if (opens and opening.endswith("-")) or (closing.startswith("-") and _is_naming(later[0])):
        return Doubt.CERTAIN
    # A name of several words, or in capitals, is seldom a part of another by chance.
    is_short = written.istitle() and written.isalpha()
    return Doubt.LONGER_NAME if is_short and in_prose and (opens or closes) else None


def _is_naming(word: str) -> bool:
    return word.istitle() and word.lower() not in STOP_WORDS and not _NOT_NAMING.fullmatch(word)


def _japanese_doubt(before: str, written: str, after: str, dictionary: str | None) -> Doubt | None:
    """MeCab is asked only where the next character suggests a longer name."""
    if before.endswith("・") or after.startswith("・"):
        # The dictionary knows ギニア・ビサウ as one word, without its dot, but not フランス・パリ.
        opening, closing = _DOTTED_BEFORE.search(before), _DOTTED_AFTER.match(after)
        for longer in (opening and opening[0] + written, closing and written + closing[0]):
            words = japanese_words(longer.replace("・", ""), dictionary) if longer else []
            if len(words) == 1 and words[0].known:
                return Doubt.CERTAIN
    if before.endswith(tuple("東西南北央道")) and PLACE_OPENER.fullmatch(japanese_words(before, dictionary)[-1].text):
        return Doubt.CERTAIN
    if after.startswith(_SEAS) and japanese_words(after, dictionary)[0].text in _SEAS:
        return Doubt.LONGER_NAME
    return None


def habits_of(corpus: Corpus, names: Iterable[str], dictionary: str | None) -> list[Doubt]:
    """The doubts that many of a sample of a list's names raise, and which therefore do not count for that list."""
    tried = sorted(set(names), key=lambda name: (crc32(name.encode()), name))[:_NAMES_TRIED]
    sample = list(
        islice(filter(None, (list(_first_doubts(corpus, name, dictionary)) for name in tried)), _NAMES_SAMPLED)
    )
    usual = Counter(doubt for doubts in sample for doubt in set(doubts) if 2 * doubts.count(doubt) > len(doubts))
    exceptions = min(len(sample) / 2, _EXCEPTIONS)
    return [doubt for doubt in Doubt if doubt is not Doubt.CERTAIN and usual[doubt] > exceptions]


def _first_doubts(corpus: Corpus, name: str, dictionary: str | None) -> Iterator[Doubt | None]:
    """On a few pages, about the name's first mention inside a sentence, where a writer gives it in its usual form."""
    finder = NameFinder([name], dictionary)
    for page in map(corpus.page, corpus.in_url_order(corpus.candidates(name))[:_PAGES_A_NAME]):
        mentions = finder.mentions(page.text, page.folded)
        inside = (
            (number, start, end)
            for number, (_, start, end) in enumerate(mentions)
            if start and sentence_start(page.text, start, max(0, start - 3)) != start
        )
        # Where a page writes both apple and Apple, the name is the one with the capital.
        by_case = sorted(islice(inside, _MENTIONS_A_PAGE), key=lambda found: page.text[found[1] : found[2]].islower())
        for number, start, _ in by_case[:1]:
            # A title before a given name lifts the doubt, yet it shows the habit of a list of surnames.
            opening = _CAPITALS_BEFORE.search(page.text, max(0, start - _CONTEXT), start)
            is_opened = opening and len(words := opening[0].split()) > 1 and _is_naming(words[-1])
            doubt = doubt_about(name, page.text, mentions, number, dictionary)
            yield doubt or (Doubt.LONGER_NAME if is_opened else None)


def excused(
    corpus: Corpus, lists: Iterable[Sequence[str]], dictionary: str | None, always: Sequence[Doubt] = ()
) -> dict[str, list[str]]:
    """By each name's key, the doubts that do not count for it. Plain values, which are quick to send to a worker."""
    doubts: dict[str, list[str]] = {}
    for names in lists:
        if habits := [doubt.value for doubt in (*always, *habits_of(corpus, names, dictionary))]:
            doubts |= dict.fromkeys(map(key_of, names), habits)
    return doubts
