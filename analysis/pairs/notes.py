"""Why no pairs were found, or not all are shown."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from analysis.corpus.reader import Corpus
from analysis.lists.absent import NO_TEXT, notes_on_absent
from analysis.pairs.options import PairsOptions, named_types
from analysis.pairs.ranking import PairRanking
from analysis.records.given import Name
from analysis.terminal import counted

if TYPE_CHECKING:
    from analysis.pairs.cast import Cast

_NAMES_SHOWN = 3


def why_no_names_meet(
    corpus: Corpus, left: Sequence[Name], right: Sequence[Name] | None, lang: str | None
) -> list[str]:
    """The first thing that is lacking: a partner, the names, a page with two of them, or a passage with two."""
    if len({name.name for name in (*left, *(right or ()))}) == 1:
        return [f"{left[0].name} is the only name, and a pair needs two. List more, or give partners with --right."]
    sides = [left] if right is None else [left, right]
    pages = [Counter(page for name in names for page in _pages_with(corpus, name)) for names in sides]
    for names, counts in zip(sides, pages, strict=True):
        if not counts:
            cure = "No name of that list is on any page. Check their spelling, or crawl pages about them."
            return notes_on_absent(corpus, [name.name for name in names[:_NAMES_SHOWN]], (), cure)
    shared = sum(count > 1 for count in pages[0].values()) if right is None else len(pages[0].keys() & pages[1].keys())
    if not shared:
        absent = [name.name for names in sides for name in names if not _pages_with(corpus, name)]
        apart = "No two of the names that could pair are on one page. Crawl pages about them."
        return [apart, *notes_on_absent(corpus, absent[:_NAMES_SHOWN], ())]
    return [
        f"No two of the names stand together in running text{_language(lang)}, though they share "
        f"{counted(shared, 'page')}. For pairs that stand in tables or lists, give examples with --like."
    ]


def why_nothing_is_linked(corpus: Corpus, cast: "Cast", options: PairsOptions) -> tuple[str, ...]:
    """Nothing, where no page was in a language that the recognisers read: their own note says that."""
    if not corpus.page_ids():
        return (NO_TEXT,)
    if options.about and not corpus.candidates(options.about):
        return tuple(notes_on_absent(corpus, [options.about], (), "Check its spelling, or crawl pages about it."))
    if options.about and not cast.mentions:
        return (f"{options.about} stands only in menus or in longer names. Give the name in full.",)
    if cast.found.unread_pages >= len(cast.mentions) and cast.found.notes:
        return ()
    types = " or ".join(named_types(options.types))
    sought = f"{options.about} to a {types}" if options.about else f"two names of the types asked for ({types})"
    read = counted(len(cast.mentions) - cast.found.unread_pages, "page")
    return (f"No sentence{_language(options.lang)} links {sought}, in the {read} read.",)


def _pages_with(corpus: Corpus, name: Name) -> set[int]:
    return set().union(*map(corpus.candidates, (name.name, *name.aliases)))


def _language(lang: str | None) -> str:
    return f" in the language '{lang}'" if lang else ""


def notes_on_ranking(ranking: PairRanking) -> tuple[str, ...]:
    shown, met = len(ranking.best), ranking.strong + ranking.weak
    if not shown:
        return (f"No pair is strong, of the {met:,} whose names stand together. --top N shows weak ones too.",)
    if shown < met:
        left_out = f"{ranking.strong - shown:,} more strong pairs and " if shown < ranking.strong else ""
        return (f"Left out {left_out}{counted(min(ranking.weak, met - shown), 'weak pair')}; --top N gives more.",)
    return ()
