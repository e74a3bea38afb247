"""The tree, its cuts, the cache behind them, and jobs of very few pairs."""

import json
import random

import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score, silhouette_score

from analysis.cluster.matrices import unit_rows
from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.cluster.tree import best_count, complete_linkage, latent
from analysis.corpus.reader import Corpus
from analysis.corpus.store import TREES_FOLDER
from analysis.records.errors import YukariError
from analysis.records.given import PairRow
from analysis.terminal import Progress, listening
from tests.cluster.world import ENGLISH, JAPANESE, first_labels, partition, rows_of, some, world
from tests.support import run_module, store_pages

METHODS = pytest.mark.parametrize("method", ["auto", "mori"])


@pytest.mark.parametrize("seed", range(5))
def test_cuts_and_their_choice_agree_with_scikit_learn(seed):
    points = unit_rows(np.random.default_rng(seed).random((30, 6)) ** 4)
    vectors = sparse.csr_array(points)
    merges = complete_linkage(vectors)
    for count in (1, 2, 7, 30):
        expected = AgglomerativeClustering(count, metric="cosine", linkage="complete").fit_predict(points)
        assert adjusted_rand_score(expected, merges.cut(count)) == 1
    widths = {count: silhouette_score(points, merges.cut(count), metric="cosine") for count in range(2, 30)}
    assert best_count(vectors, merges) == max(widths, key=widths.get)


def test_merges_that_tie_at_the_top_still_give_the_clusters_asked_for():
    assert len(set(complete_linkage(sparse.csr_array(np.eye(8))).cut(5))) == 5


@METHODS
def test_any_number_of_clusters_can_be_had(method, corpus_of):
    gold, pages = world(some(JAPANESE, "市長", "大統領", "首相"), size=4)
    corpus = corpus_of(pages)
    for count in (1, 2, 3, 5, 12):
        result = cluster(corpus, rows_of(gold), ClusterOptions(method, count))
        assert [found.id for found in result.clusters] == list(range(1, count + 1))
        assert not result.run.notes
    result = cluster(corpus, rows_of(gold), ClusterOptions(method, 50))
    assert len(result.clusters) == 12
    assert "12 clusters, not 50" in result.run.notes[0]


@METHODS
def test_a_distance_cuts_the_tree_that_is_reported(method, corpus_of):
    gold, pages = world(some(JAPANESE, "市長", "大統領", "首相"))
    corpus = corpus_of(pages)
    heights = [height for *_, height in cluster(corpus, rows_of(gold), ClusterOptions(method)).tree.merges]
    assert heights == sorted(heights) and len(heights) == len(gold) - 1
    for distance, count in (((heights[-2] + heights[-3]) / 2, 3), (1, 1)):
        assert len(cluster(corpus, rows_of(gold), ClusterOptions(method, distance=distance)).clusters) == count


@METHODS
def test_one_pair_and_two(method, corpus_of):
    corpus = corpus_of(["<p>Ann is the mayor of Lyon.</p>", "<p>Bob is the coach of Ajax.</p>"])
    ann, bob, options = PairRow("Ann", "Lyon"), PairRow("Bob", "Ajax"), ClusterOptions(method)
    alone = cluster(corpus, [ann], options)
    assert first_labels(alone) == {("Ann", "Lyon"): "mayor"}
    assert alone.clusters[0].pairs[0].runner_up is None
    assert first_labels(cluster(corpus, [ann, bob], options)) == {("Ann", "Lyon"): "mayor", ("Bob", "Ajax"): "coach"}


@METHODS
@pytest.mark.parametrize("count", [2, 3, 6])
def test_pairs_with_the_same_words_are_one_cluster(method, count, corpus_of):
    corpus = corpus_of([f"<p>Ann{number} is the mayor of Lyon{number}.</p>" for number in range(count)])
    result = cluster(corpus, [PairRow(f"Ann{n}", f"Lyon{n}") for n in range(count)], ClusterOptions(method))
    assert [found.labels for found in result.clusters] == [("mayor",)]


@METHODS
def test_the_order_of_rows_pages_and_corpora_does_not_matter(method, tmp_path):
    gold, pages = world(ENGLISH, size=5, mentions=1)
    by_url = [(f"https://site{number}.example/", page) for number, page in enumerate(pages)]
    rows, results = rows_of([*gold, *list(gold)[:3]]), []
    for seed in range(3):
        random.Random(seed).shuffle(by_url)
        random.Random(seed).shuffle(rows)
        folders = [store_pages(tmp_path / f"{seed}-{part}", dict(by_url[part :: seed + 1])) for part in range(seed + 1)]
        with Corpus(folders) as corpus:
            results.append(cluster(corpus, rows, ClusterOptions(method, 4)))
        assert any(any((folder / TREES_FOLDER).glob("*.npz")) for folder in folders) == (len(folders) == 1)
        assert any((folder / TREES_FOLDER / "rows.sqlite").exists() for folder in folders) == (len(folders) == 1)
    assert results[0] == results[1] == results[2]


@METHODS
def test_another_cut_reads_no_page(method, corpus_of, monkeypatch):
    gold, pages = world(some(JAPANESE, "市長", "大統領", "首相"))
    corpus = corpus_of(pages)
    first = cluster(corpus, rows_of(gold), ClusterOptions(method, 3))
    monkeypatch.delattr(Corpus, "page")
    assert len(cluster(corpus, rows_of(gold), ClusterOptions(method, 2)).clusters) == 2
    assert cluster(corpus, rows_of(gold), ClusterOptions(method, 3)) == first
    with pytest.raises(AttributeError, match="page"):
        cluster(corpus, rows_of(gold), ClusterOptions(method, 3, between=5))


def test_the_cache_follows_the_pages_and_survives_damage(tmp_path):
    def label():
        with Corpus(tmp_path) as corpus:
            return cluster(corpus, [PairRow("Ann", "Lyon")]).clusters[0].labels[0]

    store_pages(tmp_path, {"https://a.example/": "<p>Ann is the mayor of Lyon.</p>"})
    assert label() == "mayor"
    store_pages(tmp_path, {f"https://{n}.example/": f"<p>Ann, coach of Lyon since 200{n}.</p>" for n in range(4)})
    assert label() == "coach"
    for file in (tmp_path / TREES_FOLDER).iterdir():
        file.write_bytes(file.read_bytes()[:300])
    assert label() == "coach"


def test_contradictory_options_are_refused():
    with pytest.raises(YukariError, match="not both"):
        ClusterOptions(clusters=2, distance=0.5)
    with pytest.raises(YukariError, match="needs method mori"):
        ClusterOptions(whole_page=True)


def test_the_command_gives_the_same_json_under_any_hash_seed(tmp_path):
    gold, pages = world(some(JAPANESE, "知事", "大統領", "首相"))
    rows = "".join(f"{person},{place},{number:04}\n" for number, (person, place) in enumerate(gold))
    (tmp_path / "pairs.csv").write_text("e1,e2,id\n" + rows, encoding="utf-8")
    outputs = []
    for seed in "12":
        words = ("pairs.csv", "--corpus", store_pages(tmp_path / seed, pages), "--format", "json")
        outputs.append(run_module("analysis.cluster", *words, cwd=tmp_path, env={"PYTHONHASHSEED": seed}).stdout)
    assert outputs[0] == outputs[1]
    found = {(p["e1"], p["e2"]): (c, p) for c in json.loads(outputs[0])["clusters"] for p in c["pairs"]}
    for number, (pair, office) in enumerate(gold.items()):
        assert (found[pair][0]["labels"][0], found[pair][1]["extra"]) == (office, {"id": f"{number:04}"})


@METHODS
def test_a_second_run_reads_and_counts_only_what_changed(method, tmp_path):
    def run(folder):
        events = []
        with Corpus(folder) as corpus, listening(events.append):
            result = cluster(corpus, rows_of(gold), ClusterOptions(method))
        started = [event for event in events if isinstance(event, Progress) and not event.done]
        return result, [
            sum(e.total for e in started if e.label == label) for label in ("Reading contexts", "Counting words")
        ]

    gold, pages = world(some(JAPANESE, "市長", "大統領", "首相"))
    by_url = {f"https://site{number}.example/": page for number, page in enumerate(pages)}
    changed = {"https://site0.example/": pages[0].replace("<p>", "<p>昨日、")}
    assert run(store_pages(tmp_path / "weekly", by_url))[1][0] == len(pages)
    result, (read, counted) = run(store_pages(tmp_path / "weekly", changed))
    assert read == 1 and 1 <= counted <= 3  # the pair, and each of its names
    assert partition(result) == partition(run(store_pages(tmp_path / "fresh", by_url | changed))[0])


@pytest.mark.parametrize(("features", "topics"), [(2_000, 8), (40, 8), (3, 3), (900, 1)])
def test_a_large_jobs_lsa_is_close_to_the_exact_one(features, topics):
    chance = np.random.default_rng(features)
    themes = chance.random((topics, features)) * (chance.random((topics, features)) < max(0.05, 3 / features))
    dense = themes[chance.integers(topics, size=700)] * chance.uniform(0.8, 1.2, (700, features))
    axes, values, _ = np.linalg.svd(dense, full_matrices=False)
    exact = unit_rows((axes * values)[:, :8])
    points = latent(sparse.csr_array(dense.astype(np.float32)), 8)
    assert np.abs(points @ points.T - exact @ exact.T).max() < 0.02
