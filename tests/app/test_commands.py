import json
import os
import signal
import subprocess
import sys
import threading

import networkx
import pytest

from analysis.api import open_corpus
from tests.support import ROOT, free_port, run_module, store_pages
from yukari.demo import facts

PREFECTURES = {name for name, _ in facts.PREFECTURES}
SEEDS = ["青森県", "鳥取県", "長崎県"]


def members(done):
    assert done.returncode == 0, done.stderr
    return {row["name"] for row in json.loads(done.stdout)["results"] if row["member"]}


def groups(clustering):
    return {c["labels"][0]: {(p["e1"], p["e2"]) for p in c["pairs"] if p["member"]} for c in clustering["clusters"]}


def test_the_demo_finds_the_facts_that_its_site_was_made_from(yukari, tmp_path):
    done = yukari("demo")
    assert done.returncode == 0, done.stderr
    assert "example" in done.stderr and done.stdout.endswith("cd yukari-demo && yukari serve\n")
    for expected in ("44 members", "47 members", "衆議院議員", "prime minister", "Alaska, Juneau, AK, 1959", "50 rows"):
        assert expected in done.stdout
    assert "小池百合子" in (tmp_path / "yukari-demo/report.html").read_text(encoding="utf-8")
    corpus = open_corpus(tmp_path / "yukari-demo/corpus")
    for offices in (facts.JAPANESE_OFFICES, facts.ENGLISH_OFFICES):
        found = corpus.cluster([pair for pairs in offices.values() for pair in pairs]).to_dict()
        assert groups(found) == {office: set(pairs) for office, pairs in offices.items()}


def test_expand_crawls_only_what_is_missing(online):
    first, second = (online("expand", *SEEDS, "--format", "json") for _ in range(2))
    assert members(first) == PREFECTURES - set(SEEDS)
    assert second.stdout == first.stdout
    assert "1 made" in first.stderr and "1 reused" in second.stderr


def test_many_seeds_take_a_few_searches(online, tmp_path):
    seeds = sorted(PREFECTURES)[:30]
    assert members(online("expand", *seeds, "--format", "json")) == PREFECTURES - set(seeds)
    assert open_corpus(tmp_path / "corpus").info()["queries"] == 5


@pytest.mark.parametrize(("budget", "searches"), [(1000, range(2, 5)), (100, [1])])
def test_rounds_search_again_within_the_budget(online, tmp_path, budget, searches):
    done = online("expand", *SEEDS, "--rounds", 4, "--budget", budget, "--format", "json")
    assert members(done) == PREFECTURES - set(SEEDS)
    assert open_corpus(tmp_path / "corpus").info()["queries"] in searches


def test_cluster_crawls_each_pair_and_the_corpus_remembers_them(online, tmp_path):
    offices = {office: set(facts.ENGLISH_OFFICES[office]) for office in ("mayor", "governor")}
    (tmp_path / "pairs.csv").write_text("".join(f"{a},{b}\n" for pairs in offices.values() for a, b in pairs))
    assert groups(json.loads(online("cluster", "pairs.csv", "--format", "json").stdout)) == offices
    assert groups(json.loads(run_module("analysis.cluster", "--format", "json", cwd=tmp_path).stdout)) == offices


def test_pairs_searches_for_names_not_combinations(online, tmp_path):
    mayors = facts.ENGLISH_OFFICES["mayor"]
    for name, column in zip(("people.txt", "cities.txt"), zip(*mayors, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join(column))
    done = online("pairs", "--left", "people.txt", "--right", "cities.txt", "--format", "json")
    assert {(pair["e1"], pair["e2"]) for pair in json.loads(done.stdout)["pairs"]} == set(mayors)
    assert open_corpus(tmp_path / "corpus").info()["queries"] == 2 * len(mayors)


def test_network_goes_from_a_few_names_to_a_labelled_graph(online, tmp_path):
    done = online("network", "--left-seeds", "小池百合子", "黒岩祐治", "石破茂", "--right-category", "都道府県")
    assert done.returncode == 0, done.stderr
    (folder,) = (tmp_path / "results/network").iterdir()
    offices = {office: set(facts.JAPANESE_OFFICES[office]) for office in ("知事", "衆議院議員")}
    assert groups(json.loads((folder / "result.json").read_bytes())) == offices
    assert networkx.read_gexf(folder / "network.gexf").number_of_edges() == 16
    assert {"report.html", "left.csv", "right.csv", "pairs.csv"} <= {path.name for path in folder.iterdir()}


def test_a_dry_run_analyses_nothing(online):
    done = online("expand", *SEEDS, "--dry-run")
    assert (done.returncode, done.stdout) == (0, "") and "Dry run" in done.stderr


def test_no_network_is_one_message(yukari):
    done = yukari("expand", *SEEDS, "--endpoint", f"http://127.0.0.1:{free_port()}/w/api.php")
    assert done.returncode == 1 and done.stdout == ""
    assert done.stderr.count("error:") == 1 and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["expand"], "names"),
        (["expand", "a", "b", "--pages", "many"], "whole number"),
        (["expand", "a", "b", "-o", "out.docx"], "out.docx"),
        (["expand", "a", "b", "--method", "magic"], "method must be one of"),
        (["cluster", "missing.csv"], "missing.csv"),
        (["network", "--right-seeds", "a"], "needs a left one"),
        (["frobnicate"], "frobnicate"),
    ],
)
def test_a_mistake_is_one_line_and_costs_no_crawl(online, tmp_path, words, cause):
    done = online(*words)
    assert done.returncode != 0 and done.stderr.count("\n") == 1 and cause in done.stderr
    assert not (tmp_path / "corpus").exists()


@pytest.mark.parametrize(
    "command",
    [
        *(
            f"yukari {verb}"
            for verb in ("", "demo", "serve", "expand", "cluster", "pairs", "network", "run", "prune", "evaluate sets")
        ),
        *(f"analysis.{name}" for name in ("corpus", "corpus add", "expand", "cluster", "pairs", "evaluate")),
    ],
)
def test_help_has_an_example_and_imports_nothing_heavy(command):
    done = run_module(*command.split(), "--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0 and "example:" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported and not imported & {"scrapy", "numpy", "scipy", "sklearn", "lxml", "MeCab"}


def test_the_corpus_verbs_in_turn(yukari, tmp_path):
    (tmp_path / "page.html").write_text("<p>Ohio is a state.")
    told = {
        "add page.html": "Added 1 page",
        "search Ohio --top 1": "Ohio is a state",
        "info --format json": '"pages": 1',
        "check": "sound",
        "export all.warc.gz": "1 record",
        "prune --keep-days 90": "Pruned 0 fetches",
        "remove page.html": "Removed 1 page",
    }
    for words, expected in told.items():
        done = yukari(*words.split())
        assert done.returncode == 0 and expected in done.stdout + done.stderr, done.stderr


def test_a_result_never_replaces_its_input(yukari, tmp_path):
    store_pages(tmp_path / "corpus", ["<ul><li>Ohio<li>Utah<li>Iowa<li>Maine</ul>"])
    (tmp_path / "seeds.txt").write_text("Ohio\nUtah\n")
    done = yukari("expand", "--seeds", "seeds.txt", "-o", "./seeds.txt", "--offline")
    assert done.returncode == 1 and "input" in done.stderr
    assert (tmp_path / "seeds.txt").read_text() == "Ohio\nUtah\n"


def test_a_closed_pipe_ends_quietly(tmp_path):
    store_pages(tmp_path, ["<p>Ohio"])
    command = [sys.executable, "-m", "analysis.corpus", "search", "Ohio", "--corpus", tmp_path]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_during_a_crawl_ends_quietly(serve, tmp_path):
    asked, release = threading.Event(), threading.Event()
    site = serve({"/search": lambda seen: asked.set() or release.wait(60) and {"results": []}})
    words = ["expand", "a", "b", "--provider", "searxng", "--endpoint", site.url, "--corpus", tmp_path]
    command = [sys.executable, "-m", "yukari", *words]
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, start_new_session=True) as process:
        assert asked.wait(60)
        os.killpg(process.pid, signal.SIGINT)
        release.set()
        assert b"Traceback" not in process.stderr.read() and process.wait() == 130
