"""The records that pass between the stages which turn a category's name into seeds."""

from typing import NamedTuple

from analysis.expand.category.model import Features
from analysis.page.model import Page, PageInfo
from analysis.ranking.records import FoundList, PageLists


class Mentioning(NamedTuple):
    """A page, with where it mentions the name."""

    page: Page
    lines: list[str]  # the first few that hold the name's head
    counts: tuple[int, ...]  # by term
    opening: str  # the start of its first paragraph, which says what a page without a title is about


class Named(NamedTuple):
    """A list, with the texts that may say what it lists."""

    texts: list[str]
    wrapper: tuple[str, ...]
    label: str = ""  # the title of its column or row, or the phrase that a pattern ties it to
    captions: tuple[str, ...] = ()  # whatever else stands over all of it, short of the page's title
    column: int = 0  # from 1 where it is a table's column, and otherwise 0
    is_picked: bool = False  # some of a table's rows, chosen by a word of the name in another cell


class Contender(NamedTuple):
    """A list of clean names that may be the category."""

    page: PageInfo
    found: FoundList[str]
    heading: str  # the text over it that is closest to the name
    closeness: list[float]  # by term: that of the text which says it best, or the share of the names that hold it
    is_narrowed: bool  # whether its page ties every modifier to it
    features: Features


class Proposal(NamedTuple):
    seeds: dict[str, str]  # by key
    pages: list[PageLists[str]]  # the list that they come from
    notes: tuple[str, ...] = ()
    is_doubtful: bool = False  # its names are ranked, and none is a member
