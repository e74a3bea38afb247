"""Text from a list to a clean name. What the list adds to its items is cut, and never part of a name."""

import re
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from analysis.lists.wrappers import LONGEST_NAME
from analysis.page.markup import unmarked
from analysis.text.brackets import BRACKETED, without_remarks
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of


class Rule(NamedTuple):
    """What the pattern matches is cut, or replaced by its group where it has one."""

    pattern: re.Pattern[str]
    may_be_a_name: bool = False  # then it is cut only from a list in which it is common
    needs_whole_lines: bool = False  # and from anything less than whole lines


_NUMERALS = r"\d〇一二三四五六七八九十百"
_TITLES = (
    "Mr|Mrs|Ms|Miss|Mx|Dr|Prof|Professor|Hon|Rt|Sir|Dame|Rev|Sen|Senator|Assoc|Rep|Cllr|Councillor|The(?= Rt| Hon)"
)
_PLACEHOLDERS = (
    "(?:seat |position |post |currently )?vacant(?: seat| position| post)?|vacancy|tb[acd]|n/a|none|unknown"
    "|to be (?:announced|confirmed|determined)|not (?:applicable|available)"
    r"|欠 ?員 ?\d*[名人]?|空 ?[席位]|未 ?定|(?:調整|選考|募集)中|不[明詳]|(?:該当者?)?(?:なし|無し)|非公[開表]"
    # A menu's prompt, and a title or a note that its table does not mark.
    "|(?:please )?(?:choose|select) (?:an?|one|your)\\b.*|.*(?:選択|選んで|お選び).{0,2}(?:ください|下さい)"
    "|(?-i:Name)|氏 ?名|(?:sources?|notes?|出典|資料)[:：].*"
)
_RULES = (
    Rule(re.compile(r"^(?:(?:[-–—*＊>»›|｜・･·•※†‡■□◆◇●○◎▲△▼▽★☆▶►→└├]|[#@](?= )) ?)+")),
    Rule(re.compile(r"^[#@]"), may_be_a_name=True),
    Rule(re.compile(r"^(?:\d{1,4}(?:[)．）](?!\d)|[.)] )|[①-⑳]|第\d+[代位]|初代) ?")),
    Rule(
        re.compile(
            rf"^(?:\d{{1,4}}[.:：、](?!\d)|[(（]\d{{1,4}}[)）](?=.)|第?[{_NUMERALS}]+[代位]? (?=[^ -~]{{2}})) ?"
        ),
        may_be_a_name=True,
    ),
    Rule(re.compile(r"^[(（\[［【〔]([^()（）\[\]［］【】〔〕]+)[)）\]］】〕]$")),
    Rule(re.compile(rf"(?!^\(\d+\) ){BRACKETED.pattern}|; [a-z].*")),
    Rule(re.compile(r"(?:[*＊※†‡§¶^♦★☆]\d{0,2}|[ ,;:、，；：|｜・·•»›→↗]| [-–—#/+.]){1,8}$")),
    Rule(re.compile(r"。$"), may_be_a_name=True, needs_whole_lines=True),
    Rule(re.compile(r"^[「『\"“]([^「」『』\"“”]+)[」』\"”]$")),
    Rule(re.compile(rf"^(?:(?:{_TITLES})\.? )+|(?<=..) ?(?:君|氏|さん|様|先生)$|,? MP$"), may_be_a_name=True),
    Rule(re.compile(f"^(?:{_PLACEHOLDERS})$", re.IGNORECASE)),
    # Japanese with a comma, a full stop or two particles is a sentence; and a number is no name. Titles may be either.
    Rule(
        re.compile(r"^(?=[^、。はがをにで]*+.).*?(?:[、。].|[^ぁ-ん][はがをにで][^ぁ-ん].*[^ぁ-ん][はがをにでと]).*"),
        True,
        True,
    ),
    Rule(re.compile(r"^\d{1,4}$"), True, True),
)
_PLAIN_WORD = r"[^\Wはがをにで君氏ん様生]++"
# Most text matches this, and needs none of the rules.
_PLAIN = re.compile(
    rf"(?![{_NUMERALS}第初①-⑳_]|(?:{_TITLES})\b|(?i:{_PLACEHOLDERS})$)"
    rf"{_PLAIN_WORD}(?:(?:\. |[ .'&-]){_PLAIN_WORD})*+(?<! MP)"
)
_COMMON = 0.25  # of a list's items; films and bands have fewer that look numbered, and any numbered list has more
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_NOT_A_NAME = re.compile(r"[<>{}()（）\[\]【】\x00-\x1f]|&#?\w+;|://")
_LETTER = re.compile(r"[^\W\d_]|^\d{1,4}$")
_SCRIPT = re.compile(r"([ぁ-んー]+$)|([ァ-ヺー・]+$)|[^\x00-\u2fff]")
_BETWEEN_NAMES = re.compile(r"[,;] (?:and )?| / | ?[、，／] ?")
_SEPARATOR = re.compile("[,;/、，／]")  # one class is searched for faster than the above
_JAPANESE_NAME = re.compile(r"(?!.*[ぁ-ん]{4})[^ぁ-ん][^のはがをにで]{1,13}")
_SENTENCE_MARK = re.compile(r"[\d,:;、。!?\"]")


def _shape(name: str) -> tuple[object, ...]:
    """Script, case, length and punctuation: enough to tell a name from its reading, or from a sentence."""
    is_bare = name.isalpha() or not (_SENTENCE_MARK.search(name) or name.endswith("."))
    if not name.isascii() and (script := _SCRIPT.match(name)):
        return script.lastindex, len(name) > 14, is_bare
    return name[0].islower(), name.isupper(), len(name) > 32, is_bare


class Tidier(dict[str, tuple[str, str]]):
    """Maps text to its (key, name), both empty where it is no name, and remembers each answer.

    The seeds show what a name may hold: a rule that would change one of them is not used.
    """

    def __init__(self, seeds: tuple[str, ...]) -> None:
        self.unlike: dict[str, str] = {}  # the names so far that have the shape of no seed, with their keys
        self._seeds, self._keys = frozenset(seeds), frozenset(map(key_of, seeds))
        self._shapes = set(map(_shape, seeds))
        self._rules = [rule for rule in _RULES if not any(map(rule.pattern.search, seeds))]
        self._needs_letter = all(re.search(r"[^\W\d_]", seed) for seed in seeds)
        self._seeds_have_separators = any(map(_BETWEEN_NAMES.search, seeds))
        self._longest = max([LONGEST_NAME, *(2 * len(seed) for seed in seeds)])
        self._trimmed: set[str] = set()  # the texts that lost a character or two at their ends
        self._doubts: dict[str, list[Rule]] = {}  # by text: the rules that may have cut into its name

    def __missing__(self, text: str) -> tuple[str, str]:
        stripped = text.strip()
        if _PLAIN.fullmatch(stripped):
            answer = self[text] = self._named(stripped)
            return answer
        _, name = answer = self[text] = self._named(self._tidied(text, ()))
        if name and 0 < len(stripped) - len(name) <= 2 and name in text:
            self._trimmed.add(text)
        return answer

    def listed(self, texts: list[str], whole_lines: bool) -> list[tuple[str, str]]:
        """As for each text alone, but "2001: A Space Odyssey" stays whole unless the list is numbered."""
        answers = list(map(self.__getitem__, texts))
        if not self._doubts or self._doubts.keys().isdisjoint(texts):
            return answers
        doubted = [number for number, text in enumerate(texts) if text in self._doubts]
        counts = Counter(rule for number in doubted for rule in self._doubts[texts[number]])
        proven = {
            rule for number in doubted if answers[number][0] in self._keys for rule in self._doubts[texts[number]]
        }
        spared = {
            rule
            for rule, count in counts.items()
            if count <= _COMMON * len(texts) and rule not in proven and (whole_lines or not rule.needs_whole_lines)
        }
        for number in (number for number in doubted if not spared.isdisjoint(self._doubts[texts[number]])):
            answers[number] = self._named(self._tidied(texts[number], spared))
        return answers

    def untrimmed(self, texts: list[str]) -> dict[str, str]:
        """By key: the whole text of the few items whose sign, as in *NSYNC, was taken for a bullet or a footnote."""
        trimmed = sorted(self._trimmed.intersection(texts))
        return {self[text][0]: text.strip() for text in trimmed} if len(trimmed) <= _COMMON * len(texts) else {}

    def split_up(self, cells: list[str]) -> list[str]:
        """A column's texts, where each cell that lists several names gives them all."""
        return [name for cell in cells for name in (self.several(cell) if _SEPARATOR.search(cell) else (cell,))]

    def several(self, text: str) -> list[str]:
        """A cell's names where it lists several, each built like a seed; otherwise the text, as for Washington, D.C."""
        pieces = _BETWEEN_NAMES.split(text)
        if len(pieces) == 1 or self._seeds_have_separators:
            return [text]
        pieces[-1:] = pieces[-1].split(" and ", 1)
        names = [self[piece][1] for piece in pieces]
        if not all(name and self.is_like_a_seed(name) for name in names):
            return [text]
        if is_unspaced(text):
            return pieces if all(map(_JAPANESE_NAME.fullmatch, names)) else [text]
        spaces = {name.count(" ") for name in names}
        # Two single words are as often a town and its state.
        is_a_list = len(_BETWEEN_NAMES.findall(text)) > 1 or 0 not in spaces
        return pieces if is_a_list and spaces <= {seed.count(" ") for seed in self._seeds} else [text]

    def is_like_a_seed(self, name: str) -> bool:
        return _shape(name) in self._shapes

    def _named(self, name: str) -> tuple[str, str]:
        if not 0 < len(name) <= self._longest or not (key := key_of(name)):
            return "", ""
        if _shape(name) not in self._shapes:
            self.unlike[name] = key
        return key, name

    def _tidied(self, text: str, spared: Collection[Rule]) -> str:
        if len(text) > 4 * self._longest:
            return ""
        name = " ".join((text if text.isprintable() else _INVISIBLE.sub("", unmarked(text))).split())
        if name != text.strip() and _PLAIN.fullmatch(name):
            return name
        for rule in self._rules:
            if rule.pattern.search(name) and rule not in spared:
                name = rule.pattern.sub(itemgetter(1) if rule.pattern.groups else "", name).strip()
                if rule.may_be_a_name and not spared:
                    self._doubts.setdefault(text, []).append(rule)
                if not name or _PLAIN.fullmatch(name):
                    return name
        if name in self._seeds:
            return name
        if _NOT_A_NAME.search(without_remarks(name)) or (self._needs_letter and not _LETTER.search(name)):
            return ""
        return name


@lru_cache(maxsize=2)
def tidier_for(seeds: tuple[str, ...]) -> Tidier:
    """One for all the pages that a process reads for a query, since they repeat each other's names."""
    return Tidier(seeds)
