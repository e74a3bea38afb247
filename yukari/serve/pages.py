"""Stored pages, for the viewer. They travel as JSON, so no address of the app ever answers with a page's markup."""

from html import escape

from analysis.corpus.entries import source_of
from analysis.records.errors import YukariError
from analysis.records.view import Json
from analysis.text.finder import NameFinder
from yukari.serve.wording import t
from yukari.serve.workbench import Workbench


def stored_page(bench: Workbench, asked: Json) -> Json:
    """The version that analyses read, and how it spells the `names`. `as_text` gives only the text that was read."""
    with bench.folder.open_corpus() as corpus:
        if not (found := corpus.select_ids("SELECT id FROM pages WHERE url = ?", asked["url"])):
            raise YukariError(t("this page is no longer in the corpus", "このページはもうコーパスにありません"))
        page, fetch = corpus.page(min(found)), corpus.fetch(min(found))
    source, names = source_of(fetch), asked.get("names", [])
    if asked.get("as_text") or (fetch.header("Content-Type") or "").lower().startswith("text/plain"):
        source = "".join(f"<p>{escape(line)}</p>" for line in page.text.splitlines())
    found_as = NameFinder(names).spellings(page.text, page.folded)
    spellings = sorted({page.text[mention.start : mention.end] for mention in found_as})
    return {"url": page.url, "title": page.title, "fetched": fetch.time, "source": source, "spellings": spellings}


ACTIONS = {"open": stored_page}
