"""The report, in real Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from analysis import __version__
from analysis.records.changes import CellChange, Changes, TableChanges
from analysis.records.clusters import Clustering, Move, Tree
from analysis.records.pairs import Pairing
from analysis.records.results import Candidate, Expansion, Listing, Run
from analysis.records.tables import Cell, Table, TableRow
from tests.output.samples import MARKUP, RUN, clustering, expansion, names_shown, pairing


def test_a_set_shows_its_ranking_cut_evidence_and_settings(opened):
    page = opened(expansion())
    assert (page.inner_text("h1"), page.get_attribute("html", "lang")) == ("都道府県", "ja")
    assert names_shown(page) == ["青森県", "鳥取県", "札幌市"]
    assert "札幌市" in page.inner_text("tr.cut + tr") and "41 names below" in page.inner_text("tr.cut")
    expect(page.locator(".curve text.cut")).to_have_text("cut after 2")
    page.locator(".curve svg").click(position={"x": 600, "y": 100})
    assert page.inner_text("tr.details code") == "<li>鳥取県</li>"
    assert page.get_attribute("tr.details a", "href").startswith("https://a.example/")
    assert {f"Yukari {__version__}", "unidic-lite 2.1.2", "auto"} <= set(page.locator("#settings dd").all_inner_texts())
    assert "mecab-python3 1." in page.inner_text("#settings")


def test_a_table_shows_its_cells_their_sources_and_what_changed(opened):
    url = "https://a.example/ohio"
    capitals = (Cell(MARKUP, url, "label='capital'"), Cell("Dayton", "https://b.example/", "row", disputed=True))
    rows = (
        TableRow(url, "Ohio", {"state": (Cell("Ohio", url, "title"),), "constructor": capitals}),
        TableRow(url, "Utah", {"state": (Cell("Utah", url, "title"),)}),
    )
    changes = TableChanges(since="last week", cells=(CellChange("Utah", url, "constructor", ("Provo",), ()),))
    page = opened(Table(("state", "constructor"), rows, RUN), changes)
    assert names_shown(page, "rows") == ["Ohio", "Utah"] and "Utah · constructor: Provo → empty" in page.inner_text(
        "#changes"
    )
    assert "sources disagree" in page.text_content("tr.row") and "Dayton" not in page.inner_text("tr.row")
    page.locator("tr.row").first.click()
    assert page.locator("tr.details code").all_text_contents() == ["title", "label='capital'", "row"]
    assert page.get_attribute("tr.details a", "href") == url
    page.fill("input[type=search]", "dayton")
    assert names_shown(page, "rows") == ["Ohio"]


def test_search_and_sort(opened):
    page = opened(expansion(["青森県", "Iowa", "Alabama"]))
    for query, found in (("ＩＯＷ", ["Iowa"]), ("アオモリ", ["青森県"]), ("aomori japan", ["青森県"]), ("zz", [])):
        page.fill("input", query)
        assert names_shown(page) == found
    page.fill("input", "")
    page.click("text=Above the cut")
    page.click("th >> text=Name")
    assert names_shown(page) == ["Alabama", "Iowa", "青森県"]
    page.click("th >> text=Name")
    assert names_shown(page) == ["青森県", "Iowa", "Alabama"]


def test_clusters_show_in_every_view(opened):
    page = opened(clustering())
    assert page.locator(".card strong").all_inner_texts() == ["首相", "知事"]
    expect(page.locator(".map .pin")).to_have_text(["首相", "知事"])
    expect(page.locator(".tree .label")).to_have_count(5)
    assert sorted(page.locator(".link-label").all_text_contents()) == ["知事"] * 2 + ["首相"] * 3
    assert page.eval_on_selector(
        "canvas", "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
    )
    assert "no page names both" in page.inner_text("#skipped")
    # The snippet starts with a character that JavaScript counts as two.
    assert page.locator("#pairs tr.row").first.locator("mark").all_inner_texts() == ["小泉", "日本"]


def test_choosing_a_cluster_narrows_every_view(opened):
    page = opened(clustering())
    expect(page.locator(".link")).to_have_count(5)
    page.click(".card >> text=知事")
    assert names_shown(page, "pairs") == ["石原", "松沢"]
    expect(page.locator(".link")).to_have_count(2)
    expect(page.locator(".tree .label")).to_have_text(["知事", "知事"])
    page.locator(".link-label").first.click()
    assert "2024-05-01" in page.inner_text("tr.details") and "000" in page.inner_text("tr.details .facts")


def test_found_pairs_show_as_a_network_of_those_above_the_cut(opened):
    page = opened(pairing())
    assert names_shown(page) == ["小泉", "石原", "森"]
    expect(page.locator(".node text")).to_have_text(["小泉", "日本", "石原", "東京都"])


def test_what_a_scheduled_job_changed(opened):
    page = opened(expansion(), Changes(("鳥取県",), ("横浜市",), since="2024-05-01"))
    assert (page.inner_text(".added li"), page.inner_text(".gone li")) == ("鳥取県", "横浜市")
    assert "鳥取県" in page.inner_text("tr:has(.badge)")
    page = opened(clustering(), Changes(gone=(("菅", "日本"),), moved=(Move("松沢", "神奈川県", 1, 2),), since="May"))
    assert (page.inner_text(".gone li"), page.inner_text(".moved li")) == ("菅 – 日本", "松沢 – 神奈川県 首相 → 知事")
    assert "first run" in opened(expansion(), Changes()).inner_text("#changes")
    assert "Nothing has changed" in opened(expansion(), Changes(since="May")).inner_text("#changes")


def test_text_stays_text_and_links_are_http_only(opened):
    urls = [
        "javascript:alert(1)",
        " JavaScript:alert(1)",
        "data:text/html,a",
        "file:///a",
        "http://",
        'https://a.example/"x',
    ]
    found = Candidate(
        MARKUP, 1, True, tuple(Listing(url, MARKUP, (("<!--<script>", MARKUP),)) for url in urls), 1, (MARKUP,)
    )
    run = Run({MARKUP: MARKUP}, notes=(MARKUP,))
    results = Expansion((MARKUP,), (found,), run, "</title>" + MARKUP), clustering({MARKUP: [(MARKUP, "{x}")]}, run=run)
    for result, links in zip(results, (["https://a.example/%22x"], ["https://news.example/1"]), strict=True):
        page = opened(result, Changes((MARKUP,), since=MARKUP))
        page.click("td.name")
        assert MARKUP in page.inner_text("h1") and MARKUP in page.inner_text("tr.details")
        assert page.locator("img").count() == 0 and page.locator("script").count() == 2
        assert page.locator("main a").evaluate_all("links => links.map(link => link.href)") == links


def test_ten_thousand_rows_are_all_searched_but_few_are_drawn(opened):
    page = opened(clustering({f"r{k}": [(f"p{k}-{n}", f"q{n % 70}") for n in range(250)] for k in range(40)}))
    page.wait_for_selector(".link-label")
    assert page.locator("*").count() < 5000
    page.click("#pairs >> text=Next")
    assert page.inner_text("#pairs [role=status]") == "101–200 of 10,000 pairs"
    page.fill("input", "p39-249")
    assert names_shown(page, "pairs") == ["p39-249"]


@pytest.mark.parametrize(
    "result",
    [
        Expansion(("x",), (), replace(RUN, notes=("No page holds x.",))),
        Pairing((), RUN),
        Clustering((), clustering().skipped, RUN),
        replace(clustering({"": [("a", "a")]}), tree=Tree()),
        Expansion((), (Candidate("a", 0, False, ()),), RUN),
    ],
)
def test_thin_results_still_make_a_page(opened, result):
    page = opened(result)
    page.wait_for_function("() => [...document.querySelectorAll('.figure')].every(figure => figure.firstChild)")
    assert "NaN" not in page.inner_html("main") and all(note in page.inner_text("main") for note in result.run.notes)
    assert "auto" in page.inner_text("#settings")
