"""How often a new version of a real page is held back, after real changes and after failures.

`python -m benchmarks.versions PAGES SITES` takes two folders of folders of saved pages; in SITES each is one site.
"""

import argparse
import random
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from lxml import html

from analysis.corpus.records import Body, Fetch
from analysis.corpus.store import Store
from analysis.corpus.versions import Comparisons, choose_versions
from analysis.text.decode import decode
from benchmarks.harness import print_table

_ERROR = "<div><h2>Error establishing a database connection</h2><p>Please try again in a few minutes.</p></div>"
_LOGIN = "<div><h1>Sign in</h1><form><p>E-mail</p><p>Password</p><button>Continue</button></form></div>"
_CAPTCHA = """<html><head><title>Just a moment</title></head><body><div><h1>One more step</h1><p>We need to check that
you are human before you go on.</p><form><button>Verify</button></form><p>Request 81f3a</p></div></body></html>"""
Case = tuple[str, str, str, bool]  # its kind, the two versions, and whether the new one is reached by a redirect


def _tree(page: str) -> html.HtmlElement:
    return html.document_fromstring(page.encode(), html.HTMLParser(encoding="utf-8"))


def _source(tree: html.HtmlElement) -> str:
    return html.tostring(tree, encoding="unicode")


def _lists_cut(page: str, share: float) -> str:
    tree = _tree(page)
    for box in tree.xpath("//ul|//ol|//table|//tbody|//select"):
        if len(box) >= 5:
            del box[max(1, int(share * len(box))) :]
    return _source(tree).replace("</body>", "<p>Revised after our yearly review.</p></body>")


def _redesigned(page: str) -> str:
    tree = _tree(page)
    for element in tree.xpath("//body//div|//table|//tbody|//tr|//td|//ul|//li|//p"):
        element.tag = "section"
    return _source(tree).replace("</body>", "<p>Welcome to our new design.</p></body>")


def _in_template(page: str, message: str) -> str:
    """The page with a message in place of the innermost element that holds two thirds of its text outside links."""

    def length(element: html.HtmlElement) -> int:
        texts = element.xpath(".//text()[not(ancestor::a or ancestor::script or ancestor::style)]")
        return sum(len(text.strip()) for text in texts)

    tree = _tree(page)
    main, whole = tree, length(tree)
    while inner := [child for child in main.xpath("*") if length(child) > whole * 2 / 3]:
        main = inner[0]
    main.clear()
    main.append(html.fromstring(message))
    return _source(tree)


def _cases(pages: list[str], sites: list[list[str]]) -> Iterator[Case]:
    generator = random.Random(0)
    for page in pages:
        yield "change: every list halved", page, _lists_cut(page, 0.5), False
        yield "change: every list cut to a tenth", page, _lists_cut(page, 0.1), False
        yield "change: redesign", page, _redesigned(page), False
        yield "change: move, with every list halved", page, _lists_cut(page, 0.5), True
        yield "change: the page is back after a CAPTCHA", _CAPTCHA, page, False
        yield "change: the page is back after an error", _in_template(page, _ERROR), page, False
        yield "failure: CAPTCHA", page, _CAPTCHA, False
        yield "failure: bare error", page, _ERROR, False
        yield "failure: error in the template", page, _in_template(page, _ERROR), False
        yield "failure: redirect to a login in the template", page, _in_template(page, _LOGIN), True
        yield "failure: cut off", page, page[: int(generator.uniform(0.05, 0.95) * len(page))], False
    for old, new in (pair for site in sites for pair in pairwise(site)):
        yield "change: another page of the site", old, new, False
        yield "change: redirect to another page of the site", old, new, True


def _sample(root: Path, count: int) -> list[list[str]]:
    folders = (sorted(folder.rglob("*.htm*")) for folder in sorted(root.iterdir()) if folder.is_dir())
    samples = (random.Random(2).sample(files, min(count, len(files))) for files in folders)
    return [[decode(file.read_bytes()) for file in files] for files in samples]


def _is_held_back(old: str, new: str, is_redirect: bool) -> bool:
    url, headers = "https://a.example/", (("Content-Type", "text/html; charset=utf-8"),)
    with tempfile.TemporaryDirectory() as folder, Store(folder, create=True) as store:
        store.add_fetch(Fetch(url, url, 1, 200, headers, body=Body.of(old.encode())))
        store.add_fetch(Fetch(url, f"{url}new" if is_redirect else url, 2, 200, headers, body=Body.of(new.encode())))
        return bool(choose_versions(Comparisons([store])).held_back)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("sites", type=Path)
    parser.add_argument("--each", type=int, default=10, help="how many pages to take from each folder")
    arguments = parser.parse_args()
    pages = [page for folder in _sample(arguments.pages, arguments.each) for page in folder]
    held, seconds = defaultdict(list), defaultdict[str, float](float)
    for kind, *case in _cases(pages, _sample(arguments.sites, arguments.each)):
        started = time.process_time()
        held[kind].append(_is_held_back(*case))  # type: ignore[arg-type]
        seconds[kind] += time.process_time() - started
    rows = [(kind, len(each), sum(each), 1000 * seconds[kind] / len(each)) for kind, each in sorted(held.items())]
    print_table("New versions", ["Case", "Pages", "Held back", "CPU ms a page"], rows)


if __name__ == "__main__":
    main()
