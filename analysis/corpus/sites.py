"""Which addresses lie under a site's address. Analysis reads those pages, and a crawl of the site fetches them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from analysis.records.errors import YukariError

_FILE_NAME = re.compile(r"\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)
_USUAL_START = re.compile(r"^https?://(www\.)?", re.IGNORECASE)


def place_of(url: str) -> str:
    """An address, less the spellings that lead nowhere else: the scheme, www. and percent-encoding."""
    return unquote(_USUAL_START.sub("", url), errors="surrogateescape")


class Sites:
    """`url in sites`. The address of a file, or one with a query, stands for its folder."""

    def __init__(self, addresses: Iterable[str]) -> None:
        self._roots = tuple(map(_root, addresses))
        self._prefixes = tuple(root + joint for root in self._roots for joint in "/?#;")

    def __contains__(self, url: str) -> bool:
        return f"{place_of(url)}/".startswith(self._prefixes)


def _root(address: str) -> str:
    address = address.strip()
    if address.startswith(("/", ".", "~")):  # pages that were added from files
        address = Path(address).expanduser().resolve().as_uri()
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"http://{address}")
        names_a_page = parts.query or (parts.scheme != "file" and _FILE_NAME.search(parts.path))
        folder = (parts.path.rpartition("/")[0] if names_a_page else parts.path).rstrip("/")
        if parts.scheme == "file":
            return place_of(f"file://{folder}")
        if parts.scheme in ("http", "https") and parts.hostname and " " not in parts.hostname:
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
            port = "" if parts.port in (None, 443 if parts.scheme == "https" else 80) else f":{parts.port}"
            return place_of(f"http://{host}{port}{folder}")
    raise YukariError(f"a site is a web address such as https://example.org/people/, not {address!r}")
