import io
import random
import sys

import pytest

from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_gold_pairs, read_pairs, read_seed_draws
from analysis.records.errors import YukariError
from analysis.records.given import PairRow

PAIRS = [("森 喜朗", "日本"), ("髙橋はるみ", "北海道"), ("石原慎太郎", "東京都")]
BODY = "森 喜朗,日本\n髙橋はるみ,北海道\n石原慎太郎,東京都\n"
NUMBERED = "1,森 喜朗,日本\n2,髙橋はるみ,北海道\n3,石原慎太郎,東京都\n"
CLEAN = "e1,e2\n" + BODY

SAME_AS_CLEAN = {
    "no header": BODY,
    "no last line break": CLEAN.rstrip(),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and no header": BODY.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "full-width commas": BODY.replace(",", "，"),
    "japanese commas": BODY.replace(",", "、"),
    "aligned with spaces": BODY.replace(",", "    "),
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "markdown": "| e1 | e2 |\n|---|---|\n" + "".join(f"| {a} | {b} |\n" for a, b in PAIRS),
    "japanese header": "人名,地名\n" + BODY,
    "unknown japanese header": "候補者名,選挙区名\n" + BODY,
    "english header": "Person Name,Country\n" + BODY,
    "numbered header": "Entity 1,Entity 2\n" + BODY,
    "header of identifiers": "incumbent,constituency\n" + BODY,
    "unknown header over figures": "整理,当選者,地盤\n" + NUMBERED,
    "columns swapped": "e2,e1\n" + "".join(f"{b},{a}\n" for a, b in PAIRS),
    "title": "政治家の一覧\n\n" + CLEAN,
    "padded title": "政治家の一覧,\n,\n" + CLEAN,
    "title with a comma": "Exported on 1 May, 2024\n\n" + CLEAN.replace(",", ";"),
    "title of two cells": "作成日,2024/05/01\n" + CLEAN,
    "title and no header": "政治家の一覧\n" + BODY,
    "comments": "# made in May, by hand\n" + CLEAN + "# the end\n",
    "footer": CLEAN + "\n出典: 新聞\n",
    "total": CLEAN + "合計,\n",
    "empty rows": CLEAN.replace("\n", "\n,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "ids": "id,e1,e2\n" + NUMBERED,
    "ids and no header": NUMBERED,
    "hash for ids": "#,人名,地名\n" + NUMBERED,
    "lettered ids": "".join(f"P00{line}\n" for line in NUMBERED.splitlines()),
    "dataframe index": ",0,1\n" + "".join(f"{n},{a},{b}\n" for n, (a, b) in enumerate(PAIRS)),
    "remark between": "人名,備考,地名\n" + BODY.replace(",", ",元職,"),
    "stray spaces": CLEAN.replace(",", "\u3000, \xa0").replace("\n", " \u200b\n"),
    "quoted and spaced": "".join(f'"{a}" , "{b}"\n' for a, b in PAIRS),
    "repeated rows": CLEAN + BODY + "森喜朗,日本\n",
    "two files joined": CLEAN + "\ufeff" + CLEAN,
    "sum": "e1,e2,票\n" + BODY.replace("\n", ",1.5\n") + "Total,3,4.5\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "no-break space": CLEAN.replace(" ", "\xa0"),
    "line break in a cell": CLEAN.replace("森 喜朗", '"森\n喜朗"'),
    "padded with nul": CLEAN.replace("日本", "日本\0\0\0"),
    "colour codes": CLEAN.replace("日本", "\x1b[32m日本\x1b[0m"),
    "dos end mark": CLEAN + "\x1a",
    "json lists": str([list(pair) for pair in PAIRS]).replace("'", '"'),
    "json lines": "".join(f'{{"e2": "{b}", "e1": "{a}"}}\n' for a, b in PAIRS),
}


def sides(path, **options):
    return [(pair.e1, pair.e2) for pair in read_pairs(path, ReadOptions(**options))]


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_reads_as_the_clean_file(saved, form):
    assert sides(saved(SAME_AS_CLEAN[form])) == PAIRS


@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig", "utf-16"])
def test_excels_encodings(saved, encoding):
    assert sides(saved(CLEAN, encoding=encoding)) == PAIRS


def test_utf_16_without_a_mark_needs_its_name(saved):
    path = saved(CLEAN, encoding="utf-16-le")
    with pytest.raises(YukariError, match="--encoding"):
        read_pairs(path)
    assert sides(path, encoding="utf-16le") == PAIRS


def test_garbled_text_names_its_line(saved):
    with pytest.raises(YukariError, match="line 2.*garbled.*--encoding"):
        sides(saved(CLEAN, encoding="cp932"), encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "Target,company\nSony,company\nToyota,company\n",
        "Norway,NO\nNamibia,NA\nIndonesia,ID\n",
        "海老名,神奈川県\n桑名,三重県\n",
        "A320,Airbus,France\nA380,Airbus,France\nB747,Boeing,USA\n",
        "Ann,Paris,unknown\nBob,Rome,1950\nCy,Oslo,1960\n",
        "iPhone,Apple\nPixel,Google\nGalaxy,Samsung\nXperia,Sony\n",
        "Shell,Britain,1907\nEni,Italy,1953\nTotal,France,1924\n",
        "Name 0,Place 0\nName 1,Place 1\nName 2,Place 2\n",
        "人物A,会社A\n人物B,会社B\n",
        "1984,Orwell\nEmma,Austen\n",
    ],
)
def test_a_file_without_a_header_loses_no_row(saved, text):
    assert sides(saved(text)) == [tuple(line.split(",")[:2]) for line in text.splitlines()]


def test_the_user_can_overrule_the_header(saved):
    assert sides(saved("Person,Place\nAnn,Rome\n"), header="no") == [("Person", "Place"), ("Ann", "Rome")]
    assert sides(saved("Winner,Seat\nAnn,Rome\n"), header="yes") == [("Ann", "Rome")]


def test_a_guess_is_said_and_a_plain_file_is_quiet(saved, capsys):
    read_pairs(saved(CLEAN))
    assert capsys.readouterr().err == ""
    read_pairs(saved("一覧\n人名,地名,政党\n森,日本,自民党\n"))
    said = capsys.readouterr().err
    assert "line 1 ('一覧')" in said and "--header no" in said and "--columns" in said


def test_commas_and_quotes_inside_names(saved):
    wanted = [("Smith, John", "Washington, D.C."), ('"Weird Al" Yankovic', 'the 12" single')]
    assert sides(saved('"Smith, John","Washington, D.C."\n"""Weird Al"" Yankovic",the 12" single\n')) == wanted
    assert sides(saved("".join(f"{a};{b}\n" for a, b in wanted))) == wanted
    assert sides(saved("".join(f"{a}\t{b}\n" for a, b in wanted))) == wanted


def test_other_columns_are_carried_as_text(saved):
    (pair,) = read_pairs(saved('id,e1,e2,note,note,code\n0012,NA,null,"two\nlines",b,="007"\n'))
    assert pair == PairRow("NA", "null", extra={"id": "0012", "note": "two\nlines", "note_input": "b", "code": "007"})


@pytest.mark.parametrize("columns", [("地盤,当選者",), ("地盤", "当選者"), ("3,2",)])
def test_columns_by_name_or_number(saved, columns):
    path = saved("名簿\n整理,当選者,地盤\n" + NUMBERED)
    assert sides(path, columns=columns) == [(b, a) for a, b in PAIRS]


@pytest.mark.parametrize(
    "header", ["e1,e1_aliases,e2,e2_aliases", "人名,別名,国名,別名", "person,alias 1,country,country aliases"]
)
def test_aliases_of_either_side(saved, header):
    (pair,) = read_pairs(saved(f'{header}\nObama,"Obama, Barack; B. Obama",米国,アメリカ、合衆国\n'))
    assert (pair.e1, pair.e1_aliases) == ("Obama", ("Obama, Barack", "B. Obama"))
    assert (pair.e2, pair.e2_aliases) == ("米国", ("アメリカ", "合衆国"))


def test_repeats_merge_alike_in_any_order(saved):
    rows = ["7,森喜朗,日本,", "3,森 喜朗,日本,にっぽん", "7,森　喜朗,日本,Japan"]
    results = []
    for seed in range(6):
        random.Random(seed).shuffle(rows)
        results.append(read_pairs(saved("\n".join(["id,e1,e2,e2_aliases", *rows]))))
    assert all(result == results[0] for result in results)
    assert (results[0][0].extra["id"], results[0][0].e2_aliases) == ("3 | 7", ("Japan", "にっぽん"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("e1,e2\nAnn,Rome\nBob,\nCy,Oslo\n", "line 3: 'Bob' has no name under 'e2'.*remove the row"),
        ("Ann,Rome\nBob,Oslo\nCy\n", "line 3: 'Cy' has no name"),
        ("森 喜朗\n小泉 純一郎\n", "line 1: '森 喜朗' is one name, not a pair"),
        ('e1,e2\n"Ann,Rome\nBob,Oslo\n', "line 2: the quote in '\"Ann' is never closed"),
        ('e1,e2\n"Ann,Rome\nBob,Oslo\nCy",Bern\n', "line 2: .*stray quote"),
        ("e1,e2\nAnn,#NAME?\n", "line 2: #NAME. is a spreadsheet's error"),
        ("e1,e2\nAnn," + "x" * 300, "line 2: 300 characters.*limit of 200"),
        ("e1,e2\nAnn,Rome\nBob,Washington, D.C.\n", "line 3: .*more cells than the other rows.*quotes"),
        ("e1,e2\n", "holds no pairs"),
        ("\n \n", "is empty"),
        ("id,e2\n1,Rome\n", "needs two columns of names, and its columns are 'id, e2'"),
        ('{"pairs": [', "line 1: not valid JSON"),
        ("<!DOCTYPE html><p>a,b", "is not a table"),
    ],
)
def test_a_fault_is_named(saved, text, message):
    with pytest.raises(YukariError, match=message):
        read_pairs(saved(text))


def test_a_missing_column_or_file_is_named(saved, tmp_path):
    with pytest.raises(YukariError, match="no column 'town'; its columns are 'e1, e2'"):
        sides(saved(CLEAN), columns=("e1,town",))
    with pytest.raises(YukariError, match="cannot read .*absent.csv: No such file"):
        read_pairs(tmp_path / "absent.csv")


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode("cp932"))))
    assert sides("-") == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Ann,Rome,Mayor\nBob,Oslo,mayor\nCy,Peru,President\n",
        "関係,id,e1,e2\nMayor,1,Ann,Rome\nmayor,2,Bob,Oslo\nPresident,3,Cy,Peru\n",
    ],
)
def test_gold_pairs(saved, text):
    wanted = {("Ann", "Rome"): "Mayor", ("Bob", "Oslo"): "Mayor", ("Cy", "Peru"): "President"}
    assert read_gold_pairs(saved(text)) == wanted


def test_gold_relations_may_be_numbers_but_not_contradict(saved):
    assert read_gold_pairs(saved("Ann,Rome,1\nCy,Peru,2\n")) == {("Ann", "Rome"): "1", ("Cy", "Peru"): "2"}
    with pytest.raises(YukariError, match="line 2: 'Ann, Rome' is 'b' here but 'a' at line 1"):
        read_gold_pairs(saved("Ann,Rome,a\nAnn,Rome,b\n"))


def test_seed_draws(saved):
    wanted = [("Mars", "Venus", "Earth"), ("Saturn", "Mars")]
    assert read_seed_draws(saved("Mars\tVenus\tEarth\nSaturn\tMars\n")) == wanted
    assert read_seed_draws(saved("set,seed1,seed2,seed3\np,Mars,Venus,Earth\np,Saturn,Mars,\n")) == wanted


@pytest.mark.parametrize("order", [1, -1])
def test_a_gold_file_may_tell_two_spellings_apart(saved, order):
    rows = ["Ironbridge,Severn,beside", "Iron Bridge,Severn,crosses"][::order]
    assert read_gold_pairs(saved("\n".join(["e1,e2,relation", *rows]))) == {("Iron Bridge", "Severn"): "crosses"}


@pytest.mark.parametrize("mark", ["〃", "同上", "同", "ditto", '""""'])
def test_a_ditto_mark_stands_for_the_cell_above(saved, mark, capsys):
    pairs = read_pairs(saved(f"e1,e2,note\nAnn,Rome,a\nBob,{mark},b\nCy,{mark},〃\nDi,Oslo,c\n〃,Bern,d\n"))
    assert [(p.e1, p.e2, p.extra["note"]) for p in pairs[1:]] == [
        ("Bob", "Rome", "b"),
        ("Cy", "Rome", "b"),
        ("Di", "Oslo", "c"),
        ("Di", "Bern", "d"),
    ]
    assert "is read as the cell above" in capsys.readouterr().err


def test_a_name_that_looks_like_a_ditto_mark_stays(saved):
    assert [p.e1 for p in read_pairs(saved("e1,e2\nMew,Psychic\nDitto,Normal\n同,どう\n"))] == ["Mew", "Ditto", "同"]
    assert read_pairs(saved("e1,e2,review,member\nAnn,Rome,,true\nBob,同上,,true\n"))[1].e2 == "同上"
