"""What the two languages' constructions are written in.

A pattern is a regular expression over the classes of words, by name. Spaces mean nothing, a name in capitals is a
shorthand, (round brackets) only group, and <angle brackets> mark the words that state the link.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from analysis.mentions.entities.records import TYPES

NAME = "name"  # of no known type
SUBJECT = "subject"  # the name that the page is about, or what stands for it
_CLASSES = f"""{" ".join(TYPES)} {NAME} {SUBJECT} noun plural verb say time number comma dot and open close stop pronoun
    article of in preposition to possessive be auxiliary gerund who clause his
    topic nominative object with toward ending finite quote unquote honorific located"""
# A pattern is matched on one character a word, so each class gets a private-use character of its own.
SYMBOLS = {name: chr(0xE000 + number) for number, name in enumerate(_CLASSES.split())}
_SHORTHANDS = {
    "NAME": f"{' '.join(TYPES)} {NAME}",
    "PERSON": "[person name]",
    "PLACE": "[place name]",
    "BODY": "[place organisation name]",
    "ASIDE": "(open [^open close]* close)",
}


class LinkKind(StrEnum):
    TITLE = "title"  # Treasury Secretary Baker, 麻生太郎自民党幹事長
    POSSESSIVE = "possessive"  # Peru's capital, Lima; 公明党の神崎代表
    APPOSITION = "apposition"  # Brandt, the mayor of Ashford
    PREPOSITION = "preposition"  # Brandt of Ashford
    ADDRESS = "address"  # Lima, Peru
    PREDICATE = "predicate"  # Brandt joined Acme
    SUBJECT = "subject"  # She joined Acme, on a page about her
    SETTING = "setting"  # a page on a village in Poland names another village
    LIST = "list"
    SPEECH = "speech"
    APART = "apart"


class Construction(NamedTuple):
    form: LinkKind
    strength: float  # about how often two names so placed are related
    pattern: str  # from the first name to the second, both included
    before: str = ""  # must end right before the first name
    after: str = ""  # must start right after the second
    holder: int | None = 0  # which name has the title or is the verb's subject


class Marks(NamedTuple):
    """Patterns that mark something in a whole sentence."""

    listing: str  # a list of names
    definition: str  # the name that the sentence defines
    region: str  # an address, and the widest place in it
    stand_in: str  # a pronoun, or the place where one is left out
    topic: str  # the name that the sentence is about


class Compiled(NamedTuple):
    construction: Construction
    pattern: re.Pattern[str]
    before: re.Pattern[str]
    after: re.Pattern[str]


class Grammar:
    """One language's words and constructions. Of the constructions that fit two names, the first counts."""

    def __init__(
        self,
        word: str,
        class_of: Callable[[str], str],
        shorthands: Mapping[str, str],
        constructions: Iterable[Construction],
        marks: Marks,
    ) -> None:
        """`word` cuts text into words. `class_of` gives "" for one to pass over."""
        self.word = re.compile(word)
        self.symbol_of = lru_cache(maxsize=65536)(lambda text: SYMBOLS.get(class_of(text), ""))
        self._shorthands = {**_SHORTHANDS, **shorthands}
        self._constructions = tuple(constructions)
        self.listing, self.definition, self.region, self.stand_in, self.topic = map(self.compile, marks)
        self.fitting = lru_cache(maxsize=65536)(self._fitting)

    def _fitting(self, symbols: str) -> list[tuple[Compiled, re.Match[str]]]:
        """The constructions that fit the words from one name to the other, whatever stands around them."""
        return [(each, match) for each in self._compiled if (match := each.pattern.fullmatch(symbols))]

    @cached_property
    def _compiled(self) -> list[Compiled]:
        return [
            Compiled(each, *map(self.compile, (each.pattern, f"({each.before})$", each.after)))
            for each in self._constructions
        ]

    def compile(self, pattern: str) -> re.Pattern[str]:
        while shorthand := re.search("[A-Z]+", pattern):
            pattern = pattern.replace(shorthand[0], self._shorthands[shorthand[0]], 1)
        grouped = re.sub(r"\((?!\?)", "(?:", pattern)
        marked = re.sub(r"(?<!\?)<", "(", grouped).replace(">", ")")
        return re.compile("".join(re.sub("[a-z]+", lambda name: SYMBOLS[name[0]], marked).split()))
