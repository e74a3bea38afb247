"""A result's names as plain lines, a user dictionary for MeCab or Sudachi, or patterns for spaCy's EntityRuler."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from analysis.mentions.entities.japanese import type_of
from analysis.output.grid import shown
from analysis.output.links import entities_of, links_of, spellings_of
from analysis.output.structured import json_lines
from analysis.records.errors import YukariError
from analysis.records.view import View
from analysis.text.fold import is_unspaced
from analysis.text.kana import as_katakana, guessed_reading
from analysis.text.names import key_of
from analysis.text.words import best_path

# Any word of each part of speech will do. Its entry shows the context ids and the field layout of the dictionary in
# use, which Debian's UniDic, for one, ships in no other form. UniDic has no class for organisations.
_MODELS = {
    "person": ("卑弥呼", "名詞,固有名詞,人名,"),
    "place": ("札幌", "名詞,固有名詞,地名,"),
    "organisation": ("東芝", "名詞,固有名詞,一般,"),
    "proper": ("東芝", "名詞,固有名詞,一般,"),
    "common": ("鉛筆", "名詞,普通名詞,"),
}
_LEMMA, _PRONUNCIATIONS, _ORIGIN = 7, (9, 11), 12
# How much cheaper an entry is than its parts. Less lets a neighbouring word split it; more lets it cut into others.
_MARGIN = 4000
_DEAREST = 8500  # about what UniDic charges for a proper noun that it has
_LEAST_COST = -32767  # Sudachi takes the one below this for "estimate it"
_KATAKANA = re.compile("[ァ-ヺー・]+")
_NOT_ROMAN_NUMERALS = re.compile("[^Ⅰ-ⅿ]+")  # which Sudachi leaves as they are


class _Entry(NamedTuple):
    surface: str
    left_id: int
    right_id: int
    cost: int
    features: list[str]  # UniDic's
    kana: str  # empty where it is not known


def plain_lines(view: View) -> str:
    """A member and its aliases, or a pair and its label, between tabs."""
    rows = [(e1, e2, *filter(None, [row.get("label")])) for e1, e2, row in links_of(view)]
    rows = rows or [(name, *row.get("aliases", ())) for name, row in entities_of(view).items()]
    return "".join("\t".join(map(shown, row)) + "\n" for row in rows)


def spacy_patterns(view: View) -> bytes:
    """Phrase patterns, so that the user's own pipeline splits them as it splits its text."""
    rows, label = entities_of(view), label_for(view.category) or "ENTITY"
    return json_lines(
        {"label": rows[name].get("label") or label, "pattern": spelling, "id": name}
        for spelling, name, _ in spellings_of(view)
    )


def label_for(category: str) -> str:
    return re.sub(r"\W+", "_", category).strip("_").upper()


def mecab_entries(view: View, dictionary: str | None) -> str:
    """Rows for `mecab-dict-index` or `fugashi-build-dict`: surface, left id, right id, cost, features."""
    return _as_csv([*entry[:4], *entry.features] for entry in _entries(view, dictionary))


def sudachi_entries(view: View) -> str:
    """Rows for `sudachipy ubuild`, in the 18 columns that every version reads.

    Sudachi's context ids are those of UniDic 2.1.2, which is unidic-lite. It looks words up in normalised text.
    """
    import unidic_lite

    rows = []
    for surface, left_id, right_id, cost, features, kana in _entries(view, unidic_lite.DICDIR):
        looked_up = _NOT_ROMAN_NUMERALS.sub(lambda run: normalize("NFKC", run[0]), surface).lower()
        rows.append([looked_up, left_id, right_id, cost, surface, *features[:6], kana, features[_LEMMA], *"*****"])
    return _as_csv(rows)


def _as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _entries(view: View, dictionary: str | None) -> Iterator[_Entry]:
    for model, tag in _MODELS.values():
        parts = best_path(model, dictionary)[0]
        if len(parts) > 1 or not parts[0].features.startswith(tag):
            raise YukariError("a MeCab user dictionary can be written for UniDic only; name one with --dictionary")
    rows, parts_of_speech, written = entities_of(view), _parts_of_speech(view, dictionary), set()
    for spelling, name, reading in spellings_of(view):
        plain = _one_line(spelling)
        reading = reading or (rows[name].get("reading", "") if key_of(spelling) == key_of(name) else "")
        # Running Japanese text leaves out the space of 森 喜朗.
        closed_up = re.sub(r"(?<=[^ -~]) | (?=[^ -~])", "", plain) if is_unspaced(plain) else plain
        for surface in (plain, closed_up):
            if surface and surface not in written:
                written.add(surface)
                yield _entry(surface, _one_line(name), reading, parts_of_speech[name], dictionary)


def _parts_of_speech(view: View, dictionary: str | None) -> dict[str, str]:
    """By name: the one that was chosen; or else the type of most of its set; or else its own type, or "".

    The set decides because a name alone misleads: the station 上野 is also a surname.
    """
    rows = entities_of(view)
    own = {name: row.get("pos") or type_of(_one_line(name), dictionary) for name, row in rows.items()}
    if len(view.key) > 1:
        return own
    sets: dict[str, list[str]] = defaultdict(list)
    for name, row in rows.items():
        if not row.get("pos"):
            sets[row.get("label", "")].append(name)
    for names in sets.values():
        counts = Counter(own[name] for name in names if own[name])
        kind = max(sorted(counts), key=counts.__getitem__, default="")
        # A few names of any set look like a surname or a place.
        own |= dict.fromkeys(names, kind if 3 * counts[kind] > len(names) else "")
    return own


def _one_line(name: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f]", " ", name).split())


def _entry(surface: str, lemma: str, reading: str, pos: str, dictionary: str | None) -> _Entry:
    (word, *rest), total = best_path(surface, dictionary)
    guess = guessed_reading(surface, dictionary)
    kana = as_katakana("".join(normalize("NFKC", reading).split())) or guess.kana
    kana = kana if _KATAKANA.fullmatch(kana) else ""
    is_known = not rest and word.known and word.features.startswith("名詞,")
    model_word, tag = _MODELS[pos or "proper"]
    keeps_its_class = is_known and (not pos or word.features.startswith(tag))
    (model,), model_total = ([word], total) if keeps_its_class else best_path(model_word, dictionary)
    fields = next(csv.reader([model.features]))
    if not keeps_its_class or kana != guess.kana:
        pronunciation = guess.pronunciation if kana == guess.kana else kana
        for number, field in enumerate(fields[6:], 6):
            if _KATAKANA.fullmatch(field):
                fields[number] = (pronunciation if number in _PRONUNCIATIONS else kana) or "*"
            elif number > _ORIGIN:
                fields[number] = "*"
        fields[8] = fields[10] = surface
    fields[_LEMMA] = lemma
    level = total - (model_total - model.cost)  # the cost at which it ties with the dictionary's own analysis
    # A noun that the dictionary has only just wins, or a name such as 金 would break up other words.
    cost = min(level, word.cost) - 1 if is_known else min(level, _DEAREST) - _MARGIN
    return _Entry(surface, model.left_id, model.right_id, max(cost, _LEAST_COST), fields, kana)
