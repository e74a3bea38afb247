"""The methods, each a choice of stages. Nothing else asks which of them is running."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from analysis.corpus.reader import Corpus
from analysis.expand.affixes import affix_list
from analysis.expand.gathering import gather, gather_from_source
from analysis.expand.options import SEARCHED_TOGETHER, ExpandOptions
from analysis.expand.query import Query
from analysis.ranking.consensus import Ranking, consensus, grown
from analysis.ranking.feedback import corrected
from analysis.ranking.parameters import Parameters
from analysis.ranking.published import bayesian_sets, seal, synonome
from analysis.ranking.records import PageLists
from analysis.ranking.table import ListTable, Numbers

Pages = list[PageLists[str]]
Leads = Sequence[Sequence[str]]  # each earlier round's new members


class Method(NamedTuple):
    gather: Callable[[Corpus, Query, list[str], Leads], Pages]  # for those seeds that some page holds
    rank: Callable[[ListTable[str], Query, ExpandOptions, int, Parameters], Ranking]  # after so many rounds
    steering_lists: Callable[[Corpus, Query, ExpandOptions, ListTable[str]], Pages] = lambda *_: []
    made_up_lists: Callable[[list[str], Pages], Pages] = lambda *_: []
    scope: str | None = "list"  # None leaves it to the option
    needs_all_seeds: bool = False  # on one page
    seeds_proposed: int = SEARCHED_TOGETHER  # from a category's name
    keeps_named_list: bool = False  # the one that those seeds were drawn from


def _layout_lists(corpus: Corpus, query: Query, seeds: list[str], leads: Leads) -> Pages:
    models = list(query.seeds.values())
    pages = corpus.recalled(("lists", *models), partial(gather, corpus, models, seeds))
    return pages + [page for names in leads for page in gather(corpus, models, names, needed=2)]


def _source_lists(corpus: Corpus, _: Query, seeds: list[str], leads: Leads) -> Pages:
    pages: Pages = []
    for names in filter(None, (seeds, *(names[:SEARCHED_TOGETHER] for names in leads))):
        read = {page.page.id for page in pages if page.lists}
        pages += [page for page in gather_from_source(corpus, names) if page.page.id not in read]
    return pages


def _steering_lists(corpus: Corpus, query: Query, options: ExpandOptions, table: ListTable[str]) -> Pages:
    """The lists of the names given with --not, and of the right ones that the seeds did not lead to.

    Looking up the other marked names too would triple a query's time, and gains nothing.
    """
    added = [name for key, name in query.right.items() if key not in table.numbers]
    models = [*query.seeds.values(), *added]
    return [
        page
        for names in filter(None, (added, sorted(options.unwanted)))
        for page in corpus.recalled(("steering", *models, *names), partial(gather, corpus, models, names))
    ]


def _by_consensus(
    table: ListTable[str], query: Query, options: ExpandOptions, rounds_done: int, parameters: Parameters
) -> Ranking:
    seeds, right = (query.seeds, query.right) if table.marks(query.seeds).any() else (query.right, {})
    taught = partial(corrected, table, query.wanted, query.unwanted) if right or query.unwanted else None
    ranking = consensus(table, seeds, query.unwanted, right, bool(options.unwanted), parameters, taught)
    return ranking._replace(scores=grown(table, ranking.scores, query.unwanted, rounds_done))


def _by_bayesian_sets(table: ListTable[str], query: Query, *_: object) -> Ranking:
    return _scaled(table, query, np.maximum(bayesian_sets(table, query.wanted), 0))


def _by_seal(table: ListTable[str], query: Query, *_: object) -> Ranking:
    scores = seal(_keys_by_page(table), query.wanted.keys() & table.keys)
    return _scaled(table, query, np.array([scores.get(key, 0.0) for key in table.keys]))


def _by_synonome(table: ListTable[str], query: Query, options: ExpandOptions, *_: object) -> Ranking:
    scores = synonome(_keys_by_page(table), options.top and options.top + len(query.seeds))
    return _scaled(table, query, np.array([scores.get(key, 0.0) for key in table.keys]))


def _keys_by_page(table: ListTable[str]) -> list[list[Mapping[str, str]]]:
    return [[found.names for found in page.lists] for page in table.pages]


def _scaled(table: ListTable[str], query: Query, scores: Numbers) -> Ranking:
    """So that the best name that is no seed has 1."""
    best = (scores * (1 - table.marks(query.seeds))).max()
    return Ranking(np.minimum(1, scores / (best or 1)), 1 / table.sizes)


METHODS = {
    "auto": Method(
        _layout_lists,
        _by_consensus,
        _steering_lists,
        made_up_lists=affix_list,
        scope=None,
        seeds_proposed=6,  # enough for the others to outvote a stray
        keeps_named_list=True,
    ),
    "bayes": Method(_layout_lists, _by_bayesian_sets, _steering_lists),
    "seal": Method(_source_lists, _by_seal, needs_all_seeds=True),
    "synonome": Method(_source_lists, _by_synonome, needs_all_seeds=True),
}
