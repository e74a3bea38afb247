"""One stored page to its entry in the index. This is the work that runs in parallel."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from analysis.corpus.fulltext import spaced
from analysis.corpus.records import Fetch
from analysis.page.packing import packed_text
from analysis.page.visible import Visible, visible_html, visible_plain
from analysis.records.errors import YukariError
from analysis.text.decode import as_utf8, decode
from analysis.text.fold import fold_text


class Entry(NamedTuple):
    url: str
    site: str
    title: str
    opening: str  # only where there is no title
    published: str  # empty where the page states no date
    labels: str
    problem: str  # why the page has no text; empty where it has some
    has_bad_bytes: bool  # a sign of the wrong encoding
    tokens: bytes  # UTF-8, which spares converting them on the way to SQLite
    text: bytes  # see `packing`
    layout: bytes


def entries_for(fetches: list[Fetch]) -> list[Entry]:
    return [_entry(fetch) for fetch in fetches]


def source_of(fetch: Fetch) -> str:
    """The page's characters, markup included."""
    assert fetch.body
    return decode(fetch.body.content(), fetch.header("Content-Type"), fetch.final_url)


def labels_of(fetch: Fetch) -> str:
    """All that an entry depends on, besides the page's address and bytes."""
    return "\n".join([fetch.header(name) or "" for name in ("Content-Type", "Yukari-Title", "Yukari-Date")])


def visible_of(fetch: Fetch) -> Visible:
    content_type = fetch.header("Content-Type")
    if (content_type or "").lower().startswith("text/plain"):
        seen = visible_plain(source_of(fetch), unquote(fetch.header("Yukari-Title") or ""))
    else:
        assert fetch.body
        seen = visible_html(as_utf8(fetch.body.content(), content_type, fetch.final_url))
    return seen._replace(published=date) if (date := fetch.header("Yukari-Date")) else seen


def _site(url: str, canonical: str) -> str:
    for address in (url, canonical):
        try:
            host = urlsplit(address).hostname
        except ValueError:
            continue
        if host:
            return host.removeprefix("www.")
    return url.partition("#")[0].rpartition("/")[0]


def _entry(fetch: Fetch) -> Entry:
    try:
        seen = visible_of(fetch)
        problem = "" if seen.text else "no visible text"
    except YukariError as error:
        seen, problem = visible_plain(""), str(error)
    folded = fold_text(seen.text)
    return Entry(
        url=fetch.final_url,
        site=_site(fetch.final_url, seen.canonical),
        title=seen.title,
        opening=seen.opening,
        published=seen.published,
        labels=labels_of(fetch),
        problem=problem,
        has_bad_bytes="\ufffd" in seen.text,
        tokens=spaced(folded.text).encode(),
        text=packed_text(seen.text, folded, seen.asides),
        layout=seen.layout,
    )
