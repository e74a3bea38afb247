"""Seeds to a ranked category: pages, lists, ranking, entities, cut and evidence."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from operator import itemgetter

import numpy as np

from analysis import limits
from analysis.corpus.reader import Corpus
from analysis.expand.affixes import affix_list
from analysis.expand.category.naming import suggested_name
from analysis.expand.gathering import gather, gather_from_source
from analysis.expand.glossing import with_glosses
from analysis.expand.notes import notes_on
from analysis.expand.options import SEARCHED_TOGETHER, ExpandOptions
from analysis.expand.running_text.scraps import has_only_scraps
from analysis.lists.tidy import Tidier
from analysis.ranking.consensus import Ranking, consensus, grown
from analysis.ranking.feedback import corrected, questions
from analysis.ranking.parameters import FITTED, Parameters
from analysis.ranking.published import bayesian_sets, seal, synonome
from analysis.ranking.records import PageLists
from analysis.ranking.rows import Rows, ranked_rows
from analysis.ranking.table import ListTable
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Review
from analysis.records.results import Candidate, Expansion, Run
from analysis.templates.scope import SiteList, site_list
from analysis.text.names import checked_name, distinct_names, key_of
from analysis.workers import collector_paused

_DEFAULTS = ExpandOptions()
_ON_RAW_SOURCE = ("synonome", "seal")


@dataclass(frozen=True, slots=True)
class Query:
    """The user's names, each by its key."""

    seeds: dict[str, str]
    right: dict[str, str]  # marked right in a review: they steer as seeds do, but they are results
    unwanted: dict[str, str]
    proposed: frozenset[str] = frozenset()  # the seeds that a category's name gave, which are results too

    @property
    def wanted(self) -> dict[str, str]:
        return self.seeds | self.right


@collector_paused()
def expand(
    corpus: Corpus,
    seeds: Sequence[str],
    options: ExpandOptions = _DEFAULTS,
    review: Review = NO_REVIEW,
    leads: Sequence[Sequence[str]] = (),
) -> Expansion:
    """`leads` are members from earlier rounds. They lead to more lists, but only the seeds say what the set is."""
    seeds = checked_seeds(seeds, options)
    query = query_of(seeds, options, review)
    named: list[PageLists[str]] = []
    hints: tuple[str, ...] = ()
    is_doubtful = False
    if options.category is not None:
        from analysis.expand.category.proposing import propose

        proposed, named, hints, is_doubtful = propose(corpus, options, query.seeds, query.right, query.unwanted)
        query = replace(query, seeds=query.seeds | proposed, proposed=frozenset(proposed))
    absent = [seed for seed in seeds if not corpus.candidates(seed)]
    present = [seed for seed in query.seeds.values() if seed not in absent]
    pages = lists_for(corpus, query, present, options.method, leads) + named
    listed = pages + affix_list(present, pages) if options.method == "auto" else pages
    table = ListTable(listed)
    category = (options.category or "").strip()
    parameters = {name: value for name, value in asdict(options).items() if value not in (None, ())}
    site = SiteList[str]()
    if options.method == "auto" and not query.proposed:
        examples = {key_of(seed): (seed,) for seed in present}
        read_site = partial(site_list, corpus, table, examples, itemgetter(0), options.scope)
        site = corpus.recalled(("site", *present, options.scope, *map(tuple, leads)), read_site)
        if site.pages:
            pages = listed = [*site.pages, *pages]
            table = ListTable(listed)
    if options.method not in _ON_RAW_SOURCE and (steering := _steering_lists(corpus, query, options, table)):
        pages, table = pages + steering, ListTable(listed + steering)
    hints += site.notes
    may_be_prose = options.method == options.scope == "auto" and not (query.proposed or site.pages)
    if may_be_prose and has_only_scraps(table, present):
        from analysis.expand.running_text.pipeline import rank_by_sentences

        asked = Expansion(tuple(seeds), (), Run(parameters, notes=hints, review=review), category)
        if found := rank_by_sentences(corpus, asked, [*query.right.values()], [*query.unwanted.values()], options):
            return with_glosses(corpus, found, review.glosses, query.unwanted)
    asking: Callable[[], list[str]] = list
    if table.marks(query.wanted).any():
        results, rows, ranking = ranked_results(table, query, options, len(leads))
        category = category or suggested_name(corpus, table, ranking.scores)
        known = (query.wanted | query.unwanted).keys() - query.proposed
        asking = partial(questions, table, ranking.weights, results, known)
    else:
        results = [Candidate(name, 1.0, True, ()) for name in query.right.values()][: options.top]
        rows = Rows([], len(query.right), 0, tuple)
    if is_doubtful:
        results = [replace(row, member=key_of(row.name) in query.right) for row in results]
        rows = rows._replace(above=len(query.right), below=rows.above + rows.below - len(query.right))
    published = options.method in _ON_RAW_SOURCE
    notes = hints + (notes_on(corpus, seeds, absent, table, results, published) if seeds else ())
    sources = frozenset(page.page.url for page in pages if page.lists)
    run = Run(parameters, len(sources), notes=notes, review=review, sources=sources)
    found = Expansion(tuple(seeds), tuple(results), run, category, rows.below, (), rows.above, rows.unlisted, asking)
    return with_glosses(corpus, found, review.glosses, query.unwanted)


def checked_seeds(seeds: Sequence[str], options: ExpandOptions) -> list[str]:
    if isinstance(seeds, str):
        raise YukariError(f"give the seeds as a list of names, not as the one string {seeds!r}")
    if not seeds and options.category is None:
        raise YukariError("give two or three names of one category as seeds, or its name with --category")
    limits.require_within(len(seeds), limits.SEEDS, "seeds")
    return distinct_names(seeds)


def query_of(seeds: list[str], options: ExpandOptions, review: Review) -> Query:
    def by_key(names: Sequence[str]) -> dict[str, str]:
        return {key_of(name): name for name in sorted(map(checked_name, names))}

    given, refused = by_key(seeds), by_key(options.unwanted)
    if both := sorted(given.keys() & refused.keys()):
        raise YukariError(f"{given[both[0]]} is given both as a seed and with --not")
    unwanted = {key: name for key, name in (by_key(review.wrong_names) | refused).items() if key not in given}
    right = {key: name for key, name in by_key(review.right_names).items() if key not in given | unwanted}
    return Query(given, right, unwanted)


def lists_for(
    corpus: Corpus, query: Query, seeds: list[str], method: str, leads: Sequence[Sequence[str]]
) -> list[PageLists[str]]:
    if method in _ON_RAW_SOURCE:
        pages: list[PageLists[str]] = []
        for names in (seeds, *(names[:SEARCHED_TOGETHER] for names in leads)):
            read = {page.page.id for page in pages if page.lists}
            pages += [page for page in gather_from_source(corpus, names) if page.page.id not in read] if names else []
        return pages
    models = list(query.seeds.values())
    pages = corpus.recalled(("lists", *models), partial(gather, corpus, models, seeds))
    return pages + [page for names in leads for page in gather(corpus, models, names, needed=2)]


def _steering_lists(
    corpus: Corpus, query: Query, options: ExpandOptions, table: ListTable[str]
) -> list[PageLists[str]]:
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


def _ranking(
    table: ListTable[str], query: Query, options: ExpandOptions, steps: int, parameters: Parameters
) -> Ranking:
    if options.method == "auto":
        seeds, right = (query.seeds, query.right) if table.marks(query.seeds).any() else (query.right, {})
        taught = partial(corrected, table, query.wanted, query.unwanted) if right or query.unwanted else None
        ranking = consensus(table, seeds, query.unwanted, right, bool(options.unwanted), parameters, taught)
        return ranking._replace(scores=grown(table, ranking.scores, query.unwanted, steps))
    if options.method == "bayes":
        scores = np.maximum(bayesian_sets(table, query.wanted), 0)
    else:
        lists = [[found.names.keys() for found in page.lists] for page in table.pages]
        top = options.top and options.top + len(query.seeds)
        by_key = seal(lists, query.wanted.keys() & table.keys) if options.method == "seal" else synonome(lists, top)
        scores = np.array([by_key.get(key, 0.0) for key in table.keys])
    best = (scores * (1 - table.marks(query.seeds))).max()
    return Ranking(np.minimum(1, scores / (best or 1)), 1 / table.sizes)


def ranked_results(
    table: ListTable[str], query: Query, options: ExpandOptions, rounds_done: int = 0, parameters: Parameters = FITTED
) -> tuple[list[Candidate], Rows[str], Ranking]:
    """The rows to show, what is known of the rest, and the scores of all."""
    ranking = _ranking(table, query, options, rounds_done, parameters)
    left_out = [key for key in query.seeds | query.unwanted if key not in query.proposed]
    is_like_a_seed = Tidier(tuple(query.wanted.values())).is_like_a_seed
    rows = ranked_rows(table, ranking, query.right, left_out, options.top, is_like_a_seed, parameters, query.seeds)
    results = [
        Candidate(row.spellings[0], row.score, row.member, row.evidence, row.sites, tuple(row.spellings[1:]))
        for row in rows.shown
    ]
    return results, rows, ranking
