"""Seeds to a ranked category: pages, lists, ranking, entities, cut and evidence."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from operator import itemgetter

from analysis import limits
from analysis.corpus.reader import Corpus
from analysis.expand.category.naming import suggested_name
from analysis.expand.glossing import with_glosses
from analysis.expand.methods import METHODS
from analysis.expand.notes import notes_on
from analysis.expand.options import ExpandOptions
from analysis.expand.query import Query, query_of
from analysis.expand.running_text.scraps import has_only_scraps
from analysis.lists.tidy import tidier_for
from analysis.ranking.consensus import Ranking
from analysis.ranking.feedback import questions
from analysis.ranking.parameters import FITTED, Parameters
from analysis.ranking.records import PageLists
from analysis.ranking.rows import Rows, ranked_rows
from analysis.ranking.table import ListTable
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Review
from analysis.records.results import Candidate, Expansion, Run
from analysis.templates.scope import SiteList, site_list
from analysis.text.names import distinct_names, key_of
from analysis.workers import collecting_seldom

_DEFAULTS = ExpandOptions()


@collecting_seldom()
def expand(
    corpus: Corpus,
    seeds: Sequence[str],
    options: ExpandOptions = _DEFAULTS,
    review: Review = NO_REVIEW,
    leads: Sequence[Sequence[str]] = (),
) -> Expansion:
    """`leads` are members from earlier rounds. They lead to more lists, but only the seeds say what the set is."""
    seeds = checked_seeds(seeds, options)
    query, method = query_of(seeds, options, review), METHODS[options.method]
    named: list[PageLists[str]] = []
    hints: tuple[str, ...] = ()
    is_doubtful = False
    if options.category is not None:
        from analysis.expand.category.proposing import propose

        proposed, named, hints, is_doubtful = propose(corpus, options, query.seeds, query.right, query.unwanted)
        query = query._replace(seeds=query.seeds | proposed, proposed=frozenset(proposed))
    absent = [seed for seed in seeds if not corpus.candidates(seed)]
    present = [seed for seed in query.seeds.values() if seed not in absent]
    pages = method.gather(corpus, query, present, leads) + named
    listed = pages + method.made_up_lists(present, pages)
    table = ListTable(listed)
    category = (options.category or "").strip()
    parameters = {name: value for name, value in asdict(options).items() if value not in (None, ())}
    site, scope = SiteList[str](), method.scope or options.scope
    if not query.proposed:
        examples = {key_of(seed): (seed,) for seed in present}
        read_site = partial(site_list, corpus, table, examples, itemgetter(0), scope)
        site = corpus.recalled(("site", *present, scope, *map(tuple, leads)), read_site)
        if site.pages:
            pages = listed = [*site.pages, *pages]
            table = ListTable(listed)
    if steering := method.steering_lists(corpus, query, options, table):
        pages, table = pages + steering, ListTable(listed + steering)
    hints += site.notes
    may_be_prose = scope == "auto" and not (query.proposed or site.pages)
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
    notes = hints + (notes_on(corpus, seeds, absent, table, results, method.needs_all_seeds) if seeds else ())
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


def ranked_results(
    table: ListTable[str], query: Query, options: ExpandOptions, rounds_done: int = 0, parameters: Parameters = FITTED
) -> tuple[list[Candidate], Rows[str], Ranking]:
    """The rows to show, what is known of the rest, and the scores of all."""
    ranking = METHODS[options.method].rank(table, query, options, rounds_done, parameters)
    left_out = [key for key in query.seeds | query.unwanted if key not in query.proposed]
    is_like_a_seed = tidier_for(tuple(sorted(query.wanted.values()))).is_like_a_seed
    rows = ranked_rows(table, ranking, query.right, left_out, options.top, is_like_a_seed, parameters, query.seeds)
    results = [
        Candidate(row.spellings[0], row.score, row.member, row.evidence, row.sites, tuple(row.spellings[1:]))
        for row in rows.shown
    ]
    return results, rows, ranking
