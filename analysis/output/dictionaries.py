"""A result's names as plain lines, a MeCab user dictionary, or patterns for spaCy's EntityRuler."""

import csv
import io
import re

from analysis.output.grid import shown
from analysis.output.links import entities_of, links_of, spellings_of
from analysis.output.structured import json_lines
from analysis.records.errors import YukariError
from analysis.records.view import View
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


def plain_lines(view: View) -> str:
    """A member and its aliases, or a pair and its label, between tabs."""
    rows = [(e1, e2, *row.get("labels", ())[:1]) for e1, e2, row in links_of(view)]
    rows = rows or [(name, *row.get("aliases", ())) for name, row in entities_of(view).items()]
    return "".join("\t".join(map(shown, row)) + "\n" for row in rows)


def spacy_patterns(view: View) -> str:
    """Phrase patterns, so that the user's own pipeline splits them as it splits its text."""
    label = re.sub(r"\W+", "_", view.category).strip("_").upper() or "ENTITY"
    return json_lines({"label": label, "pattern": spelling, "id": name} for spelling, name, _ in spellings_of(view))


def mecab_entries(view: View, dictionary: str | None) -> str:
    """Rows for `mecab-dict-index` or `fugashi-build-dict`: surface, left id, right id, cost, features."""
    (model, *rest), total = best_path(_MODEL, dictionary)
    if rest or not model.features.startswith(_MODEL_TAG):
        raise YukariError("a MeCab user dictionary can be written for UniDic only; name one with --dictionary")
    rows: dict[str, list[object]] = {}
    for spelling, name, reading in spellings_of(view):
        plain = _one_line(spelling)
        # Running Japanese text leaves out the space of 森 喜朗.
        closed_up = re.sub(r"(?<=[^ -~]) | (?=[^ -~])", "", plain) if is_unspaced(plain) else plain
        for surface in filter(None, (plain, closed_up)):
            if surface not in rows:
                rows[surface] = _entry(surface, name, reading, model, total - model.cost, dictionary)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows.values())
    return text.getvalue()


def _one_line(name: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f]", " ", name).split())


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
    fields[_LEMMA] = _one_line(lemma)
    cost = max(min(total - joins, model.cost) - _MARGIN, -32768)
    return [surface, model.left_id, model.right_id, cost, *fields]
