"""What counts as evidence for a pair, and what is said of a pair that has none."""

import pytest

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Search
from analysis.corpus.store import Store
from analysis.records.errors import YukariError
from analysis.records.given import PairRow
from tests.cluster.world import JAPANESE, first_labels, partition, reasons, rows_of, some, world
from tests.support import store_pages

MORI = ClusterOptions(method="mori")
PAIR = PairRow("森喜朗", "石川県")
FILLER = "とても長い話が続く。" * 30


def only_pair(result):
    ((pair,),) = (found.pairs for found in result.clusters)
    return pair


@pytest.mark.parametrize(
    ("pages", "reason"),
    [
        (["<p>石川県の知事</p>"], "no page holds 森喜朗"),
        (["<p>石川県の知事</p>", "<p>森喜朗の話</p>"], "no page holds both"),
        ([f"<p>森喜朗は{FILLER}石川県の議員だ。</p>"], "never within 30 words"),
        (["<nav><a href=a>森喜朗の議員活動</a> <a href=b>石川県の観光</a></nav>"], "menus, lists"),
        (["<p>小渕恵三、森喜朗、石川県、群馬県、神奈川県</p>"], "menus, lists"),
        (["<ul><li>小渕恵三<li>森喜朗<li>石川県<li>群馬県<li>神奈川県</ul>"], "menus, lists"),
        (["<p>森喜朗と石川県</p>"], "no usable words"),
    ],
)
def test_a_skipped_pair_has_its_reason(pages, reason, corpus_of):
    result = cluster(corpus_of(pages), [PAIR])
    assert not result.clusters
    assert reason in result.skipped[0].reason
    assert reason in result.run.notes[0]


@pytest.mark.parametrize("method", ["auto", "mori"])
def test_a_pair_without_context_takes_no_cluster(method, corpus_of):
    gold, pages = world(some(JAPANESE, "市長", "大統領"), mentions=5)
    rows = [*rows_of(gold), PairRow("森喜朗", "石川県", extra={"id": "007"}), PairRow("髙橋", "高橋")]
    result = cluster(corpus_of(pages), rows, ClusterOptions(method=method, clusters=2))
    assert len(partition(result)) == 2
    assert [(pair.e1, pair.extra) for pair in result.skipped] == [("森喜朗", {"id": "007"}), ("髙橋", {})]


def test_copies_of_an_article_count_once(corpus_of):
    copies = [f"<h1>配信{n}</h1><p>森喜朗は石川県で講演した。</p><p>転載{n}</p>" for n in range(20)]
    others = [f"<p>森喜朗は石川県の議員{ending}。</p>" for ending in ("だ", "である", "だった")]
    corpus = corpus_of(copies + others)
    assert only_pair(cluster(corpus, [PAIR])).words[0] == "議員"
    assert len(only_pair(cluster(corpus_of(copies), [PAIR])).evidence) == 1


def test_a_close_mention_is_found_among_many_distant_ones(corpus_of):
    pages = [f"<p>森喜朗は{number}回{FILLER}石川県</p>" for number in range(100)]
    assert only_pair(cluster(corpus_of([*pages, "<p>森喜朗は石川県の議員だ。</p>"]), [PAIR])).words == ("議員",)


def test_aliases_hold_for_every_row_with_the_name(corpus_of):
    corpus = corpus_of(["<p>米国のオバマ大統領が来た。</p>", "<p>The USA elected Bush as president.</p>"])
    rows = [PairRow("オバマ", "アメリカ", (), ("米国", "USA")), PairRow("ブッシュ", "アメリカ", ("Bush",))]
    assert set(first_labels(cluster(corpus, rows))) == {("オバマ", "アメリカ"), ("ブッシュ", "アメリカ")}
    assert len(cluster(corpus, [PairRow(row.e1, row.e2) for row in rows]).skipped) == 2


def test_a_surname_stands_for_the_full_name_before_it(corpus_of):
    corpus = corpus_of([f"<p>森喜朗の略歴。{FILLER}</p><p>森氏は石川県の議員だ。</p>"])
    assert only_pair(cluster(corpus, [PAIR])).evidence[0].snippet == "森氏は石川県の議員だ。"
    assert cluster(corpus, [PAIR], MORI).skipped


@pytest.mark.parametrize("sentence", ["横浜市長は中田宏だ。", "中田宏は前横浜市長だ。", "中田宏横浜市長が来た。"])
def test_an_office_may_start_inside_a_name(sentence, corpus_of):
    assert only_pair(cluster(corpus_of([f"<p>{sentence}</p>"]), [PairRow("中田宏", "横浜市")])).words[0] == "市長"


@pytest.mark.parametrize(
    ("text", "pair"), [("Cora, of Calder.", ("Cora", "Calder")), ("石川県の森喜朗。", ("森喜朗", "石川県"))]
)
def test_a_very_short_statement_is_evidence(text, pair, corpus_of):
    assert only_pair(cluster(corpus_of([f"<p>{text}</p>"]), [PairRow(*pair)])).evidence[0].snippet == text


def test_labels_are_never_names(corpus_of):
    people = ["Ann Abel", "Bob Birch", "Cy Cole"]
    pages = [f"<p>{name} sang as a soprano with {people[n - 1]} at the opera.</p>" for n, name in enumerate(people)]
    result = cluster(corpus_of(pages), [PairRow(name, "soprano") for name in people])
    words = {word for found in result.clusters for label in found.labels for word in label.split()}
    assert "sang" in words
    assert not words & {"soprano", *" ".join(people).split()}


@pytest.mark.parametrize(
    ("between", "around", "words"),
    [(3, 0, {"beta", "gamma", "delta"}), (3, 1, {"alpha", "beta", "gamma", "delta", "epsilon"}), (2, 5, None)],
)
def test_the_window_is_counted_in_words(between, around, words, corpus_of):
    corpus = corpus_of(["<p>zero alpha Ann beta, gamma delta Bob epsilon omega</p>"])
    result = cluster(corpus, [PairRow("Ann", "Bob")], ClusterOptions("mori", between=between, around=around))
    assert (set(only_pair(result).words) if result.clusters else None) == words


def test_the_whole_page_reaches_past_any_window(corpus_of):
    corpus = corpus_of([f"<p>議員の森喜朗は{'、それから' * 80}石川県へ</p>"])
    assert cluster(corpus, [PAIR], MORI).skipped
    assert only_pair(cluster(corpus, [PAIR], ClusterOptions("mori", whole_page=True))).words == ("議員",)


def test_crawled_pairs_and_the_hit_count_threshold(tmp_path):
    gold, pages = world(some(JAPANESE, "市長"), size=3)
    counts = dict(zip(gold, (0, 40, None), strict=True))
    with Store(store_pages(tmp_path, pages)) as store, store.transaction():
        for pair, count in counts.items():
            for time, hits in ((2.0, count), (1.0, 99)):
                store.add_search(Search(" ".join(pair), "wikipedia", "", "ja", time, 100, hits, (), pair=pair))
    none, few, uncounted = gold
    with Corpus(tmp_path) as corpus:
        assert first_labels(cluster(corpus, None)) == gold
        assert reasons(cluster(corpus, None, MORI)) == {none: "its search counted 0 hits, fewer than 1"}
        assert set(first_labels(cluster(corpus, None, ClusterOptions(min_hits=41)))) == {uncounted}


def test_no_file_and_no_crawled_pairs(corpus_of):
    corpus = corpus_of(["<p>text</p>"])
    with pytest.raises(YukariError, match="no pairs were crawled"):
        cluster(corpus, None)
    assert "no pairs" in cluster(corpus, []).run.notes[0]
