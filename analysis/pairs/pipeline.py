"""Finding pairs: sightings of names -> meetings -> tally -> ranking -> evidence."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from functools import partial

from analysis import limits
from analysis.corpus.reader import Corpus
from analysis.errors import YukariError
from analysis.inputs.records import NO_REVIEW, Name, Review
from analysis.pairs.lists import ListSpotter, owners_of_spellings
from analysis.pairs.meetings import Meeting, Spotter, read_pages
from analysis.pairs.options import PairsOptions, two_types
from analysis.pairs.ranking import Ranking, rank
from analysis.pairs.tally import Tally
from analysis.results import Pair, Pairing, Run, ScoredPair, Snippet
from analysis.terminal import counted, progress
from analysis.text.fold import fold
from analysis.text.names import distinct_names
from analysis.text.snippets import snippet_of
from analysis.workers import batches

_DEFAULTS = PairsOptions()
_BATCH_CHARACTERS = 1_000_000
_EVIDENCE_PAGES = 3

Spellings = Mapping[str, str]  # a name's key, and how the user wrote it


def pairs_between(
    corpus: Corpus,
    left: Sequence[Name],
    right: Sequence[Name] | None = None,
    options: PairsOptions = _DEFAULTS,
    review: Review = NO_REVIEW,
) -> Pairing:
    """The pairs of a left and a right name that go together; with no right list, the pairs within the left one."""
    right = left if right is None else right
    lefts, rights = _spellings(left, "left"), _spellings(right, "right")
    spot = ListSpotter(owners_of_spellings(left), owners_of_spellings(right))
    confirmed = []
    for one, other in _keys(review.right_pairs):
        ways = [(one, other), (other, one)]
        confirmed += [(spot.left[a], spot.right[b]) for a, b in ways if a in spot.left and b in spot.right][:1]
    hint = "Check their spelling with `python -m analysis.corpus search NAME`, or crawl pages about them."
    return _find(corpus, spot, lefts, rights, confirmed, options, review, hint)


def pairs_of_types(corpus: Corpus, options: PairsOptions, review: Review = NO_REVIEW) -> Pairing:
    """The pairs that go together among the names of `options.types` that the text itself holds."""
    raise NotImplementedError(two_types(options.types), replace)


def _spellings(names: Sequence[Name], side: str) -> Spellings:
    if not names:
        raise YukariError(f"the {side} list holds no names")
    limits.require_within(len(names), limits.PAIRS, f"names in the {side} list")
    return {fold(name): name for name in distinct_names(name.name for name in names)}


def _keys(pairs: Iterable[Pair]) -> list[Pair]:
    return [(fold(one), fold(other)) for one, other in pairs]


def _find(
    corpus: Corpus,
    spot: Spotter,
    lefts: Spellings,
    rights: Spellings,
    confirmed: Iterable[Pair],
    options: PairsOptions,
    review: Review,
    hint: str,
) -> Pairing:
    page_ids = corpus.in_url_order(corpus.page_ids())
    tasks = batches(map(corpus.document, page_ids), lambda document: 200 + len(document.text), _BATCH_CHARACTERS)
    with closing(Tally()) as tally:
        with progress("Finding pairs", len(page_ids)) as advance:
            for findings in corpus.map(partial(read_pages, spot, options.lang), tasks):
                tally.add(findings)
                advance(findings.pages)
        tally.forget(_keys(review.wrong_pairs), set(map(fold, review.wrong_names)))
        totals = tally.weigh()
        ranking = rank(tally.pairs(), totals, options.top, set(confirmed))
        meetings = [
            tally.closest(pair, _EVIDENCE_PAGES) or tally.closest(pair[::-1], _EVIDENCE_PAGES)
            for _, pair in ranking.best
        ]
        snippets = _snippets(corpus, (meeting for best in meetings for meeting in best))
        pairs = tuple(
            ScoredPair(
                lefts.get(left) or tally.commonest_spelling(left),
                rights.get(right) or tally.commonest_spelling(right),
                score,
                tuple(snippets[meeting] for meeting in best),
            )
            for (score, (left, right)), best in zip(ranking.best, meetings, strict=True)
        )
    return Pairing(pairs, Run(asdict(options), totals.pages, notes=_notes(ranking, len(page_ids), hint)))


def _snippets(corpus: Corpus, meetings: Iterable[Meeting]) -> dict[Meeting, Snippet]:
    by_page = defaultdict(list)
    for meeting in meetings:
        by_page[meeting.page].append(meeting)
    snippets: dict[Meeting, Snippet] = {}
    for page_id, on_page in by_page.items():
        document = corpus.document(page_id)
        snippets |= {m: snippet_of(document, [(m.start, m.end), (m.later_start, m.later_end)]) for m in on_page}
    return snippets


def _notes(ranking: Ranking, pages: int, hint: str) -> tuple[str, ...]:
    shown, met = len(ranking.best), ranking.strong + ranking.weak
    if not met:
        return (f"No two of the names stand together in the running text of the {counted(pages, 'page')}. {hint}",)
    if not shown:
        return (f"No pair is strong, of the {met:,} whose names stand together. --top N shows weak ones too.",)
    if shown < met:
        return (f"Showing {shown:,} of {met:,} pairs, of which {ranking.strong:,} are strong; --top N shows more.",)
    return ()
