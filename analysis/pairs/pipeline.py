"""Pairs from lists: sightings of names -> meetings -> tally -> ranking -> evidence."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import partial

from analysis import limits
from analysis.corpus.findings import cached_findings
from analysis.corpus.passes import snippets_at
from analysis.corpus.reader import Corpus
from analysis.corpus.stamps import code_stamp
from analysis.pairs.notes import notes_on_ranking, why_no_names_meet
from analysis.pairs.options import PairsOptions, check_one_source
from analysis.pairs.ranking import EVIDENCE_PAGES, STRONG, Measure, RankedPair, association, rank
from analysis.pairs.reading import read_pages
from analysis.pairs.spotters import owners_of_spellings, packed_lists
from analysis.pairs.tally import Tally
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Name, Pair, Review
from analysis.records.pairs import Pairing, ScoredPair
from analysis.records.results import Run
from analysis.text.names import distinct_names, key_of, pair_key
from analysis.text.words import find_dictionary

_DEFAULTS = PairsOptions()


def find_pairs(
    corpus: Corpus,
    lists: Sequence[Sequence[Name]],
    like: Sequence[Pair],
    options: PairsOptions = _DEFAULTS,
    review: Review = NO_REVIEW,
) -> Pairing:
    """The pairs from one source: one or two lists of names, examples, or `options.types`."""
    check_one_source(lists, like, options)
    if like:
        from analysis.pairs.examples.pipeline import pairs_like

        return pairs_like(corpus, like, options.top, review, options.scope)
    if lists:
        return pairs_between(corpus, lists[0], lists[1] if len(lists) > 1 else None, options, review)
    from analysis.pairs.related import pairs_of_types

    return pairs_of_types(corpus, options, review)


def pairs_between(
    corpus: Corpus,
    left: Sequence[Name],
    right: Sequence[Name] | None = None,
    options: PairsOptions = _DEFAULTS,
    review: Review = NO_REVIEW,
    measure: Measure = association,
) -> Pairing:
    """The pairs of a left and a right name that go together; with no right list, the pairs within the left one."""
    lefts = _spellings(left)
    rights = lefts if right is None else _spellings(right)
    on_left = owners_of_spellings(left)
    on_right = on_left if right is None else owners_of_spellings(right)
    confirmed = set()
    for one, other in _keys(review.right_pairs):
        ways = [(on_left[a], on_right[b]) for a, b in ((one, other), (other, one)) if a in on_left and b in on_right]
        confirmed.update(ways[:1])
    with closing(Tally()) as tally:
        for page_id, meetings in _meetings(corpus, left, right or left, options):
            tally.add(page_id, meetings)
        rejected = tally.forget(_keys(review.wrong_pairs), set(map(key_of, review.wrong_names)))
        totals = tally.weigh(within_one_list=on_left == on_right)
        scored = (
            RankedPair(max(0.0, round(measure(p, totals), 4)), p.weight, (p.left, p.right)) for p in tally.pairs()
        )
        ranking = rank(scored, STRONG, confirmed, options.top)
        evidence = snippets_at(corpus, [tally.closest(ranked.pair, EVIDENCE_PAGES) for ranked in ranking.best])
        urls = frozenset(corpus.urls(tally.pages_of(ranked.pair for ranked in ranking.best)).values())
    pairs = tuple(
        ScoredPair(
            lefts[one].name, rights[other].name, score, snippets, True, lefts[one].aliases, rights[other].aliases
        )
        for (score, _, (one, other)), snippets in zip(ranking.best, evidence, strict=True)
    )
    if ranking.strong or ranking.weak:
        notes = notes_on_ranking(ranking)
    elif rejected:
        notes = ("The review marks wrong every pair whose names meet.",)
    else:
        notes = tuple(why_no_names_meet(corpus, left, right, options.lang))
    return Pairing(pairs, Run(asdict(options), totals.pages, notes=notes, review=review, sources=urls), ranking.strong)


def _meetings(
    corpus: Corpus, left: Sequence[Name], right: Sequence[Name], options: PairsOptions
) -> Iterator[tuple[int, list[list[object]]]]:
    lists = packed_lists(corpus, left, right, options.dictionary)
    stamp = (code_stamp("mentions", "pairs", "page", "text"), options.lang, find_dictionary(options.dictionary), lists)
    read = partial(read_pages, lists, options.lang)
    return cached_findings(corpus, read, corpus.in_url_order(corpus.page_ids()), "Finding pairs", stamp)


def _spellings(names: Sequence[Name]) -> dict[str, Name]:
    """By its key, each name as the user wrote it."""
    if not names:
        raise YukariError("a list holds no names")
    limits.require_within(len(names), limits.ROWS, "names in a list")
    aliases = {name.name.strip(): name.aliases for name in names}
    return {key_of(name): Name(name, aliases[name]) for name in distinct_names(name.name for name in names)}


def _keys(pairs: Iterable[Pair]) -> list[Pair]:
    return sorted(map(pair_key, pairs))
