"""Why a request came to nothing."""

from scrapy.exceptions import DownloadFailedError, IgnoreRequest
from scrapy.settings.default_settings import RETRY_HTTP_CODES

PASSING_STATUSES = frozenset(RETRY_HTTP_CODES)
CUT_OFF, TOO_LARGE = "cut off or garbled", "too large"


class NotSent(IgnoreRequest):
    """The crawl is a dry run, or is stopping, which says nothing about the page."""


class Dropped(IgnoreRequest):
    """`reason` is counted in the summary, so it names no page."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Unavailable(Dropped):
    """A passing failure: the host is down or busy for now."""


class NoAnswer(Unavailable):
    """The host was tried, and no whole reply came."""


class Interrupted(NoAnswer, DownloadFailedError):
    """A download that began and broke off, which Scrapy retries."""


class Refused(Dropped):
    """The guard would not connect."""


class LeftTheSite(Dropped):
    def __init__(self, target: str) -> None:
        super().__init__("redirected off the site")
        self.target = target


class NoBrowser(Dropped):
    """Its reason is a whole message, with the cure."""


def reason_for(error: Exception) -> str:
    """The summary's words for an `IgnoreRequest`, be it ours, Scrapy's or that of a user's middleware."""
    if isinstance(error, Dropped):
        return error.reason
    return "too many redirects" if "max redirections" in str(error) else "ignored by a middleware"
