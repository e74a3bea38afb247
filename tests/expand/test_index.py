import random

import pytest

from analysis.corpus import entries
from analysis.corpus.reader import Corpus
from analysis.page.packing import PackedText, packed_text
from analysis.text.fold import fold_text
from tests.expand.pages import PLANETS, expanded, listing
from tests.support import fetch_of, store_fetches


def test_a_page_that_comes_back_unchanged_is_not_parsed_again(tmp_path, monkeypatch):
    def pages():
        with Corpus(tmp_path) as corpus:
            documents = map(corpus.page, corpus.in_url_order(corpus.page_ids()))
            return [(document.text, document.date) for document in documents]

    same, relabelled, html = "https://a.example/", "https://b.example/", "<b>Text</b>"
    store_fetches(tmp_path, fetch_of(same, html, when=0), fetch_of(relabelled, html, when=0))
    assert pages() == [("Text", "")] * 2
    parsed, parse = [], entries.entries_for
    monkeypatch.setattr(entries, "entries_for", lambda fetches: parsed.extend(f.url for f in fetches) or parse(fetches))
    store_fetches(tmp_path, fetch_of(same, html, 86400), fetch_of(relabelled, html, 86400, content_type="text/plain"))
    assert pages() == [("Text", ""), (html, "")]
    assert parsed == [relabelled]


def test_any_text_comes_back_from_the_index_with_its_folding():
    chance = random.Random(1)
    for size in [0, 1, 2, 5, 300, 300, 150_000]:
        text = "".join(chance.choices(["Zürich ", "ＡＢＣ", "ｶﾞｽ", "髙 橋", "\n", "㈱", "Straße  ", "𠮷"], k=size))
        kept = text, fold_text(text), ((0, size),)
        packed = PackedText.of(packed_text(*kept))
        assert (packed.text(), packed.folded(text), packed.asides) == kept
        assert packed.size() == len(text.encode())


@pytest.mark.parametrize(
    "start, caption",
    [
        ("<title>Planets</title><h1>Sky</h1>", "Planets"),
        ("<p>Home<h1>Sky</h1>", "Sky"),
        (f"<nav>{'Menu ' * 20}</nav><p>{'Eight planets. ' * 6}", "Eight planets. " * 3 + "Eight planets.…"),
        ("", "Mercury"),
    ],
)
def test_evidence_names_a_page_that_has_no_title(corpus_of, start, caption):
    result = expanded(corpus_of([start + listing(PLANETS)]), PLANETS[:3])
    assert result.results[0].evidence[0].title == caption
