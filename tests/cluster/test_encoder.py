"""Clustering with the real encoders, where each pair has one sentence and few of them share a word."""

import os

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.encoder import models
from analysis.encoder.vectors import CACHE_FILE
from analysis.records.given import Review, ReviewedCluster
from analysis.terminal import Progress, listening
from tests.cluster.world import ENGLISH, JAPANESE, first_labels, groups_of, partition, reasons, rows_of, some, world

SENTENCES = {
    "birthplace": """[Alma Brandt] was born on a farm outside [Lyon].
        A native of [Denver], [Boris Keel] never lost the accent.
        The painter [Cora Whitlow] grew up in [Osaka] during the war.
        [Dylan Marsh] spent his childhood in [Leeds].
        [Edith Rowan], who hails from [Nairobi], won on Sunday.
        Raised in [Lima], [Felix Tarn] emigrated at twenty.
        [Oslo] is the home town of the skier [Greta Holm].
        [Hugo Penn] comes from [Perth], like both of his parents.""",
    "work": """[Iris Caldwell] wrote the novel [Winter Harbour] in six weeks.
        [The Glass Road] is a memoir by [Jonas Pike].
        Critics praised [Karen Voss] for her book [Salt and Ash].
        [Leon Harker] published [A Quiet Empire] in 1962.
        In [Night Letters], the author [Mona Reyes] returns to verse.
        [Nils Berger] penned the thriller [Dead Water] while in prison.
        With [The Long Field], [Olive Stroud] made her literary debut.
        [Paul Drummond] is best known for the bestseller [Iron Summer].""",
    "owner": """[Altex] bought its rival [Borealis Foods] for two billion.
        [Corvane] took over [Dunmore Steel] last spring.
        [Elcom Media] is a subsidiary of [Fairlane Group].
        [Gantry Holdings] owns the airline [Helio Air].
        Regulators let [Ionic Labs] acquire [Jarrold Pharma].
        [Kestrel Motors], a unit of [Lumen Industries], is cutting jobs.
        [Marlin Bank] is the parent company of [Norden Credit].
        [Orbis Telecom] completed the purchase of [Pinnacle Cable].""",
}
FIRST_NAMES = "Boris Felix Greta Jonas Mona Olive Fairlane Lumen".split()  # of the e1 that are named second


def one_sentence_each():
    gold, pages = {}, []
    for relation, text in SENTENCES.items():
        for sentence in text.splitlines():
            one, other = (part.partition("]")[0] for part in sentence.split("[")[1:])
            gold[(other, one) if other.split()[0] in FIRST_NAMES else (one, other)] = relation
            pages.append(f"<p>{sentence.replace('[', '').replace(']', '')}</p>")
    return gold, pages


GOLD, PAGES = one_sentence_each()
RELATIONS = groups_of(GOLD)


def test_without_a_model_it_runs_and_says_what_one_would_gain(corpus_of):
    corpus = corpus_of(PAGES)
    for _ in ("studied", "read back"):
        result = cluster(corpus, rows_of(GOLD))
        assert ["yukari models get en" in note for note in result.run.notes] == [True] and not result.run.encoder
    declined = cluster(corpus, rows_of(GOLD), ClusterOptions(encoder="none"))
    assert partition(declined) == partition(result) != RELATIONS and not declined.run.notes


def test_the_encoder_finds_the_relations_and_their_number(real_models, corpus_of):
    corpus = corpus_of(PAGES)
    cluster(corpus, rows_of(GOLD), ClusterOptions(encoder="none"))
    result = cluster(corpus, rows_of(GOLD))
    assert partition(result) == RELATIONS
    assert result.to_dict()["encoder"] == str(models.installed(models.ENGLISH))
    assert first_labels(result)["Karen Voss", "Salt and Ash"] == "author"
    assert cluster(corpus, rows_of(GOLD)) == result == cluster(corpus_of(PAGES), rows_of(reversed(GOLD)))


def test_a_pronoun_stands_for_the_subject_of_its_page(real_models, corpus_of):
    life = "She kept bees and travelled widely. " * 15
    pages = [*PAGES, f"<p>Rita Salk (1901-1980) was a writer. {life}Her last novel was Paper Moons. Tom Uhl liked it."]
    pages.append(f"<p>This is a town. Vera Wells lives here. {life}Red Dawn is on sale.")
    result = cluster(corpus_of(pages), rows_of([*GOLD, ("Rita Salk", "Paper Moons"), ("Vera Wells", "Red Dawn")]))
    assert first_labels(result)["Rita Salk", "Paper Moons"] == first_labels(result)["Karen Voss", "Salt and Ash"]
    assert list(reasons(result)) == [("Vera Wells", "Red Dawn")]
    (pair,) = (pair for found in result.clusters for pair in found.pairs if pair.e1 == "Rita Salk")
    assert pair.evidence[0].snippet == "Rita Salk (1901-1980) was a writer. […] Her last novel was Paper Moons."
    assert pair.member


def test_the_last_run_and_a_review_hold(real_models, corpus_of):
    corpus, late = corpus_of(PAGES), list(GOLD)[::8]
    last = cluster(corpus, rows_of(pair for pair in GOLD if pair not in late), ClusterOptions(clusters=3)).to_dict()
    assert partition(cluster(corpus, rows_of(GOLD), ClusterOptions(clusters=3), last=last)) == RELATIONS
    books = tuple(pair for pair in GOLD if GOLD[pair] == "work")
    review = Review(clusters=(ReviewedCluster(name="books", pairs=books, right=(*books[:3], late[0]), wrong=()),))
    labels = first_labels(cluster(corpus, rows_of(GOLD), review=review))
    assert {pair for pair in labels if labels[pair] == "books"} == {*books, late[0]}


def test_a_job_whose_words_agree_encodes_nothing(real_models, corpus_of):
    gold, pages = world(ENGLISH)
    corpus = corpus_of(pages)
    result = cluster(corpus, rows_of(gold))
    assert first_labels(result) == gold and not result.run.encoder and not result.run.notes
    assert not (corpus.stores[0].folder / CACHE_FILE).exists()
    assert "was not needed" in cluster(corpus, rows_of(gold), ClusterOptions(encoder="en")).run.notes[0]


def test_japanese_takes_the_multilingual_model(real_models, corpus_of):
    births = {
        ("青野太一", "仙台"): "青野太一は仙台で生まれた。",
        ("石森花江", "金沢"): "金沢出身の石森花江が優勝した。",
        ("上原健吾", "函館"): "上原健吾の故郷は函館である。",
        ("江口真紀", "神戸"): "江口真紀は幼少期を神戸で過ごした。",
        ("大槻修平", "熊本"): "熊本に生を受けた大槻修平は、のちに上京した。",
    }
    works = {
        ("加納由佳", "冬の港"): "加納由佳は小説『冬の港』を書いた。",
        ("木戸達也", "硝子の道"): "『硝子の道』は木戸達也による随筆である。",
        ("久保田恵子", "塩と灰"): "久保田恵子の代表作に『塩と灰』がある。",
        ("小峰直樹", "静かな帝国"): "小峰直樹が『静かな帝国』を発表した。",
        ("佐伯美咲", "夜の手紙"): "『夜の手紙』の著者、佐伯美咲が語る。",
    }
    corpus = corpus_of([f"<p>{sentence}</p>" for sentence in (births | works).values()])
    result = cluster(corpus, rows_of(births | works), ClusterOptions(clusters=2))
    assert partition(result) == {frozenset(births), frozenset(works)}
    assert result.run.encoder.startswith(models.MULTILINGUAL)


def test_the_smallest_jobs(real_models, corpus_of):
    corpus = corpus_of([f"<p>{name} is a poet. {'Years went by. ' * 30}He wrote Odes." for name in ("Al", "Bo", "Cy")])
    for names in (["Al"], ["Al", "Bo"], ["Al", "Bo", "Cy"]):
        result = cluster(corpus, rows_of((name, "Odes") for name in names))
        assert len(first_labels(result)) == len(names) and len(result.clusters) == 1


def test_titles_that_translate_each_other_are_one_relation(real_models, corpus_of, monkeypatch):
    japanese, japanese_pages = world(some(JAPANESE, "知事", "市長", "首相"))
    english, english_pages = world(some(ENGLISH, "governor", "mayor", "president"))
    offices = {"知事": "governor", "市長": "mayor"}
    gold = {pair: offices.get(office, office) for pair, office in (japanese | english).items()}
    corpus = corpus_of(japanese_pages + english_pages)
    for options in (ClusterOptions(), ClusterOptions(clusters=4)):
        result = cluster(corpus, rows_of(gold), options)
        assert partition(result) == groups_of(gold) and result.run.encoder.startswith(models.TRANSLATOR)
    monkeypatch.setenv("YUKARI_MODELS", os.devnull)
    result = cluster(corpus, rows_of(gold))
    assert partition(result) == groups_of(japanese | english) and "yukari models get mixed" in result.run.notes[0]


def test_a_mixed_job_reads_titles_by_words_and_single_sentences_by_the_encoder(real_models, corpus_of):
    titled, pages = world(some(ENGLISH, "president", "prime minister", "finance minister"), mentions=5)
    corpus = corpus_of(pages + PAGES)
    assert partition(cluster(corpus, rows_of(titled | GOLD), ClusterOptions(clusters=6))) == groups_of(titled | GOLD)


def test_a_sample_is_encoded_and_carried_to_the_rest_by_their_words(real_models, corpus_of, monkeypatch):
    monkeypatch.setattr("analysis.cluster.prompting._PASSAGES_A_JOB", 60)
    copies = [(f"{letter}z ", pair, page) for letter in "QVX" for pair, page in zip(GOLD, PAGES, strict=True)]
    gold = {(prefix + one, other): GOLD[one, other] for prefix, (one, other), _ in copies}
    corpus = corpus_of([page.replace(one, prefix + one) for prefix, (one, _), page in copies])
    events = []
    with listening(events.append):
        assert partition(cluster(corpus, rows_of(gold), ClusterOptions(clusters=3))) == groups_of(gold)
    assert next(e.total for e in events if isinstance(e, Progress) and e.label == "Encoding") == 60
