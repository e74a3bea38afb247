"""A name in its list, as a reader sees it: the titles above it, its neighbours, and the seeds among them.

State capitals of the United States › Territories: AS Pago Pago · GU Hagåtña · MP Saipan · PR San Juan …
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from analysis.page.layout import Group, Layout, Role
from analysis.page.markup import plain
from analysis.ranking.records import FoundList
from analysis.records.evidence import Quote

_NEIGHBOURS, _SEEDS_SHOWN, _TITLES_SHOWN = 2, 3, 2
_BESIDE = 30  # characters on one side of a name; more is a description, or a sentence that goes on
_LONGEST_TITLE = 80
_NEXT_LINE, _GAP, _COMMAS = " · ", " … ", ",、 "


class _Item(NamedTuple):
    start: int  # in the list's text
    end: int
    key: str
    title: str


class ListQuoter:
    """Does no work until a quote is asked for, since most evidence is never read."""

    def __init__(self, found: FoundList[str], page_title: str, seeds: Collection[str]) -> None:
        self._found, self._page_title, self._seeds = found, page_title, seeds
        self._pieces: dict[int, tuple[str, str, str, str]] = {}  # by item, since each is in several quotes

    def quote(self, keys: Iterable[str]) -> Quote:
        """Of the first of the keys that the list holds. Only items under the same titles are shown with it."""
        _, items, numbers, seeds, by_title = self._read
        own = next(numbers[key] for key in keys if key in numbers)
        title = items[own].title
        alike = by_title[title]
        nearest = [seed for seed in seeds if seed in alike]
        if len(nearest) > _SEEDS_SHOWN:
            nearest = sorted(sorted(nearest, key=lambda seed: abs(seed - own))[:_SEEDS_SHOWN])
        shown = sorted(alike.intersection(range(own - _NEIGHBOURS, own + _NEIGHBOURS + 1)).union(nearest))
        quoted = (f"{title}: " if title else "") + ("… " if shown[0] - 1 in alike else "")
        spans: dict[int, tuple[int, int]] = {}
        for number in shown:
            opening, between, name, closing = self._pieces.get(number) or self._cut(number)
            if number - 1 in spans:
                quoted += between
            else:
                quoted = (quoted.rstrip(_COMMAS) + _GAP if spans else quoted) + opening
            spans[number] = len(quoted), len(quoted) + len(name)
            quoted += name
            if number + 1 not in shown:
                quoted += closing
        quoted = quoted.rstrip(_COMMAS) + (" …" if shown[-1] + 1 in alike else "")
        return Quote(title, quoted, (spans[own],), tuple([spans[seed] for seed in nearest if seed != own]))

    def _cut(self, number: int) -> tuple[str, str, str, str]:
        """What goes before an item, alone or after its neighbour; its name; and what goes after it, alone."""
        text, items, *_ = self._read
        start, end, _, _ = items[number]
        before = text[items[number - 1].end if number else 0 : start]
        after = text[end : items[number + 1].start if number + 1 < len(items) else None]
        pieces = self._pieces[number] = _opening(before), _between(before), text[start:end], _closing(after)
        return pieces

    @cached_property
    def _read(self) -> tuple[str, list[_Item], dict[str, int], list[int], dict[str, set[int]]]:
        """The list's text, its items in order, each key's number among them, the seeds' numbers, and each title's."""
        found = self._found
        lines, titles = _titled_lines(*found.origin) if found.origin else ([], [])
        text, ends = "".join(f"{line}\n" for line in lines), list(accumulate(len(line) + 1 for line in lines))
        items, end, title = [], 0, _joined([found.heading or self._page_title, found.label])
        listed = text
        for key, name in found.names.items():
            # In their order, so that Kansas is not found in Arkansas.
            if (start := listed.find(name, end)) >= 0 or (start := listed.find(name)) >= 0:
                end = start + len(name)
                items.append(_Item(start, end, key, titles[bisect_right(ends, start)]))
            else:  # the list has no lines of its own, or tidying has changed the spelling
                items.append(_Item(len(text), len(text) + len(name), key, title))
                text += f"{name}\n"
        items.sort()
        numbers = {item.key: number for number, item in enumerate(items)}
        by_title = defaultdict(set)
        for number, item in enumerate(items):
            by_title[item.title].add(number)
        return text, items, numbers, sorted(numbers[key] for key in self._seeds if key in numbers), by_title


def _opening(before: str) -> str:
    line = before.rpartition("\n")[2].lstrip(_COMMAS)
    return line if len(line) <= _BESIDE else "…" + line[-_BESIDE:].split(" ", 1)[-1]


def _closing(after: str) -> str:
    line = after.partition("\n")[0]
    return line if len(line) <= _BESIDE else line[:_BESIDE].rsplit(" ", 1)[0] + "…"


@lru_cache(maxsize=256)  # a list has few different gaps
def _between(gap: str) -> str:
    if "\n" in gap:
        return _closing(gap) + _NEXT_LINE + _opening(gap)
    return gap if len(gap) <= 2 * _BESIDE else _closing(gap) + _opening(gap).removeprefix("…")


def _titled_lines(layout: Layout, blocks: Iterable[int]) -> tuple[list[str], list[str]]:
    """Each block's text, and the titles that it stands under."""
    blocks = sorted(blocks)
    outer = dict(zip(layout.by_group("box"), layout.by_group("outer_box"), strict=True))
    numbers = list(map(layout.group_numbers.__getitem__, blocks))
    titles = {number: _title(layout, layout.group(number), outer) for number in set(numbers)}
    return layout.texts(blocks), [titles[number] for number in numbers]


def _title(layout: Layout, group: Group, outer: dict[int, int]) -> str:
    """The title of a table around it, or else its heading; a line that leads into it; its column's or row's title."""
    titles, tables, box = [group.label], [], group.box
    if not group.is_column and (first := group.blocks[0]):
        lead = plain(layout.line(first - 1))
        titles += [lead] if lead.endswith((":", "：")) and len(lead) <= _LONGEST_TITLE else []
    while box:
        for row in layout.rows(box)[:1]:
            cells = {cell[-1] for cell in row.cells.values()}
            if len(cells) == 1 and row.role in (Role.HEADER, Role.SECTION) and min(cells) < group.blocks[0]:
                tables.append(plain(layout.line(min(cells)))[:_LONGEST_TITLE])
        box = outer.get(box, 0)
    return _joined([*(tables[:1] or [group.heading]), *reversed(titles)])


def _joined(titles: list[str]) -> str:
    """The innermost say most."""
    distinct = dict.fromkeys(filter(None, (title.rstrip(":： ") for title in titles)))
    return " › ".join(list(distinct)[-_TITLES_SHOWN:])
