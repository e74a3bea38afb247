"""Folding: the spellings of one name become one string. It is for matching only, never for display."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache

# Scripts that are written without spaces: iteration marks, kana and Han characters.
UNSPACED = "\u3005-\u3007\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_LONG_DASHES = "—―−─━－"
DASHES = f"\\-‐‑‒–{_LONG_DASHES}"  # for a character class

_LOOK_ALIKES = {
    "'": "‘’‚‛ʼʻ´′`",
    '"': "“”„‟″",
    "-": "‐‑‒–—―−─━﹣",
    "~": "〜∼〰",
    "・": "·•‧∙",
    "=": "゠",
    "ケ": "ヶヵ",
    # Letters whose accent Unicode does not take apart.
    "d": "đ",
    "i": "ı",
    "l": "ł",
    "o": "ø",
}
_VARIANT_KANJI = dict(
    zip(
        "髙﨑嵜𠮷德濵濱邊邉澤齋齊櫻國廣眞惠榮龍嶋嶌冨槇瀨黑靑淸曻桒栁",
        "高崎崎吉徳浜浜辺辺沢斎斉桜国広真恵栄竜島島富槙瀬黒青清昇桑柳",
        strict=True,
    )
)
REPLACEMENTS = {ord(old): new for new, olds in _LOOK_ALIKES.items() for old in olds} | str.maketrans(_VARIANT_KANJI)
# Invisible, but in neither the format nor the control category: variation selectors and fillers.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ACCENTS = re.compile("(?<=\\w)[\u0300-\u036f]+")
_MARKS = "".join(map(chr, range(0x300, 0x370))) + "\u3099\u309a\uff9e\uff9f"
# `lower` alone folds nearly every character. This finds the others, so that Python code runs for those only.
# It starts with one class, and not with alternatives, which `re` would try at every position.
_IRREGULAR = re.compile(
    "[^\n -_a-~、。「」『』【】々\u3041-\u3096\u30a1-\u30f4・ー]"
    f"(?:(?<![\u4e00-\u9fff])[{_MARKS}]*|(?<=[{''.join(_VARIANT_KANJI)}]))"
)
_SPARE_SPACES = f" (?:(?<=[{UNSPACED} \n] ) *| *(?=[{UNSPACED}\n]))"  # slow to compile, so that is left to its use
_DOUBLE_SPACES = " (?:(?<=[ \n] ) *| *(?=\n))"
_KATAKANA = "ァ-ヺーｦ-ﾟ"
_DASH_FOR_VOWEL = re.compile(
    rf"""[{DASHES}] (?<=[{_KATAKANA}].) (?<![ンﾝ].)  # a dash after a kana that can be lengthened
    (?: (?<=[{_LONG_DASHES}])
    # A hyphen may instead join two words, as in タイプ-R and ボスニア-ヘルツェゴビナ.
    | (?![A-Za-z0-9]) (?! (?<=[{_KATAKANA}]{{3}}.) [{_KATAKANA}]{{3}} ) )""",
    re.VERBOSE,
)
_HAS_UNSPACED = re.compile(f"[{UNSPACED}]")


@dataclass(frozen=True, slots=True)
class Folded:
    """A folded text, and the way back to positions in the text as written."""

    text: str
    # For each step that changed the length: sorted positions after the step, and the same places before it.
    shifts: tuple[tuple["array[int]", "array[int]"], ...]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `self.text[start:end]` stands in the text as written."""
        last = end - 1
        for after, before in reversed(self.shifts):
            start, last = _shifted(start, after, before), _shifted(last, after, before)
        return start, last + 1


def _shifted(position: int, after: "array[int]", before: "array[int]") -> int:
    step = bisect_right(after, position) - 1
    return position if step < 0 else before[step] + position - after[step]


def is_unspaced(text: str) -> bool:
    """Whether the text holds any Japanese or Chinese."""
    return not text.isascii() and _HAS_UNSPACED.search(text) is not None


@lru_cache(maxsize=16384)
def _fold_character(character: str) -> str:
    if character.isspace():
        return " "
    plain = unicodedata.normalize("NFKC", character.translate(REPLACEMENTS)).casefold()
    visible = (c for c in _INVISIBLE.sub("", plain) if unicodedata.category(c) not in ("Cf", "Cc"))
    unaccented = _ACCENTS.sub("", unicodedata.normalize("NFD", "".join(visible)))
    return unicodedata.normalize("NFC", unaccented).translate(REPLACEMENTS)


def _fold_characters(text: str) -> tuple[str, "array[int]", "array[int]"]:
    text = text if text.isascii() else _DASH_FOR_VOWEL.sub("ー", text)
    parts: list[str] = []
    after, before = array("I"), array("I")
    done = growth = 0
    for match in _IRREGULAR.finditer(text):
        start, end = match.span()
        if start > done and text[start] in _MARKS and text[start - 1] != "\n":
            start -= 1
        new = _fold_character(text[start:end])
        parts += (text[done:start], new)
        if len(new) != end - start:
            # The first new character stands for the first old one, and the others for the last.
            for offset in range(1, len(new)):
                after.append(start + growth + offset)
                before.append(end - 1)
            growth += len(new) - (end - start)
            after.append(end + growth)
            before.append(end)
        done = end
    parts.append(text[done:])
    return "".join(parts).lower(), after, before


def _drop_spare_spaces(text: str) -> tuple[str, "array[int]", "array[int]"]:
    after, before = array("I"), array("I")
    dropped = 0

    def drop(match: re.Match[str]) -> str:
        nonlocal dropped
        dropped += match.end() - match.start()
        after.append(match.end() - dropped)
        before.append(match.end())
        return ""

    return re.sub(_SPARE_SPACES if is_unspaced(text) else _DOUBLE_SPACES, drop, text), after, before


def fold_text(text: str) -> Folded:
    """Fold width, case, accents, look-alikes and variant kanji; drop invisible characters and spaces beside CJK.

    Line breaks stay, so that a name never spans two blocks.
    """
    text, *characters = _fold_characters(text)
    text, *spaces = _drop_spare_spaces(text)
    return Folded(text, tuple((after, before) for after, before in (characters, spaces) if after))


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """A name or a word as `fold_text` would give it. To compare two names, use `names.key_of`."""
    if "&" in name and ";" in name:
        from html import unescape

        name = re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), name)
    name = " ".join(name.split())
    if name.isascii() and name.isprintable():
        return name.lower().replace("`", "'")
    if " " not in name and "-" not in name and not _IRREGULAR.search(name):
        return name.lower()
    return _drop_spare_spaces(_fold_characters(name)[0])[0].strip()
