import random

import pytest

from analysis.records.errors import YukariError
from analysis.text.finder import NameFinder
from analysis.text.fold import fold, fold_text
from analysis.text.names import distinct_names, key_of


def found(text, *names):
    return [text[m.start : m.end] for m in NameFinder(names).mentions(text, fold_text(text))]


@pytest.mark.parametrize(
    "spellings",
    [
        ("森喜朗", "森 喜朗", "森\u3000喜朗"),
        ("NTT", "ＮＴＴ", "ntt"),
        ("ガス", "ｶﾞｽ", "カ\u3099ス"),
        ("O'Neill", "O’Neill", "O`Neill"),
        ("Guinea-Bissau", "Guinea–Bissau", "Guinea‐Bissau", "Guinea－Bissau"),
        ("A~B", "A〜B", "A～B"),
        ("(株)髙橋", "㈱高橋", "（株）高橋"),
        ("宮崎", "宮﨑", "宮\u200b崎", "宮崎\U000e0100", "宮\ufeff崎", "宮\u00ad崎"),
        ("São Tomé", "Sa\u0303o\u00a0Tome\u0301", "SÃO  TOMÉ"),
        ("霞ケ関", "霞ヶ関"),
    ],
)
def test_spellings_of_one_name(spellings):
    assert len({fold(spelling) for spelling in spellings}) == 1
    for typed in spellings:
        for written in spellings:
            assert found(f"「{written}」と", typed) == [written.rstrip("\U000e0100")]


def test_entities_in_a_typed_name():
    assert fold("AT&amp;T&#39;s") == fold("AT&T's")


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        ("東京都に住む", ["京都"], []),
        ("インドネシアの島", ["インド"], []),
        ("West Virginia and Virginia", ["Virginia", "West Virginia"], ["West Virginia", "Virginia"]),
        ("Arkansas", ["Kansas"], []),
        ("兵庫県知事と京都市長と小泉首相", ["兵庫", "京都", "小泉"], ["兵庫", "京都", "小泉"]),
        ("それはNTTの回線", ["ntt"], ["NTT"]),
        ("Use mod_rewrite, C++ or AT&T.", ["mod_rewrite", "C++", "AT&T"], ["mod_rewrite", "C++", "AT&T"]),
        ("mod_proxy_http", ["mod_proxy"], []),
        ("金と銀の資金", ["金"], ["金"]),
        ("東\n京都", ["東京都"], []),
        ("＜b＞", ["<b>"], ["＜b＞"]),
    ],
)
def test_matching(text, names, expected):
    assert found(text, *names) == expected


def test_positions_lead_back_to_the_text_as_written():
    generator = random.Random(1)
    pieces = ["㈱", "ｶﾞ", " ", "  ", "\u3000", "\u200b", "森", "a", "ß", "É", "e\u0301", "\n", "…", "ﬁ", "Ａ", "。"]
    for _ in range(500):
        before, after = ("".join(generator.choices(pieces, k=generator.randrange(12))) for _ in range(2))
        text = f"{before}「髙 橋」{after}"
        folded = fold_text(text)
        start = folded.text.index("高橋")
        assert text[slice(*folded.span(start, start + 2))] == "髙 橋"


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 201])
def test_what_cannot_be_a_name(name):
    with pytest.raises(YukariError):
        distinct_names([name])


ONE_NAME = [
    ("St. Louis", "St Louis", "ST. LOUIS", "St.Louis"),
    ("Zürich", "Zurich", "Zu\u0308rich"),
    ("Łódź", "Lodz"),
    ("ジョージ・ブッシュ", "ジョージブッシュ", "ジョージ＝ブッシュ", "ジョージ ブッシュ", "ｼﾞｮｰｼﾞ･ﾌﾞｯｼｭ"),
    ("ジョージ・W・ブッシュ", "ジョージ・W.ブッシュ", "ジョージWブッシュ"),
    ("U.S.A.", "USA"),
    ("J. R. R. Tolkien", "J.R.R. Tolkien", "JRR Tolkien"),
    ("Viet Nam", "Vietnam", "Viet-Nam"),
    ("Hawai‘i", "Hawaii"),
    ("Washington, D.C.", "Washington DC"),
    ("Trinidad & Tobago", "Trinidad and Tobago"),
    ("F-16", "F16"),
]


@pytest.mark.parametrize("spellings", ONE_NAME)
def test_each_spelling_finds_all_the_others(spellings):
    assert len(distinct_names(spellings)) == 1
    for typed in spellings:
        for written in spellings:
            assert found(f"To {written} now", typed) == [written]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Written in C.", "C++"),
        ("It is New. York is old.", "New York"),
        ("Bob, Ann, Lee and Sue", "Ann Lee"),
        ("Ann - Lee", "Ann Lee"),
        ("I ran to go", "Iran"),
        ("To go", "Togo"),
        ("Adam's book", "Adams"),
        ("Tell us", "U.S."),
        ("The U.S.S.R. fell", "US"),
        ("The U.S.A. rose", "SA"),
        ("Version 1.5 won 1-5", "15"),
        ("An office", "The Office"),
        ("東・京都", "東京都"),
    ],
)
def test_what_only_has_the_letters_of_a_name(text, name):
    assert found(text, name) == []


def test_what_opens_or_closes_a_name_is_part_of_its_mention():
    names = ["The Gambia", ".NET", "__init__", "Apple Inc."]
    assert found("The Gambia, Gambia, .NET, __init__, Apple Inc. and", *names) == ["The Gambia", "Gambia", *names[1:]]


def test_key_finder_and_index_agree(corpus_of):
    chance = random.Random(3)
    words = ["Saint", "Zürich", "Zurich", "O", "Neill", "X", "C++", "7", "ジョージ", "リー", "&", "and", "The"]
    joints = [" ", " ", "-", "", "・", "'", ".", ". ", ", ", "_"]

    def spelled(parts):
        return "".join(part + chance.choice(joints) for part in parts[:-1]) + parts[-1]

    names = [chance.choices(words, k=chance.randint(1, 3)) for _ in range(40)]
    texts = [f"({spelled(parts)})" for parts in names for _ in range(6)]
    corpus = corpus_of([f"<p>{text}</p>" for text in texts])
    pages = [corpus.page(page_id) for page_id in corpus.page_ids()]
    respelled = 0
    for name in (spelled(parts) for parts in names for _ in range(3)):
        finder = NameFinder([name])
        candidates = corpus.candidates(name)
        for page in pages:
            mentions = finder.mentions(page.text, page.folded)
            assert mentions or fold(page.text) != fold(f"({name})")
            for key, start, end in mentions:
                assert key == key_of(name) == key_of(page.text[start:end])
                assert page.id in candidates
                respelled += fold(page.text[start:end]) != fold(name)
    assert respelled > 100


def test_spellings_may_overlap_and_lie_inside_japanese_words():
    text = "東京都, West Virginia, Arkansas"
    spellings = NameFinder(["京都", "Virginia", "West Virginia", "Kansas"]).spellings(text, fold_text(text))
    assert [text[start:end] for _, start, end in spellings] == ["京都", "West Virginia", "Virginia"]


@pytest.mark.parametrize("dash", "―—－−─‐-")
def test_a_dash_typed_for_a_long_vowel(dash):
    for name in ("ジョージ・リー", "ピーター", "ｼﾞｮｰｼﾞ"):
        slip = name.replace("ー", dash).replace("ｰ", dash)
        assert key_of(slip) == key_of(name)
        assert found(f"{slip}氏", name) == [slip]
        assert found(f"{name}氏", slip) == [name]
    assert found(f"パリ{dash}ローマ間", "パリ", "ローマ") == ["パリ", "ローマ"]


def test_a_hyphen_between_names_is_a_joint():
    assert key_of("ジャン-ポール") == key_of("ジャン＝ポール")
    assert key_of("ボスニア-ヘルツェゴビナ") == key_of("ボスニア・ヘルツェゴビナ")
