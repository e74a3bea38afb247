"""Japanese words to one letter each, for the rules in `japanese.py` to match.

By tag:     S surname   G given name   P foreign personal name   C country   L other place   X other proper noun
            n noun   v verbal noun   c one-character noun   h hiragana noun   s suffix   p prefix   9 number
By script:  J katakana words joined by dots   K unknown katakana   k common katakana   Z katakana plural
            M capitals   A other Latin letters
By list:    H honorific   T title   U title that follows a territory   N 代表   Y 世   a suffix after a name
            E era   d compass point   D division   F feature of the land   R what often follows a place
            I legal form   O ending of an organisation's name   o the same, but also a common noun
            B ending of the name of a building, an event or a work
            w, i, f particles: of a subject, of a place, の   ( ) quotation marks
A full stop stands for everything else.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from analysis.mentions.entities.japanese_endings import CLASS_OF_WORD
from analysis.text.words import Word, japanese_words

_LONGEST_ENDING = 4  # in UniDic's short units
_LAST_PIECES = {word[start:] for word in CLASS_OF_WORD for start in range(len(word))}
_CLASS_OF_TAG = {
    "名詞-固有名詞-人名-姓": "S",
    "名詞-固有名詞-人名-名": "G",
    "名詞-固有名詞-人名": "P",
    "名詞-固有名詞-地名-国": "C",
    "名詞-固有名詞-地名": "L",
    "名詞-固有名詞": "X",
    "名詞-数詞": "9",
    "名詞-普通名詞-副詞可能": ".",
    "名詞-普通名詞-サ変": "v",
    "名詞-普通名詞": "n",
    "接尾辞-名詞的-副詞可能": ".",
    "接尾辞-名詞的": "s",
    "接頭辞": "p",
    "形状詞-一般": "n",
    "記号-文字": "n",
}
_KATAKANA = "[ァ-ヺ][ァ-ヺー]*"
_LATIN = "[A-Za-zＡ-Ｚａ-ｚ][A-Za-z0-9Ａ-Ｚａ-ｚ０-９À-ÿ]*"
_INITIAL = r"[A-ZＡ-Ｚ]\.?[・.]"
# UniDic cuts foreign names that it does not know at random, so each is taken whole.
_FOREIGN = re.compile(
    rf"(?:{_INITIAL}){{,3}}{_KATAKANA}(?:[・=＝゠](?:{_INITIAL}){{,3}}{_KATAKANA}){{,9}}|{_LATIN}(?:[ &.'-]{_LATIN})*"
)
_HAS_KATAKANA = re.compile(_KATAKANA)
_JOINT = re.compile("[・=＝゠]")
_OFFICE_OF_STATE = re.compile("[一-鿿]{0,5}(?:大統領|相|大臣|長官|大使|国王|女王|議長|主席)")
_HIRAGANA = re.compile("[ぁ-ゖ]+")


class Unit(NamedTuple):
    letter: str
    start: int
    end: int


def units(text: str, dictionary: str | None) -> list[Unit]:
    """The words of a line, with each foreign name and each listed ending as one."""
    found: list[Unit] = []
    for unit in _with_foreign_names_whole(text, japanese_words(text, dictionary)):
        if found and found[-1].end < unit.start and (found[-1].letter, unit.letter) != ("S", "G"):
            found.append(Unit(".", unit.start, unit.start))
        found.append(unit)
        if text[unit.start : unit.end] not in _LAST_PIECES:
            continue
        for first in range(max(0, len(found) - _LONGEST_ENDING), len(found)):
            if letter := CLASS_OF_WORD.get(text[found[first].start : unit.end]):
                found[first:] = [Unit(letter, found[first].start, unit.end)]
                break
    return found


def _with_foreign_names_whole(text: str, words: list[Word]) -> Iterator[Unit]:
    number = 0
    while number < len(words):
        word, first = words[number], number
        number += 1
        if foreign := _FOREIGN.match(text, word.start):
            while number < len(words) and words[number].start < foreign.end():
                number += 1
            yield from _foreign_units(text, words[first:number])
        else:
            yield Unit(_letter(word.text, word.tag), word.start, word.start + len(word.text))


@lru_cache(maxsize=65536)
def _letter(text: str, tag: str) -> str:
    letter = next((letter for start, letter in _CLASS_OF_TAG.items() if tag.startswith(start)), ".")
    if letter in "nvsp" and _HIRAGANA.fullmatch(text):
        return "h"
    return "c" if letter == "n" and len(text) == 1 else letter


def _foreign_units(text: str, words: list[Word]) -> Iterator[Unit]:
    """A run of katakana or Latin words as one unit, unless its parts show that it holds more than a name."""
    start, end = words[0].start, words[-1].end
    if not _HAS_KATAKANA.search(text, start, end):
        yield Unit("M" if end - start > 1 and text[start:end].isupper() else "A", start, end)
        return
    parts = [word for word in words if not _JOINT.fullmatch(word.text)]
    letters = "".join(_letter(word.text, word.tag) if word.known else "K" for word in parts)
    joined = _JOINT.search(text, start, end)
    if len(parts) > 1 and parts[-1].text in CLASS_OF_WORD:
        # `units` gives the ending, such as グループ, its own letter.
        yield Unit("K" if joined or set(letters) & set("SGPCLXK") else "k", start, parts[-1].start)
        yield Unit("k", parts[-1].start, end)
    elif len(parts) == 1:
        yield Unit(letters if letters in "SGPCLXK" else "k", start, end)
    elif joined and re.fullmatch("[CL]+|C.+", letters) and words[1].text == "・":
        # A list of places, or a country and then something in it.
        yield Unit(letters[0], start, parts[0].end)
        yield Unit(".", parts[0].end, parts[1].start)
        yield from _foreign_units(text, words[2:])
    elif joined and _ends_in_territory(letters, text, end):
        # A person and then the territory of their office: シラク・フランス大統領.
        last = max(joint.start() for joint in _JOINT.finditer(text, start, end))
        yield from (
            Unit("P", start, last),
            Unit(".", last, last + 1),
            Unit("C" if letters[-1] == "C" else "L", last + 1, end),
        )
    elif text[end - 1] == "ズ" and letters[0] not in "SGP":
        yield Unit("Z", start, end)
    elif joined:
        yield Unit("P" if letters[0] in "SGP" else "K" if set(letters) <= set("nvCLX") else "J", start, end)
    else:
        yield Unit("k" if set(letters) <= set("nvsp") else "K", start, end)


def _ends_in_territory(letters: str, text: str, end: int) -> bool:
    if letters[-1] == "C":
        return _OFFICE_OF_STATE.match(text, end) is not None
    return letters[0] in "SGP" and text.startswith("州", end)
