"""Seeds from a category's name: the names that the lists under that name agree on."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from analysis.corpus.reader import Corpus
from analysis.expand.category.wording import Wording
from analysis.expand.options import ExpandOptions
from analysis.expand.records import PageLists
from analysis.expand.tidy import Tidier
from analysis.text.names import checked_name

_PAGES = 150
_SEEDS = 3


class Proposal(NamedTuple):
    seeds: dict[str, str]  # by key
    pages: list[PageLists]  # the lists that the name stands over
    notes: tuple[str, ...] = ()


def propose(corpus: Corpus, options: ExpandOptions, wanted: Mapping[str, str], unwanted: Mapping[str, str]) -> Proposal:
    """`wanted` and `unwanted` are the user's own names, by key."""
    wording, tidy = Wording(checked_name(options.category or "")), Tidier(("A",))
    votes: dict[tuple[str, str], float] = defaultdict(float)
    for page_id in corpus.in_url_order(corpus.candidates(wording.name))[:_PAGES]:
        outline = corpus.outline(page_id)
        for number in range(len(outline.starts) - 1):
            run = outline.run(number)
            match, lines = wording[run.label or run.heading], outline.lines(number).split("\n")[1:-1]
            if len(match.terms) == len(wording.terms) and len(lines) > 4:
                for line in lines:
                    votes[tidy[line]] += 1 / (1 + match.others)
    best = [(key, name) for key, name in sorted(votes, key=lambda n: -votes[n]) if key and key not in unwanted]
    if best or wanted:
        return Proposal(dict(best[: max(0, _SEEDS - len(wanted))]), [])
    return Proposal({}, [], (f"No page lists names under {wording.name}. Try other words, or give a few seeds.",))
