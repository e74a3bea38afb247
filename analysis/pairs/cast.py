"""The names among which pairs are sought with no list: all that the corpus has, or those on the pages of one name."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field

from analysis.corpus.reader import Corpus
from analysis.mentions.constructions.grammar import NAME
from analysis.mentions.entities.pipeline import Entities, find_entities
from analysis.mentions.entities.records import Entity
from analysis.mentions.short_forms import SurnameFinder
from analysis.pairs.options import PairsOptions
from analysis.records.given import Review
from analysis.text.finder import Mention
from analysis.text.names import key_of


@dataclass
class Cast:
    found: Entities
    mentions: dict[int, list[Mention]]  # by page, in the order of their addresses
    centre: str | None = None  # the key of the name that every pair is to have
    _typed: dict[str, Entity] = field(default_factory=dict)  # the user's names that were not recognised

    def key_for(self, spelling: str) -> str:
        """Of the entity that most often goes by the spelling; or else of a new one, whose type is not known."""
        if keys := self.found.keys_for(spelling):
            return key_of(spelling) if key_of(spelling) in keys else keys[0]
        self._typed.setdefault(key_of(spelling), Entity(spelling, "", ()))
        return key_of(spelling)

    def entity(self, key: str) -> Entity:
        return self._typed.get(key) or self.found[key]

    def kind(self, key: str) -> str:
        return self.entity(key).type or NAME


def cast_of(corpus: Corpus, options: PairsOptions, review: Review) -> Cast:
    def on(pages: Iterable[int]) -> Cast:
        page_ids = corpus.in_url_order(pages)
        found = find_entities(
            corpus, page_ids, spacy=options.spacy, dictionary=options.dictionary, lang=options.lang, review=review
        )
        return Cast(found, {page: found.mentions(page) for page in page_ids})

    if options.about is None:
        return on(corpus.page_ids())
    cast = on(own_pages := corpus.candidates(options.about))
    # Its own pages give its other names, and those lead to further pages.
    known = cast.entity(cast.key_for(options.about))
    if (pages := own_pages.union(*map(corpus.candidates, (known.name, *known.aliases)))) != own_pages:
        cast = on(pages)
    cast.centre = cast.key_for(options.about)
    finder = SurnameFinder([options.about], options.dictionary)
    for page in map(corpus.page, own_pages):
        spans = [(start, end) for _, start, end in finder.mentions(page.text, page.folded) if page.is_prose(start)]
        cast.mentions[page.id] = _with_missed(cast.mentions[page.id], [Mention(cast.centre, *span) for span in spans])
    cast.mentions = {
        page: mentions for page, mentions in cast.mentions.items() if any(m.key == cast.centre for m in mentions)
    }
    return cast


def _with_missed(recognised: list[Mention], spelled: list[Mention]) -> list[Mention]:
    """A spelling replaces the shorter names inside it, and gives way to any other name that it touches."""
    mentions = list(recognised)
    for mention in spelled:
        low = bisect_left(mentions, mention.start + 1, key=lambda other: other.end)
        high = bisect_left(mentions, mention.end, key=lambda other: other.start)
        touched = mentions[low:high]
        if all(mention.start <= m.start and m.end <= mention.end and m[1:] != mention[1:] for m in touched):
            mentions[low:high] = [mention]
    return mentions
