"""The names of a whole page, with no list to go by."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from analysis import limits
from analysis.mentions.entities.japanese import japanese_entities
from analysis.mentions.entities.records import PERSON, TypedSpan
from analysis.mentions.entities.spacy_pipeline import load_pipeline, spacy_entities
from analysis.mentions.short_forms import short_form
from analysis.page.model import Page
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of

# A line that can hold two names, or as many of its sentences as any tokeniser takes at once.
_LINE = re.compile(r".{4,4000}(?:$|。|\. )|.{4,4000}", re.MULTILINE)
_HIRAGANA = re.compile("[ぁ-ゖ]")


class TypedName(NamedTuple):
    spelling: str  # as the page writes it in full
    type: str


def names_in(page: Page, spacy: str | None, dictionary: str | None) -> list[tuple[TypedName, int, int]] | None:
    """Each name with its span, in text order, or None if nothing can read the page's language.

    A short form is given as its full name, with that name's type, since many a surname is also a place.
    """
    language = load_pipeline(spacy).lang if spacy else "ja"
    is_japanese = _HIRAGANA.search(page.text) is not None
    if language == "ja" and not is_japanese:
        return None
    found = [
        (TypedName(page.text[start:end], kind), start, end)
        for start, end, kind in sorted(_entities(page, is_japanese, spacy, dictionary))
        if end - start <= limits.NAME_CHARACTERS and key_of(page.text[start:end])
    ]
    shorts = {name: key_of(short_form(*name, dictionary)) for name, _, _ in found}
    # The recogniser has vouched for a short form, so it may also come before its only bearer, as in a headline.
    bearer_counts = Counter(short for _, short in {(key_of(name.spelling), short) for name, short in shorts.items()})
    bearers = {short: name for name, short in shorts.items() if bearer_counts[short] == 1}
    for number, (name, start, end) in enumerate(found):
        bearers[shorts[name]] = name
        if (full := bearers.get(key_of(name.spelling))) and full.type in (name.type, PERSON):
            found[number] = full, start, end
    return found


def _entities(page: Page, is_japanese: bool, spacy: str | None, dictionary: str | None) -> Iterator[TypedSpan]:
    """The pipeline reads the lines in its own script, and the rules read the Japanese that it leaves."""
    lines = [line for line in _LINE.finditer(page.text) if page.is_prose(line.start())]
    if spacy:
        reads_unspaced = load_pipeline(spacy).lang in ("ja", "zh")
        piped = [line for line in lines if is_unspaced(line[0]) == reads_unspaced]
        for line, entities in zip(piped, spacy_entities([line[0] for line in piped], spacy), strict=True):
            yield from (_moved(entity, line.start()) for entity in entities)
        if reads_unspaced:
            return
    for line in lines:
        if is_japanese and is_unspaced(line[0]):
            yield from (_moved(entity, line.start()) for entity in japanese_entities(line[0], dictionary))


def _moved(entity: TypedSpan, offset: int) -> TypedSpan:
    return TypedSpan(entity.start + offset, entity.end + offset, entity.type)
