"""What to tell the user about seeds that could not be used, and about an empty result."""

import re
from collections.abc import Iterator, Sequence

from analysis.corpus.reader import Corpus
from analysis.expand.tidy import key_of
from analysis.ranking.table import ListTable
from analysis.records.results import Candidate
from analysis.text.fold import fold, is_unspaced

_MOST_SUGGESTIONS = 10
_PAGES_TRIED = 10
# Out of 100. One wrong character in three must pass, for Japanese.
_SIMILAR = 65


def notes_on(
    corpus: Corpus,
    seeds: Sequence[str],
    absent: Sequence[str],
    table: ListTable,
    results: Sequence[Candidate],
    published: bool,
) -> tuple[str, ...]:
    """`absent` are the seeds that no page holds; `published` says that the method needs all the others on one page."""
    notes = notes_on_absent(corpus, absent, [row.name for row in results])
    present = [seed for seed in seeds if seed not in absent]
    unlisted = [seed for seed in present if key_of(seed) not in table.numbers]
    if len(seeds) == 1 and (absent or unlisted) and re.search("[、,，\u3000]", seeds[0]):
        notes.append(f"'{seeds[0]}' was read as one name; put plain spaces between the seeds.")
    if not present:
        notes.append("Check the spelling, or crawl for these seeds with `yukari expand`.")
    elif unlisted == present and published:
        notes.append("This method needs two or more seeds, all in one list. Try other seeds, or --method auto.")
    elif unlisted == present:
        notes.append("No page has these seeds in a list. Try other seeds, or crawl more pages.")
    elif unlisted:
        notes.append(f"No list was found that holds {', '.join(unlisted)}; the other seeds were used.")
    elif not results:
        notes.append("The lists that hold these seeds hold nothing else. Crawl more pages if the set has more members.")
    listed = len(present) - len(unlisted)
    if listed > 1 and (most := int(table.row_sums(table.marks(map(key_of, present))).max())) <= 2 * listed / 3:
        notes.append(f"No list holds more than {most} of the seeds, so the set may be too wide or incomplete.")
    return tuple(notes)


def notes_on_absent(corpus: Corpus, absent: Sequence[str], found: Sequence[str]) -> list[str]:
    notes = []
    for number, name in enumerate(absent):
        nearest = nearest_spelling(corpus, name, found) if number < _MOST_SUGGESTIONS else None
        notes.append(f"No page holds {name}" + (f"; the nearest spelling is {nearest}." if nearest else "."))
    return notes


def nearest_spelling(corpus: Corpus, name: str, found: Sequence[str]) -> str | None:
    """The closest of the names that the other seeds found, or else the closest text in the corpus."""
    from rapidfuzz import fuzz, process

    least = _SIMILAR if is_unspaced(name) else _SIMILAR + 10
    for options in (found, _near_passages(corpus, fold(name))):
        if best := process.extractOne(name, options, scorer=fuzz.ratio, processor=fold, score_cutoff=least):
            return best[0]
    return None


def _near_passages(corpus: Corpus, key: str) -> Iterator[str]:
    """One slip leaves the start or the end of a name intact, so the pages that hold most of either are searched."""
    from rapidfuzz import fuzz

    cuts = range(1, min(len(key) - 1, 12))
    for parts in ([key[:-cut] for cut in cuts], [key[cut:] for cut in cuts]):
        page_ids: set[int] = next(filter(None, map(corpus.beginning_with, parts)), set())
        for document in map(corpus.page, corpus.in_url_order(page_ids)[:_PAGES_TRIED]):
            text = document.folded.text
            if found := fuzz.partial_ratio_alignment(key, text, score_cutoff=_SIMILAR):
                start, end = found.dest_start, found.dest_end
                while start and _is_one_word(text[start - 1 : start + 1]):
                    start -= 1
                while end < len(text) and _is_one_word(text[end - 1 : end + 1]):
                    end += 1
                start, end = document.folded.span(start, end)
                yield max(document.text[start:end].split("\n"), key=len).strip(" ,.;:、。")


def _is_one_word(pair: str) -> bool:
    return pair.isalpha() and not is_unspaced(pair)
