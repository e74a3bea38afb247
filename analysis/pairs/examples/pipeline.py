"""Examples to more pairs of their relation: pages, lists of pairs, the expander's ranking and cut, and evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from analysis.corpus.reader import Corpus
from analysis.expand.notes import notes_on_absent
from analysis.expand.pipeline import Query, ranked_results
from analysis.expand.records import PageLists
from analysis.expand.tidy import key_of
from analysis.pairs.examples.gathering import JOINT, SWAPPED, gather_pairs, key_of_pair
from analysis.pairs.examples.given import checked_examples
from analysis.pairs.examples.relation import ranked_pairs
from analysis.ranking.table import ListTable
from analysis.records.given import NO_REVIEW, Review
from analysis.records.results import Candidate, Listing, Pair, Pairing, Run, ScoredPair

_MOST_LOOKED_FOR = 50


def pairs_like(corpus: Corpus, like: Sequence[Pair], top: int | None = None, review: Review = NO_REVIEW) -> Pairing:
    """The examples that pages list come first, then the pairs that a review confirmed, and then the rest by score."""
    examples = _by_key(checked_examples(like))
    wrong = _by_key(review.wrong_pairs)
    right = {key: pair for key, pair in _by_key(review.right_pairs).items() if key not in examples}
    given = examples | right
    pages = gather_pairs(corpus, list(given.values())[:_MOST_LOOKED_FOR])
    table = ListTable(pages)
    wrong_names = set(map(key_of, review.wrong_names))
    unwanted = {key for key in table.keys if key in wrong or not wrong_names.isdisjoint(key.split(JOINT))} - set(given)
    listed = {key: pair for key, pair in examples.items() if key in table.numbers}
    rows = _rows(table, pages, listed, right, unwanted, top) if table.numbers.keys() - listed.keys() or right else []
    pairs = tuple(map(_as_pair, rows))
    parameters = {"like": [list(pair) for pair in examples.values()]} | ({"top": top} if top else {})
    notes = _notes(corpus, table, examples, pairs)
    return Pairing(pairs, Run(parameters, sum(bool(page.lists) for page in pages), notes=notes, review=review))


def _by_key(pairs: Iterable[Pair]) -> dict[str, Pair]:
    # Through `split`, so that a tab in a user's name cannot pass for the joint.
    return {key_of_pair(pair): (" ".join(pair[0].split()), " ".join(pair[1].split())) for pair in sorted(pairs)}


def _rows(
    table: ListTable,
    pages: list[PageLists],
    examples: dict[str, Pair],
    right: dict[str, Pair],
    unwanted: set[str],
    top: int | None,
) -> list[Candidate]:
    # The examples are results too, like confirmed pairs: a table of the relation is not whole without them.
    shown = {key: JOINT.join(pair) for key, pair in (examples | right).items()}
    if not table.marks(shown).any():
        return [Candidate(name, 1.0, True, ()) for name in shown.values()][:top]
    ranking = ranked_pairs(table, examples or right, unwanted, right if examples else ())
    return ranked_results(table, pages, ranking, Query({}, shown, dict.fromkeys(sorted(unwanted), "")), top)[0]


def _as_pair(row: Candidate) -> ScoredPair:
    left, right = row.name.split(JOINT)
    return ScoredPair(left, right, row.score, tuple(map(_as_listing, row.evidence)), row.member)


def _as_listing(listing: Listing) -> Listing:
    """A page may have the names in both orders. That of its best wrapper is shown."""
    e2_first = listing.wrappers[0][3:] == (SWAPPED,)
    wrappers = tuple(wrapper[:3] for wrapper in listing.wrappers if wrapper[3:] == listing.wrappers[0][3:])
    return replace(listing, wrappers=wrappers, e2_first=e2_first)


def _notes(corpus: Corpus, table: ListTable, examples: dict[str, Pair], found: Sequence[ScoredPair]) -> tuple[str, ...]:
    unlisted = [pair for key, pair in examples.items() if key not in table.numbers][:_MOST_LOOKED_FOR]
    absent = [name for name in dict.fromkeys(name for pair in unlisted for name in pair) if not corpus.candidates(name)]
    notes = notes_on_absent(corpus, absent, [name for pair in found for name in (pair.e1, pair.e2)])
    for left, right in unlisted:
        if left in absent or right in absent:
            notes.append(f"The example {left} - {right} was not used.")
        elif corpus.candidates(left, right):
            notes.append(f"No table or list was found that pairs {left} with {right}.")
        else:
            notes.append(f"No page holds both {left} and {right}.")
    if not found:
        notes.append("No more pairs were found. Try other examples, or crawl for these with `yukari pairs --like`.")
    elif len(examples) == 1:
        notes.append("One example fits many relations. Give one or two more if these pairs are not what you meant.")
    elif table.row_sums(table.marks(examples)).max(initial=0) < 2:
        notes.append("No list holds two of the examples, so this is a guess. Check their relation and their order.")
    elif wider := _wider_than(list(examples.values()), [(pair.e1, pair.e2) for pair in found if pair.member]):
        notes.append(f"{wider}. If you meant a narrower relation, these pages do not list it.")
    return tuple(notes)


def _wider_than(examples: list[Pair], members: list[Pair]) -> str:
    """An instance, if the examples' left names have one partner each but the result gives most of them several."""
    lefts = dict(examples)
    others = {left: right for left, right in reversed(members) if lefts.get(left, right) != right}
    if len(lefts) < len(examples) or len(others) <= len(lefts) / 2:
        return ""
    left = min(others)
    return f"The lists pair {left} with {others[left]} too"
