"""Sets from running text, on sentences that are put together from frames and names."""

import subprocess
import sys
from random import Random

import pytest

from analysis.encoder import vectors
from analysis.expand.running_text import pipeline, reading
from analysis.mentions.phrases import phrases_in
from analysis.output.sheets import as_rows
from analysis.records.given import Review
from tests.expand.pages import PLANETS, expanded, listing, members, row_of

CITIES = "Lisbon,Oslo,Nairobi,Buenos Aires,Hanoi,Dublin,Lima,Cairo,Prague,Manila".split(",")
PEOPLE = "Alma Brandt,Tom Reed,Nina Okafor,Paul Weiss,Sara Lind,Omar Haddad,Lucy Marsh,Ivan Petrov".split(",")
DISEASES = "malaria,yellow fever,cholera,measles,whooping cough,typhoid,diabetes,asthma,tuberculosis".split(",")
ENGLISH = {
    "The ferry left the port of {} before dawn.|She flew to {} for a trade fair.|Rents in {} have risen for a decade.|"
    "An embassy was opened in {} after the war.|Heavy rain flooded the streets of {} on Monday.": CITIES,
    "The prize went to {} for a first novel.|A spokesman for {} declined to comment.|Critics praised {} as a singer.|"
    "The board chose {} as its chair.|A portrait of {} hangs in the hall.": PEOPLE,
    "Doctors treat {} with rest and medicine.|The child fell ill with {} in the winter.|"
    "A vaccine against {} is under trial.|Cases of {} are rare among adults.|He died of {} at sixty.": DISEASES,
}
JA_CITIES = "札幌 仙台 横浜 名古屋 神戸 広島 福岡 金沢 長崎 熊本".split()
JA_DISEASES = "肺炎 糖尿病 結核 インフルエンザ 胃潰瘍 白血病 肝炎 喘息 高血圧".split()
JAPANESE = {
    "彼は{}で生まれ育った。|本社を{}に移転した。|今年の大会は{}で開かれた。|翌朝、列車は{}に到着した。": JA_CITIES,
    "晩年は{}を患って入院した。|医師から{}と診断された。|この薬は{}の治療に使われる。|父は{}で倒れた。": JA_DISEASES,
}
FILLERS = {
    "en": (
        "The {} {} was moved behind the {} {}.",
        "old red small wooden heavy broken empty narrow iron spare".split(),
        "table ladder basket engine fence barrel mirror carpet wagon lamp bench crate kettle shelf".split(),
    ),
    "ja": (
        "倉庫の{}{}を{}{}の隣へ運んだ。",
        "大型 小型 木製 金属 中古 新型 携帯 業務用 家庭用 電動".split(),
        "家具 工具 時計 楽器 食器 照明 機械 玩具 容器 看板 模型 装置 部品 椅子 書棚 暖房 冷蔵庫 自転車".split(),
    ),
}


def prose(language="en"):
    """A page a sentence. Each name is in two of its kind's frames, and no sentence holds two names."""
    random = Random(0)
    sentences = [
        frame.format(name)
        for frames, names in (ENGLISH if language == "en" else JAPANESE).items()
        for name in names
        for frame in random.sample(frames.split("|"), 2)
    ]
    frame, qualities, things = FILLERS[language]
    sentences += [frame.format(*(random.choice(words) for words in (qualities, things) * 2)) for _ in range(150)]
    return {f"https://site{number}.example/": f"<p>{sentence}</p>" for number, sentence in enumerate(sentences)}


def names(result):
    return [row.name for row in result.results]


@pytest.mark.parametrize(
    ("sentence", "wanted", "unwanted"),
    [
        ("In 1990 the Green Party of Canada met.", ["Green Party of Canada", "Green Party", "Canada"], ["In"]),
        ("It was set by the poet Ludwig van Berg, of AT&T.", ["Ludwig van Berg", "poet", "AT&T"], ["Ludwig"]),
        ("They used the hinge loss for named entities.", ["hinge loss"], ["the hinge loss", "used", "They"]),
        ("A lack of vitamin C was seen by J. R. Hale.", ["vitamin C", "J. R. Hale"], ["vitamin"]),
        ("Trade Minister Ann Lee Friday hid Tom Reed's notes.", ["Ann Lee", "Trade Minister", "Tom Reed", "notes"], []),
        ("山田太郎氏は個人情報保護法を『白い夜』で論じた。", ["山田太郎", "個人情報保護法", "白い夜"], ["情報"]),
    ],
)
def test_phrases_are_names_and_terms(sentence, wanted, unwanted):
    found = {sentence[start:end] for start, end in phrases_in(sentence)}
    assert found >= set(wanted)
    assert found.isdisjoint(unwanted)


KINDS = [("en", CITIES), ("en", PEOPLE), ("en", DISEASES), ("ja", JA_CITIES), ("ja", JA_DISEASES)]


@pytest.mark.parametrize(("language", "kind"), KINDS)
def test_without_a_model_context_words_rank_the_names(corpus_of, language, kind):
    result = expanded(corpus_of(prose(language)), kind[:3])
    assert set(names(result)[:4]) <= set(kind[3:])
    assert members(result) <= set(kind[3:])
    assert "running text" in result.run.notes[0]
    assert f"`yukari models get {language}`" in result.run.notes[-1]
    assert not result.run.encoder


@pytest.mark.parametrize(("language", "kind"), KINDS)
def test_the_encoder_finds_the_kind_and_cuts(corpus_of, real_models, language, kind):
    result = expanded(corpus_of(prose(language)), kind[:3])
    assert set(names(result)[:4]) <= set(kind)
    assert len(members(result) & set(kind)) >= len(kind[3:]) / 2
    assert len(members(result) - set(kind)) <= 1
    assert ("xlm" in result.run.encoder) == (language == "ja")
    assert len(result.run.notes) == 1


def test_each_row_has_a_sentence_of_its_page(corpus_of):
    pages = prose()
    result = expanded(corpus_of(pages), DISEASES[:3], encoder="none")
    assert len(result.run.notes) == 1
    for row in result.results:
        best = row.evidence[0]
        assert pages[best.url] == f"<p>{best.snippet}</p>"
        assert best.snippet[slice(*best.spans[0])].lower() == row.name.lower()
    titles, rows = as_rows(result)
    assert rows[3][titles.index("snippet")] == result.results[0].evidence[0].snippet


def test_the_order_of_pages_and_seeds_changes_nothing(corpus_of):
    pages = prose()
    one = expanded(corpus_of(pages), CITIES[:3])
    other = expanded(corpus_of(dict(reversed(pages.items()))), CITIES[2::-1])
    assert one.results == other.results


def test_a_review_and_unwanted_names_steer(corpus_of):
    corpus = corpus_of(prose())
    result = expanded(corpus, CITIES[:2], Review(right_names=("Cairo",), wrong_names=("Lima",)), top=5)
    assert (names(result)[0], result.results[0].member, len(result.results)) == ("Cairo", True, 5)
    assert result.results[0].evidence
    assert "Lima" not in names(result)
    seeds = [CITIES[0], CITIES[1], PEOPLE[0]]
    plain, steered = (expanded(corpus, seeds, unwanted=unwanted, top=1000) for unwanted in ((), tuple(PEOPLE[1:3])))
    assert sum(row_of(steered, name).score for name in PEOPLE[3:]) < sum(row_of(plain, n).score for n in PEOPLE[3:]) / 2


def test_seeds_that_are_no_phrase_or_are_absent(corpus_of):
    pages = prose() | {"https://more.example/": "<p>He died of the bends at sixty.</p>"}
    result = expanded(corpus_of(pages), ["of the bends", *DISEASES[:2], "scurvy"])
    assert names(result)[0] in DISEASES
    assert result.run.notes[0] == "No page holds scurvy."
    assert not any("bends" in text for text in (*names(result), *result.run.notes))


def test_a_few_sentences_give_no_guess(corpus_of):
    result = expanded(corpus_of(dict(list(prose().items())[:20])), CITIES[:3])
    assert not result.results
    assert "in no list" in result.run.notes[0]


def test_a_scrap_does_not_hide_the_text_but_an_enumeration_of_all_seeds_answers(corpus_of):
    corpus = corpus_of(prose() | {"https://more.example/": "<p>The tour took in Lisbon, Oslo, Turin and Graz.</p>"})
    assert {"Turin", "Hanoi"} <= set(names(expanded(corpus, CITIES[:3]))[:15])
    assert names(expanded(corpus, ["Lisbon", "Oslo", "Turin"])) == ["Graz"]


def test_a_query_that_lists_answer_loads_none_of_this(corpus_of, real_models):
    corpus = corpus_of(prose() | {"https://list.example/": listing(PLANETS)})
    words = ["-X", "importtime", "-m", "analysis.expand", *PLANETS[:3], "--corpus", corpus.folders[0]]
    done = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=True)
    assert "Neptune" in done.stdout
    assert not any(module in done.stderr for module in ("ctranslate2", "tokenizers", "scipy", "running_text.pipeline"))


def test_reading_is_bounded_and_prefers_pages_like_the_seeds(corpus_of, monkeypatch):
    monkeypatch.setattr(reading, "MOST_READ", 1200)
    text = reading.read_text(corpus_of(prose()), CITIES[:3])
    assert not text.is_whole
    assert sum(sentence.length for sentence in text.sentences) < 1300
    assert len(text.numbers_of(CITIES)) >= 8


def test_encoding_is_bounded_and_never_repeated(corpus_of, real_models, monkeypatch):
    encoded, tokens_of = [], vectors.tokens_of
    monkeypatch.setattr(vectors, "tokens_of", lambda model, text: encoded.append(text) or tokens_of(model, text))
    monkeypatch.setattr(pipeline, "MOST_ENCODED", 5000)
    corpus = corpus_of(prose())
    result = expanded(corpus, CITIES[:3])
    assert set(names(result)[:5]) <= set(CITIES)
    assert "chosen for these seeds" in result.run.notes[0]
    assert 0 < sum(len(marked.text) for marked in encoded) < 5200
    expanded(corpus, CITIES[3:6])
    assert len(encoded) == len(set(encoded))


def test_long_lists_of_links_answer_though_each_has_one_seed(corpus_of):
    def links(names):
        return listing(names, '<li>Stage {number} ends at <a href="/{number}">{}</a></li>')

    others = "Turin Graz Porto Ghent Basel Malmo Bergen Leeds".split()
    lists = {f"https://list{n}.example/": links([*others, seed]) for n, seed in enumerate(CITIES[:2])}
    assert set(names(expanded(corpus_of(prose() | lists), CITIES[:2]))) == set(others)


def test_a_surname_gets_no_row_beside_its_full_name(corpus_of):
    text = "<p>The prize went to Paul Weiss for a poem. Critics praised Weiss as a singer.</p>"
    found = names(expanded(corpus_of(prose() | {"https://more.example/": text}), PEOPLE[:3], top=1000))
    assert "Paul Weiss" in found
    assert "Weiss" not in found
