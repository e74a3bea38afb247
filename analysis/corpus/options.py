"""The options of the corpus verbs."""

from dataclasses import dataclass

from analysis.options import option


@dataclass(frozen=True)
class SiteOptions:
    site: tuple[str, ...] = option(
        (), "read only pages under this address; a `yukari` analysis crawls it instead of searching", metavar="URL"
    )


@dataclass(frozen=True)
class SearchOptions:
    top: int = option(20, "how many pages to show", minimum=1)


@dataclass(frozen=True)
class PruneOptions:
    keep_days: float = option(0, "keep the history of this many days", minimum=0)
