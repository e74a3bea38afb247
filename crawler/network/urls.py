"""One spelling for each address, and the site that it belongs to."""

import re
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from w3lib.url import safe_url_string

URL_CHARACTERS = 8_000
_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")
# Most addresses have their one spelling already, and each is looked at several times.
_PLAIN = re.compile(
    r"""https?:// (([a-z0-9]+[.-])* [a-z]+ | 127\.0\.0\.1)  # other numbers, and xn--, have several spellings
    (: (?!80/|443/) [1-9]\d{0,3} | :[1-5]\d{4})?
    (/ (?!\.|%2[eE]) [\w.%~-]*)+  # no dot segments
    (\? [\w.%=&~-]+)?""",
    re.ASCII | re.VERBOSE,
)


def page_url(text: object) -> str | None:
    """The address in ASCII, without a password or an anchor; None unless it is an absolute http(s) URL."""
    if not isinstance(text, str) or len(text) > URL_CHARACTERS:
        return None
    if _PLAIN.fullmatch(text):
        return text
    try:
        parts = urlsplit(safe_url_string(text.strip()))
        host, port = parts.hostname, parts.port
    except ValueError:
        return None
    if parts.scheme not in _PORTS or not host or not _HOST.fullmatch(host):
        return None
    site = f"[{host}]" if ":" in host else host
    if port not in (None, _PORTS[parts.scheme]):
        site += f":{port}"
    # To a JavaScript application, #/path and #!path are pages of their own.
    route = parts.fragment if parts.fragment.startswith(("/", "!")) else ""
    return parts._replace(netloc=site, path=parts.path or "/", fragment=route).geturl()


def site_of(url: str) -> str:
    """The host of a `page_url`, with its port unless that is the usual one."""
    return url.split("/", 3)[2]


def origin_of(url: str) -> str:
    return url[: url.index("/", 8)]


@lru_cache(maxsize=1024)
def host_and_port(origin: str) -> tuple[str, int]:
    parts = urlsplit(origin)
    return parts.hostname or "", _PORTS[parts.scheme] if parts.port is None else parts.port


@lru_cache(maxsize=1024)
@lru_cache(maxsize=4096)  # asked for every request, and parsing an address is slow
def is_this_machine(site: str) -> bool:
    host = urlsplit(f"//{site}").hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
