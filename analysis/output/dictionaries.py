"""A result's names as a MeCab user dictionary, and as patterns for spaCy's EntityRuler."""

import csv
import io
import re

from analysis.output.links import spellings_of
from analysis.output.structured import json_lines
from analysis.records.errors import YukariError
from analysis.records.results import Expansion, Result
from analysis.text.fold import is_unspaced
from analysis.text.words import Morpheme, best_path

# Any general proper noun will do. Its entry shows the context ids and the field layout of the dictionary in use,
# which Debian's UniDic, for one, ships in no other form.
_MODEL = "東芝"
_MODEL_TAG = "名詞,固有名詞,一般,"
_LEMMA, _ORIGIN = 7, 12
# How much cheaper an entry is than its parts. Less lets a neighbouring word split it; more lets it cut into others.
_MARGIN = 4000
_KATAKANA = re.compile("[ァ-ヺー・]+")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


def spacy_patterns(result: Result) -> str:
    """Phrase patterns, so that the user's own pipeline splits them as it splits its text."""
    category = result.category if isinstance(result, Expansion) else ""
    label = re.sub(r"\W+", "_", category).strip("_").upper() or "ENTITY"
    return json_lines({"label": label, "pattern": text, "id": entity.name} for text, entity in spellings_of(result))


def mecab_entries(result: Result, dictionary: str | None) -> str:
    """Rows for `mecab-dict-index` or `fugashi-build-dict`: surface, left id, right id, cost, features."""
    (model, *rest), total = best_path(_MODEL, dictionary)
    if rest or not model.features.startswith(_MODEL_TAG):
        raise YukariError("a MeCab user dictionary can be written for UniDic only; name one with --dictionary")
    rows: dict[str, list[object]] = {}
    for spelling, entity in spellings_of(result):
        plain = " ".join(re.sub(r"[\x00-\x1f]", " ", spelling).split())
        reading = entity.reading if spelling == entity.name else ""
        # Running Japanese text leaves out the space of 森 喜朗.
        for surface in filter(None, (plain, re.sub(r"(?<=[^ -~]) | (?=[^ -~])", "", plain) * is_unspaced(plain))):
            if surface not in rows:
                rows[surface] = _entry(surface, entity.name, reading, model, total - model.cost, dictionary)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows.values())
    return text.getvalue()


def _entry(surface: str, lemma: str, reading: str, model: Morpheme, joins: int, dictionary: str | None) -> list[object]:
    parts, total = best_path(surface, dictionary)
    if len(parts) == 1 and parts[0].known and parts[0].features.startswith("名詞,"):
        # A noun that the dictionary has keeps its own cost, or a name such as 金 would break up other words.
        word, fields = parts[0], next(csv.reader([parts[0].features]))
        return [surface, word.left_id, word.right_id, word.cost, *fields]
    kana = "".join((reading or surface).split()).translate(_TO_KATAKANA)
    kana = kana if _KATAKANA.fullmatch(kana) else "*"
    fields = [
        surface if field == _MODEL else kana if _KATAKANA.fullmatch(field) else field if number <= _ORIGIN else "*"
        for number, field in enumerate(next(csv.reader([model.features])))
    ]
    fields[_LEMMA] = " ".join(re.sub(r"[\x00-\x1f]", " ", lemma).split())
    cost = max(min(total - joins, model.cost) - _MARGIN, -32768)
    return [surface, model.left_id, model.right_id, cost, *fields]
