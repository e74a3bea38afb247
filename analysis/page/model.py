"""The one model of a page, which every analysis reads."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from analysis.page.layout import Layout
from analysis.page.packing import PackedText, Spans
from analysis.text.fold import Folded


@dataclass(frozen=True)
class PageInfo:
    """What the index knows about a page, short of its text."""

    id: int  # valid for one open corpus; order by `url` where the order must repeat
    url: str
    site: str  # the host; for a local file, the host that it names as its own, or else its folder
    title: str
    date: str  # YYYY-MM-DD as the page states it, and otherwise empty
    digest: bytes
    opening: str = field(default="", kw_only=True)  # of a page with no title: its main heading, or its first words

    @property
    def caption(self) -> str:
        """What to call the page in evidence. Analyses read `title`, which only the page can give."""
        return self.title or self.opening


@dataclass(frozen=True)
class Page(PageInfo):
    """A page's text, one block a line, and views of it. Each is unpacked on first use, so a worker is sent little."""

    packed: PackedText = field(repr=False)
    packed_layout: bytes = field(default=b"", repr=False)

    @property
    def info(self) -> PageInfo:
        return PageInfo(self.id, self.url, self.site, self.title, self.date, self.digest, opening=self.opening)

    @property
    def asides(self) -> Spans:
        """The spans of `text` that are not prose; see `asides.py`."""
        return self.packed.asides

    @cached_property
    def text(self) -> str:
        return self.packed.text()

    @cached_property
    def folded(self) -> Folded:
        return self.packed.folded(self.text)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.packed_layout)

    def is_prose(self, position: int) -> bool:
        """Whether a position of the text lies outside menus, references, bylines and embedded data."""
        asides = self.packed.asides
        before = bisect_right(asides, position, key=itemgetter(0))
        return not before or position >= asides[before - 1][1]

    def blocks_at(self, positions: Iterable[int]) -> Iterator[int]:
        """The block that holds each position of the text. The positions must rise."""
        block = done = 0
        for position in positions:
            block += self.text.count("\n", done, position)
            done = position
            yield block

    def target_of(self, address: str) -> str:
        """Equal for links that lead to one place on this site, and empty for none. `urljoin` is too slow for this."""
        if address.startswith(("/", "http")):
            return address
        if address in ("", "#") or address.lower().startswith("javascript:"):
            return ""
        return (self.url if address[0] in "#?" else self.url[: self.url.rfind("/") + 1]) + address
