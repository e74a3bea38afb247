"""The records that pass between the stages of expansion."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from analysis.page.model import PageInfo


@dataclass(frozen=True, slots=True)
class FoundList:
    """What one wrapper extracts from one part of a page."""

    names: Mapping[str, str]  # each item's key, and its spelling here
    wrapper: tuple[str, ...]  # as markup, for people to read
    signature: int  # equal for copies of one part of a page: mirrors, and a box that many pages repeat
    trust: float = 0.0  # from its form alone: the log of the odds that it is a whole category, up to a constant
    heading: str = ""
    label: str = ""  # the title of its column or row
    headers: frozenset[str] = frozenset()  # keys from a table's first row, which may be titles and not items
    odd: frozenset[str] = frozenset()  # keys whose spelling here has the shape of no seed


@dataclass(frozen=True, slots=True)
class PageLists:
    page: PageInfo
    lists: tuple[FoundList, ...]
    targets: Mapping[str, int] = field(default_factory=dict)  # by key: what the page links that name to
    readings: Mapping[str, str] = field(default_factory=dict)  # by key
