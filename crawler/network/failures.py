"""Why a request came to nothing."""

from scrapy.exceptions import IgnoreRequest

CUT_OFF, TOO_LARGE = "cut off or garbled", "too large"


class Dropped(IgnoreRequest):
    """`reason` is counted in the summary, so it names no page."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Unavailable(Dropped):
    """A passing failure: the host is down or busy for now."""


class NoAnswer(Unavailable):
    """The host was tried, and no whole reply came."""


class Interrupted(NoAnswer):
    """A download that began and broke off, which is worth another try at once."""


class Refused(Dropped):
    def __init__(self, site: str) -> None:
        super().__init__("private address")
        self.site = site


class NoBrowser(Dropped):
    """Its reason is a whole message, with the cure."""
