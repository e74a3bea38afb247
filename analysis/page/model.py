"""The one model of a page, which every analysis reads."""

from dataclasses import dataclass

from analysis.text.fold import Folded


@dataclass(frozen=True)
class PageInfo:
    """What the index knows about a page, short of its text."""

    id: int  # valid for one open corpus; order by `url` where the order must repeat
    url: str
    site: str  # the host; for a local file, the host that it names as its own, or else its folder
    title: str
    date: str  # YYYY-MM-DD: as the page states it, or else when it was fetched
    digest: bytes


@dataclass(frozen=True)
class Page(PageInfo):
    """A page with its visible text, one block a line."""

    text: str
    folded: Folded
    menus: tuple[tuple[int, int], ...]  # spans of `text` that are navigation, or little but links

    @property
    def info(self) -> PageInfo:
        return PageInfo(self.id, self.url, self.site, self.title, self.date, self.digest)
