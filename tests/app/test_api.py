"""`import yukari`."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

import yukari
from yukari.commands import YUKARI
from yukari.demo import facts

SEEDS = ["Ohio", "Utah", "Maine"]


@pytest.fixture
def site(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return {"provider": "searxng", "endpoint": example}


def test_importing_loads_nothing_else():
    code = "import sys, yukari; print(*(name for name in sys.modules if name.startswith(('yukari', 'analysis'))))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["yukari"]


def test_every_verb_is_a_function():
    assert set(YUKARI.verbs) - {"demo", "serve"} <= set(dir(yukari))
    assert all(callable(getattr(yukari, name)) for name in yukari.__all__)


def test_rounds_crawl_and_the_work_is_told_to_the_listener_alone(site, capfd):
    events = []
    with yukari.listening(events.append):
        found = yukari.expand(SEEDS, rounds=3, **site)
    assert len(found.to_pandas().query("member")) == 50 and yukari.info()["queries"] > 1
    assert any(isinstance(event, yukari.Message) and "1 made" in event.text for event in events)
    assert any(isinstance(event, yukari.Progress) and event.ended and event.done for event in events)
    assert capfd.readouterr().err == ""


def test_a_network_and_its_second_run(site):
    sides = {"left_seeds": ["小池百合子", "黒岩祐治", "石破茂"], "right_category": "都道府県"}
    first = yukari.network(**sides, folder="web", **site)
    assert sorted(cluster.labels[0] for cluster in first.result.clusters) == ["知事", "衆議院議員"]
    assert len(first.steps["pairs"].to_pandas()) == 16 and (first.folder / "network.gexf").exists()
    second = yukari.network(**sides, folder="web", offline=True)
    assert second.summary() == f"no change since {first.folder.name}"


def test_pairs_clusters_and_their_scores(site, tmp_path):
    gold = {pair: office for office in ("mayor", "governor") for pair in facts.ENGLISH_OFFICES[office][:4]}
    found = yukari.pairs(*map(list, zip(*gold, strict=True)), **site)
    assert {(pair.e1, pair.e2) for pair in found.pairs} == set(gold)
    yukari.cluster(found, clusters=2, **site).save("found.json")
    (tmp_path / "gold.csv").write_text("".join(f"{a},{b},{office}\n" for (a, b), office in gold.items()))
    assert yukari.evaluate("clusters", "gold.csv", result="found.json")[0]["b3"] == 1


def test_upkeep(tmp_path):
    page, corpus = tmp_path / "page.html", tmp_path / "kept"
    for text in ("Ohio is a state.", "Ohio is a big state."):
        page.write_text(f"<p>{text}")
        assert yukari.add(page, corpus=corpus).new == 1
    assert "big" in yukari.search("Ohio", corpus=yukari.open_corpus(corpus))[0].snippet
    assert yukari.export(tmp_path / "all.warc", corpus=corpus).records == 2
    assert yukari.prune(corpus=corpus, keep_days=90) == (0, 0)
    assert yukari.prune(corpus=corpus) == (1, 0) and yukari.check(corpus=corpus) == []
    assert yukari.remove(page, corpus=corpus) == (1, 0) and yukari.info(corpus=corpus)["pages"] == 0


def test_a_misspelt_option_is_refused_with_all_of_the_right_ones(site, tmp_path):
    with pytest.raises(yukari.YukariError, match="unknown option 'pgaes'.* pages, .* rounds, "):
        yukari.expand(SEEDS, pgaes=3, **site)
    assert not (tmp_path / "corpus").exists()


def cancelled_once(waiting, work, listener=lambda event: None):
    """Do the work in a thread, and cancel it from this one when it is `waiting`."""
    cancel = threading.Event()

    def listen():
        with yukari.listening(listener, cancel):
            work()

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(listen)
        assert waiting.wait(60)
        cancel.set()
        with pytest.raises(yukari.Cancelled):
            future.result(60)


def test_a_job_is_cancelled_while_its_search_hangs(serve, tmp_path):
    asked, release, answered = threading.Event(), threading.Event(), threading.Event()
    slow = serve({"/search": lambda seen: asked.set() or release.wait(25) or answered.set() or {"results": []}})
    file = tmp_path / "jobs.toml"
    file.write_text(f'[crawl]\nprovider = "searxng"\nendpoint = "{slow.url}"\n[jobs.a]\nexpand = ["a", "b"]')
    cancelled_once(asked, lambda: yukari.run(file))
    assert not answered.is_set() and not (tmp_path / "results/a").exists()
    release.set()


def test_a_job_is_cancelled_while_it_waits_for_another_run(tmp_path):
    file, told = tmp_path / "jobs.toml", threading.Event()
    file.write_text('[jobs.a]\nexpand = ["a", "b"]\noffline = true')
    with FileLock(tmp_path / "results/.a.lock"):
        cancelled_once(told, lambda: yukari.run(file), lambda event: told.set())
