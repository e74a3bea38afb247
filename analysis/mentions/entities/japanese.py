"""Japanese names: rules find candidates in each run of nouns, and a document's cues settle the doubtful ones."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from analysis.mentions.entities.japanese_classes import Piece, may_be_in_name, may_show_name, piece_of, units
from analysis.mentions.entities.japanese_cues import NO_NAME, cued_type, is_clan, phrasal_bodies
from analysis.mentions.entities.japanese_rules import MAYBE, matches_in
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TYPES, TypedSpan
from analysis.text.words import entry_word, japanese_entries, japanese_words

_Candidate = tuple[int, int, str]  # a span, and the type of the rule that matched it

# Tagged as a given name, these are nearly always a piece of another word, or the reading of a name.
_NO_NAME_ALONE = re.compile(".|[ぁ-ゖ]+")
# The graduates of 京都大学文学部 and of its 法学部 went to one university.
_WITH_FACULTY = re.compile("(..+?大[学學]).*[^0-9][部科]")
_LINES_KEPT, _WORDS_KEPT = 16384, 65536  # a site's repeated lines, and a language's common words
# Over a line's outline: a run of nouns (n) with one that may show a name (N), and the word after it.
_RUN = re.compile("(?<![n.])[n.]*+N[Nn.]*-?")


def japanese_names(lines: Sequence[str], dictionary: str | None = None) -> list[list[TypedSpan]]:
    """The names of each line of one document, in order and without overlaps.

    Where a name's own words leave its type in doubt, the words around all its mentions decide.
    """
    bodies = phrasal_bodies(lines)
    found = [_with_bodies(line, _matcher(dictionary).candidates(line), bodies) for line in lines]
    shown = _shown_types(lines, found)
    clans = {
        line[start : end + 1]
        for line, candidates in zip(lines, found, strict=True)
        for start, end, kind in candidates
        if kind == PERSON and is_clan(line, end)
    }
    names = []
    for line, candidates in zip(lines, found, strict=True):
        typed = (
            (start, end, shown.get(line[start:end], kind[1:]) if kind[0] == MAYBE else kind)
            for start, end, kind in candidates
            if not clans or line[start : end + 1] not in clans
        )
        names.append([TypedSpan(*name) for name in typed if name[2] in TYPES])
    return names


def _shown_types(lines: Sequence[str], found: Sequence[Sequence[_Candidate]]) -> dict[str, str]:
    """The type that most of a spelling's mentions show, by a sure rule or a cue; or else by a body beside it."""
    votes: Counter[tuple[str, str]] = Counter()
    listed = []
    for line, candidates in zip(lines, found, strict=True):
        previous, previous_end = "", 0
        for start, end, kind in candidates:
            name = line[start:end]
            if shown := cued_type(line, start, end) if kind[0] == MAYBE else kind:
                votes[name, shown] += 1
            joint = line[previous_end] if previous and start == previous_end + 1 else "\n"
            if kind != MAYBE + PLACE and (joint in "と、や・/→" or (joint in "（(" and name.isupper())):
                listed.append((previous, name))
            previous, previous_end = name if kind != MAYBE + PLACE else "", end
    # That a mention is no name says nothing of the others.
    types = dict(sorted(votes, key=lambda vote: (vote[1] != NO_NAME, votes[vote], vote)))
    for name, neighbour in (*listed, *(pair[::-1] for pair in listed[::-1])):
        if types.get(name) == ORGANISATION:
            types.setdefault(neighbour, ORGANISATION)
    return types


def japanese_entities(line: str, dictionary: str | None = None) -> list[TypedSpan]:
    """The names of a line that stands alone."""
    return japanese_names([line], dictionary)[0]


def _with_bodies(line: str, found: list[_Candidate], bodies: re.Pattern[str] | None) -> list[_Candidate]:
    if not bodies or not (named := [match.span() for match in bodies.finditer(line)]):
        return found
    outside = [name for name in found if not any(start < name[1] and name[0] < end for start, end in named)]
    return sorted(outside + [(start, end, ORGANISATION) for start, end in named])


class _Matcher:
    """What the rules match. Most words are never looked at, and a word, a run or a line that recurs is read once."""

    def __init__(self, dictionary: str | None) -> None:
        self._dictionary = dictionary
        self.candidates = lru_cache(_LINES_KEPT)(self._candidates)
        self._outline = lru_cache(_WORDS_KEPT)(self._outline_of)
        self._piece = lru_cache(_WORDS_KEPT)(self._piece_of)
        self._matches = lru_cache(_WORDS_KEPT)(self._matches_in)

    def _candidates(self, line: str) -> list[_Candidate]:
        entries = japanese_entries(line, self._dictionary)
        outline = "".join(map(self._outline, entries))
        found = []
        for run in _RUN.finditer(outline):
            at, until = run.span()
            first = at - outline.count(".", 0, at)
            last = first + until - at - outline.count(".", at, until)
            for start, end, kind in self._matches(line[at:until], *entries[first:last]):
                found.append((at + start, at + end, kind))
        return found

    def _outline_of(self, entry: str) -> str:
        """The word's letter for `_RUN`, after dots that make it as long as the word."""
        word = entry_word(entry, self._dictionary)
        return ("N" if may_show_name(word) else "n" if may_be_in_name(word) else "-").rjust(len(word.text), ".")

    def _piece_of(self, entry: str) -> Piece:
        return piece_of(entry_word(entry, self._dictionary))

    def _matches_in(self, text: str, *entries: str) -> list[_Candidate]:
        found = []
        for name, kind in matches_in(units(text, map(self._piece, entries))):
            (first_class, start, _), (_, _, end) = name[0], name[-1]
            # UniDic reads the 一氏 of 石井一氏 as one given name.
            if kind == PERSON and end - start > 3 and text[end - 1] in "氏君":
                end -= 1
            elif kind == ORGANISATION and (university := _WITH_FACULTY.fullmatch(text, start, end)):
                end = university.end(1)
            if len(name) > 1 or first_class != "given" or not _is_no_name_alone(text[start:end], self._dictionary):
                found.append((start, end, kind))
        return found


_matcher = cache(_Matcher)


def _is_no_name_alone(given: str, dictionary: str | None) -> bool:
    """Many a given name is also a common word, as 正義 is."""
    return bool(_NO_NAME_ALONE.fullmatch(given)) or "固有名詞" not in japanese_words(given, dictionary)[0].tag


def type_of(name: str, dictionary: str | None = None) -> str:
    """The type of a name that stands alone, or "" unless a rule takes the whole of it."""
    name = "".join(name.split())
    return next((kind for start, end, kind in japanese_entities(name, dictionary) if end - start == len(name)), "")
