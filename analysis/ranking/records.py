"""The lists that are ranked. An item is any hashable value, such as a name or a pair, and so is its key."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log
from typing import Generic, NamedTuple, TypeVar

from analysis.page.layout import Layout
from analysis.page.model import PageInfo

Item = TypeVar("Item", bound=Hashable)


class Form(NamedTuple):
    """The features of a list that say whether it is a whole category, or else the weight of each."""

    whole_lines: float = 0  # each item is all of its block
    table_column: float = 0  # a column is mostly a sample, such as the venues of some matches
    unique_column: float = 0  # but not one that never repeats a name
    menu_options: float = 0  # a form offers more choices than the category has
    links: float = 0  # the links of some lines, whatever they are links to
    log_titles: float = 0  # how many headings and column titles it stands under
    other_headings: float = 0  # it goes on under other headings than the one that has all the known names
    learnt: float = 0  # a wrapper that was fitted to the seeds holds them whatever it means
    log_alike: float = 0  # the share of items with the shape of a seed
    log_distinct: float = 0  # the share of items that are no repeat
    within_a_line: float = 0
    part: float = 0  # the rows or items of a longer list that are marked as the seeds are
    shared_affix: float = 0  # no page's list, but the listed names that start or end as all the seeds do


class Standing(NamedTuple):
    """The features of a list that come from the seeds and the other lists, or else the weight of each."""

    missed_seeds: float = 0
    inverse_size: float = 0  # ten over its length: a few names are an example, not a category
    only_seeds: float = 0  # it has at most one name besides them
    log_copies: float = 0  # how many pages have just this list, mirrors aside


def log_share(count: int, among: int) -> float:
    """Smoothed, so that a share of none stays finite."""
    return log((count + 0.5) / (among + 0.5))


@dataclass(frozen=True, slots=True)
class FoundList(Generic[Item]):
    """What one wrapper extracts from one part of a page."""

    names: Mapping[Item, Item]  # each item's key, and its spelling here
    wrapper: tuple[str, ...]  # as HTML, for people to read
    signature: int  # equal for copies of one part of a page: mirrors, and a box that many pages repeat
    trust: float = 0.0  # the log of the odds that it is a whole category, besides what its form says
    heading: str = ""
    label: str = ""  # the title of its column or row
    headers: frozenset[Item] = frozenset()  # keys from a table's first row, which may be titles and not items
    odd: frozenset[Item] = frozenset()  # keys whose spelling here has the shape of no seed
    form: Form = Form()
    swapped: bool = False  # the page has each pair's second name first
    untrimmed: Mapping[Item, Item] = field(default_factory=dict)  # by key: with a sign that may belong to the name
    origin: tuple[Layout, Sequence[int]] | None = field(default=None, compare=False)  # the blocks it was cut from


@dataclass(frozen=True, slots=True)
class PageLists(Generic[Item]):
    page: PageInfo
    lists: tuple[FoundList[Item], ...]
    targets: Mapping[Item, Hashable] = field(default_factory=dict)  # by key: what the page links that item to
