"""Seeds to a ranked category: pages, lists, ranking, cut, evidence."""

import html
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict

from analysis.corpus.entries import source_of
from analysis.corpus.reader import Corpus
from analysis.errors import YukariError
from analysis.expand.options import ExpandOptions
from analysis.expand.published import seal, synonome
from analysis.expand.wrappers import bracketed, find_wrappers, occurrences_of
from analysis.inputs.records import NO_REVIEW, Review
from analysis.results import Candidate, Expansion, Listing, Run
from analysis.text.fold import fold
from analysis.text.names import distinct_names

_DEFAULTS = ExpandOptions()


def expand(
    corpus: Corpus, seeds: Sequence[str], options: ExpandOptions = _DEFAULTS, review: Review = NO_REVIEW
) -> Expansion:
    seeds = distinct_names(seeds)
    if not seeds:
        raise YukariError("give two or three names of one category as seeds")
    keys = {fold(seed) for seed in seeds}
    pages = []
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    evidence = defaultdict(list)
    for page in map(corpus.page, corpus.in_url_order(corpus.candidates(*seeds))[:200]):
        source = source_of(corpus.fetch(page.id))
        lists, wrappers = [], defaultdict(list)
        for wrapper in find_wrappers(source, occurrences_of(source, [(s, s) for s in seeds]), len(seeds)):
            found = (text for text in bracketed(source, wrapper) if "<" not in text and ">" not in text)
            names = {fold(text): " ".join(html.unescape(text).split()) for text in found if fold(text)}
            lists.append(list(names))
            for key, name in names.items():
                spellings[key][name] += 1
                wrappers[key].append(tuple(wrapper))
        pages.append(lists)
        for key, used in wrappers.items():
            evidence[key].append(Listing(page.url, page.title, tuple(used[:3])))
    scores = seal(pages, keys) if options.method == "seal" else synonome(pages, options.top)
    barred = keys | {fold(name) for name in (*options.unwanted, *review.wrong_names)}
    ranked = sorted((key for key in scores if key not in barred), key=lambda key: -scores[key])
    results = [
        Candidate(spellings[k].most_common(1)[0][0], scores[k], scores[k] >= scores[ranked[0]] / 2, tuple(evidence[k]))
        for k in ranked
    ]
    notes = () if results else ("No page lists these seeds together. Try other seeds, or crawl more pages.",)
    run = Run(asdict(options), len(pages), notes=notes)
    return Expansion(tuple(seeds), tuple(results[: options.top]), run, below=sum(not r.member for r in results))
