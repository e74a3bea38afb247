"""An empty result names its true cause, and offers no cure for a fault that is not there."""

import pytest

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.corpus.reader import Corpus
from analysis.expand.pipeline import expand
from analysis.pairs.options import PairsOptions
from analysis.pairs.pipeline import find_pairs, pairs_between
from analysis.records.given import Name, PairRow, Review
from tests.support import fetch_of, run_module, store_fetches, store_pages

PAGES = [
    """<p>Alice Smith is the mayor of Dayton.</p><ul><li>Ohio<li>Utah<li>Maine</ul>
    <table><tr><th>State<th>Capital<tr><td>Texas<td>Austin<tr><td>Idaho<td>Boise</table>""",
    "<p>Dave Hill is a carpenter who works all week.</p>",
]
PREFECTURES = "青森県 岩手県 宮城県 秋田県 山形県".split()
LISTING = "<ul>" + "".join(f"<li>{name}</li>" for name in PREFECTURES) + "</ul>"


def said(result):
    return " ".join(result.run.notes)


@pytest.mark.parametrize(
    "true, label",
    [
        ("utf-8", "shift_jis"),
        ("utf-8", "iso-8859-1"),
        ("shift_jis", "iso-8859-1"),
        ("shift_jis", "utf-8"),
        ("euc-jp", "shift_jis"),
        ("euc-jp", "utf-8"),
        ("iso-2022-jp", "utf-8"),
    ],
)
def test_a_misread_page_is_named_with_its_encoding_and_the_cure_works(tmp_path, true, label):
    page = fetch_of("https://a.example/", LISTING.encode(true), content_type=f"text/html; charset={label}")
    folder = store_fetches(tmp_path / "corpus", page)
    with Corpus(folder) as corpus:
        notes = said(expand(corpus, PREFECTURES[:2]))
        assert "https://a.example/" in notes and f"--encoding {true}." in notes and "spelling" not in notes
        assert "encoding" not in said(expand(corpus, ["鳥取県", "島根県"]))
    run_module("yukari", "export", tmp_path / "pages.warc.gz", "--corpus", folder, check=True)
    run_module("yukari", "add", tmp_path / "pages.warc.gz", "--encoding", true, "--corpus", folder, check=True)
    with Corpus(folder) as corpus:
        assert {row.name for row in expand(corpus, PREFECTURES[:2]).results} == set(PREFECTURES[2:])


def test_a_stray_byte_in_a_page_that_was_read_well_is_no_sign(corpus_of):
    corpus = corpus_of(['<meta charset=utf-8><p title="鳥取県">青森県 '.encode() + b"\xff"])
    assert "encoding" not in said(expand(corpus, ["鳥取県"]))


def test_expand_asks_for_no_crawl_when_the_pages_are_there(corpus_of):
    corpus = corpus_of(PAGES)
    assert "on 2 pages, but in no list" in (notes := said(expand(corpus, ["Dayton", "Dave Hill"])))
    assert "crawl" not in (notes + said(expand(corpus, ["Ohio", "Utah", "Maine"]))).lower()


def test_an_empty_corpus_is_not_a_fault_of_spelling(corpus_of):
    corpus = corpus_of(["<script>x</script>"])
    results = (
        expand(corpus, ["Ohio", "Utah"]),
        pairs_between(corpus, [Name("Ohio"), Name("Utah")]),
        find_pairs(corpus, [], [], PairsOptions(types="person,place")),
    )
    assert all("no page with text" in said(result) and "spelling" not in said(result) for result in results)


@pytest.mark.parametrize(
    "left, right, lang, cause",
    [
        (["Alice Smith"], None, None, "the only name"),
        (["Alice Smith"], ["Daytom"], None, "the nearest spelling is Dayton"),
        (["Dave Hill"], ["Dayton"], None, "are on one page"),
        (["Texas", "Idaho"], ["Austin", "Boise"], None, "they share 1 page"),
        (["Alice Smith"], ["Dayton"], "ja", "in the language 'ja'"),
    ],
)
def test_why_no_names_meet(corpus_of, left, right, lang, cause):
    lists = list(map(Name, left)), right and list(map(Name, right))
    notes = said(pairs_between(corpus_of(PAGES), *lists, PairsOptions(lang=lang)))
    assert cause in notes
    assert ("spelling" in notes) == ("spelling" in cause)


def test_a_review_that_rejects_every_pair_is_the_cause(corpus_of):
    corpus, review = corpus_of(PAGES), Review(wrong_pairs=(("Alice Smith", "Dayton"),))
    paired = pairs_between(corpus, [Name("Alice Smith")], [Name("Dayton")], review=review)
    for result in (paired, cluster(corpus, [PairRow("Alice Smith", "Dayton")], review=review)):
        assert "review marks" in said(result) and "Crawl" not in said(result)


@pytest.mark.parametrize(
    "pair, options, cure",
    [
        (("Ohio", "Maine"), {}, "--method mori"),
        (("Alice Smith", "Dayton"), {"lang": "ja"}, "--lang"),
        (("Alice Smith", "Dayton"), {"between": 1}, "--between"),
        (("Dave Hill", "Dayton"), {}, "Crawl"),
    ],
)
def test_the_cure_for_skipped_pairs_fits_their_reason(corpus_of, pair, options, cure):
    notes = said(cluster(corpus_of(PAGES), [PairRow(*pair)], ClusterOptions(**options)))
    assert [word for word in ("--method mori", "--lang", "--between", "Crawl") if word in notes] == [cure]


def test_search_names_the_name_that_is_missing(tmp_path):
    folder = store_pages(tmp_path, PAGES)
    told = run_module("yukari", "search", "Ohio", "Daytom", "--corpus", folder).stderr
    assert told == "No page holds Daytom; the nearest spelling is Dayton.\n"
