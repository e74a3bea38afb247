"""The lists in one page's outline that hold known names."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import log
from typing import NamedTuple
from zlib import crc32

from analysis.expand.cutters import CUTTERS, UP_TO_A_COMMA, Cutter, splitters_beside
from analysis.expand.prose import enumeration
from analysis.expand.records import FoundList
from analysis.expand.tidy import Tidier, key_of
from analysis.expand.wrappers import Occurrence, Wrapper, bracketed, find_wrappers
from analysis.page.outline import LINK, Outline, as_markup, unmarked
from analysis.text.fold import is_unspaced

_SHORTEST_LIST = 3
# Within a run, a few occurrences between the same two characters show how it is written; more only cost time.
_OCCURRENCES_PER_CONTEXT = 5
_CONTEXTS_PER_RUN = 12
_LONGEST_CELL = 300
_CONTEXT = 12
_NEARLY_ALL = 0.8
_MOST_WRAPPERS = 12
_FEW = 0.3
_INDEX_LETTER = re.compile(r".?行?|\w ?[-–〜～] ?\w")
_QUALIFIED = re.compile(r"\w[\w .'-]*[(（][^\d()（）]+[)）]")
_COMMAS = re.compile("[、，,;；]| and | or |及び|[とや]")

# What a list's form says about whether it is a whole category, as log odds.
_WHOLE_LINES = 1.5
_TABLE_COLUMN = -2.0  # a column is mostly a sample: the venues of some matches
_OTHER_HEADINGS = -3.0  # for runs under several headings, where one heading has all the known names
_LEARNT = -3.0  # a wrapper that was fitted to the seeds holds them whatever it means
_UNLIKE_NAMES = 3.5  # times the log of the share of names that look like a seed


class Scope(NamedTuple):
    """Runs with one tag path, read as one list."""

    runs: tuple[int, ...]
    text: str


def lists_in(outline: Outline, spellings: Mapping[str, str], tidy: Tidier, needed: int = 1) -> list[FoundList]:
    """`spellings` gives the key of each known name as the page writes it. A list holds `needed` of those keys."""
    return list(_Reader(outline, spellings, tidy, needed).lists())


class _Reader:
    def __init__(self, outline: Outline, spellings: Mapping[str, str], tidy: Tidier, needed: int) -> None:
        self.outline, self.tidy, self.needed = outline, tidy, needed
        self.keys = set(spellings.values())
        self.hits = _occurrences_by_run(outline, spellings)
        self.paths, self.columns, self.boxes, self.outer_boxes = outline.places()

    def lists(self) -> Iterator[FoundList]:
        fits: dict[int, dict[Cutter, set[str]]] = {}
        in_cells: dict[int, list[Occurrence]] = {}
        for run, occurrences in self.hits.items():
            fits[run], in_cells[run] = defaultdict(set), []
            for line, inside in _by_line(self.outline.text, occurrences).items():
                yield from self._read_line(Scope((run,), line), inside, fits[run])
                if len(line) <= _LONGEST_CELL:
                    in_cells[run] += inside
        for runs in self._scopes([run for run in self.hits if fits[run] or in_cells[run]]):
            fitting: dict[Cutter, set[str]] = defaultdict(set)
            for run in fits.keys() & runs:
                for cutter, keys in fits[run].items():
                    fitting[cutter] |= keys
            occurrences = [occurrence for run in runs for occurrence in in_cells.get(run, ())]
            yield from self._read_scope(runs, fitting, occurrences)

    def _read_line(self, scope: Scope, inside: list[Occurrence], fits: dict[Cutter, set[str]]) -> Iterator[FoundList]:
        """The lists within one line. Each cutter that frees a known name from the line is noted in `fits`."""
        line, plain = scope.text, unmarked(scope.text)
        names = {o.seed: self.outline.text[o.start : o.end] for o in inside}
        cutters = list(CUTTERS) if len(line) <= _LONGEST_CELL + 40 * line.count(LINK) else []
        told: set[str] = set()
        for key, name in names.items():
            if len(plain) <= len(name) + 2:
                continue
            if len(names) >= self.needed and key not in told and len(_COMMAS.findall(plain)) >= 2:
                comma = "、" if "、" in plain else ", "
                for found in self._kept(scope, (comma, comma), enumeration(plain[1:-1], name), 0):
                    told |= found.names.keys()
                    yield found
            # A sentence has separators too, but far between.
            widest = 16 if is_unspaced(name) else 25
            cutters += [c for c in splitters_beside(name, plain) if len(plain) < widest * (plain.count(c.left) + 2)]
        for cutter in dict.fromkeys(cutters):
            texts = cutter.cut(line)
            freed = {self.tidy[text][0] for text in texts if any(name in text for name in names.values())}
            if freed := freed & names.keys():
                fits[cutter] |= freed
                if len(texts) >= _SHORTEST_LIST and not (freed <= told and cutter not in CUTTERS):
                    yield from self._kept(scope, cutter[:2], texts, 0)

    def _scopes(self, hit_runs: list[int]) -> list[tuple[int, ...]]:
        """Each run alone, and with the others of its column, its box, the box around that, and its page."""
        scopes: dict[tuple[int, ...], None] = {(run,): None for run in hit_runs}
        groups: dict[int, dict[object, list[int]]] = {}
        wanted: dict[object, list[int]] = defaultdict(list)
        for run in hit_runs:
            path = self.paths[run]
            if path not in groups:
                groups[path] = defaultdict(list)
                for other in range(bisect_left(self.paths, path), bisect_right(self.paths, path)):
                    for group in self._groups_of(other):
                        groups[path][group].append(other)
            for group in self._groups_of(run):
                wanted[path, group].append(run)
        for (path, group), hit in wanted.items():  # type: ignore[misc]
            runs = groups[path][group]
            is_one_table = (
                self.boxes[runs[0]] == self.boxes[runs[-1]] and self.columns[runs[0]] != self.columns[runs[-1]]
            )
            # A table is a grid of names only if known names stand in several of its columns.
            if not is_one_table or len({self.columns[run] for run in hit}) > 1:
                scopes[tuple(runs)] = None
        return list(scopes)

    def _groups_of(self, run: int) -> list[tuple[object, ...]]:
        column, box, outer = self.columns[run], self.boxes[run], self.outer_boxes[run]
        return [("column", column), *[("box", box), ("box", box, column)] * bool(box), *[("in", outer)] * bool(outer)]

    def _read_scope(
        self, runs: tuple[int, ...], fits: Mapping[Cutter, set[str]], occurrences: list[Occurrence]
    ) -> Iterator[FoundList]:
        # One name is too little to show that several runs are one list.
        needed = max(self.needed, min(2, len(self.keys)) if len(runs) > 1 else 1)
        cutters = sorted((c for c, keys in fits.items() if len(keys) >= needed), key=_plainest_first)
        present = {occurrence.seed for occurrence in occurrences}
        if not cutters and len(present) < 2:
            return
        scope = Scope(runs, "".join([self.outline.lines(run)[:-1] for run in runs]) + "\n")
        # Runs under one title are one list that flows over columns. Under many titles they may be many lists.
        titles = {(run.heading, run.label) for run in map(self.outline.run, runs)}
        form = -log(len(titles)) + _TABLE_COLUMN * self.outline.run(runs[0]).tags.endswith("<td>")
        form += _OTHER_HEADINGS * self._is_wider_than_its_heading(runs)
        seen: list[list[str]] = []
        for cutter in cutters:
            texts = cutter.cut(scope.text)
            # Where the known names are whole lines, the odd comma belongs to its name: Washington, D.C.
            if cutter is UP_TO_A_COMMA and fits[cutter] <= fits.get(CUTTERS[0], set()) and _few_differ(texts, seen[0]):
                continue
            if texts not in seen:
                seen.append(texts)
                yield from self._kept(scope, cutter[:2], texts, form + _WHOLE_LINES * cutter.whole)
        if len(present) >= 2 and not any(present <= fits[cutter] for cutter in cutters):
            for wrapper in learnt_wrappers(self.outline.text, occurrences, len(present)):
                texts = [
                    text for text in bracketed(scope.text, wrapper) if "\n" not in text and wrapper.left not in text
                ]
                yield from self._kept(scope, wrapper, texts, form + _LEARNT)

    def _is_wider_than_its_heading(self, runs: tuple[int, ...]) -> bool:
        """As the fruits and the vegetables are, for Apple and Banana. A letter of an index is no such heading."""
        known = {self.outline.run(run).heading for run in runs if run in self.hits}
        if len(known) != 1 or len(self.keys) < 2 or _INDEX_LETTER.fullmatch(min(known)):
            return False
        return any(self.outline.run(run).heading not in known for run in runs)

    def _kept(self, scope: Scope, wrapper: tuple[str, str], texts: list[str], trust: float) -> list[FoundList]:
        """The texts as a list, if they make one."""
        names = dict(map(self.tidy.__getitem__, texts))
        if len(texts) > len(names) and (furniture := self._furniture(scope, texts)) not in self.keys:
            names.pop(furniture, None)
        if len(texts) > len(names) and self.outline.run(scope.runs[0]).tags.endswith(("<li>", "<option>")):
            names = self._with_namesakes(names, texts)
        names.pop("", None)
        if len(names) < _SHORTEST_LIST or len(names.keys() & self.keys) < self.needed:
            return []
        run = self.outline.run(scope.runs[0])
        odd = frozenset(filter(None, map(self.tidy.unlike.get, names.values())))
        trust += trust_in_shapes(len(odd), len(names))
        labels = {self.outline.run(number).label for number in scope.runs} if run.tags.endswith("<td>") else ()
        headers = frozenset(self.tidy[label][0] for label in labels)
        signature = crc32(f"{run.tags}{run.heading}{unmarked(scope.text)}".encode())
        return [FoundList(names, as_markup(run.tags, *wrapper), signature, trust, run.heading, run.label, headers, odd)]

    def _with_namesakes(self, names: dict[str, str], texts: list[str]) -> dict[str, str]:
        """Brackets stay where a list has them only to tell namesakes apart: 府中市 (東京都) and 府中市 (広島県)."""
        qualified = defaultdict(set)
        for text in texts:
            if text.endswith((")", "）")) and _QUALIFIED.fullmatch(text):
                qualified[self.tidy[text][0]].add(text)
        if not qualified or any(len(found) < 2 or key in self.keys for key, found in qualified.items()):
            return names
        if any(self.tidy[text][0] in qualified for text in set(texts).difference(*qualified.values())):
            return names
        return {
            key_of(spelling) if key in qualified else key: spelling
            for key, name in names.items()
            for spelling in sorted(qualified.get(key, [name]))
        }

    def _furniture(self, scope: Scope, texts: list[str]) -> str:
        """The key of what nearly every line repeats beside its name, such as a link to "details"."""
        lines = scope.text.count("\n") - 1
        if not len(texts) > lines >= _SHORTEST_LIST:
            return ""
        commonest, count = Counter(texts).most_common(1)[0]
        return self.tidy[commonest][0] if count > _NEARLY_ALL * lines else ""


def trust_in_shapes(unlike: int, size: int) -> float:
    """For a list in which `unlike` items have the shape of no seed."""
    return _UNLIKE_NAMES * log(1 - unlike / (size + 0.5))


def _few_differ(texts: list[str], whole_lines: list[str]) -> bool:
    return len(set(texts) - set(whole_lines)) <= _FEW * len(whole_lines)


def _plainest_first(cutter: Cutter) -> tuple[int, str]:
    return CUTTERS.index(cutter) if cutter in CUTTERS else len(CUTTERS), cutter.left


def _occurrences_by_run(outline: Outline, spellings: Mapping[str, str]) -> dict[int, list[Occurrence]]:
    text = outline.text
    hits = defaultdict(list)
    for spelling, key in spellings.items():
        place = text.find(spelling)
        while place >= 0:
            run = outline.number_at(place)
            run_end = outline.starts[run + 1]
            alike: Counter[str] = Counter()
            while 0 <= place < run_end and len(alike) < _CONTEXTS_PER_RUN:
                end = place + len(spelling)
                if not is_inside_word(text, place, end):
                    context = text[place - 1 : end + 1]
                    alike[context] += 1
                    if alike[context] <= _OCCURRENCES_PER_CONTEXT:
                        hits[run].append(Occurrence(key, place, end))
                place = text.find(spelling, end)
            if 0 <= place < run_end:
                place = text.find(spelling, run_end)
    return dict(sorted(hits.items()))


def is_inside_word(text: str, start: int, end: int) -> bool:
    return any(pair.isalpha() and pair.isascii() for pair in (text[start - 1 : start + 1], text[end - 1 : end + 1]))


def _by_line(text: str, occurrences: list[Occurrence]) -> dict[str, list[Occurrence]]:
    lines = defaultdict(list)
    for occurrence in occurrences:
        lines[text[text.rfind("\n", 0, occurrence.start) : text.find("\n", occurrence.end) + 1]].append(occurrence)
    return lines


def learnt_wrappers(text: str, occurrences: list[Occurrence], seeds: int) -> list[Wrapper]:
    """Wrappers for all the seeds at hand, and for any two, that stay within a line."""
    found = (wrapper for needed in (seeds, 2) for wrapper in find_wrappers(text, occurrences, needed, _CONTEXT))
    within = (Wrapper(left[max(0, left.rfind("\n")) :], right[: right.find("\n") + 1 or None]) for left, right in found)
    return [w for w in dict.fromkeys(within) if w.left.strip(" ") and w.right.strip(" ")][:_MOST_WRAPPERS]
