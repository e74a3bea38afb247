"""What a reader of the report is told, and can find."""

from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from analysis.corpus.reader import Corpus
from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from analysis.output.report import report
from analysis.pairs.options import PairsOptions
from analysis.pairs.pipeline import find_pairs
from analysis.records.clusters import Cluster, ClusteredPair, Clustering
from analysis.records.given import Name
from analysis.records.results import Candidate, Expansion, Listing, Run
from analysis.records.tables import Cell, Table, TableRow
from tests.output.samples import RUN, clustering, expansion, names_shown, pairing, snippet
from tests.support import store_pages

CITIES = "Albany Austin Boise Boston Denver Dover Hagåtña Helena Juneau Salem".split()


@pytest.fixture
def capitals(tmp_path):
    page = "<h2>State capitals</h2><ul>" + "".join(f"<li><a href=/{c}>{c}</a></li>" for c in CITIES) + "</ul>"
    with Corpus(store_pages(tmp_path / "corpus", [page])) as corpus:
        yield lambda **options: expand(corpus, ["Boston", "Dover"], ExpandOptions(**options))


def test_a_sets_evidence_has_its_heading_neighbours_and_seeds(opened, capitals):
    evidence = opened(capitals()).locator("tr.row:has(td.name:text('Denver')) td.wide")
    assert evidence.locator("b").inner_text() == "State capitals" and "Boise" in evidence.inner_text()
    assert evidence.locator("mark").all_inner_texts() == ["Denver"]
    assert evidence.locator(".seed").all_inner_texts() == ["Boston", "Dover"]


def test_top_leaves_the_true_cut_and_the_other_names_findable(opened, capitals):
    page = opened(capitals(top=3))
    assert page.text_content(".curve text.cut") == "cut after 8 →" and not page.locator("line.cut").count()
    assert "after 8" in page.inner_text("tr.cut") and page.inner_text(".figures dd >> nth=0") == "8"
    unlisted = next(city for city in reversed(CITIES) if city not in names_shown(page))
    for query, found in ((unlisted, unlisted), ("boston", "Boston"), ("Hagatna", "Hagåtña")):
        page.fill("input", query)
        assert names_shown(page) == [found]


def test_search_takes_other_spellings_and_finds_skipped_pairs(opened):
    found = expansion(["髙橋", "ニュー・ヨーク", "Łódź", "ガス", "カス", "Hawaiʻi"])
    page = opened(replace(found, seed_names=(Name("東京都", ("Tokyo",)),)))
    queries = {"高橋": "髙橋", "にゅーよーく": "ニュー・ヨーク", "lodz": "Łódź", "ｶﾞｽ": "ガス", "hawaii": "Hawaiʻi"}
    for query, name in (queries | {"tokyo": "東京都"}).items():
        page.fill("input", query)
        assert names_shown(page) == [name]
    page = opened(clustering())
    page.fill("input", "米国")
    assert "no page names both" in page.inner_text("#pairs tr.row") and page.inner_text(".matches") == "1 found ↓"


def test_a_search_reaches_past_the_chosen_relation(opened):
    page = opened(clustering())
    page.click(".card >> text=知事")
    page.fill("input", "ブレア")
    assert page.inner_text("#neighbours h2") == "ブレア"
    page.click("text=Show the 1 elsewhere")
    assert names_shown(page, "pairs") == ["ブレア"]


def test_the_network_draws_pairs_below_the_cut_that_are_looked_for(opened):
    page = opened(pairing())
    page.fill("input", "米国")
    expect(page.locator(".link.below")).to_have_count(1)
    page.fill("input", "")
    page.click(".choices [data-key=below]")
    expect(page.locator(".node text")).to_have_text(["森", "米国"])


def test_sorting_keeps_the_cut(opened):
    page = opened(expansion(["b", "d"], ["a", "c"]))
    page.click("th.name button")
    page.click("th.name button")
    assert names_shown(page) == ["d", "b", "c", "a"] and page.inner_text("tr.cut + tr .name") == "c"


@pytest.mark.parametrize("home", ["/home/ann", "/Users/ann", "/srv/people/ann"])
def test_no_home_is_passed_on(home, monkeypatch):
    """The last is the owner's own; the others came with a corpus."""
    monkeypatch.setenv("HOME", "/srv/people/ann")
    near, far = (f"{Path(home).as_uri()}/{path}" for path in ("a.html", "secret/saved/b.html"))
    parameters = {"site": far, "dictionary": Path(home, "unidic"), "names": "C:\\Users\\ann\\names.csv"}
    run = Run(parameters, notes=("/srv/people/ann/seeds.csv has no header.",))
    evidence = (Listing(near, ""), Listing(far, "", ((f'<a href="{near}">', "</a>"),)))
    row = TableRow(near, "", {"x": (Cell("1", far, "title"),)})
    for result in (Expansion(("a",), (Candidate("b", 1, True, evidence),), run), Table(("x",), (row,), run)):
        data = report(result).partition('id="data">')[2].partition("</script>")[0]
        assert not [part for part in ("/srv", home, "ann/", "ann\\", "secret") if part in data]
        assert "file:saved/b.html" in data


def test_a_local_page_is_named_and_a_web_address_is_left_alone(opened):
    evidence = (Listing("file:///home/ann/saved/%E7%9C%8C.html", ""), Listing("https://a.example/home/ann/", "Ann"))
    page = opened(Expansion(("a",), (Candidate("/home/ann", 1, True, evidence),), RUN))
    assert names_shown(page) == ["/home/ann"]
    page.click("td.name")
    assert page.inner_text(".source >> nth=0") == "saved/県.html"
    assert page.get_attribute(".source a", "href") == "https://a.example/home/ann/"


def statements(**parameters):
    def pair(e2, **values):
        return ClusteredPair("小泉", e2, (snippet("小泉", e2),), e1_aliases=("Koizumi",), **values)

    former = pair("自民党", member=False, qualifier="former", phrase="総裁", direction="forward")
    pairs = (pair("日本", direction="forward"), former, pair("靖国", member=False))
    son = Cluster(2, ("次男",), (pair("進次郎", direction="backward"),))
    return Clustering((Cluster(1, ("首相",), pairs), son), (), Run(parameters))


def test_only_a_stated_pair_has_a_label_and_an_arrow(opened):
    page = opened(statements())
    assert page.locator("td.relation .tag").all_inner_texts() == ["首相", "related (former)", "related", "次男"]
    assert page.locator("td.arrow").all_inner_texts() == ["→", "", "", "←"]
    assert page.locator("td.relation time").all_inner_texts() == ["2024-05-01"] * 4
    assert page.locator(".link-label").all_text_contents() == ["首相", "次男"]
    assert page.locator(".link path").count() == 2
    legend = page.inner_text("#pairs .legend")
    assert all(word in legend for word in ("e1", "e2", "Confidence", "From 0 to 1"))
    assert "all of its" not in page.inner_text("#pairs")
    page.fill("input", "koizumi 首相")
    assert page.locator("#pairs td.name >> nth=1").all_inner_texts() == ["日本"]


def test_a_result_about_a_name_opens_on_its_neighbours_in_the_readers_language(opened):
    page = opened(statements(about="小泉"), locale="ja")
    assert page.get_attribute("main > section >> nth=0", "id") == "neighbours"
    assert page.locator("#neighbours h3").all_inner_texts() == ["首相 1", "次男 1", "関連あり 2"]
    text = page.inner_text(".neighbour:has-text('自民党')")
    assert all(part in text for part in ("元: 総裁", "小泉は自民党で", "2024-05-01"))
    page.click("#neighbours button:text('進次郎')")
    assert page.inner_text("#neighbours h2") == "進次郎" and len(names_shown(page, "pairs")) == 1
    page.click("text=English")
    expect(page.locator("#pairs h2")).to_have_text("Pairs")
    assert page.inner_text("#neighbours h2") == "進次郎"


def test_a_mixed_branch_of_the_tree_shows_each_of_its_clusters(opened):
    found = clustering()
    leaves = [pair for leaf in found.tree.leaves for pair in leaf]
    page = opened(
        replace(
            found,
            tree=replace(found.tree, leaves=(leaves[:1], leaves[1:4], leaves[4:]), merges=((0, 1, 0.5), (3, 2, 1))),
        )
    )
    assert page.locator(".tip:has-text('mixed') tspan").all_text_contents() == ["mixed: ", "首相", " 2 ", "知事", " 1 "]
    assert len(set(page.locator(".wedge").evaluate_all("all => all.map(wedge => wedge.getAttribute('fill'))"))) == 2


@pytest.mark.parametrize("source", ["lists", "examples"])
def test_top_leaves_the_true_cut_of_pairs_too(opened, tmp_path, source):
    pairs = list(zip(CITIES, "Ames Bell Cole Dunn Earl Ford Gray Hill Ives Judd".split(), strict=True))
    table = "<table>" + "".join(f"<tr><td>{city}<td>{mayor}" for city, mayor in pairs) + "</table>"
    pages = [table, *(f"<p>{mayor} is the mayor of {city}.</p>" for city, mayor in pairs)]
    lists = [list(map(Name, side)) for side in zip(*pairs, strict=True)]
    with Corpus(store_pages(tmp_path / "corpus", pages)) as corpus:
        found = find_pairs(corpus, *{"lists": (lists, ()), "examples": ((), pairs[:2])}[source], PairsOptions(top=3))
    page = opened(found)
    assert page.text_content(".curve text.cut") == "cut after 10 →" and page.inner_text(".figures dd >> nth=0") == "10"
