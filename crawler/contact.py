"""How a site's operators can reach whoever runs the crawl."""

import os
import re
from string import punctuation
from urllib.parse import quote

from analysis.records.errors import YukariError
from crawler.options import CrawlOptions

_ADDRESS = re.compile(r"https?://[^\s;()<>./]+\.[^\s;()<>]+|[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_WIKI_USER = re.compile(r"\(?(?:([\w:.-]+); *)?User: *(\S.*?)\)?", re.IGNORECASE)


def contact_of(options: CrawlOptions) -> str:
    """The contact for the User-Agent, or "". Only the three forms that Wikimedia's User-Agent policy counts will do."""
    given = (options.contact or os.environ.get("YUKARI_CONTACT", "")).strip()
    if not given:
        return ""
    if user := _WIKI_USER.fullmatch(given):
        # An account holds on all of Wikimedia's wikis, so any of them may be named.
        parts = [user[1] or "wikipedia:en", f"User:{user[2].replace(' ', '_')}"]
    else:
        parts = _ADDRESS.findall(given)
    if not parts or not given.isprintable():
        raise YukariError(
            "contact must be one line with an e-mail address, a whole URL or a wiki user name (User:Name), "
            f"not {given!r}"
        )
    return "; ".join(quote(part, safe=punctuation) for part in parts)
