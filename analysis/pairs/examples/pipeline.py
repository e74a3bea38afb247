"""Examples to more pairs of their relation: pages, lists of pairs, the expander's ranking and cut, and evidence."""

from collections.abc import Iterable, Sequence

from analysis.corpus.reader import Corpus
from analysis.lists.absent import notes_on_absent
from analysis.lists.pages import MOST_LOOKED_FOR
from analysis.pairs.examples.gathering import gather_pairs
from analysis.pairs.examples.given import checked_examples
from analysis.pairs.examples.relation import ranked_pairs
from analysis.pairs.examples.strays import are_too_wide, rival_partner, without_hubs
from analysis.ranking.records import PageLists
from analysis.ranking.rows import ranked_rows
from analysis.ranking.table import ListTable
from analysis.records.given import NO_REVIEW, Pair, Review
from analysis.records.pairs import Pairing, ScoredPair
from analysis.records.results import Run
from analysis.templates.scope import site_list
from analysis.text.names import key_of, pair_key

_TOO_WIDE = (
    "No more pairs are given, since the lists give these first names many partners. "
    "If you meant them all, give one first name two examples, or swap the two names."
)


def pairs_like(
    corpus: Corpus, like: Sequence[Pair], top: int | None = None, review: Review = NO_REVIEW, scope: str = "auto"
) -> Pairing:
    """The examples that pages list come first, then the pairs that a review confirmed, and then the rest by score."""
    examples = _by_key(checked_examples(like))
    wrong = _by_key(review.wrong_pairs)
    right = {key: pair for key, pair in _by_key(review.right_pairs).items() if key not in examples}
    given = examples | right
    pages = without_hubs(gather_pairs(corpus, list(given.values())[:MOST_LOOKED_FOR]), given)
    table = ListTable(pages)
    present = {key: pair for key, pair in examples.items() if corpus.candidates(*pair)}
    site = site_list(corpus, table, present, lambda names: (names[0], names[1]), scope)
    pages = [*site.pages, *pages]
    table = ListTable(pages) if site.pages else table
    wrong_names = set(map(key_of, review.wrong_names))
    unwanted = {key for key in table.keys if key in wrong or not wrong_names.isdisjoint(key)} - set(given)
    listed = {key: pair for key, pair in examples.items() if key in table.numbers}
    has_more = table.numbers.keys() - listed.keys() or right
    pairs, above = _ranked(table, listed, right, unwanted, top) if has_more else ((), 0)
    parameters: dict[str, object] = {"like": [list(pair) for pair in examples.values()]} | ({"top": top} if top else {})
    parameters |= {} if scope == "auto" else {"scope": scope}
    notes = site.notes + _notes(corpus, table, examples, pairs)
    members = [pair_key((pair.e1, pair.e2)) for pair in pairs if pair.member]
    if not site.pages and (reason := _why_unsure(pages, table, members, given)):
        pairs = tuple(pair for pair in pairs if pair_key((pair.e1, pair.e2)) in given)
        notes, above = (*notes, reason), len(pairs)
    sources = frozenset(page.page.url for page in pages if page.lists)
    return Pairing(pairs, Run(parameters, len(sources), notes=notes, review=review, sources=sources), above)


def _why_unsure(
    pages: Sequence[PageLists[Pair]], table: ListTable[Pair], members: list[Pair], given: dict[Pair, Pair]
) -> str:
    """Why the members may well be of another relation than the examples, or nothing."""
    if are_too_wide(members, given):
        return _TOO_WIDE
    if table.row_sums(table.marks(given)).max(initial=0) < 2 and (rivals := rival_partner(pages, members, given)):
        spellings = {key: pair for page in pages for found in page.lists for key, pair in found.names.items()}
        (name, one), (_, other) = (spellings[key] for key in rivals)
        return (
            f"No more pairs are given, since the examples fit several relations: one list pairs {name} with {one}, "
            f"and another with {other}. Add the one that you mean as an example."
        )
    return ""


def _by_key(pairs: Iterable[Pair]) -> dict[Pair, Pair]:
    return {pair_key(pair): pair for pair in sorted(pairs)}


def _ranked(
    table: ListTable[Pair], examples: dict[Pair, Pair], right: dict[Pair, Pair], unwanted: set[Pair], top: int | None
) -> tuple[tuple[ScoredPair, ...], int]:
    """The rows, and how many pairs lie above the cut."""
    # The examples are results too, like confirmed pairs: a table of the relation is not whole without them.
    shown = examples | right
    if not table.marks(shown).any():
        return tuple(ScoredPair(*pair, 1.0, ()) for pair in shown.values())[:top], len(shown)
    ranking = ranked_pairs(table, examples or right, unwanted, right if examples else ())
    rows = ranked_rows(table, ranking, shown, sorted(unwanted), top)
    pairs = tuple(ScoredPair(*row.spellings[0], row.score, row.evidence, row.member) for row in rows.shown)
    return pairs, rows.above


def _notes(
    corpus: Corpus, table: ListTable[Pair], examples: dict[Pair, Pair], found: Sequence[ScoredPair]
) -> tuple[str, ...]:
    unlisted = [pair for key, pair in examples.items() if key not in table.numbers][:MOST_LOOKED_FOR]
    absent = [name for name in dict.fromkeys(name for pair in unlisted for name in pair) if not corpus.candidates(name)]
    notes = notes_on_absent(corpus, absent, [name for pair in found for name in (pair.e1, pair.e2)])
    for left, right in unlisted:
        if left in absent or right in absent:
            notes.append(f"The example {left} - {right} was not used.")
        elif corpus.candidates(left, right):
            notes.append(f"No table or list was found that pairs {left} with {right}.")
        else:
            notes.append(f"No page holds both {left} and {right}.")
    if not found and any(corpus.candidates(*pair) for pair in examples.values()):
        notes.append("No more pairs stand in a table or list with these. For pairs in prose, use --left and --right.")
    elif not found:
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
