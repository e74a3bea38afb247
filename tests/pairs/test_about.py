import json

import pytest

import yukari
from analysis.output.tables import as_table
from analysis.pairs.options import PairsOptions
from analysis.pairs.related import pairs_of_types
from analysis.records.given import Review
from tests.support import run_module
from yukari.demo.server import example_site

DOCUMENTS = [
    "自由民主党（自民党）の佐藤一郎会長が辞任した。",
    "自民党の鈴木花子理事が話した。青森県の田中太郎知事も来た。",
    "自由民主党の山田次郎理事が会見した。",
    "ゆめみらいの高橋健一社長は岩手県を訪れた。",
]
PAGES = [f"<p>{text}</p>" for text in DOCUMENTS]


def neighbours(corpus, name, **options):
    return {(pair.e1, pair.e2) for pair in pairs_of_types(corpus, PairsOptions(about=name, **options)).pairs}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    records = ({"url": f"http://127.0.0.1:9/{n}", "date": "2024-05-01", "text": t} for n, t in enumerate(DOCUMENTS))
    (tmp_path / "news.jsonl").write_text("\n".join(map(json.dumps, records)))
    yukari.add("news.jsonl")
    return tmp_path


@pytest.mark.parametrize("name", ["自民党", "自由民主党"])
def test_any_alias_leads_to_the_pages_of_the_others(corpus_of, name):
    found = neighbours(corpus_of(PAGES), name)
    assert found == {("自由民主党", other) for other in ("佐藤一郎", "鈴木花子", "山田次郎")}


def test_a_name_that_the_recogniser_misses(corpus_of):
    corpus = corpus_of(PAGES)
    assert not any("ゆめみらい" in (pair.e1, pair.e2) for pair in pairs_of_types(corpus, PairsOptions()).pairs)
    assert neighbours(corpus, "ゆめみらい") == {("ゆめみらい", "高橋健一")}


def test_types_choose_the_neighbours(corpus_of):
    assert neighbours(corpus_of(PAGES), "高橋健一", types="place") == {("高橋健一", "岩手県")}


@pytest.mark.parametrize(
    "name, reason", [("沖縄県", "No page holds"), ("民主", "longer names"), ("会見", "No sentence")]
)
def test_no_neighbours_comes_with_the_reason(corpus_of, name, reason):
    found = pairs_of_types(corpus_of(PAGES), PairsOptions(about=name, types="place"))
    assert not found.pairs and reason in found.run.notes[0]


def test_a_review_may_use_an_alias_and_either_order(corpus_of):
    review = Review(wrong_pairs=(("佐藤一郎", "自民党"),), right_pairs=(("東京都", "自民党"), ("森喜朗", "石川県")))
    found = pairs_of_types(corpus_of(PAGES), PairsOptions(about="自民党"), review).pairs
    assert [pair.e1 for pair in found] == ["自由民主党"] * 3
    assert found[0].e2 == "東京都" and {pair.e2 for pair in found[1:]} == {"鈴木花子", "山田次郎"}


def test_added_documents_become_a_network_with_no_crawl(folder):
    finished = yukari.network(provider="searxng", endpoint="http://127.0.0.1:9")
    pairs = {(pair.e1, pair.e2): pair for cluster in finished.result.clusters for pair in cluster.pairs}
    assert ("田中太郎", "青森県") in pairs and ("鈴木花子", "田中太郎") not in pairs
    assert "鈴木花子" in pairs["鈴木花子", "自由民主党"].evidence[0].snippet
    assert "e2_aliases" in (finished.folder / "pairs.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("start", [{"about": "自民党"}, {"left_seeds": ["自民党"]}])
def test_one_name_gives_its_neighbours_with_whole_sentences_and_dates(folder, start):
    finished = yukari.network(**start, offline=True)
    lines = as_table(finished.result, width=30).splitlines()
    assert lines[0].startswith("自由民主党") and "    2024-05-01, http://127.0.0.1:9/2" in lines
    assert f'"{DOCUMENTS[2]}"' in "".join(map(str.strip, lines))
    assert "山田次郎" in (finished.folder / "report.html").read_text(encoding="utf-8")


def test_a_job_searches_for_its_name(tmp_path):
    with example_site() as address:
        jobs = (
            f'[crawl]\nprovider = "searxng"\nendpoint = "{address}"\n[jobs.one]\nnetwork = {{ about = "小池百合子" }}\n'
        )
        (tmp_path / "jobs.toml").write_text(jobs, encoding="utf-8")
        done = run_module("yukari", "run", "jobs.toml", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (changes,) = tmp_path.glob("results/one/*/changes.json")
    assert ["小池百合子", "東京都"] in json.loads(changes.read_bytes())["added"]
