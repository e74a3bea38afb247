"""What every provider does alike."""

import hashlib
import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any
from urllib.parse import unquote, urlencode, urlsplit

from parsel import Selector
from scrapy import Request
from scrapy.http import Response

from analysis.records.errors import YukariError
from analysis.text.decode import decode
from crawler.items import header
from crawler.network.failures import PASSING_STATUSES
from crawler.network.keys import Key, secret_from
from crawler.network.urls import page_url
from crawler.options import CrawlOptions

Cursor = Mapping[str, Any]  # where in the results to go on; empty for the first page
_DETAIL_CHARACTERS = 600  # enough for the text of an error page


class Failure(Enum):
    """What went wrong, and what to do about it."""

    THROTTLED = "throttled", "Try again later, or raise `delay`."
    QUOTA = "quota spent", "Add credit or wait for the next period; finished searches are kept."
    BAD_KEY = "bad key", ""
    BAD_QUERY = "query refused", ""
    DOWN = "the service is failing", "Try again later."
    BLOCKED = "no results, and engines did not answer", "Try again later, or switch those engines off."
    UNREACHABLE = "no network, or the service is down", "Check the connection and `endpoint`."
    UNUSABLE = "no usable reply", "Check `provider` and `endpoint`."


class SearchError(Exception):
    def __init__(self, failure: Failure, detail: object, cure: str = "") -> None:
        what, usual_cure = failure.value
        super().__init__(f"{what} ({' '.join(str(detail).split())[:_DETAIL_CHARACTERS]}). {cure or usual_cure}".strip())
        self.failure = failure


@dataclass(frozen=True, slots=True)
class Hits:
    urls: Sequence[object]  # as the service gave them
    next: Cursor | None  # None on the last page
    count: int | None = None


class Provider:
    name = ""
    default_endpoint = ""  # empty where the user must name one
    page_size = 10
    most_results = 10_000
    is_api = True  # its terms govern it, and not robots.txt
    interval = 0.0  # the least seconds between two requests, where the service has a rate limit
    key_variable = key_header = key_parameter = ""

    def __init__(self, options: CrawlOptions) -> None:
        self.options = options
        self.named_url = page_url(options.endpoint)
        if options.endpoint and not self.named_url:
            raise YukariError("endpoint must be a whole http or https URL, such as http://localhost:8888")
        if not (self.named_url or self.default_endpoint):
            raise YukariError(f"provider {self.name} needs an endpoint, such as http://localhost:8888")

    def request(self, query: str, lang: str, cursor: Cursor) -> Request:
        raise NotImplementedError

    def hits(self, response: Response, cursor: Cursor) -> Hits:
        """Raises SearchError."""
        raise NotImplementedError

    def warning(self) -> str:
        """What the user should hear before the first request."""
        return ""

    def note(self) -> str:
        """What a user of this provider should know, said once a run."""
        return ""

    def endpoint(self, lang: str) -> str:
        return self.named_url or self.default_endpoint

    def identity(self, lang: str) -> str:
        """The endpoint as the corpus records it. A stored search is reused only where this is the same."""
        return without_secrets(self.endpoint(lang))

    def get(self, lang: str, parameters: Mapping[str, object]) -> Request:
        """A request for JSON, with these parameters after the endpoint's own."""
        url = self.endpoint(lang)
        url += ("&" if "?" in url else "?") + urlencode(parameters)
        return Request(url, headers={"Accept": "application/json"})

    def bad_key(self, detail: object) -> SearchError:
        return SearchError(Failure.BAD_KEY, detail, f"Check {self.key_variable}.")

    def query_for(self, names: Sequence[str]) -> str:
        """Each name as a phrase, so that nothing in it is read as an operator."""
        return " ".join(f'"{" ".join(self.literal(name).split())}"' for name in names)

    def literal(self, name: str) -> str:
        """The name as it may stand between quotes. Most services have no way to escape a quote."""
        return re.sub(r'["“”„＂\\]', " ", name)

    def key(self) -> Key | None:
        """The secret for each request: the service's key, or else a password in the endpoint."""
        if self.key_variable:
            return Key(secret_from(self.key_variable, self.name), self.key_header, self.key_parameter)
        login = urlsplit(self.options.endpoint or "")
        if login.username is None:
            return None
        token = b64encode(unquote(f"{login.username}:{login.password or ''}").encode()).decode()
        return Key(f"Basic {token}", header="Authorization")

    def read(self, response: Response, cursor: Cursor) -> Hits:
        try:
            return self.hits(response, cursor)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise SearchError(Failure.UNUSABLE, f"not a reply of {self.name}") from None


def without_secrets(url: str) -> str:
    """The URL with a digest in place of its query string, which may hold a key but also decides the results."""
    address, _, parameters = url.partition("?")
    return f"{address} #{hashlib.sha256(parameters.encode()).hexdigest()[:12]}" if parameters else address


def page_of(response: Response) -> Selector:
    return Selector(text=decode(response.body, header(response, "Content-Type"), response.url), type="html")


def json_of(response: Response) -> dict[str, Any]:
    """The reply's JSON object. An error need not have one, since it may come from a gateway."""
    try:
        reply = json.loads(response.body)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict) and response.status == 200:
        raise SearchError(Failure.UNUSABLE, "not JSON")
    return reply if isinstance(reply, dict) else {}


def require_ok(response: Response, message: object = "", cures: Mapping[int, str] | None = None) -> None:
    """Go by the status, once the service's own signs have been read. With no `message`, the reply's text is shown."""
    if response.status == 200:
        return
    known = {429: Failure.THROTTLED, 400: Failure.BAD_QUERY, 414: Failure.BAD_QUERY, 422: Failure.BAD_QUERY}
    failure = known.get(response.status, Failure.DOWN if response.status in PASSING_STATUSES else Failure.UNUSABLE)
    message = message or " ".join(page_of(response).xpath("//body//text()[not(parent::script|parent::style)]").getall())
    detail = f"HTTP {response.status}: {message}" if message else f"HTTP {response.status}"
    raise SearchError(failure, detail, (cures or {}).get(response.status, ""))


def count_of(value: object) -> int | None:
    return value if isinstance(value, int) and 0 <= value < 2**63 else None
