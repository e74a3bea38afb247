"""Which of the remarks in brackets after a name are short forms of it: 国際連合（国連）, and not 青森市（青森）."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from analysis.text.fold import is_unspaced
from analysis.text.names import key_of
from analysis.text.words import japanese_words

_CALLED = re.compile(r"(?:略称|通称|愛称|略して|abbreviated(?: as| to)?|abbr\.)[ :はを]*[「『\"“]?([^「」『』\"“”]+)")
_HEREAFTER = re.compile(
    r"""(?: 以下 [^「『。]{0,20} [「『] | (?: herein\w* ,? [a-z ]* | the[ ] | ^ ) ["“] ) ([^」』"”]+)
    | 以下 [、, ]+ ([^、。,]+?) (?: と[いすし言略] | $ )""",
    re.VERBOSE,
)
_CAPITALS = re.compile(r"[A-Z][A-Za-z&.]{0,7}[A-Z]\.?")
_PARTS = re.compile("[、。;]|, ?")


class Remark(NamedTuple):
    """What stands in brackets after a name."""

    key: str
    text: str
    end: int  # in the page's text


def short_forms_in(remark: str, name: str) -> Iterator[str]:
    remark = normalize("NFKC", remark)
    for match in _HEREAFTER.finditer(remark):
        # A document also coins words that hold only within it: 当社, 法, 機構, "the Company".
        short = (match[1] or match[2]).strip()
        if _CAPITALS.fullmatch(short) or (_is_drawn_from(short, name) and not _is_kind_of(short, name)):
            yield short
    for part in map(str.strip, _PARTS.split(remark)):
        if called := _CALLED.match(part):
            if 1 < len(short := called[1].strip()) < len(name):
                yield short
        elif _is_abbreviation(part, name):
            yield part


def _is_abbreviation(short: str, name: str) -> bool:
    """With no word to say so, only the letters can show it. An unbroken piece of a name is mostly where it lies."""
    if not is_unspaced(name):
        initials = "".join(word[0] for word in re.findall(r"\w[\w']*", name.removeprefix("The ")) if word[0].isupper())
        is_spelt = len(initials) > 1 and _CAPITALS.fullmatch(short) and _is_drawn_from(short, name)
        return bool(is_spelt) and short[0] == initials[0] and _stands_in(initials, short)
    if _CAPITALS.fullmatch(short):
        return len(short) > 2 and bool(short.strip("IVX")) and _may_have_initials(name)
    return is_unspaced(short) and key_of(short) not in key_of(name) and _is_drawn_from(short, name)


def _is_drawn_from(short: str, name: str) -> bool:
    return 1 < len(key_of(short)) < len(key_of(name)) and _stands_in(key_of(short), key_of(name))


def _stands_in(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)


def _is_kind_of(short: str, name: str) -> bool:
    """Whether it is only the common noun that ends the name."""
    if not is_unspaced(short):
        return name.endswith(f" {short}") and " " not in short
    words = japanese_words(short) if key_of(name).endswith(key_of(short)) else []
    return 0 < len(words) <= 2 and all(word.known and word.tag.startswith(("名詞-普通", "接尾辞")) for word in words)


def _may_have_initials(name: str) -> bool:
    """An organisation or a long term may, as 世界保健機関（WHO） does. 山田太郎（NHK） and 渋谷（JPN） do not."""
    from analysis.mentions.entities.japanese import type_of
    from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE

    kind = type_of(name)
    return kind == ORGANISATION or (kind not in (PERSON, PLACE) and len(japanese_words(name)) > 2)
