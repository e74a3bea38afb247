"""Whether the words of a sentence link two names, and which words do.

A sentence is reduced to the classes of its words, and the stretch from one name to the other is compared with its
language's constructions. Names that no construction joins are apart, however near they stand.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from analysis.mentions.aliases.countries import is_country
from analysis.mentions.constructions.cues import cued
from analysis.mentions.constructions.english import ENGLISH
from analysis.mentions.constructions.grammar import NAME, SUBJECT, SYMBOLS, LinkKind
from analysis.mentions.constructions.japanese import JAPANESE
from analysis.mentions.entities.records import PERSON, PLACE
from analysis.mentions.meetings import Span
from analysis.mentions.setting import Opening, Typed, in_setting
from analysis.text.sentences import SENTENCE_END
from analysis.text.words import language_of

__all__ = ["LinkKind", "Link", "link_between", "links_in"]

# A name that the link passes over may be the one that is really meant.
_PAST_A_NAME = 0.95
_CUED = 0.65  # about the share of such links that Re-DocRED's gold has
_IN_SETTING = 0.55  # often right, but no sentence says so
_IMPERSONAL = 0.75  # "it" and "the line" are less sure to mean the subject than "she" is
# Looking no further keeps the work in proportion to the text. Links that are longer are seldom right.
_NAMES_AHEAD, _MOST_WORDS, _WORDS_AROUND = 6, 40, 16
_SUBJECT_WORDS = 12  # further on, only a definition is still likely to speak of its subject
_OPENING_SENTENCES = 2  # with names, in which to look for a definition; a note may come first
_PERSONAL_PRONOUNS = ("he", "she", "his", "her", "彼", "彼女")
_STATING = {SYMBOLS[name] for name in ("noun", "plural", "verb", "gerund", "ending", "finite", "located")}
_RENAMED = re.compile(
    r"(?:named|called|known as|spel(?:t|led) as|formerly|born|née|pseudonyms?|\((?:or|now)) (?:the )?$"
)
_RENAMED_LETTERS = 20
_STOP = re.compile("[.。]")
_OMISSION = "[…] "


class Link(NamedTuple):
    form: LinkKind
    words: tuple[Span, ...] = ()  # those that state it, if any do
    strength: float = 0.0  # about how often such a link relates the names; 0 for a list, speech, or names apart
    holder: int | None = None  # which of the names, 0 or 1 in text order, has the title or is the verb's subject


_APART, _LISTED = Link(LinkKind.APART), Link(LinkKind.LIST)


class _ClassedSentence:
    """A sentence as one symbol a word, where each name is one word."""

    def __init__(self, text: str, start: int, end: int, names: Sequence[Typed]) -> None:
        self.text, self.language = text, language_of(text[start:end])
        self.grammar = grammar = JAPANESE if self.language == "ja" else ENGLISH
        self.spans: list[Span] = []
        self.places: list[int] = []  # of the names, among the words
        symbols = []
        for name_start, name_end, kind in (*names, (end, end, "")):
            for word in grammar.word.finditer(text, start, name_start):
                if symbol := grammar.symbol_of(word[0]):
                    symbols.append(symbol)
                    self.spans.append(word.span())
            if kind:
                self.places.append(len(symbols))
                symbols.append(SYMBOLS[kind])
                self.spans.append((name_start, name_end))
            start = name_end
        self.symbols = "".join(symbols)

    def link(self, first: int, second: int, is_subject: bool = False) -> Link:
        """Of the names at two places. `is_subject` lets what is said of the first run on."""
        link = self._link(self.symbols[first], first, first + 1, second)
        if link is _APART and is_subject:
            link = self._link(SYMBOLS[SUBJECT], first, first + 1, second)
        return _LISTED if link.strength and self.are_listed(first, second) else link

    def are_listed(self, first: int, second: int) -> bool:
        """Whether the names at two places are items of one list. A name in brackets is a remark on an item."""
        lists = self.grammar.listing.finditer(self.symbols, max(0, first - _WORDS_AROUND), second + _MOST_WORDS)
        is_remark = SYMBOLS["open"] in self.symbols[first:second]
        return not is_remark and any(found.start() <= first and second < found.end() for found in lists)

    def links_to_subject(self, kind: str) -> Iterator[tuple[int, Link]]:
        """By their number, the names that are linked to a pronoun, or to nothing, that stands for one of this type."""
        if not (found := self.grammar.stand_in.search(self.symbols)):
            return
        start, end = found.span(found.lastindex or 0)
        is_personal = start < end and self.text[slice(*self.spans[start])].lower() in _PERSONAL_PRONOUNS
        if start == end or kind == NAME or is_personal == (kind == PERSON):
            # An English pronoun is read as a name would be, and cues find the links that are longer.
            symbol = SYMBOLS[kind if self.language == "en" and kind != NAME and start < end else SUBJECT]
            for number, place in enumerate(self.places[:_NAMES_AHEAD]):
                if place >= end and (link := self._link(symbol, start, end, place)).strength:
                    strength = link.strength if kind in (PERSON, NAME) else round(link.strength * _IMPERSONAL, 3)
                    yield number, link._replace(form=LinkKind.SUBJECT, strength=strength)

    def links_by_cue(self, kind: str, own: Iterable[int]) -> Iterator[tuple[int, Link]]:
        """By their number, the names that a cue ties to a subject of this type, whose own numbers are `own`."""
        words = [self.text[start:end].lower() for start, end in self.spans]
        for place, cue in cued(words, self.symbols, kind, {self.places[number] for number in own}):
            yield bisect_left(self.places, place), Link(LinkKind.SUBJECT, (self.spans[cue],), _CUED, holder=0)

    def name_in(self, pattern: re.Pattern[str]) -> int | None:
        """The number of the name that a pattern marks."""
        found = pattern.match(self.symbols, 0, 2 * _MOST_WORDS)
        return self.places.index(found.start(1)) if found else None

    def opening(self, numbers: range) -> Opening:
        addresses = self.grammar.region.finditer(self.symbols, 0, 2 * _MOST_WORDS)
        longest = max(addresses, key=lambda address: address[0].count(SYMBOLS[PLACE]), default=None)
        widest = numbers[self.places.index(longest.start(1))] if longest else None
        defined = self.name_in(self.grammar.definition)
        return Opening(numbers, None if defined is None else numbers[defined], widest)

    def _link(self, symbol: str, start: int, end: int, second: int) -> Link:
        """The words from `start` to `end` are read as the one `symbol`."""
        is_far = symbol == SYMBOLS[SUBJECT] and second - end > _SUBJECT_WORDS
        if second - end > _MOST_WORDS or (is_far and self.name_in(self.grammar.definition) is None):
            return _APART
        for rule, between in self.grammar.fitting(symbol + self.symbols[end : second + 1]):
            after = rule.after.match(self.symbols, second + 1, second + 1 + _WORDS_AROUND)
            before = after and rule.before.search(self.symbols, max(0, start - _WORDS_AROUND), start)
            if before and after:
                marked = (*_marked(before), *(end - 1 + place for place in _marked(between)), *_marked(after))
                words = tuple(self.spans[place] for place in marked if self.symbols[place] in _STATING)
                passed = bisect_left(self.places, second) - bisect_left(self.places, end)
                form, strength, *_, holder = rule.construction
                return Link(form, words, round(strength * _PAST_A_NAME**passed, 3), holder)
        return _APART


def _marked(match: re.Match[str]) -> Iterator[int]:
    for group in range(1, match.re.groups + 1):
        yield from range(*match.span(group))


def _sentences(text: str, names: Sequence[Typed]) -> Iterator[tuple[int, int, range]]:
    """The start and end of each sentence that holds names, and their numbers. A stop within a name ends none."""
    start = first = following = 0
    for end, after in (*(stop.span() for stop in SENTENCE_END.finditer(text)), (len(text), len(text))):
        while following < len(names) and names[following][0] < end:
            following += 1
        if following and names[following - 1][1] > end:
            continue
        if following > first:
            yield start, end, range(first, following)
        start, first = after, following


class _Subject:
    """What a page is about, if one of its first sentences defines a name; it is followed from sentence to sentence."""

    def __init__(self, names: Sequence[Typed], same_as: Sequence[int]) -> None:
        self._names, self._same_as = names, same_as
        self._number: int | None = None
        self._chances = _OPENING_SENTENCES
        self._is_current = True  # until a sentence is about another name

    def is_sought(self) -> bool:
        return self._number is None

    def is_ruled_out(self) -> bool:
        return self._number is None and not self._chances

    def runs_on(self, first: int, second: int, language: str) -> bool:
        """Whether any words may part the two. In English, only those from a defined name to where it is."""
        if language == "en":
            return first == self._number and self._names[second][2] == PLACE
        return self._is_at(first)

    def links(self, sentence: _ClassedSentence, numbers: range) -> Iterator[tuple[int, int, Link]]:
        """Those from the page's definition to the names of its next sentence."""
        if self._number is None:
            self._chances -= 1
            if (defined := sentence.name_in(sentence.grammar.definition)) is None:
                return
            self._number = numbers[defined]
        elif (topic := sentence.name_in(sentence.grammar.topic)) is not None:
            self._is_current = self._is_at(numbers[topic])
        elif self._is_current:
            for offset, link in sentence.links_to_subject(self._names[self._number][2]):
                yield self._number, numbers[offset], link
        if self._is_current and sentence.language == "en":
            own = [offset for offset, number in enumerate(numbers) if self._is_at(number)]
            for offset, link in sentence.links_by_cue(self._names[self._number][2], own):
                yield self._number, numbers[offset], link

    def _is_at(self, number: int) -> bool:
        return self._number is not None and self._same_as[number] == self._same_as[self._number]


def links_in(text: str, names: Sequence[Typed], same_as: Sequence[int]) -> Iterator[tuple[int, int, Link, str]]:
    """The numbers of each two names that a page links, with the link and its language.

    `same_as` gives each name a number that all the mentions of one entity share.
    """
    subject = _Subject(names, same_as)
    for start, end, numbers in _sentences(text, names):
        # Headings and the cells of tables have no stop.
        may_go_on = not subject.is_ruled_out() and _STOP.search(text, max(0, end - 1), end + 1)
        # In a headline in capitals, nothing tells a verb from a title.
        if (len(numbers) == 1 and not may_go_on) or _is_shouted(text[start:end]):
            continue
        sentence = _ClassedSentence(text, start, end, names[numbers.start : numbers.stop])
        links = []
        if may_go_on:
            if subject.is_sought():
                for place, region in in_setting(text, names, same_as, sentence.opening(numbers)):
                    link = Link(LinkKind.SETTING, strength=_IN_SETTING, holder=int(region < place))
                    links.append((min(place, region), max(place, region), link))
            links += subject.links(sentence, numbers)
        for offset, first in enumerate(numbers):
            for later in range(offset + 1, min(len(numbers), offset + 1 + _NAMES_AHEAD)):
                runs_on = subject.runs_on(first, numbers[later], sentence.language)
                link = sentence.link(sentence.places[offset], sentence.places[later], runs_on)
                links.append((first, numbers[later], link))
        for first, second, link in links:
            if link.strength and not _only_looks_linked(text, names[first], names[second], link):
                yield first, second, link, sentence.language


def _only_looks_linked(text: str, first: Typed, second: Typed, link: Link) -> bool:
    """As in "Oslo, formerly Kristiania", and in "France, Austria", which is no address."""
    is_renamed = first[2] == second[2] and _RENAMED.search(text, max(0, second[0] - _RENAMED_LETTERS), second[0])
    is_address = link.form in (LinkKind.ADDRESS, LinkKind.PREPOSITION) and text.startswith(",", first[1])
    return bool(is_renamed) or (is_address and is_country(text[first[0] : first[1]]))


def _is_shouted(sentence: str) -> bool:
    return sentence.isascii() and sentence.isupper()


def link_between(
    text: str, first: Span, second: Span, others: Iterable[Span] = (), types: tuple[str, str] = ("", "")
) -> Link:
    """How a passage links two names, given in text order. `others` are the other names in it, if they are known.

    If the passage opens by defining the first name, a pronoun in a later sentence may stand for it.
    """
    if second[0] < first[1]:
        return _APART
    apart = {span for span in others if all(span[1] <= start or end <= span[0] for start, end in (first, second))}
    names = [(*span, NAME) for span in sorted({first, second, *apart})]
    one, other = names.index((*first, NAME)), names.index((*second, NAME))
    # An omission ends a sentence, though what follows it may lack a capital.
    text = text.replace(_OMISSION, "\n" * len(_OMISSION))
    names[one], names[other] = (*first, types[0] or NAME), (*second, types[1] or NAME)
    is_subject = False
    for start, end, numbers in _sentences(text, names):
        sentence = _ClassedSentence(text, start, end, names[numbers.start : numbers.stop])
        if one in numbers:
            is_subject = sentence.name_in(sentence.grammar.definition) == one - numbers.start
        if one in numbers and other in numbers:
            places = sentence.places[one - numbers.start], sentence.places[other - numbers.start]
            return (
                _LISTED if sentence.are_listed(*places) else sentence.link(*places, is_subject or one == numbers.start)
            )
        if other in numbers and is_subject:
            return dict(sentence.links_to_subject(NAME)).get(other - numbers.start, _APART)
    return _APART
