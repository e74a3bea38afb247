"""Japanese words to classes, for the rules in `japanese_rules.py` to match.

A word's class comes from the lists in `japanese_endings.py`, or else from its script, or else from UniDic's tag.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from analysis.mentions.entities.japanese_endings import CLASS_OF_WORD, FOREIGN_BODIES, MAYORS
from analysis.text.words import Word

_LONGEST_ENDING = 4  # in UniDic's short units
_LAST_PIECES = {word[start:] for word in CLASS_OF_WORD for start in range(len(word))}
_TELLING_PIECES = {
    piece
    for word, name in CLASS_OF_WORD.items()
    if name in ("body", "state", "ministry", "unit", "house", "trade", "legal_form")
    for piece in (word, word[-1], word[-2:])
}
_CLASS_OF_TAG = {
    "名詞-固有名詞-人名-姓": "surname",
    "名詞-固有名詞-人名-名": "given",
    "名詞-固有名詞-人名": "foreigner",
    "名詞-固有名詞-地名-国": "country",
    "名詞-固有名詞-地名": "place",
    "名詞-固有名詞": "proper",
    "名詞-数詞": "number",
    "名詞-普通名詞-副詞可能": "adverbial",
    "名詞-普通名詞-助数詞可能": "counter",
    "名詞-普通名詞-サ変": "verbal",
    "名詞-普通名詞": "noun",
    "接尾辞-名詞的-副詞可能": "other",
    "接尾辞-名詞的": "suffix",
    "接頭辞": "prefix",
    "形状詞-一般": "noun",
    "記号-文字": "noun",
}
_CLASSES_BY_SCRIPT = (
    "kanji",  # a noun of one character
    "hiragana",  # a noun or an affix in hiragana
    "loanword",  # katakana that the dictionary knows as common words
    "unknown",  # other katakana
    "dotted",  # katakana words joined by dots, as most foreign names are
    "team",  # katakana that ends in ズ, as teams do, or in a word such as モーター
    "compound",  # katakana words joined by dots that end in a common word, as few persons' names do
    "capitals",  # initials, or Latin words with one such as Inc
    "latin",
)
CLASSES = sorted({*_CLASS_OF_TAG.values(), *CLASS_OF_WORD.values(), *_CLASSES_BY_SCRIPT})
_PERSONAL = {"surname", "given", "foreigner"}
_NAMING = _PERSONAL | {"country", "place", "proper", "unknown"}
_COMMON = {"noun", "counter", "verbal", "suffix", "prefix"}
_KATAKANA = "[ァ-ヺ][ァ-ヺー]*"
_LATIN = "[A-Za-zＡ-Ｚａ-ｚ][A-Za-z0-9Ａ-Ｚａ-ｚ０-９À-ÿ]*"
_INITIAL = r"[A-ZＡ-Ｚ]\.?[・.]"
# UniDic cuts foreign names that it does not know at random, so each is taken whole.
_FOREIGN = re.compile(
    rf"(?:{_INITIAL}){{,3}}{_KATAKANA}(?:[・･=＝゠&＆](?:{_INITIAL}){{,3}}{_KATAKANA}){{,9}}"
    rf"|{_LATIN}(?:[ &.'-]{_LATIN})*"
)
_HAS_KATAKANA = re.compile(_KATAKANA)
_FOREIGN_BODY = re.compile(f"^ザ・|(?:{'|'.join(FOREIGN_BODIES)})$")
_INITIALS = re.compile("[A-ZＡ-Ｚ][A-ZＡ-Ｚ &.]{2,}(?:[0-9]{2})?")  # two letters are mostly a common word: CM, PC
_LATIN_BODY = re.compile(r" (?:Inc|Ltd|Corp|Company|Society|Group|Records|Entertainment|Technologies|Systems)\b")
_JOINT = re.compile("[・･=＝゠]")
_OFFICE_OF_STATE = re.compile("[一-鿿]{0,5}(?:大統領|相|大臣|長官|大使|国王|女王|議長|主席)")
_JOINING = re.compile(r"[・･=＝゠&.'\s-]|[一-鿿]+|[A-Za-zＡ-Ｚａ-ｚァ-ー]+")
_HIRAGANA = re.compile("[ぁ-ゖ]+")


# A class, and where its words start and end. A plain tuple, as a page makes thousands.
Unit = tuple[str, int, int]


class Piece(NamedTuple):
    """What the rules need to know of one of MeCab's words, wherever it stands."""

    text: str
    word_class: str  # empty for a space
    is_known: bool
    is_foreign: bool


def piece_of(word: Word) -> Piece:
    word_class = "" if word.text.isspace() else _class_of(word.text, word.tag)
    return Piece(word.text, word_class, word.known, _FOREIGN.match(word.text) is not None)


def may_be_in_name(word: Word) -> bool:
    return _class_of(word.text, word.tag) != "other" or _JOINING.fullmatch(word.text) is not None


def may_show_name(word: Word) -> bool:
    """Whether a rule may match because of this word. Where a run of nouns has none, it needs no further look."""
    is_foreign = _FOREIGN.match(word.text) is not None
    return is_foreign or word.tag.startswith("名詞-固有名詞") or word.text in _TELLING_PIECES


def units(text: str, pieces: Iterable[Piece]) -> list[Unit]:
    """The words of a text, with each foreign name and each listed ending as one."""
    found: list[Unit] = []
    previous, previous_end = "", 0
    for word_class, start, end in _with_foreign_names_whole(text, pieces):
        if previous_end < start and previous and (previous, word_class) != ("surname", "given"):
            found.append((previous := "other", start, start))
        if word_class == "counter":  # the 年 of 1953年 starts no name
            word_class = "other" if previous in ("number", "kanji") else "kanji"
        elif previous == "place" and word_class == "loanword" and text[end - 1] in "ズスツ":  # 阪神タイガース
            word_class = "team"
        found.append((word_class, start, end))
        if text[start:end] in _LAST_PIECES:
            word_class = _join_ending(text, found)
        previous, previous_end = word_class, end
    return found


def _join_ending(text: str, found: list[Unit]) -> str:
    """Makes one unit of the longest listed word that the last ones spell. Returns the class of the last."""
    word_class, _, end = found[-1]
    for number, (_, start, _) in enumerate(last := found[-_LONGEST_ENDING:]):
        if listed := CLASS_OF_WORD.get(text[start:end]):
            found[number - len(last) :] = [(listed, start, end)]
            return listed
    return word_class


def _with_foreign_names_whole(text: str, pieces: Iterable[Piece]) -> list[Unit]:
    found: list[Unit] = []
    foreign: list[Piece] = []
    end = foreign_start = foreign_end = 0
    for piece in pieces:
        written, word_class, _, is_foreign = piece
        start, end = end, end + len(written)
        if is_foreign and not foreign and (match := _FOREIGN.match(text, start)):
            foreign_start, foreign_end = match.span()
        if start < foreign_end:
            foreign.append(piece)
            if end >= foreign_end:
                found += _foreign_units(text, foreign_start, foreign)
                foreign = []
        elif word_class:
            found.append((word_class, start, end))
    return found


@cache
def _class_of_tag(tag: str) -> str:
    return next((name for start, name in _CLASS_OF_TAG.items() if tag.startswith(start)), "other")


def _class_of(text: str, tag: str) -> str:
    if text in MAYORS:
        return "local_title"
    tagged = _class_of_tag(tag)
    if tagged in _COMMON and _HIRAGANA.fullmatch(text):
        return "hiragana"
    return "kanji" if tagged == "noun" and len(text) == 1 else tagged


def _foreign_units(text: str, start: int, words: list[Piece]) -> list[Unit]:
    """A run of katakana or Latin words as one unit, unless its parts show that it holds more than a name."""
    end = start + sum(len(word.text) for word in words)
    if not _HAS_KATAKANA.search(text, start, end):
        is_body = _INITIALS.fullmatch(text, start, end) or _LATIN_BODY.search(text, start, end)
        return [("capitals" if is_body else "latin", start, end)]
    parts = [word for word in words if not _JOINT.fullmatch(word.text)]
    classes = [word.word_class if word.is_known else "unknown" for word in parts]
    joints = [joint.start() for joint in _JOINT.finditer(text, start, end)]
    if text[end - 1] in "ズスツ" and joints and classes[0] == "place":
        return [("team", start, end)]
    if len(parts) == 1:
        return [(classes[0] if classes[0] in _NAMING else "loanword", start, end)]
    if parts[-1].text in CLASS_OF_WORD:
        # `units` gives the ending, such as グループ, its own class.
        ending = text.rindex(parts[-1].text, start, end)
        return [
            ("unknown" if joints or _NAMING.intersection(classes) else "loanword", start, ending),
            ("loanword", ending, end),
        ]
    if _FOREIGN_BODY.search(text, start, end) and (joints or _NAMING.intersection(classes)):
        return [("team", start, end)]
    if words[1].text == "・" and (classes[0] == "country" or set(classes) <= {"country", "place"}):
        # A list of places, or a country and then something in it.
        dot = start + len(words[0].text)
        return [(classes[0], start, dot), ("other", dot, dot + 1), *_foreign_units(text, dot + 1, words[2:])]
    if joints and classes[-1] == "country" and _OFFICE_OF_STATE.match(text, end):
        # A person and then the country of their office: シラク・フランス大統領.
        dot = joints[-1]
        return [("foreigner", start, dot), ("other", dot, dot + 1), ("country", dot + 1, end)]
    if classes[0] in _PERSONAL:
        return [("foreigner" if joints else "unknown", start, end)]
    if text[end - 1] == "ズ":
        return [("team", start, end)]
    if joints and (classes[0] == "place" or classes[-1] in (*_COMMON, "place", "country", "proper")):
        return [("compound", start, end)]
    if joints:
        return [("dotted", start, end)]
    return [("loanword" if not joints and set(classes) <= _COMMON else "unknown", start, end)]
