"""What a corpus holds, in numbers."""

from datetime import UTC, datetime

from analysis.corpus.reader import Corpus
from analysis.corpus.store import FORMAT_VERSION
from analysis.terminal import say


def summarise(corpus: Corpus) -> dict[str, object]:
    """The counts that `info` shows. Each page that is held back is named in a message."""

    def column(query: str) -> list:
        return [value for store in corpus.stores for (value,) in store.db.execute(query) if value is not None]

    def moment(seconds: float | None) -> str | None:
        return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")

    for page in corpus.held_back():
        say(f"held back {page.url} since {moment(page.since)}: the newest reply {page.reason}")
    readable = corpus.page_ids()
    return {
        "pages": len(set(column("SELECT DISTINCT url FROM fetches WHERE digest IS NOT NULL"))),
        "current_pages": len(corpus.select_ids("SELECT id FROM pages")),
        "held_back": len(corpus.held_back()),
        "pages_with_text": len(readable),
        "sites": len({corpus.info(page_id).site for page_id in readable}),
        "queries": len(set(column("SELECT DISTINCT query FROM searches"))),
        "searches": sum(column("SELECT count(*) FROM searches")),
        "fetches": sum(column("SELECT count(*) FROM fetches")),
        "first_fetch": moment(min(column("SELECT min(time) FROM fetches"), default=None)),
        "last_fetch": moment(max(column("SELECT max(time) FROM fetches"), default=None)),
        "page_bytes": sum(column("SELECT sum(size) FROM bodies")),
        "bytes_on_disk": sum(file.stat().st_size for s in corpus.stores for file in s.folder.glob("*.sqlite")),
        "format_version": FORMAT_VERSION,
    }
