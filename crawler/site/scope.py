"""Which addresses a crawl of a site may ask for."""

import re
from collections.abc import Sequence
from fnmatch import translate

from analysis.corpus.sites import Sites, place_of
from crawler.network.urls import origin_of
from crawler.options import CrawlOptions


class Scope:
    def __init__(self, starts: Sequence[str], options: CrawlOptions) -> None:
        self.sites, self.hosts = Sites(starts), Sites(map(origin_of, starts))
        self._include, self._exclude = _globs(options.include), _globs(options.exclude)

    def allows(self, url: str) -> bool:
        """Whether a redirect, or the next page of a start address, may lead there."""
        return url in self.sites and not _matches(self._exclude, url)

    def wants(self, url: str) -> bool:
        """Whether any other link or a sitemap may."""
        return self.allows(url) and (not self._include or _matches(self._include, url))


def _globs(globs: Sequence[str]) -> list[re.Pattern[str]]:
    return [re.compile(translate(place_of(word))) for glob in globs for word in glob.split()]


def _matches(globs: list[re.Pattern[str]], url: str) -> bool:
    """A glob may be written for the whole address, or for its path and query, with or without the first slash."""
    if not globs:
        return False
    place = place_of(url)
    path = place.partition("/")[2]
    return any(glob.match(spelling) for glob in globs for spelling in (place, f"/{path}", path))
