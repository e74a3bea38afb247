"""Pairs with no lists: recognised names -> the links between them, page by page -> a score for each pair."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from math import prod
from typing import Any, NamedTuple

from analysis.corpus.findings import cached_findings
from analysis.corpus.passes import snippets_at
from analysis.corpus.reader import Corpus
from analysis.corpus.stamps import code_stamp
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE
from analysis.mentions.linking import links_in
from analysis.mentions.noise import copy_key
from analysis.page.model import Page
from analysis.page.packing import Spans
from analysis.pairs.cast import Cast, cast_of
from analysis.pairs.notes import notes_on_ranking, why_nothing_is_linked
from analysis.pairs.options import PairsOptions, named_types
from analysis.pairs.ranking import EVIDENCE_PAGES, RankedPair, rank
from analysis.records.evidence import Run
from analysis.records.given import NO_REVIEW, Pair, Review
from analysis.records.pairs import Pairing, ScoredPair
from analysis.text.words import dictionary_name

RELATED = 0.5  # more likely than not
# As relations are usually read: a person works for an organisation, which stands in a place.
_ORDER = {PERSON: 0, ORGANISATION: 1, PLACE: 2}


class LinkedPassage(NamedTuple):
    """A sentence that links two names."""

    strength: float
    copy: int  # the same for every copy of the sentence
    page: int
    spans: Spans
    holder: str  # the key of the name that has the title, or is the verb's subject


def pairs_of_types(corpus: Corpus, options: PairsOptions, review: Review = NO_REVIEW) -> Pairing:
    """The pairs that sentences link, among the names of `options.types`, or those that have `options.about`."""
    types = named_types(options.types)
    cast = cast_of(corpus, options, review)
    wrong_names = set(map(cast.key_for, review.wrong_names))
    wrong_pairs = {frozenset(map(cast.key_for, pair)) for pair in review.wrong_pairs}
    linked = {pair: found for pair, found in _passages(corpus, cast, options.lang).items() if _fits(pair, cast, types)}
    kept = {pair: found for pair, found in linked.items() if pair not in wrong_pairs and not pair & wrong_names}
    best = {pair: _best(found) for pair, found in kept.items()}
    scored = (
        RankedPair(score(found), len(kept[pair]), _sides(pair, found[0].holder, cast, types))
        for pair, found in best.items()
    )
    marked = [(cast.key_for(one), cast.key_for(other)) for one, other in sorted(review.right_pairs)]
    confirmed = {pair[::-1] if pair[1] == cast.centre else pair for pair in marked if cast.centre in (None, *pair)}
    ranking = rank(scored, RELATED, confirmed, options.top)
    quoted = [best.get(frozenset(ranked.pair), ()) for ranked in ranking.best]
    evidence = snippets_at(corpus, [[(passage.page, passage.spans) for passage in found] for found in quoted])
    pairs = []
    for ranked, snippets in zip(ranking.best, evidence, strict=True):
        one, other = map(cast.entity, ranked.pair)
        about = (ranked.score >= RELATED, one.aliases, other.aliases, one.type, other.type)
        pairs.append(ScoredPair(one.name, other.name, ranked.score, snippets, *about))
    pages = {passage.page for ranked in ranking.best for passage in kept.get(frozenset(ranked.pair), ())}
    if kept or pairs:
        notes = notes_on_ranking(ranking)
    else:
        notes = ("The review marks wrong every pair.",) if linked else why_nothing_is_linked(corpus, cast, options)
    parameters = asdict(options) | ({"about": cast.entity(cast.centre).name} if cast.centre else {})
    sources = frozenset(corpus.urls(pages).values())
    run = Run(parameters, len(pages), dictionary_name(options.dictionary), (*notes, *cast.found.notes), review, sources)
    return Pairing(tuple(pairs), replace(run, recogniser=cast.found.recogniser), ranking.strong)


def score(passages: Sequence[LinkedPassage]) -> float:
    """1 - (1 - s1) (1 - s2)^(1/2) (1 - s3)^(1/4), over the strongest links.

    One good sentence is enough. Each further one counts half as much as the last, since pages repeat each other.
    """
    return round(1 - prod((1 - passage.strength) ** 0.5**number for number, passage in enumerate(passages)), 4)


def _passages(corpus: Corpus, cast: Cast, lang: str | None) -> dict[frozenset[str], list[LinkedPassage]]:
    """By the keys of two names."""
    # Numbers stand for the keys, so that a page's links stay cached when a name elsewhere changes an entity's key.
    given = {}
    for page, mentions in cast.mentions.items():
        numbers: dict[str, int] = {}
        if len(mentions) > 1:
            given[page] = [(a, b, cast.kind(key), numbers.setdefault(key, len(numbers))) for key, a, b in mentions]
    stamp = code_stamp("mentions", "pairs", "page", "text")
    passages = defaultdict(list)
    for page, links in cached_findings(corpus, _read_links, list(given), "Linking names", stamp, given):
        for first, second, holder, strength, language, copy in links:
            two = cast.mentions[page][first], cast.mentions[page][second]
            if lang in (None, language):
                passage = LinkedPassage(strength, copy, page, (two[0][1:], two[1][1:]), two[holder or 0].key)
                passages[frozenset((two[0].key, two[1].key))].append(passage)
    return passages


def _read_links(pages: list[Page], given: list[list[tuple[int, int, str, int]]]) -> list[list[Any]]:
    return [list(_links(page.text, mentions)) for page, mentions in zip(pages, given, strict=True)]


def _links(text: str, mentions: list[tuple[int, int, str, int]]) -> Iterator[tuple[Any, ...]]:
    same_as = [mention[3] for mention in mentions]
    for first, second, link, language in links_in(text, [mention[:3] for mention in mentions], same_as):
        if same_as[first] != same_as[second]:
            yield first, second, link.holder, link.strength, language, copy_key(text, *mentions[second][:2])


def _fits(pair: frozenset[str], cast: Cast, types: Sequence[str]) -> bool:
    kinds = {cast.kind(key) for key in pair if key != cast.centre}
    if cast.centre:
        return cast.centre in pair and kinds <= set(types)
    return kinds == set(types) if len(types) == 2 else kinds <= set(types)


def _best(passages: list[LinkedPassage]) -> list[LinkedPassage]:
    """The strongest, each from another page and none a copy. Pages come in the order of their addresses."""
    best: list[LinkedPassage] = []
    for passage in sorted(passages, key=lambda passage: (-passage.strength, passage.copy)):
        if len(best) < EVIDENCE_PAGES and all(passage.page != kept.page and passage.copy != kept.copy for kept in best):
            best.append(passage)
    return best


def _sides(pair: frozenset[str], holder: str, cast: Cast, types: Sequence[str]) -> Pair:
    order = {kind: number for number, kind in enumerate(types)} if len(types) == 2 else _ORDER
    one, other = sorted(pair, key=lambda key: (key != cast.centre, order.get(cast.kind(key), 0), key != holder))
    return one, other
