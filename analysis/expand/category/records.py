"""The records that pass between the stages which turn a category's name into seeds."""

from typing import NamedTuple

from analysis.page.model import Page
from analysis.ranking.records import PageLists


class Mentioning(NamedTuple):
    """A page, with where it mentions the name."""

    document: Page
    lines: list[str]  # the first few that hold the name's head
    counts: tuple[int, ...]  # by term
    opening: str  # the start of its first paragraph, which says what a page without a title is about


class Named(NamedTuple):
    """A list, with the texts that may say what it lists."""

    texts: list[str]
    wrapper: tuple[str, ...]
    label: str = ""  # the title of its column or row, or the phrase that a pattern ties it to
    captions: tuple[str, ...] = ()  # whatever else stands over all of it, short of the page's title
    is_column: bool = False


class Proposal(NamedTuple):
    seeds: dict[str, str]  # by key
    pages: list[PageLists]  # the list that they come from
    notes: tuple[str, ...] = ()
