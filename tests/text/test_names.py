import random

import pytest

from analysis.records.errors import YukariError
from analysis.text.fold import fold, fold_text
from analysis.text.names import NameFinder, distinct_names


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
