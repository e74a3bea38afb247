"""Kana, and how UniDic would read a name."""

import csv
from functools import lru_cache
from typing import NamedTuple

from analysis.text.words import best_path

KANA = "ぁ-ゖァ-ヺーゝゞ・ｦ-ﾟ"  # for a character class
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
# Which field of an entry has the word in kana, by the number of fields. The oldest UniDic has only its lemma's.
_KANA_FIELD, _LEMMA_KANA, _PRONUNCIATION = {26: 17, 29: 20}, 6, 9


class Guess(NamedTuple):
    kana: str  # トウキョウ; a part that the dictionary lacks stays as it is written
    pronunciation: str  # トーキョー


def as_katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


@lru_cache(maxsize=4096)
def guessed_reading(name: str, dictionary: str | None = None) -> Guess:
    kana = pronunciation = ""
    for part in best_path("".join(name.split()), dictionary)[0]:
        fields = next(csv.reader([part.features]))
        is_read = len(fields) > _PRONUNCIATION and fields[_PRONUNCIATION] not in ("", "*")
        kana += fields[_KANA_FIELD.get(len(fields), _LEMMA_KANA)] if is_read else as_katakana(part.surface)
        pronunciation += fields[_PRONUNCIATION] if is_read else as_katakana(part.surface)
    return Guess(kana, pronunciation)
