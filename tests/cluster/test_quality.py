"""Plainly worded relations must come out right, under their own names."""

import math

import pytest

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.records.given import PairRow
from tests.cluster.world import ENGLISH, JAPANESE, first_labels, partition, rows_of, some, world
from tests.support import require_program

WORLDS = {
    "japanese": JAPANESE,
    "english": ENGLISH,
    "places without their suffix": {office: [p.rstrip("県市") for p in places] for office, places in JAPANESE.items()},
    "one country has every prime minister": {**some(JAPANESE, "知事", "市長", "大統領"), "首相": ["日本"]},
    "one partner for all": dict.fromkeys(["大統領", "首相", "衆議院議員"], ["日本"]),
    "one relation": some(JAPANESE, "知事"),
    "one english relation": some(ENGLISH, "finance minister"),
}


@pytest.mark.parametrize("name", WORLDS)
def test_chooses_the_clusters_and_names_them(name, corpus_of):
    gold, pages = world(WORLDS[name])
    assert first_labels(cluster(corpus_of(pages), rows_of(gold))) == gold


def test_the_full_dictionary_does_as_well(corpus_of):
    require_program("/var/lib/mecab/dic/unidic/sys.dic", "unidic-mecab")
    gold, pages = world(JAPANESE)
    result = cluster(corpus_of(pages), rows_of(gold), ClusterOptions(dictionary="/var/lib/mecab/dic/unidic"))
    assert first_labels(result) == gold
    assert result.run.dictionary == "unidic"


def test_two_languages_in_one_corpus(corpus_of):
    japanese, japanese_pages = world(some(JAPANESE, "知事", "大統領"))
    english, english_pages = world(some(ENGLISH, "mayor", "prime minister"))
    corpus, gold = corpus_of(japanese_pages + english_pages), japanese | english
    assert first_labels(cluster(corpus, rows_of(gold))) == gold
    only_english = cluster(corpus, rows_of(gold), ClusterOptions(lang="en"))
    assert first_labels(only_english) == english
    assert all("language" in pair.reason for pair in only_english.skipped)


def test_one_person_in_two_relations(corpus_of):
    gold, pages = world(some(JAPANESE, "首相", "衆議院議員", "市長"))
    pages += ["<p>日本の小泉純一郎首相は会見した。</p>", "<p>小泉純一郎は日本の首相を務めた。</p>"]
    pages += ["<p>小泉純一郎首相は神奈川県の衆議院議員でもある。</p>", "<p>神奈川県の衆議院議員、小泉純一郎氏。</p>"]
    gold |= {("小泉純一郎", "日本"): "首相", ("小泉純一郎", "神奈川県"): "衆議院議員"}
    assert first_labels(cluster(corpus_of(pages), rows_of(gold))) == gold


def test_rows_that_name_the_place_first(corpus_of):
    gold, pages = world(some(JAPANESE, "知事", "市長", "大統領"))
    gold = {pair[:: 1 if number % 2 else -1]: office for number, (pair, office) in enumerate(gold.items())}
    assert first_labels(cluster(corpus_of(pages), rows_of(gold))) == gold


def test_english_verbs_in_any_inflection(corpus_of):
    forms = {"marr": ("married", "marries", "is marrying"), "found": ("founded", "founds", "is founding")}
    gold, pages = {}, []
    for stem, verbs in forms.items():
        for number in range(6):
            pair = (f"Ann{stem}{number}", f"Bo{stem}{number}")
            gold[pair] = stem
            pages.append(f"<p>In {1990 + number}, {pair[0]} {verbs[number % 3]} {pair[1]}.</p>")
    labels = first_labels(cluster(corpus_of(pages), rows_of(gold)))
    assert len(set(labels.values())) == 2
    assert all(labels[pair].startswith(stem) for pair, stem in gold.items())


def test_a_word_of_most_passages_beats_a_closer_one_and_shared_words_are_no_labels(corpus_of):
    gold, pages = {}, []
    for office, verb, numbers in (("senator", "chose", range(3)), ("governor", "got", range(3, 6))):
        for person, state in ((f"Ann{n}", f"Utah{n}") for n in numbers):
            gold[person, state] = office
            pages += [
                f"<p>The timeline shows when {state} {verb} {person} as {office}.</p>",
                f"<p>A profile of {person}, known as a {office} from {state}, follows below.</p>",
                f"<p>{person} has served as a {office} from {state}.</p>",
            ]
    result = cluster(corpus_of(pages), rows_of(gold))
    assert {found.labels for found in result.clusters} == {("senator", "chose"), ("governor",)}


def test_each_pair_has_words_confidence_a_runner_up_and_a_place(corpus_of):
    gold, pages = world(some(JAPANESE, "知事", "大統領", "副大統領"))
    pages += ["<p>岡本誠はペルーの大統領だ。</p>", "<p>ペルーの岡本誠副大統領は大統領を目指す。</p>"]
    result = cluster(corpus_of(pages), [*rows_of(gold), PairRow("岡本誠", "ペルー")], ClusterOptions(clusters=3))
    pairs = {(pair.e1, pair.e2): pair for found in result.clusters for pair in found.pairs}
    ids = {found.labels[0]: found.id for found in result.clusters}
    torn = pairs["岡本誠", "ペルー"]
    assert {ids[first_labels(result)[torn.e1, torn.e2]], torn.runner_up} == {ids["大統領"], ids["副大統領"]}
    for key, office in gold.items():
        pair = pairs[key]
        assert pair.words[0] == office
        assert torn.confidence < pair.confidence <= 1
        assert pair.runner_up in set(ids.values()) - {ids[office]}
        nearest = min(set(gold) - {key}, key=lambda other: math.dist(pair.position, pairs[other].position))
        assert gold[nearest] == office
        assert len({snippet.url for snippet in pair.evidence}) == 3
        for snippet in pair.evidence:
            assert snippet.date == ""  # these pages state none
            assert {snippet.snippet[start:end] for start, end in snippet.spans} == set(key)


def test_a_large_job_builds_its_tree_on_groups(corpus_of, monkeypatch):
    monkeypatch.setattr("analysis.cluster.merging._MOST_LEAVES", 30)
    monkeypatch.setattr("analysis.cluster.tree._EXACT_UP_TO", 30)
    monkeypatch.setattr("analysis.cluster.layout._LANDMARKS", 30)
    gold, pages = world(some(ENGLISH, "mayor", "president", "governor"), size=30)
    result = cluster(corpus_of(pages), rows_of(gold))
    assert first_labels(result) == gold
    assert (len(result.tree.leaves), len(result.tree.merges)) == (30, 29)
    assert sorted(pair for leaf in result.tree.leaves for pair in leaf) == sorted(gold)


def test_the_published_method_separates_plain_relations(corpus_of):
    gold, pages = world(some(JAPANESE, "市長", "大統領", "副大統領"), mentions=5)
    result = cluster(corpus_of(pages), rows_of(gold), ClusterOptions(method="mori", clusters=3))
    assert first_labels(result) == gold
    assert len(partition(result)) == 3


def test_the_title_of_a_third_person_is_not_the_pairs(corpus_of):
    gold, pages = world(some(ENGLISH, "president", "finance minister"))
    pages += [f"<p>Polish Finance Minister {name} met Adam Bek." for name in ("Jan Zor", "Ewa Lis", "Ola Kot")]
    pages.append("<p>In Warsaw, President Adam Bek thanked Polish voters.")
    result = cluster(corpus_of(pages), rows_of([*gold, ("Adam Bek", "Polish")]), ClusterOptions(clusters=2))
    assert first_labels(result)["Adam Bek", "Polish"] == "president"
