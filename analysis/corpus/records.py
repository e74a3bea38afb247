"""The small records that go into the corpus and come out of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from zstandard import ZstdError

from analysis.compression import compressed, decompressed
from analysis.records.errors import YukariError

Headers = tuple[tuple[str, str], ...]

PAGE_TYPES = ("text/html", "application/xhtml+xml", "text/plain")
CRAWLED = ("Yukari-Crawled", "1")
# Cookies are secrets. The others describe the transfer, and the stored body has been decoded from it.
_NOT_STORED = ("set-cookie", "connection", "content-encoding", "content-length", "keep-alive", "transfer-encoding")


def worth_storing(headers: Iterable[tuple[str, str]]) -> Headers:
    return tuple((name, value) for name, value in headers if not name.lower().startswith(_NOT_STORED))


@dataclass(frozen=True, slots=True)
class Body:
    """A page's bytes, compressed."""

    digest: bytes  # SHA-256 of the bytes
    size: int
    packed: bytes

    @classmethod
    def of(cls, content: bytes) -> Self:
        import hashlib

        return cls(hashlib.sha256(content).digest(), len(content), compressed(content))

    def content(self) -> bytes:
        try:
            return decompressed(self.packed)
        except ZstdError:
            raise YukariError("a stored page is damaged; `yukari check` names it") from None

    def is_intact(self) -> bool:
        import hashlib

        try:
            return hashlib.sha256(self.content()).digest() == self.digest
        except (YukariError, TypeError):  # a damaged row may hold anything
            return False


@dataclass(frozen=True, slots=True)
class Fetch:
    """One attempt to get a page. With a body it is a version of the page; a 404 or 410 retires the page."""

    url: str
    final_url: str
    time: float  # seconds since the epoch
    status: int  # 0 where no reply came
    headers: Headers = ()
    rendered: bool = False
    body: Body | None = None

    def header(self, name: str) -> str | None:
        name = name.lower()
        for key, value in self.headers:
            if key.lower() == name:
                return value
        return None

    @property
    def is_added(self) -> bool:
        """Whether it came from a file or an archive, and not from a crawl."""
        return self.header("Yukari-Source") is not None

    @property
    def is_crawled(self) -> bool:
        """Whether a crawl is known to have fetched it. The first release marked neither these nor a WARC's pages."""
        return self.header(CRAWLED[0]) is not None and not self.is_added

    @property
    def is_file(self) -> bool:
        """Whether it is a user's file or record, and not a server's reply."""
        return self.header("Yukari-Source") == "file"


@dataclass(frozen=True, slots=True)
class Search:
    query: str
    provider: str
    endpoint: str
    lang: str
    time: float
    wanted: int  # how many results were asked for
    hit_count: int | None  # None where the provider gives no count
    urls: tuple[str, ...]  # best first
    seeds: tuple[str, ...] = ()
    pair: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Rejected:
    """A file or record that was not added."""

    where: str
    reason: str
    damaged: bool = True  # False where it is sound but not a page, such as an image

    @classmethod
    def too_large(cls, where: str, limit: int, unit: str) -> Self:
        return cls(where, f"larger than the limit of {limit // 2**20} MiB a {unit}")
