"""The entities of a corpus, with no list to go by: recognise each page's names -> merge their usages -> name them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from analysis.corpus.findings import cached_findings
from analysis.corpus.reader import Corpus
from analysis.corpus.stamps import code_stamp
from analysis.encoder.models import TAGGER, choose_tagger, installed
from analysis.mentions.aliases.merging import merged
from analysis.mentions.aliases.naming import named
from analysis.mentions.aliases.on_page import Usage, usages_on
from analysis.mentions.aliases.reviewing import reviewed
from analysis.mentions.entities.languages import Recognisers
from analysis.mentions.entities.records import Entity
from analysis.mentions.entities.spacy_pipeline import load_pipeline
from analysis.page.model import Page
from analysis.records.given import NO_REVIEW, Review
from analysis.terminal import counted
from analysis.text.finder import Mention
from analysis.text.names import key_of
from analysis.text.words import find_dictionary

_BATCH_BYTES = 100_000  # a few seconds of the tagger's work, so that the workers finish together


@dataclass(frozen=True)
class Entities:
    by_key: dict[str, Entity]  # the most mentioned first; the key is that of the name
    spans: dict[int, list[tuple[str, list[tuple[int, int]]]]]  # by page, with their entity's key
    unread_pages: int
    notes: tuple[str, ...]
    recogniser: str  # the pretrained model, where one was at hand

    def __getitem__(self, key: str) -> Entity:
        return self.by_key[key]

    def mentions(self, page_id: int) -> list[Mention]:
        """In the page's prose, in order and without overlaps."""
        found = (Mention(key, start, end) for key, spans in self.spans.get(page_id, ()) for start, end in spans)
        return sorted(found, key=lambda mention: mention.start)

    def keys_for(self, spelling: str) -> list[str]:
        """The entities that go by a spelling, the most mentioned first."""
        return self._bearers.get(key_of(spelling), [])

    @cached_property
    def _bearers(self) -> dict[str, list[str]]:
        bearers = defaultdict(list)
        for key, entity in self.by_key.items():
            for spelling in (key, *map(key_of, entity.aliases)):
                bearers[spelling].append(key)
        return dict(bearers)


def find_entities(
    corpus: Corpus,
    page_ids: Sequence[int],
    spacy: str | None = None,
    dictionary: str | None = None,
    lang: str | None = None,
    review: Review = NO_REVIEW,
) -> Entities:
    """Only pages that are new or changed are read; the rest come from the corpus's cache."""
    page_ids = corpus.in_url_order(page_ids)
    needs_tagger = lang != "ja" and not (spacy and load_pipeline(spacy).lang not in ("ja", "zh"))
    recognisers = Recognisers(spacy, dictionary, installed(TAGGER) if needs_tagger else None, lang)
    findings = _findings(corpus, page_ids, recognisers)
    if "en" in findings.values() and (tagger := choose_tagger()):
        findings = _findings(corpus, page_ids, recognisers := replace(recognisers, tagger=tagger))
    unread = Counter(finding for finding in findings.values() if isinstance(finding, str))
    usages = {page: list(map(Usage._make, found)) for page, found in findings.items() if not isinstance(found, str)}
    entities = named(merged(usages, dictionary))
    if review.same_names or review.other_names:
        entities = named(reviewed(entities, review))
    by_key, spans = {}, defaultdict(list)
    for entity, referent in entities:
        by_key[key := key_of(entity.name)] = entity
        for page, usage in referent.usages:
            spans[page].append((key, usage.spans))
    return Entities(by_key, dict(spans), unread.total(), _notes(unread, lang), str(recognisers.tagger or ""))


def _findings(corpus: Corpus, page_ids: Sequence[int], recognisers: Recognisers) -> dict[int, Any]:
    code = code_stamp("mentions", "encoder", "page", "text")
    pipeline = recognisers.spacy and load_pipeline(recognisers.spacy).meta
    stamp = (code, recognisers, find_dictionary(recognisers.dictionary), pipeline)
    read = partial(_usages, recognisers)
    return dict(cached_findings(corpus, read, page_ids, "Recognising names", stamp, batch_bytes=_BATCH_BYTES))


def _usages(recognisers: Recognisers, pages: list[Page]) -> list[list[Usage] | str]:
    return [
        names if isinstance(names, str) else usages_on(page, names, recognisers.dictionary)
        for page, names in zip(pages, recognisers.names_in(pages), strict=True)
    ]


def _notes(unread: Counter[str], lang: str | None) -> tuple[str, ...]:
    notes = []
    if unread["en"]:
        cure = "`yukari models get bert-base-NER` downloads it, or name a spaCy pipeline with --spacy"
        notes.append(f"Left out {counted(unread['en'], 'page')}: names in English need a pretrained model; {cure}.")
    if unread[""] and not lang:
        notes.append(f"Left out {counted(unread[''], 'page')} in neither Japanese nor English.")
    return tuple(notes)
