"""Readings and short forms: from pages, and from the user's own files."""

import csv
import json

import pytest

from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from analysis.mentions.shortenings import short_forms_in
from tests.support import run_module, store_pages

# UniDic misreads the last two.
STATIONS = {
    "京橋": "きょうばし",
    "鶴橋": "つるはし",
    "天王寺": "てんのうじ",
    "森ノ宮": "もりのみや",
    "住道": "すみのどう",
    "放出": "はなてん",
}
SEEDS = list(STATIONS)[:2]
TRAINS = "のぞみ ひかり こだま はるか さくら みずほ".split()
LAYOUTS = {
    "ruby": ("<ul>", "<li><ruby>{0}<rt>{1}</rt></ruby>"),
    "brackets": ("<ul>", "<li>{0}（{1}）"),
    "brackets after a link": ("<ul>", "<li><a href=/{0}>{0}</a> ({1}、1895年開業)"),
    "same line": ("<ul>", "<li><b>{0}</b> <small>{1}</small>"),
    "titled column": ("<table><tr><th>駅名<th>よみ<th>列車", "<tr><td>{0}<td>{1}<td>{2}"),
    "far column": ("<table>", "<tr><td>{0}<td>{2}<td>大阪府<td>{1}"),
    "column before": ("<table>", "<tr><td>{1}<td>{0}"),
    "line below": ("<table>", "<tr><td>{0}<br>{1}<br>{2}<td>1<td>2"),
    "line above": ("<div>", "<div><p class=k>{1}</p><h3>{0}</h3></div>"),
    "labelled line": ("<dl>", "<dt>{0}<dd>ふりがな：{1}"),
}


def page_of(layout, readings=STATIONS):
    start, item = LAYOUTS[layout]
    return start + "".join(item.format(*pair, train) for pair, train in zip(readings.items(), TRAINS, strict=False))


def readings(result):
    return {name.name: name.reading for name in result.members()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_seeds_and_members_get_the_reading_beside_them(corpus_of, layout):
    found = readings(expand(corpus_of([page_of(layout)]), SEEDS))
    assert {name: found[name] for name in STATIONS} == STATIONS


@pytest.mark.parametrize("layout", ["brackets", "same line", "column before", "line below", "line above"])
def test_other_kana_is_no_reading(corpus_of, layout):
    assert not any(
        readings(expand(corpus_of([page_of(layout, dict(zip(STATIONS, TRAINS, strict=True)))]), SEEDS)).values()
    )


def test_a_reading_that_leaves_out_the_ending_is_not_taken(corpus_of):
    short = {"青森県": "あおもり", "岩手県": "いわて", "宮城県": "みやぎ", "秋田県": "あきた"}
    assert readings(expand(corpus_of([page_of("titled column", short)]), list(short)[:2])) == dict.fromkeys(short, "")


def test_prose_on_another_page_gives_a_reading_but_not_a_longer_names(corpus_of):
    prose = "<p>放出（はなてん）は、大阪市の地名。</p><p>東京橋（とうきょうばし）は別の橋だ。住道（ぶらり）を歩く。</p>"
    found = readings(expand(corpus_of(["<ul><li>" + "<li>".join(STATIONS), prose]), SEEDS))
    assert {name: kana for name, kana in found.items() if kana} == {"放出": "はなてん"}


def test_the_page_that_lists_the_set_settles_a_name_with_two_readings(corpus_of):
    osaka = {"難波": "なんば", "日本橋": "にっぽんばし", "鶴橋": "つるはし", "今里": "いまざと"}
    tokyo = {"銀座": "ぎんざ", "日本橋": "にほんばし", "神田": "かんだ", "上野": "うえの"}
    corpus = corpus_of([page_of("brackets", osaka), page_of("brackets", tokyo)])
    assert readings(expand(corpus, ["難波", "鶴橋"]))["日本橋"] == "にっぽんばし"
    assert readings(expand(corpus, ["銀座", "神田"]))["日本橋"] == "にほんばし"


@pytest.mark.parametrize(
    "name, remark, short",
    [
        ("国際連合", "国連", "国連"),
        ("国際連合", "こくさいれんごう、略称：国連", "国連"),
        ("世界保健機関", "ＷＨＯ", "WHO"),
        ("個人情報の保護に関する法律", "平成十五年法律第五十七号。以下「個人情報保護法」という。", "個人情報保護法"),
        ("株式会社あおば", "以下「あおば」といいます", "あおば"),
        ("日本銀行", "以下、日銀", "日銀"),
        ("World Health Organization", "WHO", "WHO"),
        ("Food and Agriculture Organization", 'hereinafter "FAO"', "FAO"),
        ("株式会社あおば", "以下「当社」という", None),
        ("独立行政法人国際協力機構", "以下「機構」という。", None),
        ("Acme Trading Company", 'the "Company"', None),
        ("横浜国立大学", "横浜", None),
        ("山田太郎", "NHK", None),
        ("酸化アンチモン", "III", None),
        ("Indianapolis", "IN", None),
        ("Rafael Gargiulo", "ARG", None),
    ],
)
def test_which_remarks_are_short_forms(name, remark, short):
    assert set(short_forms_in(remark, name)) == {short} - {None}


def test_short_forms_become_aliases_unless_shared_or_unwanted(corpus_of):
    names = ["国際連合", "日本銀行", "東京大学", "国際労働機関", "国際通貨基金", "World Health Organization"]
    prose = """<p>国際連合（国連）と日本銀行（以下「日銀」という。）と東京大学（東大）。
    <p>国際労働機関（ABC）や国際通貨基金（ABC）。
    <p>The World Health Organization (WHO) met."""
    corpus = corpus_of(["<ul><li>" + "<li>".join(names), prose])
    found = expand(corpus, [names[0], names[2], names[5]], ExpandOptions(unwanted=("東大",)))
    aliases = {name.name: name.aliases for name in found.members() if name.aliases}
    assert aliases == {"国際連合": ("国連",), "日本銀行": ("日銀",), "World Health Organization": ("WHO",)}


def test_the_users_readings_and_aliases_reach_the_result_and_the_next_run(tmp_path):
    store_pages(tmp_path / "corpus", [page_of("brackets")])
    (tmp_path / "seeds.csv").write_text("駅名,駅名（カナ）,別名\n京橋,キョウバシ,京橋駅\n鶴橋,,\n", encoding="utf-8")

    def run(*words):
        return run_module("analysis.expand", *words, cwd=tmp_path, check=True).stdout

    run("--seeds", "seeds.csv", "-o", "s.csv")
    sheet = (tmp_path / "s.csv").read_text(encoding="utf-8-sig")
    (tmp_path / "s.csv").write_text(sheet.replace(",,はなてん", ",放出駅,はなちでん"), encoding="utf-8-sig")
    run(*SEEDS, "--review", "s.csv", "-o", "next.json", "-o", "next.mecab.csv")
    seeds = json.loads(run("--seeds", "next.json", "--format", "json"))["seed_names"]
    assert {"name": "京橋", "aliases": ["京橋駅"], "reading": "キョウバシ"} in seeds
    assert {"name": "鶴橋", "aliases": [], "reading": "つるはし"} in seeds
    assert {"name": "放出", "aliases": ["放出駅"], "reading": "はなちでん"} in seeds
    entries = {
        row[0]: row for row in csv.reader((tmp_path / "next.mecab.csv").read_text(encoding="utf-8").splitlines())
    }
    assert (entries["放出"][10], entries["放出駅"][11]) == ("ハナチデン", "放出")
