"""A category's name as terms, and how closely a heading or a title says the same."""

import re
from collections.abc import Callable
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple

from analysis.text.fold import UNSPACED, fold, is_unspaced

HEAD = 0  # the number of a name's first term
# Words that say only that a list follows, and those that join the others.
_FILLER = (
    r"一覧表?|リスト$|列表|名[称前]?(?![^の )])|\b(?:an?|all|and|at|by|for|from|in|lists?|names?|of|on|the|to|s)\b"
)
_SMALL_WORDS = re.compile(rf"{_FILLER}|(?<![ぁ-ん])の(?![ぁ-ん])|(?<=..)的(?=..)|・")
# Pages take these for granted, so a search for them would only find other things.
_UNSAID = re.compile(r"^(?:世界|全国|日本)の(?=.)|(?<=.) (?:of|in) the world$")
_WORD = re.compile(rf"[^\W{UNSPACED}]+|[{UNSPACED}]+")
_PIECE = rf"[ァ-ヺー]+|[{UNSPACED}]{{1,2}}|(?:(?![{UNSPACED}])\w)+"  # slow to compile, so that is left to its use
_NUMBERING = re.compile(r"^(?:表|table )?[\d.]+")  # of a section or a table, or a year
_DOT_OF_AN_INITIAL = re.compile(r"(?<=\b\w)\.")
_AFTER_THE_HEAD = re.compile(r" (?:of|in|on|at|by|for|from) ")
_PLURAL = re.compile(r"(?<=..)(?:(ies)|(?<=ch|sh|ss)es|(?<![sui])s)$")
# Canada and Canadian, Italy and Italian, China and Chinese.
_ENDINGS = ("ian", "ean", "an", "ese", "ish", "ia", *"aeoy")
_ENDING = re.compile(f"(?<=....)(?:{'|'.join(_ENDINGS)})$|(?<=^...)an?$")
_LONGEST_ACRONYM = 5  # UNHCR; a longer word is unlikely to be one
# After one of these, a place's name is part of another's: New Mexico, South Africa, 東京都.
_QUALIFIERS = ("new ", "north ", "south ", "east ", "west ", *"新北南東西")
# What may stand around the head of a phrase. `Team colours` and `Songs about teams` are not lists of teams.
_BEFORE_A_HEAD = re.compile(r"(?<!list)(?<!lists)(?<!table)(?<!names) (?:of|in|on|at|for|from|to|about|with) ")
_AFTER_A_HEAD = re.compile(
    r"$| ?[^\w ]| (?:of|in|on|at|by|for|from|to|with|and|or|that|which|list|names?|\w+ed|\w+ing)\b"
    r"|の?(?:一覧|リスト|名)|[別・をはが]|列表"
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(_SMALL_WORDS.sub(" ", _DOT_OF_AN_INITIAL.sub("", fold(text))))


def title_parts(title: str) -> list[str]:
    """A page's own title, and the names of its section and its site."""
    return re.split(" [-–—|:] |｜", title)


def singular(word: str) -> str:
    return _PLURAL.sub(lambda ending: "y" if ending[1] else "", word)


class QueryTerm(NamedTuple):
    word: str
    spellings: tuple[str, ...]  # for the index
    folded: re.Pattern[str] | None  # finds it in folded text
    capitals: re.Pattern[str] | None = None  # finds an acronym, or the words that it stands for, in text as written


class Match(NamedTuple):
    terms: frozenset[int]
    others: int  # how many of the text's words the name lacks
    is_about_head: bool = False  # whether the name's head is the head of this text too
    is_singular: bool = False  # whether it has in the singular what the name has in the plural, as `Team Penske` does

    @property
    def closeness(self) -> float:
        """The share of the text's words that are the name's, where any other word counts as half."""
        return len(self.terms) / (len(self.terms) + self.others / 2) if self.terms else 0


class Wording(dict[str, Match]):
    """Maps a text to what it says of the name, and remembers each answer.

    The first term is the head, which says what the members are. The others narrow it: `teams`, then `NBA`.
    """

    def __init__(self, name: str, is_held: Callable[[str], bool]) -> None:
        self.name = name
        words = [
            part for word in words_of(_UNSAID.sub("", fold(name))) or [fold(name)] for part in _parts(word, is_held)
        ]
        before = len(words_of(_AFTER_THE_HEAD.split(fold(name))[0]))
        head = words.pop(before - 1 if before and not is_unspaced(name) else -1)
        modifiers = _phrases(words, name, is_held)
        self.terms = [_term(word, name, word == head) for word in dict.fromkeys([head, *modifiers])]

    def __missing__(self, text: str) -> Match:
        rest, found = text, set()
        for number, term in enumerate(self.terms):
            if term.capitals and term.capitals.search(rest):
                rest = term.capitals.sub(" ", rest)
                found.add(number)
        rest = fold(rest)
        head = self.terms[HEAD]
        heads = list(head.folded.finditer(rest)) if head.folded else []
        is_about_head = HEAD in found or any(
            _AFTER_A_HEAD.match(rest, at.end()) and not _BEFORE_A_HEAD.search(rest, 0, at.start()) for at in heads
        )
        is_singular = bool(heads) and all(_is_singular(at, head.word) for at in heads)
        for number, term in enumerate(self.terms):
            if term.folded and term.folded.search(rest):
                rest = term.folded.sub(" ", rest)
                found.add(number)
        others = len(re.findall(_PIECE, _SMALL_WORDS.sub(" ", _NUMBERING.sub(" ", rest)))) if found else 0
        self[text] = Match(frozenset(found), others, is_about_head, is_singular)
        return self[text]


def _is_singular(found: re.Match[str], head: str) -> bool:
    """`By state` and `Choose a state` speak of many. Japanese has no plural, but この法律 speaks of one."""
    before = found.string[: found.start()]
    if is_unspaced(head):
        return before.endswith(("この", "その", "当該"))
    return head != singular(head) and found[0] != head and not re.search(r"\bby $|\b(?:choose|select) ", before)


def _parts(word: str, is_held: Callable[[str], bool]) -> list[str]:
    """A Japanese compound that no page holds is two words, if the pages hold both: 山手線駅 is 山手線 and 駅."""
    if is_unspaced(word) and not is_held(word):
        for place in range(len(word) - 1, 1, -1):
            if is_held(word[:place]) and is_held(word[place:]):
                return [word[:place], word[place:]]
    return [word]


def _phrases(words: list[str], name: str, is_held: Callable[[str], bool]) -> list[str]:
    """Words that the name joins with capitals or a hyphen are one term, if the pages join them too: Ivy League."""
    phrases = words[:1]
    for before, word in pairwise(words):
        is_joined = f"{before} {word}".title() in name or f"{before}-{word}" in fold(name)
        if is_joined and is_held(f"{phrases[-1]} {word}"):
            phrases[-1] += f" {word}"
        else:
            phrases.append(word)
    return phrases


def _term(word: str, name: str, is_head: bool) -> QueryTerm:
    qualifiers = [] if is_head else [qualifier for qualifier in _QUALIFIERS if qualifier + word not in fold(name)]

    def pattern(start: str, rest: str = "") -> re.Pattern[str]:
        # One that starts with plain letters is many times quicker to search for.
        return re.compile(start + "".join(f"(?<!{qualifier}{start})" for qualifier in qualifiers) + rest)

    if is_unspaced(word) or not word.replace(" ", "").isalnum():
        return QueryTerm(word, (word,), pattern(re.escape(word)))
    one = singular(word)
    forms = [word, one, re.sub("(?<=[^aeiou])y$", "ie", one) + "s"]
    if not is_head and len(one) > 3:
        forms += [_ENDING.sub("", one) + ending for ending in ("", *_ENDINGS)]
    spellings = tuple(dict.fromkeys(forms))
    start = commonprefix(spellings).replace(" ", r"\W")
    endings = "|".join(spelling.removeprefix(commonprefix(spellings)) for spelling in spellings)
    folded = pattern(start, f"(?<![a-z0-9]{start})(?:{endings})(?![a-z0-9])")
    if " " in word and word.replace(" ", "").isalpha():
        initials = "".join(part[0] for part in word.split())
        # The index ignores case, so two letters would find too many pages.
        spellings = (*spellings, initials) if len(initials) > 2 else spellings
        return QueryTerm(word, spellings, folded, re.compile(_acronym(initials.upper())))
    letters = word.upper()
    is_acronym = letters in name.replace(".", "") and not name.isupper()
    if not (2 <= len(word) <= _LONGEST_ACRONYM and word.isalpha() and (is_acronym or not is_head)):
        return QueryTerm(word, spellings, folded)
    in_full = "".join(f" (?:of |the |and )*{letter}[a-z]+" for letter in letters[1:])
    capitals = re.compile(_acronym(letters, f"|[a-z]+{in_full}"))
    if is_acronym:
        return QueryTerm(word, (word, " ".join(word)), None, capitals)
    return QueryTerm(word, spellings, folded, capitals if name.islower() or name.isupper() else None)


def _acronym(letters: str, otherwise: str = "") -> str:
    dotted = "".join(rf"\.?{letter}" for letter in letters[1:])
    return f"{letters[0]}(?<![A-Za-z].)(?:{dotted}{otherwise})(?![A-Za-z])"
