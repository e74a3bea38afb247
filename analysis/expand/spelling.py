"""What to say about a seed that no page holds."""

from collections.abc import Iterable, Iterator

from analysis.corpus.reader import Corpus
from analysis.text.fold import fold, is_unspaced

_PAGES_TRIED = 15
_LEAST_SIMILARITY = 60


def nearest_spelling(corpus: Corpus, name: str, listed: Iterable[str]) -> str | None:
    """The closest of the names that were listed with the other seeds, or else the closest text in the corpus."""
    from rapidfuzz import fuzz, process

    options = [*dict.fromkeys(listed), *_near_passages(corpus, fold(name))]
    best = process.extractOne(name, options, scorer=fuzz.ratio, processor=fold, score_cutoff=_LEAST_SIMILARITY)
    return best[0] if best else None


def _near_passages(corpus: Corpus, key: str) -> Iterator[str]:
    """One slip leaves half of a name intact, so the pages that hold either half are searched."""
    from rapidfuzz import fuzz

    middle = (len(key) + 1) // 2
    for half in (key[:middle], key[middle:] if is_unspaced(key) else key.rpartition(" ")[2]):
        for page_id in corpus.in_url_order(corpus.beginning_with(half))[:_PAGES_TRIED]:
            document = corpus.document(page_id)
            text = document.folded.text
            if found := fuzz.partial_ratio_alignment(key, text, score_cutoff=_LEAST_SIMILARITY):
                start, end = found.dest_start, found.dest_end
                while start and _is_one_word(text[start - 1 : start + 1]):
                    start -= 1
                while end < len(text) and _is_one_word(text[end - 1 : end + 1]):
                    end += 1
                start, end = document.folded.span(start, end)
                yield max(document.text[start:end].split("\n"), key=len).strip(" ,.;:、。")


def _is_one_word(pair: str) -> bool:
    return pair.isalpha() and not is_unspaced(pair)
