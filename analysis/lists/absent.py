"""What to tell the user about a name that no page holds."""

from collections.abc import Iterator, Sequence

from analysis.corpus.reader import Corpus
from analysis.text.fold import fold, is_unspaced

_MOST_SUGGESTIONS, _PAGES_TRIED = 10, 10  # each suggestion costs a few searches
# Out of 100. One wrong character in three must pass, for Japanese.
_SIMILAR = 65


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
        for page in map(corpus.page, corpus.in_url_order(page_ids)[:_PAGES_TRIED]):
            text = page.folded.text
            if found := fuzz.partial_ratio_alignment(key, text, score_cutoff=_SIMILAR):
                start, end = found.dest_start, found.dest_end
                while start and _is_one_word(text[start - 1 : start + 1]):
                    start -= 1
                while end < len(text) and _is_one_word(text[end - 1 : end + 1]):
                    end += 1
                start, end = page.folded.span(start, end)
                yield max(page.text[start:end].split("\n"), key=len).strip(" ,.;:、。")


def _is_one_word(pair: str) -> bool:
    return pair.isalpha() and not is_unspaced(pair)
