"""Finding pairs: sightings of names -> meetings -> tally -> ranking -> evidence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial

from analysis import limits
from analysis.corpus.passes import map_documents, snippets_at
from analysis.corpus.reader import Corpus
from analysis.mentions.entities.spacy_pipeline import load_pipeline
from analysis.mentions.short_forms import short_form
from analysis.pairs.notes import notes_on_ranking, why_no_names_meet, why_no_types_meet
from analysis.pairs.options import NEEDS_SPACY, PairsOptions, check_one_source, named_types
from analysis.pairs.ranking import Measure, association, rank
from analysis.pairs.reading import Spotter, read_pages
from analysis.pairs.spotters import list_spotter, owners_of_spellings, spot_types
from analysis.pairs.tally import Tally
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Name, Review
from analysis.records.pairs import Pairing, ScoredPair
from analysis.records.results import Pair, Run
from analysis.terminal import counted
from analysis.text.names import distinct_names, key_of, pair_key
from analysis.text.words import dictionary_name

_DEFAULTS = PairsOptions()
_EVIDENCE_PAGES = 3  # as many as a person reads for one row


@dataclass(frozen=True, slots=True)
class _Source:
    """What the later stages need to know of where the names came from."""

    spell_left: Callable[[str], str]  # from a key to the name to show
    spell_right: Callable[[str], str]
    within_one_list: bool
    doubt: float  # in close meetings; a recogniser's mistakes are mostly names that it sees once
    most: int  # pairs, unless the user says how many
    why_none: Callable[[], list[str]]  # asked only if no names meet
    measure: Measure = association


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
    why_none = partial(why_no_names_meet, corpus, left, right, options.lang)
    spotter = list_spotter(corpus, left, right or left, options.dictionary)
    with _tallied(corpus, spotter, options) as tally:
        source = _Source(
            lefts.__getitem__,
            rights.__getitem__,
            on_left == on_right,
            doubt=1,
            most=50_000,
            why_none=why_none,
            measure=measure,
        )
        found = _pairing(corpus, tally, source, confirmed, options, review)
    aliases = {name.name: name.aliases for name in (*left, *(right or ()))}
    pairs = (
        replace(pair, e1_aliases=aliases.get(pair.e1, ()), e2_aliases=aliases.get(pair.e2, ())) for pair in found.pairs
    )
    return replace(found, pairs=tuple(pairs))


def pairs_of_types(corpus: Corpus, options: PairsOptions, review: Review = NO_REVIEW) -> Pairing:
    """The pairs that go together among the names of `options.types` that the text itself holds."""
    types = named_types(options.types)
    left, right = (" ".join(types),) * 2 if len(types) == 3 else (types[0], types[-1])
    dictionary = dictionary_name(options.dictionary)
    if options.spacy:
        load_pipeline(options.spacy)
    reviewed = {key_of(name): name for pair in sorted(review.right_pairs) for name in pair}
    with _tallied(corpus, partial(spot_types, left, right, options.spacy, options.dictionary), options) as tally:
        tally.merge_short_forms("a", lambda name: key_of(short_form(name, left, options.dictionary)))
        tally.merge_short_forms("b", lambda name: key_of(short_form(name, right, options.dictionary)))

        def spell(key: str) -> str:
            return reviewed.get(key) or tally.commonest_spelling(key)

        why_none = partial(why_no_types_meet, corpus, left, right, options.lang, tally.unread_pages)
        source = _Source(spell, spell, left == right, doubt=2, most=1_000, why_none=why_none)
        found = _pairing(corpus, tally, source, set(_keys(review.right_pairs)), options, review)
    notes = found.run.notes
    if tally.unread_pages and not options.lang:
        cure = f"{options.spacy} reads Japanese only" if options.spacy else NEEDS_SPACY
        notes += (f"Left out {counted(tally.unread_pages, 'page')} in other languages: {cure}.",)
    return replace(found, run=replace(found.run, dictionary=dictionary, notes=notes))


def _spellings(names: Sequence[Name]) -> dict[str, str]:
    """Each name's key, and how the user wrote it."""
    if not names:
        raise YukariError("a list holds no names")
    limits.require_within(len(names), limits.ROWS, "names in a list")
    return {key_of(name): name for name in distinct_names(name.name for name in names)}


def _keys(pairs: Iterable[Pair]) -> list[Pair]:
    return sorted(map(pair_key, pairs))


@contextmanager
def _tallied(corpus: Corpus, spot: Spotter, options: PairsOptions) -> Iterator[Tally]:
    """The one pass over the corpus."""
    page_ids = corpus.in_url_order(corpus.page_ids())
    with closing(Tally()) as tally:
        for findings in map_documents(corpus, partial(read_pages, spot, options.lang), page_ids, "Finding pairs"):
            tally.add(findings)
        yield tally


def _pairing(
    corpus: Corpus, tally: Tally, source: _Source, confirmed: set[Pair], options: PairsOptions, review: Review
) -> Pairing:
    rejected = tally.forget(_keys(review.wrong_pairs), set(map(key_of, review.wrong_names)))
    totals = tally.weigh(source.within_one_list)
    most, weak_too = options.top or source.most, bool(options.top)
    ranking = rank(tally.pairs(), lambda pair: source.measure(pair, totals, source.doubt), confirmed, most, weak_too)
    places = [tally.closest(pair, _EVIDENCE_PAGES) for _, _, pair in ranking.best]
    evidence = snippets_at(corpus, places)
    pairs = tuple(
        ScoredPair(source.spell_left(left), source.spell_right(right), score, snippets)
        for (score, _, (left, right)), snippets in zip(ranking.best, evidence, strict=True)
    )
    urls = frozenset(corpus.urls(tally.pages_of(ranked.pair for ranked in ranking.best)).values())
    if ranking.strong or ranking.weak:
        notes = notes_on_ranking(ranking)
    else:
        notes = ("The review marks wrong every pair whose names meet.",) if rejected else tuple(source.why_none())
    return Pairing(pairs, Run(asdict(options), totals.pages, notes=notes, review=review, sources=urls))
