"""The lists in one page that hold known names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from math import log
from typing import NamedTuple
from zlib import crc32

from analysis.expand.scopes import blocks_of, marked_parts, scopes_around
from analysis.lists.cutters import (
    CUTTERS,
    FIRST_LINE,
    UP_TO_A_COMMA,
    WHOLE_LINE,
    Cutter,
    elements_around,
    splitters_beside,
    without_badges,
)
from analysis.lists.items import names_among
from analysis.lists.pages import Places
from analysis.lists.prose import enumeration
from analysis.lists.tidy import Tidier
from analysis.lists.wrappers import bracketed, learnt_wrappers, occurrences_of
from analysis.page.layout import Group
from analysis.page.markup import BREAK, LINK, as_html, links_in, simplified, unmarked
from analysis.page.model import Page
from analysis.ranking.records import Form, FoundList, PageLists, log_share
from analysis.text.fold import is_unspaced

_SHORTEST_LIST = 3
_LINES_A_NAME = 8  # in one group, these show how a name is written there; more only cost time
_LONGEST_ITEM, _LONGEST_LINK = 300, 40  # a longer line is a paragraph, unless links fill it
_FEW, _UNIQUE = 0.3, 0.95  # shares of a list's items
_INDEX_LETTER = re.compile(r".?行?|\w ?[-–〜～] ?\w")
_COMMAS = re.compile("[、，,;；]| and | or |及び|[とや]")

Fits = dict[Cutter, set[str]]  # the known keys that each cutter cuts out cleanly


class Scope(NamedTuple):
    """Blocks with one tag path, read as one list."""

    groups: list[Group]
    blocks: list[int]
    markup: str
    text: str  # in simplified markup
    form: Form


class ListReader:
    """A list must hold `needed` of the names whose `places` are given."""

    def __init__(self, page: Page, places: Places, tidy: Tidier, needed: int = 1) -> None:
        self.page, self.places, self.tidy, self.needed = page, places, tidy, needed
        self.keys = set(chain.from_iterable(places.values()))
        self._listed: dict[str, dict[str, str]] = defaultdict(dict)  # by a scope's markup: the names cut from it

    def read(self) -> PageLists[str]:
        lists = tuple(self._lists()) if len(self.keys) >= self.needed else ()
        targets: dict[str, str] = {}
        for markup, names in self._listed.items():
            links = dict(links_in(markup))
            targets |= {key: self.page.target_of(links[name]) for key, name in names.items() if name in links}
        # The whole page stays in use, since readings and short forms are looked for on it later.
        return PageLists(self.page if lists else self.page.info, lists, targets)

    def _lists(self) -> Iterator[FoundList[str]]:
        layout = self.page.layout
        fits: dict[int, Fits] = {}
        short_lines: dict[int, list[int]] = defaultdict(list)
        for number, blocks in self._hits().items():
            fits[number] = defaultdict(set)
            for block in blocks:
                line = self._scope([layout.group(number)], [block], Form(within_a_line=1))
                yield from self._read_line(line, self.places[block], fits[number])
                if len(line.text) <= _LONGEST_ITEM:
                    short_lines[number].append(block)
        for numbers in scopes_around(layout, dict.fromkeys(n for n in fits if fits[n] or n in short_lines)):
            fitting: Fits = defaultdict(set)
            for cutter, keys in chain.from_iterable(fits[number].items() for number in numbers if number in fits):
                fitting[cutter] |= keys
            known = [block for number in numbers for block in short_lines.get(number, ())]
            yield from self._read_groups([layout.group(number) for number in numbers], fitting, known)

    def _hits(self) -> dict[int, list[int]]:
        """By group: a few different blocks for each known name."""
        layout, hits = self.page.layout, defaultdict(list)
        lines: dict[tuple[int, str], set[str]] = defaultdict(set)
        for block, names in self.places.items():
            number, line = layout.group_numbers[block], layout.line(block)
            seen = [lines[number, key] for key in names]
            if any(len(some) < _LINES_A_NAME and line not in some for some in seen):
                hits[number].append(block)
                for some in seen:
                    some.add(line)
        return hits

    def _scope(self, groups: list[Group], blocks: list[int], form: Form) -> Scope:
        markup = self.page.layout.lines(blocks)
        return Scope(groups, blocks, markup, simplified(without_badges(markup)), form)

    def _read_line(self, line: Scope, names: Mapping[str, str], fits: Fits) -> Iterator[FoundList[str]]:
        """The lists within one line. Each cutter that cuts a known name out of the line is noted in `fits`."""
        plain = unmarked(line.text)
        cutters = []
        if len(line.text) <= _LONGEST_ITEM + _LONGEST_LINK * line.text.count(LINK):
            cutters += [*CUTTERS, *elements_around(names.values(), line.markup)]
        enumerated: set[str] = set()
        for key, name in names.items():
            if len(plain) <= len(name) + 2:
                continue
            if len(names) >= self.needed and key not in enumerated and len(_COMMAS.findall(plain)) >= 2:
                comma = "、" if "、" in plain else ", "
                for found in self._kept(line, (comma, comma), enumeration(plain[1:-1], name), line.form):
                    enumerated |= found.names.keys()
                    yield found
            # A sentence has separators too, but far between.
            widest = 16 if is_unspaced(name) else 25
            cutters += [c for c in splitters_beside(name, plain) if len(plain) < widest * (plain.count(c.left) + 2)]
        for cutter in dict.fromkeys(cutters):
            texts = cutter.cut(line.markup if cutter.needs_details else line.text)
            cut_out = {self.tidy[text][0] for text in texts if any(name in text for name in names.values())}
            if cut_out := cut_out & names.keys():
                fits[cutter] |= cut_out
                is_splitter = cutter.left == cutter.right
                if len(texts) >= _SHORTEST_LIST and not (is_splitter and cut_out <= enumerated):
                    yield from self._kept(line, cutter[:2], texts, line.form)

    def _read_groups(self, groups: list[Group], fits: Fits, known: list[int]) -> Iterator[FoundList[str]]:
        """`known` are the short blocks among them that hold known names."""
        # One name is too little to show that several groups are one list.
        needed = max(self.needed, min(2, len(self.keys)) if len(groups) > 1 else 1)
        cutters = sorted((c for c, keys in fits.items() if len(keys) >= needed), key=_plainest_first)
        spellings = {name: key for block in known for key, name in self.places[block].items()}
        present = set(spellings.values())
        if not cutters and len(present) < 2:
            return
        # Groups under one title are one list that flows over columns. Under many titles they may be many lists.
        form = Form(
            table_column=groups[0].is_column,
            log_titles=log(len({(group.heading, group.label) for group in groups})),
            other_headings=self._is_wider_than_its_heading(groups),
        )
        blocks = blocks_of(self.page.layout, groups)
        scope = self._scope(groups, blocks, form)
        yield from self._cut(scope, cutters, fits)
        if cutters and present == self.keys:
            for part in marked_parts(self.page.layout, groups, blocks, {block: self.places[block] for block in known}):
                yield from self._cut(self._scope(groups, part, form._replace(part=1)), cutters, fits)
        if len(present) >= 2 and not any(present <= fits[cutter] for cutter in cutters):
            examples = simplified(self.page.layout.lines(known))
            for wrapper in learnt_wrappers(examples, occurrences_of(examples, spellings.items()), len(present)):
                texts = [
                    text for text in bracketed(scope.text, wrapper) if "\n" not in text and wrapper.left not in text
                ]
                yield from self._kept(scope, wrapper, texts, form._replace(learnt=1))

    def _cut(self, scope: Scope, cutters: list[Cutter], fits: Fits) -> Iterator[FoundList[str]]:
        seen: list[list[str]] = []
        for cutter in cutters:
            texts = cutter.cut(scope.markup if cutter.needs_details else scope.text)
            if texts not in seen and not (seen and self._cuts_needlessly(cutter, fits, texts, seen[0])):
                seen.append(texts)
                yield from self._kept(scope, cutter[:2], texts, scope.form._replace(whole_lines=cutter.whole))

    def _cuts_needlessly(self, cutter: Cutter, fits: Fits, texts: list[str], lines: list[str]) -> bool:
        """Whether the known names are whole lines, and what the cutter takes from the other `lines` is no remark."""
        if not fits[cutter] <= fits.get(WHOLE_LINE, set()):
            return False
        changed = set(lines) - set(texts)
        if cutter is UP_TO_A_COMMA:
            return len(changed) <= _FEW * len(lines)  # the odd comma belongs to its name: Washington, D.C.
        if cutter is FIRST_LINE:
            # A cell may hold several names, one a line, unless the known names' own cells go on with something else.
            layout = self.page.layout
            following = (block + 1 for block in self.places if block + 1 < len(layout.group_numbers))
            is_followed = f"\n{BREAK}" in layout.lines(following)
            return not is_followed and all(self.tidy[text][1] == text not in self.tidy.unlike for text in changed)
        return False

    def _is_wider_than_its_heading(self, groups: list[Group]) -> bool:
        """As the fruits and the vegetables are, for Apple and Banana. A letter of an index is no such heading."""
        if len(groups) < 2 or len(self.keys) < 2:
            return False
        known = {group.heading for group in groups if not self.places.keys().isdisjoint(group.blocks)}
        if len(known) != 1 or _INDEX_LETTER.fullmatch(min(known)):
            return False
        return any(group.heading not in known for group in groups)

    def _kept(self, scope: Scope, wrapper: tuple[str, str], texts: list[str], form: Form) -> Iterator[FoundList[str]]:
        """The texts as a list, if they make one."""
        group = scope.groups[0]
        names = names_among(texts, scope.text, group, bool(form.whole_lines), self.tidy, self.keys)
        if len(names) < _SHORTEST_LIST or len(names.keys() & self.keys) < self.needed:
            return
        self._listed[scope.markup] |= names
        odd = frozenset(filter(None, map(self.tidy.unlike.get, names.values())))
        form = form._replace(
            unique_column=form.table_column and len(names) >= _UNIQUE * len(texts),
            menu_options=group.tags.endswith("<option>"),
            links=wrapper[0].endswith(LINK),
            log_alike=log_share(len(names) - len(odd), len(names)),
            log_distinct=log_share(len(names), len(texts)),
        )
        headers = frozenset(self.tidy[other.label][0] for other in scope.groups if group.is_column)
        signature = crc32(f"{group.tags}{group.heading}{unmarked(scope.text)}".encode())
        untrimmed = self.tidy.untrimmed(texts) if form.whole_lines else {}
        shown = as_html(group.tags, *wrapper)
        titles, origin = (group.heading, group.label), (self.page.layout, scope.blocks)
        yield FoundList(names, shown, signature, 0.0, *titles, headers, odd, form, False, untrimmed, origin)


def _plainest_first(cutter: Cutter) -> int:
    return CUTTERS.index(cutter) if cutter in CUTTERS else len(CUTTERS)
