"""Which recogniser reads which lines of a page."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analysis import limits
from analysis.encoder.models import Model
from analysis.mentions.entities.japanese import japanese_names
from analysis.mentions.entities.records import TypedSpan
from analysis.mentions.entities.spacy_pipeline import load_pipeline, spacy_entities
from analysis.page.model import Page
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of

Line = tuple[int, str]  # with its position in the page

# A line that can hold two names, or as many of its sentences as any tokeniser takes at once.
_LINE = re.compile(r".{4,4000}(?:$|。|\. )|.{4,4000}", re.MULTILINE)
_HIRAGANA = re.compile("[ぁ-ゖ]")
_ENGLISH_CLAUSE = re.compile(" (?:the|of|and|in|is|was|to) ")


@dataclass(frozen=True, slots=True)
class Recognisers:
    spacy: str | None = None
    dictionary: str | None = None
    tagger: Model | None = None
    lang: str | None = None  # only this language is wanted

    def names_in(self, pages: Sequence[Page]) -> list[list[TypedSpan] | str]:
        """Each page's names in order; or, where nothing here reads it, its language: "en", or "" for another."""
        lines = [
            ([], []) if self.lang == "ja" and not _HIRAGANA.search(page.text) else _lines_by_language(page)
            for page in pages
        ]
        japanese = [[] if self.lang == "en" else some for some, _ in lines]
        english = [[] if self.lang == "ja" else some for _, some in lines]
        pipeline_reads = self.spacy and ("ja" if load_pipeline(self.spacy).lang in ("ja", "zh") else "en")
        if pipeline_reads == "en":
            in_english = list(map(self._piped, english))
        elif self.tagger and any(english):
            from analysis.mentions.entities.english import english_names

            in_english = list(map(_placed, english, english_names(list(map(_texts, english)), self.tagger)))
        else:
            in_english = [[] for _ in pages]
        found: list[list[TypedSpan] | str] = []
        for page, to_read, names, (in_japanese, spaced) in zip(pages, japanese, in_english, lines, strict=True):
            if not in_japanese and spaced and self.lang != "ja" and not (self.tagger or pipeline_reads == "en"):
                found.append("en")
            elif pipeline_reads == "ja":
                found.append(_kept(page, names + self._piped(to_read or _chinese_lines(page))))
            elif not in_japanese and not spaced and is_unspaced(page.text) and not _HIRAGANA.search(page.text):
                found.append("")
            else:
                by_rules = _placed(to_read, japanese_names(_texts(to_read), self.dictionary))
                found.append(_kept(page, names + by_rules))
        return found

    def _piped(self, lines: Sequence[Line]) -> list[TypedSpan]:
        return _placed(lines, spacy_entities(_texts(lines), self.spacy or ""))


def _prose_lines(page: Page) -> list[Line]:
    return [(line.start(), line[0]) for line in _LINE.finditer(page.text) if page.is_prose(line.start())]


def _chinese_lines(page: Page) -> list[Line]:
    return [] if _HIRAGANA.search(page.text) else [line for line in _prose_lines(page) if is_unspaced(line[1])]


def _lines_by_language(page: Page) -> tuple[list[Line], list[Line]]:
    """The Japanese lines and the English ones. Among Japanese or Chinese, a line of code or a title is neither."""
    lines = _prose_lines(page)
    unspaced = [line for line in lines if is_unspaced(line[1]) and not _is_english_clause(line[1])]
    if 10 * sum(len(line) for _, line in unspaced) <= sum(len(line) for _, line in lines):
        english = sorted(set(lines) - set(unspaced))
    else:
        english = [line for line in lines if _is_english_clause(line[1])]
    return unspaced if _HIRAGANA.search(page.text) else [], english


def _is_english_clause(line: str) -> bool:
    return _ENGLISH_CLAUSE.search(line) is not None and 5 * len(line.encode("ascii", "ignore")) > 4 * len(line)


def _texts(lines: Sequence[Line]) -> list[str]:
    return [text for _, text in lines]


def _placed(lines: Sequence[Line], names: Iterable[list[TypedSpan]]) -> list[TypedSpan]:
    """Each line's names, as spans of the page."""
    by_line = zip(lines, names, strict=True)
    return [TypedSpan(at + start, at + end, kind) for (at, _), some in by_line for start, end, kind in some]


def _kept(page: Page, names: list[TypedSpan]) -> list[TypedSpan]:
    short_enough = (name for name in names if name.end - name.start <= limits.NAME_CHARACTERS)
    return sorted(name for name in short_enough if key_of(page.text[name.start : name.end]))
