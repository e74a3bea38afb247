"""Seeds from a category's name: find the lists under that name, choose one, and draw seeds from all along it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import log, log1p
from statistics import median

from analysis.corpus.reader import Corpus
from analysis.expand.category.layout import laid_out
from analysis.expand.category.model import WEIGHTS, Features
from analysis.expand.category.pages import pages_about, pages_holding
from analysis.expand.category.patterns import compounds, told
from analysis.expand.category.records import Contender, Proposal
from analysis.expand.category.weighing import described, is_plain_name, looked_up, under_every_term
from analysis.expand.category.wording import Wording, title_parts
from analysis.expand.methods import METHODS
from analysis.expand.options import ExpandOptions
from analysis.lists.absent import nearest_spelling
from analysis.lists.tidy import Tidier
from analysis.ranking.records import PageLists
from analysis.text.names import checked_name

_LISTS_LOOKED_UP = 25  # the index is the slowest witness, so only the best lists are put to it
_LEAST_SCORE = -3.0  # odds of 1 in 20. Below that, the best list of a fitted name is nearly always wrong
_DOUBTFUL_SCORE = -0.7  # odds of 1 to 2. Between the two, three such lists in four are wrong
_NAMED = 4.0  # as log odds; a short list that the name chose must not pass for a few examples of a longer one
_SMALL_CORPUS = 200  # in fewer pages, even a right list's names need not recur


def propose(
    corpus: Corpus,
    options: ExpandOptions,
    seeds: Mapping[str, str],
    right: Collection[str],
    unwanted: Collection[str],
    weights: Features = WEIGHTS,
) -> Proposal:
    """`seeds`, `right` and `unwanted` are the user's own names, by key. They choose among the senses of the name."""

    def score(one: Contender) -> float:
        return round(one.features.score(weights) + _steering(one.found.names, seeds, right, unwanted), 9)

    wording = Wording(checked_name(options.category or ""), lambda word: bool(corpus.candidates(word)))
    holding = pages_holding(corpus, wording)
    found = corpus.recalled(
        ("named", wording.name, *seeds), lambda: lists_under(corpus, wording, holding, seeds.values())
    )
    lists = under_every_term(found)
    eligible = [one for one in lists if not seeds or one.found.names.keys() & seeds]
    distinct = {frozenset(one.found.names): one for one in sorted(eligible, key=score)}
    shortlist = sorted(distinct.values(), key=score, reverse=True)[:_LISTS_LOOKED_UP]
    about = set.intersection(*holding)
    best = max((looked_up(corpus, one, about) for one in shortlist), key=score, default=None)
    is_large = len(corpus.page_ids()) >= _SMALL_CORPUS
    if best is None or (is_large and score(best) < _LEAST_SCORE):
        return Proposal({}, [], (_why_none(corpus, wording, holding, bool(seeds)),))
    method = METHODS[options.method]
    proposed = _drawn(best.found.names, eligible, {*seeds, *right, *unwanted}, method.seeds_proposed - len(seeds))
    under = f' under "{best.heading}"' if 0 < len(best.heading) <= 80 else ""
    note = f"Seeds from the list{under} in {best.page.url}: {', '.join(proposed.values())}."
    is_confirmed = bool(best.found.names.keys() & {*seeds, *right}) or _bears_the_name(best, wording)
    is_doubtful = is_large and not is_confirmed and score(best) < _DOUBTFUL_SCORE
    if is_doubtful:
        note += " Too little confirms that list, so no name is a member. If it is the right one, give one as a seed."
    # Expansion may not find this list again: it need not have a wrapper.
    is_short = len(best.found.names) <= method.seeds_proposed + 1
    chosen = replace(best.found, heading=best.heading, trust=_NAMED if is_short else 0)
    pages = [PageLists(best.page, (chosen,))] if method.keeps_named_list else []
    return Proposal(proposed, pages, (note,) if proposed else (), is_doubtful)


def _bears_the_name(one: Contender, wording: Wording) -> bool:
    """Whether its heading or its page's title is the whole name and nothing else."""
    matches = map(wording.__getitem__, (one.heading, *title_parts(one.page.title)))
    return any(len(match.terms) == len(wording.terms) and not match.others for match in matches)


def lists_under(corpus: Corpus, wording: Wording, holding: list[set[int]], seeds: Collection[str]) -> list[Contender]:
    """Every list that stands under some word of the name."""
    tidy = Tidier(())
    return [
        contender
        for source in pages_about(corpus, wording, holding, seeds)
        for named in chain(laid_out(source, wording), told(source, wording), compounds(source, wording))
        if (contender := described(named, source, wording, tidy))
    ]


def _steering(
    keys: Collection[str], seeds: Collection[str], right: Collection[str], unwanted: Collection[str]
) -> float:
    """What the user's names add to a list's score. They are orders and not evidence, so nothing here is fitted.

    A list with half the seeds has a sixteenth of the odds. One unwanted name in ten leaves it a third.
    """
    held, confirmed, barred = (sum(key in keys for key in given) for given in (seeds, right, unwanted))
    return 4 * log((1 + held) / (1 + len(seeds))) + log1p(confirmed) - 10 * barred / len(keys)


def _drawn(names: Mapping[str, str], lists: Sequence[Contender], given: set[str], count: int) -> dict[str, str]:
    """Evenly spaced, since neighbours are often one division of the category. A stray is in fewer pages' lists."""
    pages = Counter(key for key, _ in {(key, one.page.id) for one in lists for key in one.found.names.keys() & names})
    keys = [key for key in names if key not in given]
    keys = [key for key in keys if is_plain_name(names[key])] or keys
    usual = median(pages[key] for key in names)
    keys = [key for key in keys if pages[key] > usual / 2]
    count = min(count, len(keys))
    return {key: names[key] for key in (keys[(2 * n + 1) * len(keys) // (2 * count)] for n in range(count))}


def _why_none(corpus: Corpus, wording: Wording, holding: list[set[int]], has_seeds: bool) -> str:
    absent = next((term.word for term, pages in zip(wording.terms, holding, strict=True) if not pages), None)
    if absent:
        nearest = nearest_spelling(corpus, absent, ())
        why = f'No page holds "{absent}"' + (f'; the nearest spelling is "{nearest}".' if nearest else ".")
    else:
        why = f'No page lists {"these seeds" if has_seeds else "names"} under "{wording.name}".'
    advice = "Try fewer or other words, give a few members as seeds, or crawl more pages."
    return f"{why} {'The seeds alone were expanded.' if has_seeds else advice}"
