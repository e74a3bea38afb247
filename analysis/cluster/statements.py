"""What a pair's own passages say of it: the phrase that links its names, its direction, and any qualifier."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from analysis.cluster.passages import Passage
from analysis.cluster.qualifiers import DENIED, FORMER, WOULD_BE, qualifier_of
from analysis.cluster.wording import DOUBTFUL, wording_of
from analysis.corpus.reader import Corpus
from analysis.mentions.entities.records import PERSON
from analysis.mentions.linking import link_between
from analysis.text.terms import term_key
from analysis.workers import batches

Types = tuple[str, str]  # of e1 and e2; empty where the user gave the names

_CLOSE = 0.15  # 11 words apart; a cue among more, with no construction, cannot outvote a sentence that links the names
_BATCH_PASSAGES = 2_000  # a task large enough to repay sending it to a worker


class Statement(NamedTuple):
    phrase: str = ""
    direction: str = ""  # as in `ClusteredPair`
    qualifier: str = ""
    strength: float = 0.0  # of the link; 0 where no construction joins the names
    trust: float = 0.0  # these two are those of its `Wording`
    is_implied: bool = False


def statements_of(
    corpus: Corpus,
    passages: Sequence[Sequence[Passage]],
    types: Sequence[Types],
    words: Sequence[Sequence[str]],
    dictionary: str | None,
) -> Iterator[tuple[Statement, Passage]]:
    """For each pair, what most of its passages say, and the one that says it best. `words` are its best words."""
    tasks = batches(zip(passages, types, strict=True), lambda pair: len(pair[0]), _BATCH_PASSAGES)
    read = (found for batch in corpus.map(partial(_read_all, dictionary), tasks) for found in batch)
    date_of = cache(lambda page: corpus.info(page).date)
    for statements, used, kinds, best in zip(read, passages, types, words, strict=True):
        dates = [date_of(passage.page) for passage in used]
        if not all(kinds):
            statements = [_within(statement, best) for statement in statements]
        yield _agreed(list(map(_Witness, statements, used, dates)), best)


def _read_all(dictionary: str | None, pairs: list[tuple[Sequence[Passage], Types]]) -> list[list[Statement]]:
    return [[statement_in(passage, types, dictionary) for passage in used] for used, types in pairs]


def statement_in(passage: Passage, types: Types, dictionary: str | None) -> Statement:
    in_order = (types[1], types[0]) if passage.flipped else types
    link = link_between(passage.text, passage.first, passage.second, passage.others, in_order)
    phrase, trust, is_implied = wording_of(passage, link, in_order, dictionary)
    direction = ""
    if phrase and link.holder is not None:
        direction = "forward" if link.holder == passage.flipped else "backward"
    qualifier = qualifier_of(passage, link, dictionary)
    if qualifier == FORMER and is_implied and link.words and in_order[link.holder or 0] == PERSON:
        qualifier = ""  # in 自民党の小泉元首相 the office has ended, and not the membership
    return Statement(phrase, direction, qualifier, link.strength, trust, is_implied)


def _within(statement: Statement, words: Sequence[str]) -> Statement:
    """Where no recogniser has found the names, a link's words may be parts of them, as in "Prime Minister Jacques".

    So only one of the pair's best words is taken from it.
    """
    phrase = next((word for word in words if term_key(word) in term_key(statement.phrase)), "")
    return statement._replace(phrase=phrase, direction=statement.direction if phrase else "")


class _Witness(NamedTuple):
    statement: Statement
    passage: Passage
    date: str


def _agreed(witnesses: list[_Witness], words: Sequence[str]) -> tuple[Statement, Passage]:
    """The phrase with the most trust, qualified as most of the passages that hold it are."""
    phrased = [w for w in witnesses if w.statement.phrase]
    phrased = [w for w in phrased if w.statement.trust > DOUBTFUL] or phrased
    phrased = [w for w in phrased if not w.statement.is_implied] or phrased
    votes = defaultdict[str, float](float)
    for statement, _, _ in phrased:
        votes[term_key(statement.phrase)] += statement.trust
    agreeing = [w for w in phrased if term_key(w.statement.phrase) == max(votes, key=votes.__getitem__)]
    word = agreeing[0].statement.phrase if agreeing else "".join(words[:1])
    # A passage may deny the relation in words that no construction fits.
    unparsed = [w for w in witnesses if not w.statement.phrase and word.lower() in w.passage.text.lower()]
    relevant = [w for w in agreeing + unparsed if not _is_about_something_else(w, word)] or agreeing + unparsed
    relevant = relevant or witnesses
    if any(w.statement.strength and not w.statement.qualifier for w in relevant):
        relevant = [w for w in relevant if not _is_faint(w)]
    qualifier = _qualifier(relevant)
    saying = [w for w in relevant if w.statement.qualifier == qualifier]
    best = max(saying, key=lambda w: (bool(w.statement.phrase), w.statement.trust, w.date, w.passage.closeness))
    return best.statement, best.passage


def _is_about_something_else(witness: _Witness, title: str) -> bool:
    """ハワード首相は「豪州は…しない」と述べた takes the office for granted, and denies another thing."""
    statement, passage, _ = witness
    is_titled = bool(title) and passage.text.startswith((title + "は", title + "が"), passage.first[1])
    return is_titled and not statement.strength and statement.qualifier in (DENIED, WOULD_BE)


def _is_faint(witness: _Witness) -> bool:
    return bool(witness.statement.qualifier) and not witness.statement.strength and witness.passage.closeness < _CLOSE


def _qualifier(witnesses: list[_Witness]) -> str:
    """A relation has ended if the newest passage says so. Otherwise most passages decide, and a tie is qualified."""
    plain = [w.date for w in witnesses if not w.statement.qualifier]
    qualified = [w for w in witnesses if w.statement.qualifier]
    if not qualified:
        return ""
    newest = max(qualified, key=lambda w: w.date)
    if plain and all(plain) and all(w.date for w in qualified):
        if newest.statement.qualifier in (FORMER, DENIED) and newest.date > max(plain):
            return newest.statement.qualifier
        if newest.date < max(plain):
            return ""
    if len(plain) > len(qualified):
        return ""
    return Counter(w.statement.qualifier for w in qualified).most_common(1)[0][0]
