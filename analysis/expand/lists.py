"""The lists in one page that hold known names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from math import log
from typing import NamedTuple
from zlib import crc32

from analysis.expand.lines import Line
from analysis.expand.scopes import blocks_of, marked_parts, scopes_around
from analysis.lists.cutters import CUTTERS, FIRST_LINE, UP_TO_A_COMMA, WHOLE_LINE, Cutter, without_badges
from analysis.lists.items import names_among
from analysis.lists.pages import Places
from analysis.lists.tidy import Tidier
from analysis.lists.wrappers import bracketed, learnt_wrappers, occurrences_of
from analysis.page.layout import Group
from analysis.page.markup import BREAK, LINK, as_html, links_in, simplified, unmarked
from analysis.page.model import Page
from analysis.ranking.records import Form, FoundList, PageLists, log_share

_SHORTEST_LIST = 3
_FEWEST_OTHERS = 2  # a list with fewer new names may be only examples, and rules out no other
_LINES_A_NAME = 8  # in one group, these show how a name is written there; more only cost time
_FEW, _UNIQUE = 0.3, 0.95  # shares of a list's items
_INDEX_LETTER = re.compile(r".?行?|\w ?[-–〜～] ?\w")

Fits = dict[Cutter, set[str]]  # the known keys that each cutter cuts out cleanly


class Scope(NamedTuple):
    """Blocks with one tag path, read as one list."""

    groups: list[Group]
    blocks: list[int]
    markup: str
    text: str  # in simplified markup
    form: Form


class ListReader:
    """A list must hold `needed` of the names whose `places` are given; or all of them, once another list does.

    `is_settled` says that another page has listed them all. A list that only adds to a shorter one is then passed
    over: the names are far likelier to be drawn from the shorter, and the other page has given some near misses.
    """

    def __init__(self, page: Page, places: Places, tidy: Tidier, needed: int = 1, is_settled: bool = False) -> None:
        self.page, self.places, self.tidy, self.needed, self.is_settled = page, places, tidy, needed, is_settled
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
        lines = self._lines()
        yield from self._across_lines(lines)
        for number, own in lines.items():
            for block, line in own.items():
                if len(line.names) >= self.needed:
                    yield from self._within(line, self.page.layout.group(number), block)

    def _lines(self) -> dict[int, dict[int, Line]]:
        """By group and block: a few different lines for each known name."""
        layout = self.page.layout
        lines: dict[int, dict[int, Line]] = defaultdict(dict)
        written: dict[tuple[int, str], set[str]] = defaultdict(set)
        numbers, paths = layout.group_numbers, layout.by_group("path")
        held: dict[int, set[str]] = defaultdict(set)  # no list spans two paths
        for block, names in self.places.items():
            held[paths[numbers[block]]].update(names)
        for block, names in self.places.items():
            if len(held[paths[number := numbers[block]]]) < self.needed:
                continue
            markup = layout.lines([block])
            seen = [written[number, key] for key in names]
            if any(len(some) < _LINES_A_NAME and markup not in some for some in seen):
                lines[number][block] = Line(markup, names, self.tidy)
                for some in seen:
                    some.add(markup)
        return lines

    def _across_lines(self, lines: dict[int, dict[int, Line]]) -> Iterator[FoundList[str]]:
        """The scopes with most known names come first, and the narrowest of those."""
        layout = self.page.layout
        keys = {number: {key for line in own.values() for key in line.names} for number, own in lines.items()}
        scopes = scopes_around(layout, lines)
        held = {numbers: len(set().union(*filter(None, map(keys.get, numbers)))) for numbers in scopes}
        listing: list[tuple[int, ...]] = []  # the scopes that have given a list of all their known names
        for numbers in sorted(scopes, key=lambda numbers: (-held[numbers], len(numbers))):
            if held[numbers] < self.needed:
                break
            if self.is_settled and any(map(set(numbers).issuperset, listing)):
                continue
            own = {block: line for number in numbers if number in lines for block, line in lines[number].items()}
            yield from (lists := list(self._read_groups(list(map(layout.group, numbers)), own)))
            whole = [one for one in lists if len(one.names.keys() & self.keys) == held[numbers] and not one.form.part]
            if whole and min(len(one.names) for one in whole) >= held[numbers] + _FEWEST_OTHERS:
                listing.append(numbers)
                if held[numbers] == len(self.keys):
                    self.needed = len(self.keys)

    def _within(self, line: Line, group: Group, block: int) -> Iterator[FoundList[str]]:
        scope = Scope([group], [block], line.markup, line.text, Form(within_a_line=1))
        enumerated: set[str] = set()
        for key, name in line.names.items():
            if key not in enumerated:
                comma, texts = line.enumerated_with(name)
                for found in self._kept(scope, (comma, comma), texts, scope.form):
                    enumerated |= found.names.keys()
                    yield found
        for cutter, (texts, keys) in line.cuts.items():
            is_splitter = cutter.left == cutter.right
            if len(keys) >= self.needed and len(texts) >= _SHORTEST_LIST and not (is_splitter and keys <= enumerated):
                yield from self._kept(scope, cutter[:2], texts, scope.form)

    def _scope(self, groups: list[Group], blocks: list[int], form: Form) -> Scope:
        markup = self.page.layout.lines(blocks)
        return Scope(groups, blocks, markup, simplified(without_badges(markup)), form)

    def _read_groups(self, groups: list[Group], lines: dict[int, Line]) -> Iterator[FoundList[str]]:
        """`lines` are those of their blocks that hold known names."""
        fits: Fits = defaultdict(set)
        for line in lines.values():
            for cutter, (_, keys) in line.cuts.items():
                fits[cutter] |= keys
        known = [block for block, line in lines.items() if line.is_short]
        # One name is too little to show that several groups are one list.
        needed = max(self.needed, min(2, len(self.keys)) if len(groups) > 1 else 1)
        cutters = sorted((c for c, keys in fits.items() if len(keys) >= needed), key=_plainest_first)
        spellings = {name: key for block in known for key, name in self.places[block].items()}
        present = set(spellings.values())
        if not cutters and len(present) < max(2, self.needed):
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
        if len(present) >= max(2, self.needed) and not any(present <= fits[cutter] for cutter in cutters):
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
        if not texts:
            return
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
