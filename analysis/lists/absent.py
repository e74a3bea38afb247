"""What to tell the user about a name that no page holds."""

from collections.abc import Iterator, Sequence
from itertools import chain

from analysis.corpus.reader import Corpus
from analysis.text.fold import fold, is_unspaced

_MOST_SUGGESTIONS, _PAGES_TRIED = 10, 10  # each suggestion costs a few searches
# Out of 100. One wrong character in three must pass, for Japanese.
_SIMILAR = 65
_ENCODINGS = ("utf-8", "shift_jis", "euc-jp", "iso-2022-jp", "gbk", "windows-1252")
_GARBLED_TRIED = 100  # pages, each of which is unpacked

NO_TEXT = "The corpus has no page with text to read. Add or crawl some; `yukari info` shows what it holds."


def notes_on_absent(corpus: Corpus, absent: Sequence[str], found: Sequence[str], cure: str = "") -> list[str]:
    """A note for each name. The `cure` follows, unless it is known that the fault lies in the corpus."""
    if absent and not corpus.page_ids():
        return [NO_TEXT]
    notes, misread = [], misread_pages(corpus, absent[:_MOST_SUGGESTIONS])
    for number, name in enumerate(absent):
        if name in misread:
            url, encoding = misread[name]
            notes.append(
                f"{name} was not found, but {url} seems to hold it and to have been read in the wrong encoding. "
                f"Add that page again with --encoding {encoding}."
            )
        else:
            nearest = nearest_spelling(corpus, name, found) if number < _MOST_SUGGESTIONS else None
            notes.append(f"No page holds {name}" + (f"; the nearest spelling is {nearest}." if nearest else "."))
    return [*notes, cure] if cure and absent and not misread else notes


def misread_pages(corpus: Corpus, names: Sequence[str]) -> dict[str, tuple[str, str]]:
    """For a name: a garbled page whose bytes spell it, and the encoding in which they do. This only explains."""
    if not (names := [name for name in names if not name.isascii()]):
        return {}
    from analysis.corpus.entries import source_of

    with_bad_bytes = corpus.select_ids("SELECT id FROM pages WHERE has_bad_bytes")
    misread: dict[str, tuple[str, str]] = {}
    for name in names:
        spelt = {encoding: raw for encoding in _ENCODINGS if (raw := _spelt_in(name, encoding))}
        # The last character may have been merged with the markup after it.
        garbled = {raw.decode(wrong, "replace")[:-1] for raw in spelt.values() for wrong in ("cp1252", "cp932")}
        with_mojibake = set().union(*map(corpus.beginning_with, garbled))
        for page_id in chain(*(corpus.in_url_order(ids)[:_GARBLED_TRIED] for ids in (with_mojibake, with_bad_bytes))):
            fetch = corpus.fetch(page_id)
            content = fetch.body.content() if fetch.body else b""
            encoding = next((encoding for encoding, raw in spelt.items() if raw in content), None)
            if encoding and name not in source_of(fetch):
                misread[name] = fetch.final_url, encoding
                break
    return misread


def _spelt_in(name: str, encoding: str) -> bytes:
    """Empty where the encoding lacks a character, or the bytes are so few that any page may have them."""
    try:
        raw = name.encode(encoding).removeprefix(b"\x1b$B").removesuffix(b"\x1b(B")
    except UnicodeEncodeError:
        return b""
    return raw if len(raw) >= 4 else b""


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
