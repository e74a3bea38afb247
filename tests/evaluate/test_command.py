import json

import pytest

from analysis.commands.analyses import CLUSTER
from analysis.commands.evaluate import EVALUATE
from analysis.records.errors import YukariError
from tests.cluster.world import JAPANESE, some, world
from tests.support import run_module, store_pages

STATES = "Ohio Utah Iowa Maine Texas Idaho".split()


@pytest.fixture
def scores(tmp_path, monkeypatch, capsys):
    gold, pages = world(some(JAPANESE, "知事", "市長", "大統領"), size=5)
    store_pages(tmp_path / "corpus", [*pages, "<ul>" + "".join(f"<li>{name}</li>" for name in STATES) + "</ul>"])
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold.csv").write_text("".join(f"{a},{b},{office}\n" for (a, b), office in gold.items()), "utf-8")
    (tmp_path / "states.txt").write_text("\n".join([*STATES, "Nevada", "Oregon"]))

    def run(*words):
        capsys.readouterr()
        EVALUATE.run("evaluate", [*words, "--format", "json"])
        return json.loads(capsys.readouterr().out)["scores"]

    return run


def test_clusters_are_run_and_scored(scores):
    for words in ((), ("--choose",)):
        (row,) = scores("clusters", "gold.csv", *words)
        assert (row["clusters"], row["f"], row["b3"], row["ari"], row["label_mrr"]) == (3, 1, 1, 1, 1)
    assert scores("clusters", "gold.csv", "--clusters", "1")[0]["ari"] == 0


def test_the_sweep_tries_each_window_and_the_whole_page(scores):
    rows = scores("clusters", "gold.csv", "--method", "mori", "--sweep", "--sweep-between", "0", "30")
    windows = [(row["between"], row["around"]) for row in rows]
    assert windows == [(0, 5), (0, 10), (0, 20), (30, 5), (30, 10), (30, 20), ("page", "page")]
    assert rows[0]["skipped"] > rows[3]["skipped"] == 0


def test_a_saved_result_is_scored_as_the_run_was(scores):
    CLUSTER.run("cluster", ["gold.csv", "--clusters", "2", "-o", "saved.json"])
    (saved,) = scores("clusters", "gold.csv", "--result", "saved.json")
    (run,) = scores("clusters", "gold.csv", "--clusters", "2")
    assert saved.items() <= run.items() and saved["b3"] < 1
    with pytest.raises(YukariError, match="saved.json is not what `python -m analysis.expand"):
        scores("sets", "states.txt", "--result", "saved.json")


def test_sets_are_scored_on_the_seeds_given_or_on_random_draws(scores, tmp_path):
    (tmp_path / "draws.csv").write_text("Ohio,Utah,Iowa\nMaine,Texas,Idaho\n")
    *draws, mean = scores("sets", "states.txt", "--seeds", "draws.csv")
    assert [row["seeds"] for row in draws] == ["Ohio, Utah, Iowa", "Maine, Texas, Idaho"]
    assert (mean["ap"], mean["ap_without_seeds"], mean["member_precision"]) == (6 / 8, 3 / 5, 1)
    assert len(scores("sets", "states.txt")) == 5 + 1


def test_a_mistake_is_one_message(scores, tmp_path):
    done = run_module("analysis.evaluate", "sets", "states.txt", "--draw-size", 8, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "error: the gold list has 8 names, too few for draws of 8 seeds\n")
