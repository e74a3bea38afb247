import os
import random

import pytest

from analysis.mentions.entities.japanese import japanese_entities
from analysis.pairs.options import PairsOptions
from analysis.pairs.related import pairs_of_types
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Review

FULL_UNIDIC = "/var/lib/mecab/dic/unidic"
SENTENCES = [
    ("夏目漱石は愛媛県松山市で教えた。", {"夏目漱石": "person", "愛媛県松山市": "place"}),
    ("佐藤一郎前青森県知事が来た。", {"佐藤一郎": "person", "青森県": "place"}),
    ("鈴木都知事は淡路島を訪れた。", {"鈴木": "person", "淡路島": "place"}),
    ("ペルーのゾルバギン大統領が話した。", {"ペルー": "place", "ゾルバギン": "person"}),
    ("ジョン・F・ケネディとルイ14世の話。", {"ジョン・F・ケネディ": "person", "ルイ14世": "person"}),
    (
        "株式会社あおばは環境省と京都大学に寄付した。",
        dict.fromkeys(["株式会社あおば", "環境省", "京都大学"], "organisation"),
    ),
    ("フランス・ドイツの両国へ行く。", {"フランス": "place", "ドイツ": "place"}),
    ("昭和の京都駅で日本語のパリ条約を読む。", {}),
    ("ゾルバギン・ペルー前大統領と会う。", {"ゾルバギン": "person", "ペルー": "place"}),
    ("", {}),
]


def found(corpus, types="person,place", review=NO_REVIEW, **options):
    return [(pair.e1, pair.e2) for pair in pairs_of_types(corpus, PairsOptions(types=types, **options), review).pairs]


@pytest.mark.parametrize("dictionary", [None, FULL_UNIDIC])
@pytest.mark.parametrize("sentence, expected", SENTENCES)
def test_japanese_names(sentence, expected, dictionary):
    if dictionary and not os.path.exists(dictionary):
        pytest.skip("needs the full UniDic: apt-get install unidic-mecab")
    assert {sentence[start:end]: kind for start, end, kind in japanese_entities(sentence, dictionary)} == expected


def test_the_types_choose_the_pairs_and_their_sides(corpus_of):
    corpus = corpus_of(["<p>青森県の佐藤一郎氏は京都大学の鈴木花子教授と会った。</p>"])
    assert found(corpus)[0] == ("佐藤一郎", "青森県")
    assert found(corpus, "Organization, person")[0] == ("京都大学", "鈴木花子")
    assert found(corpus, "person") == [("佐藤一郎", "鈴木花子")]


def test_short_forms_join_the_full_name(corpus_of):
    pages = [
        "<p>佐藤一郎氏が当選した。</p><p>佐藤氏は青森県の知事になる。</p>",
        "<p>青森県の佐藤知事が来た。</p>",
        "<p>青森の佐藤一郎さんが話した。</p>",
        "<p>佐藤氏はフランスへ行った。</p>",
    ]
    pairs = pairs_of_types(corpus_of(pages), PairsOptions(types="person,place")).pairs
    assert [(p.e1, p.e2, len(p.evidence)) for p in pairs] == [("佐藤一郎", "青森県", 3), ("佐藤", "フランス", 1)]


def test_a_surname_that_two_people_share_stays_apart(corpus_of):
    corpus = corpus_of([f"<p>青森県の{name}氏が来た。</p>" for name in ("佐藤一郎", "佐藤花子", "佐藤")])
    assert sorted(name for name, _ in found(corpus, top=9)) == ["佐藤", "佐藤一郎", "佐藤花子"]


def test_a_review_holds(corpus_of):
    corpus = corpus_of(["<p>青森県の佐藤一郎氏</p>", "<p>フランスの鈴木花子さん</p>"])
    review = Review(right_pairs=(("森 喜朗", "石川県"),), wrong_pairs=(("佐藤一郎", "青森県"),))
    assert found(corpus, review=review) == [("森 喜朗", "石川県"), ("鈴木花子", "フランス")]


def test_english_without_spacy_says_what_to_do(corpus_of):
    result = pairs_of_types(corpus_of(["<p>Ada Byron lived in London.</p>"]), PairsOptions(types="person,place"))
    assert result.pairs == ()
    assert "Left out 1 page" in result.run.notes[-1] and "--spacy" in result.run.notes[-1]


def test_a_spacy_pipeline_reads_english_while_the_rules_read_japanese(corpus_of, tmp_path):
    import spacy

    pipeline = spacy.blank("en")
    labels = {"Ada Byron": "PERSON", "the Netherlands": "GPE", "Monday": "DATE"}
    pipeline.add_pipe("entity_ruler").add_patterns([{"pattern": p, "label": label} for p, label in labels.items()])
    pipeline.to_disk(tmp_path / "pipeline")
    corpus = corpus_of(["<p>On Monday Ada Byron saw the Netherlands.</p><p>青森県の佐藤一郎氏</p>"])
    assert sorted(found(corpus, spacy=str(tmp_path / "pipeline"))) == [
        ("Ada Byron", "Netherlands"),
        ("佐藤一郎", "青森県"),
    ]
    with pytest.raises(YukariError, match="spaCy cannot load 'no_such_pipeline'"):
        found(corpus, spacy="no_such_pipeline")


def test_any_text_gives_spans_in_order():
    chance = random.Random(1)
    pieces = "タイ ジョン ズ ー ・ = F. Ａ 佐藤 一郎 県 州 市長 氏 の は 「 」 3 世 社 銀行 FC \x00 𠮷".split() + [" "]
    lines = ["".join(chance.choices(pieces, k=chance.randrange(20))) for _ in range(2_000)]
    for line in [*lines, "タイ・" * 1_300, "A・" * 2_000, "佐藤" * 2_000]:
        edges = [0, *(edge for start, end, _ in japanese_entities(line) for edge in (start, end)), len(line)]
        assert edges == sorted(edges)


def test_a_surname_is_a_word_of_the_name_and_not_any_start_of_it(corpus_of):
    corpus = corpus_of(["<p>森山一郎氏が来た。</p><p>森氏は青森県の知事だ。</p>"])
    assert found(corpus) == [("森", "青森県")]


def test_a_shared_surname_stands_for_its_last_bearer_as_it_does_with_lists(corpus_of):
    corpus = corpus_of(["<p>佐藤一郎氏の娘は佐藤花子氏だ。</p><p>佐藤氏は青森県の知事だ。</p>"])
    assert found(corpus) == [("佐藤花子", "青森県")]
