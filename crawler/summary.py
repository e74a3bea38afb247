"""What a crawl did, and how that is told."""

from collections import Counter
from dataclasses import dataclass, field

from analysis.terminal import counted

_REFUSED_SHOWN = 3


@dataclass
class CrawlSummary:
    """In a dry run, `searches`, `calls` and `wanted` say what a real run would need, at most."""

    dry_run: bool = False
    searches: int = 0  # answered by the provider
    calls: int = 0  # requests to the provider; a search takes one for each page of results
    reused: int = 0  # searches answered from the corpus
    failed_searches: int = 0
    wanted: int = 0  # distinct pages
    stored: int = 0  # new or changed
    unchanged: int = 0
    fresh: int = 0  # not asked for, since the corpus has a recent copy
    outdated: int = 0  # dropped, but the corpus has an older copy
    rendered: int = 0
    retired: int = 0  # stored once, and now gone
    dropped: Counter[str] = field(default_factory=Counter)  # by reason
    unmodified: list[str] = field(default_factory=list, repr=False)  # not asked for, on a sitemap's word
    refused: list[str] = field(default_factory=list)  # the first few private hosts that were not allowed
    notes: list[str] = field(default_factory=list)
    error: str = ""
    lost: bool = False

    @property
    def held(self) -> int:
        return self.stored + self.unchanged + self.fresh

    def note(self, text: str) -> None:
        if text and text not in self.notes:
            self.notes.append(text)

    def refuse(self, site: str) -> None:
        if site not in self.refused and len(self.refused) < _REFUSED_SHOWN:
            self.refused.append(site)

    def fail(self, message: str) -> None:
        """The first failure is the cause; later ones follow from it."""
        self.error = self.error or message

    def lose(self, message: str) -> None:
        """Storing failed, which outranks any other failure, and makes the counts of stored pages untrue."""
        self.error, self.lost = message, True

    def reasons(self) -> str:
        ranked = sorted(self.dropped.items(), key=lambda entry: (-entry[1], entry[0]))
        return ", ".join(f"{reason} ({count:,})" for reason, count in ranked)

    def cure(self) -> str:
        if not self.refused:
            return ""
        hosts = ",".join(sorted(self.refused))
        return f"To fetch from a private address, name it: --allow {hosts} (for scrapy crawl, -a allow={hosts})."

    def lines(self) -> list[str]:
        """The summary, short of the error. A crawl that failed before it got anything has only its error to tell."""
        if self.lost or (self.error and not self.held):
            return []
        if self.dry_run:
            return [self._needs(), *self.notes]
        searches = _counts({"made": self.searches, "reused": self.reused, "failed": self.failed_searches})
        others = {"unchanged": self.unchanged, "still fresh": self.fresh, "rendered": self.rendered}
        pages = _counts({**others, "retired": self.retired})
        lines = [
            searches and f"Searches: {searches}.",
            f"Pages: {self.stored:,} stored{pages and ', '}{pages}.",
            f"Dropped {counted(self.dropped.total(), 'page')}: {self.reasons()}." if self.dropped else "",
            self.cure(),
        ]
        return [*filter(None, lines), *self.notes]

    def _needs(self) -> str:
        searches = counted(self.searches, "search", "searches")
        pages = counted(self.wanted - self.fresh - self.dropped.total(), "page")
        return (
            f"Dry run: this needs {searches} (about {counted(self.calls, 'request')} to the provider) and up to "
            f"{pages}. Still fresh: {counted(self.reused, 'search', 'searches')} and {counted(self.fresh, 'page')}."
        )


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
