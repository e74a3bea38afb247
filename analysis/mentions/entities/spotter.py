"""Spotting the names of two types, with no list to go by."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analysis import limits
from analysis.mentions.entities.japanese import japanese_entities
from analysis.mentions.entities.records import Entity
from analysis.mentions.entities.short_forms import short_forms
from analysis.mentions.entities.spacy_pipeline import load_pipeline, spacy_entities
from analysis.mentions.meetings import Sighting
from analysis.mentions.noise import in_menu
from analysis.page.model import Page
from analysis.pairs.options import PERSON
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of

# A line, or as many of its sentences as any tokeniser takes at once.
_LINE = re.compile(r".{1,4000}(?:$|。|\. )|.{1,4000}", re.MULTILINE)
_HIRAGANA = re.compile("[ぁ-ゖ]")
_SHORTEST_LINE = 4


@dataclass(frozen=True, slots=True)
class TypeSpotter:
    left: str
    right: str
    spacy: str | None
    dictionary: str | None

    def __call__(self, documents: Sequence[Page]) -> Iterator[list[Sighting] | None]:
        language = load_pipeline(self.spacy).lang if self.spacy else "ja"
        for document in documents:
            is_japanese = _HIRAGANA.search(document.text) is not None
            if is_japanese or language != "ja":
                entities = self._entities(document, is_japanese, pipeline_is_unspaced=language in ("ja", "zh"))
                yield list(self._sightings(document.text, sorted(entities)))
            else:
                yield None

    def _entities(self, document: Page, is_japanese: bool, pipeline_is_unspaced: bool) -> Iterator[Entity]:
        """The pipeline reads the lines in its own script, and the rules read the Japanese that it leaves."""
        for_pipeline = []
        for line in _LINE.finditer(document.text):
            if len(line[0]) < _SHORTEST_LINE or in_menu(document, line.start()):
                continue
            unspaced = is_unspaced(line[0])
            if self.spacy and unspaced == pipeline_is_unspaced:
                for_pipeline.append(line)
            elif unspaced and is_japanese:
                yield from (_moved(entity, line.start()) for entity in japanese_entities(line[0], self.dictionary))
        if self.spacy:
            found = spacy_entities([line[0] for line in for_pipeline], self.spacy)
            for line, entities in zip(for_pipeline, found, strict=True):
                yield from (_moved(entity, line.start()) for entity in entities)

    def _sightings(self, text: str, entities: list[Entity]) -> Iterator[Sighting]:
        """A short form is sighted as its full name, where the page has just one that it can stand for.

        It takes that name's type too, since many a surname is also a place.
        """
        spellings = {(key_of(text[start:end]), kind): text[start:end] for start, end, kind in entities}
        full_names = defaultdict(list)
        for key, kind in spellings:
            for short in short_forms(spellings[key, kind], kind):
                full_names[short].append((key, kind))
        for start, end, kind in entities:
            spelling = text[start:end]
            key = key_of(spelling)
            if len(full := full_names.get(key, [])) == 1 and full[0][1] in (kind, PERSON):
                (key, kind), spelling = full[0], spellings[full[0]]
            if key and kind in (self.left, self.right) and len(spelling) <= limits.NAME_CHARACTERS:
                yield Sighting(start, end, key * (kind == self.left), key * (kind == self.right), spelling)


def _moved(entity: Entity, offset: int) -> Entity:
    return Entity(entity.start + offset, entity.end + offset, entity.type)
