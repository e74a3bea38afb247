"""Recognising names, and merging them into entities."""

import csv
import random

import pytest

from analysis.encoder.models import TAGGER, installed
from analysis.inputs.review import read_review
from analysis.mentions.entities.english import english_names
from analysis.mentions.entities.japanese import japanese_names
from analysis.mentions.entities.pipeline import find_entities
from analysis.output.sheets import as_rows
from analysis.pairs.options import PairsOptions
from analysis.pairs.related import pairs_of_types
from analysis.records.given import NO_REVIEW, Review


@pytest.fixture
def entities_of(corpus_of):
    def find(*texts, review=NO_REVIEW):
        corpus = corpus_of([f"<p>{text}</p>" for text in texts])
        return find_entities(corpus, corpus.page_ids(), review=review)

    return find


def spellings(entities, kind):
    return sorted([entity.name, *entity.aliases] for entity in entities.by_key.values() if entity.type == kind)


def typed(lines, names):
    return [(line[start:end], kind) for line, own in zip(lines, names, strict=True) for start, end, kind in own]


def english(*lines):
    return typed(lines, english_names([lines], installed(TAGGER))[0])


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["ゾルバギンは来た。"], [("ゾルバギン", "person")]),
        (["ゾルバギンは来た。", "彼はゾルバギンに入社した。"], [("ゾルバギン", "organisation")] * 2),
        (["政党「法と正義」が勝った。", "法と正義は喜んだ。"], [("法と正義", "organisation")] * 2),
        (["それは法と正義の原則だ。"], []),
        (["緑の党と他の党が会う。"], [("緑の党", "organisation")]),
        (["田中町長が来た。"], [("田中", "person")]),
        (["田中横浜市長が来た。"], [("田中", "person"), ("横浜", "place")]),
        (["青森県の佐藤知事が来た。"], [("青森県", "place"), ("佐藤", "person")]),
        (["天正3年に広東省へ行く。"], [("広東省", "place")]),
        (["京都大学文学部と親会社講談社が来た。"], [("京都大学", "organisation"), ("講談社", "organisation")]),
        (["第2次安倍内閣が終わった。"], [("第2次安倍内閣", "organisation")]),
        (["ゾルバギンは本社を移し、スポーツ事業を始めた。"], [("ゾルバギン", "organisation")]),
        (["藤原氏の一族が来た。", "藤原氏は栄え、佐藤氏が書いた。"], [("佐藤", "person")]),
        (["その 選手は\x00 オリックス監督だ。"], [("オリックス", "organisation")]),
    ],
)
def test_a_japanese_document_settles_a_doubtful_type(lines, expected):
    assert typed(lines, japanese_names(lines)) == expected


def test_english_word_pieces_possessives_and_headlines(real_models):
    assert english("ZORBAGIN LEAVES PERU", "Texaco Inc hired Peru's minister, the Paris-born Anatoly Zorbagin.") == [
        ("PERU", "place"),
        ("Texaco Inc", "organisation"),
        ("Peru", "place"),
        ("Paris", "place"),
        ("Anatoly Zorbagin", "person"),
    ]
    assert english("PRESIDENT REAGAN WILL VISIT JAPAN NEXT WEEK") == [("REAGAN", "person"), ("JAPAN", "place")]


def test_a_sentence_is_read_with_its_neighbours(real_models):
    assert ("Keller", "organisation") in english("The bank Barclays bought two firms.", "One was Keller.")
    assert ("Keller", "place") in english("The river Avon passes two towns.", "One is Keller.")


def test_a_nickname_and_the_kind_of_a_place_are_part_of_the_name(real_models):
    assert english('Wilfried "Willi" Schneider left the Province of Rieti, and the Bank.') == [
        ('Wilfried "Willi" Schneider', "person"),
        ("Province of Rieti", "place"),
    ]


def test_a_kind_of_place_that_ends_one_name_does_not_open_the_next(real_models):
    assert english("He saw the Samarqand Region of Uzbekistan.") == [
        ("Samarqand Region", "place"),
        ("Uzbekistan", "place"),
    ]


def test_a_definition_settles_whether_a_name_is_a_title_or_a_place(real_models):
    assert english("Property Brothers is a Canadian television series that is produced by Cineflix.") == [
        ("Cineflix", "organisation")
    ]
    assert english("Zabiele is a village in Poland.", "Zabiele said no.")[0] == ("Zabiele", "place")
    assert english("Ann Oakes is a film director.") == [("Ann Oakes", "person")]


def test_a_sentence_longer_than_the_model_takes_is_read_to_its_end(real_models):
    assert english("They walked " + "on and on, " * 140 + "x" * 3000 + " to meet Ada Byron.") == [
        ("Ada Byron", "person")
    ]


def test_any_english_text_gives_spans_in_order_whatever_its_batch(real_models):
    chance = random.Random(1)
    pieces = "Ada Byron PERU of the U.S. Inc. 's - . , ( ) \" İ ß 東京 \u200b _ 3 O'Neil".split()
    documents = [[" ".join(chance.choices(pieces, k=chance.randrange(12)))] for _ in range(60)]
    together = english_names(documents, installed(TAGGER))
    assert any(names for (names,) in together)
    for (line,), (names,) in zip(documents, together, strict=True):
        edges = [0, *(edge for start, end, _ in names for edge in (start, end)), len(line)]
        assert edges == sorted(edges)
    assert english_names(documents[:10], installed(TAGGER)) == together[:10]


def test_the_fed_is_one_entity(real_models, entities_of):
    entities = entities_of(
        "Paul Volcker, chairman of the Federal Reserve Board, said that the Federal Reserve Board would act.",
        "Paul Volcker said that the U.S. Federal Reserve would wait.",
        "Dealers said that Volcker and the Fed had cut rates.",
        "The Federal Reserve System has twelve banks.",
        "The International Monetary Fund (IMF) met.",
        "Peru owes money to the IMF.",
    )
    fed = ["Federal Reserve Board", "Fed", "Federal Reserve System", "U.S. Federal Reserve"]
    assert spellings(entities, "organisation") == [fed, ["International Monetary Fund", "IMF"]]
    assert entities.recogniser.startswith(f"{TAGGER}@") and entities.notes == ()


def test_another_countrys_body_is_not_the_one_that_is_named_in_full(real_models, entities_of):
    entities = entities_of(
        "James Baker runs the U.S. Treasury Department. The Treasury is large.",
        "James Baker met Giovanni Goria, who runs the Treasury in Rome.",
        "The EC Commission spoke for the EC.",
    )
    assert [names[0] for names in spellings(entities, "organisation")] == [
        "EC",
        "EC Commission",
        "Treasury",
        "U.S. Treasury Department",
    ]


def test_english_namesakes_stay_apart(real_models, entities_of):
    entities = entities_of(
        "James Baker runs the Treasury.",
        "Howard Baker grew up in Tennessee.",
        "Mr Baker flew home to Tennessee.",
        "George W. Bush spoke of his father George Bush.",
        "George Washington was a farmer. Washington never lived in Washington.",
    )
    people = ["George Bush", "George W. Bush", "George Washington", "Howard Baker", "James Baker"]
    assert [names[0] for names in spellings(entities, "person")] == people
    assert entities.keys_for("Baker") == ["howardbaker"]
    assert ["Washington"] in spellings(entities, "place")


def test_a_titled_surname_before_a_relatives_full_name_is_not_the_relative(real_models, entities_of):
    entities = entities_of(
        "A day out</p><p>President Reagan flew to Ohio with Nancy Reagan.", "President Ronald Reagan signed the bill."
    )
    assert spellings(entities, "person") == [["Nancy Reagan"], ["Ronald Reagan", "Reagan"]]


def test_a_headline_means_by_a_surname_what_the_text_does(real_models, entities_of):
    entities = entities_of("Reagan to visit Rome</p><p>President Reagan will fly to Italy with Nancy Reagan.")
    people = [entities[key].name for page in entities.spans for key, _, _ in entities.mentions(page)]
    assert [name for name in people if "Reagan" in name] == ["Reagan", "Reagan", "Nancy Reagan"]


def test_a_body_that_is_named_before_another_countrys_is_not_that_one(real_models, entities_of):
    entities = entities_of("Debt talks</p><p>In Peru the Treasury was hopeful. It wrote to the U.S. Treasury.")
    assert spellings(entities, "organisation") == [["Treasury"], ["U.S. Treasury"]]


def test_a_demonym_is_a_mention_but_no_alias(real_models, entities_of):
    entities = entities_of("The Canadian minister left Canada for a French port.")
    assert spellings(entities, "place") == [["Canada"]]
    assert [len(entities.mentions(page)) for page in entities.spans] == [2]


@pytest.mark.parametrize(
    ("texts", "kind", "expected"),
    [
        (["バラク・オバマ大統領が来た。", "オバマ大統領は帰った。"], "person", [["バラク・オバマ", "オバマ"]]),
        (
            ["ノ・ムヒョン（盧武鉉）氏が来た。", "盧武鉉氏は言う。盧武鉉氏は帰る。"],
            "person",
            [["盧武鉉", "ノ・ムヒョン"]],
        ),
        (["ジョン・スミス（英国）が来た。", "英国は遠い。"], "place", [["英国"]]),
        (["日本放送協会（NHK）が伝えた。", "NHKは言う。"], "organisation", [["日本放送協会", "NHK"]]),
        (
            ["株式会社あおば銀行の話。", "あおば銀行の話。あおば銀行は言う。"],
            "organisation",
            [["あおば銀行", "株式会社あおば銀行"]],
        ),
        (
            ["田中教授は話した。", "田中教授は書いた。", "田中選手は走った。"],
            "person",
            [["田中"], ["田中 (選手)", "田中"]],
        ),
        (["京都大学の田中氏が来た。", "環境省の田中氏が来た。"], "person", [["田中"], ["田中 (環境省)", "田中"]]),
        *(
            (
                ["佐々木太郎首相が来た。佐々木首相は話した。"]
                + [f"{n}日に佐々木太郎首相が来た。佐々木首相は去った。" for n in "234"]
                + [f"佐々木{office}は言う。"],
                "person",
                [["佐々木"], ["佐々木太郎", "佐々木"]],
            )
            for office in ("知事", "名護市長", "大熊町長")
        ),
        (["翁長知事は中国を訪れた。", "翁長氏は衆議院で話した。"], "person", [["翁長"]]),
    ],
)
def test_japanese_aliases_and_namesakes(entities_of, texts, kind, expected):
    assert spellings(entities_of(*texts), kind) == expected


def test_a_link_joins_a_name_to_its_usual_target(entities_of):
    link = '<a href="/wiki/{}">{}</a>は古い。'.format
    assert len(spellings(entities_of(link("北里研究所", "養生医院大学"), "北里研究所の話。"), "organisation")) == 1
    rarely = (link("大日本帝国", "日本"), "日本は島だ。", "日本は遠い。", "大日本帝国の話。")
    assert ["日本"] in spellings(entities_of(*rarely), "place")


def test_the_entities_do_not_depend_on_the_order_of_the_pages(corpus_of):
    chance = random.Random(1)
    pieces = "佐藤一郎氏 佐藤花子氏 佐藤教授 佐藤選手 青森県 青森 京都大学 京大 環境省".split()
    pages = [(f"http://a.example/{n}", f"<p>{'の'.join(chance.sample(pieces, 3))}だ。</p>") for n in range(30)]
    corpora = [corpus_of(dict(chance.sample(pages, len(pages)))) for _ in range(3)]
    found = [list(find_entities(corpus, corpus.page_ids()).by_key.values()) for corpus in corpora]
    assert found[0] and found[0] == found[1] == found[2]


def test_edited_aliases_hold_from_sheet_to_sheet(corpus_of, tmp_path):
    texts = [
        "京都大学教授の佐藤一郎氏が来た。",
        "京都大学の佐藤氏が来た。",
        "環境省の鈴木花子氏だ。",
        "文化庁の森健氏だ。",
    ]
    corpus, sheet = corpus_of([f"<p>{text}</p>" for text in texts]), tmp_path / "review.csv"

    def run(review, edit=lambda row: None):
        result = pairs_of_types(corpus, PairsOptions(types="person,organisation", top=9), review)
        titles, table = as_rows(result)
        rows = [dict(zip(titles, cells, strict=True)) for cells in table]
        list(map(edit, rows))
        with sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([titles, *(row.values() for row in rows)])
        return sorted((pair.e1, pair.e1_aliases, pair.e2, pair.e2_aliases) for pair in result.pairs)

    def edit(row):
        row["e1_aliases"] = ""
        row["e2_aliases"] = "文化庁" if row["e2"] == "環境省" else ""

    assert ("佐藤一郎", ("佐藤",), "京都大学", ()) in run(NO_REVIEW)
    assert read_review(sheet) == NO_REVIEW
    run(NO_REVIEW, edit)
    decided = Review(same_names=(("環境省", "文化庁"),), other_names=(("佐藤一郎", "佐藤"),))
    for _ in range(2):
        assert read_review(sheet) == decided
        assert run(read_review(sheet)) == [
            ("佐藤", (), "京都大学", ()),
            ("佐藤一郎", (), "京都大学", ()),
            ("森健", (), "環境省", ("文化庁",)),
            ("鈴木花子", (), "環境省", ("文化庁",)),
        ]
    absent = Review(same_names=(("日本銀行", "日銀"),), other_names=(("山田太郎", "山田"),))
    run(absent)
    assert read_review(sheet) == absent


def test_joins_chain_and_may_give_a_new_name(entities_of):
    joins = (("お役所", "環境省"), ("文化庁", "お役所"), ("環境省", "文化庁"), ("無い", "無し"))
    entities = entities_of("環境省と文化庁が会う。", review=Review(same_names=joins))
    assert [set(names) for names in spellings(entities, "organisation")] == [{"お役所", "環境省", "文化庁"}]
