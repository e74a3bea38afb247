"""Each export, loaded by what consumes it."""

import csv
import json
import os
import shlex
import subprocess
import sys

import pytest

from analysis import __version__
from analysis.inputs.readers import read_names, read_pairs
from analysis.output import formats
from analysis.output.formats import EXTENSIONS, save
from analysis.records.clusters import Clustering, Skipped
from analysis.records.errors import YukariError
from analysis.records.given import Name
from analysis.records.pairs import Pairing
from analysis.records.results import Expansion, Run
from analysis.text.words import find_dictionary
from tests.output.samples import AWKWARD, PAGE, clustering, expansion, pairing
from tests.support import require_program

AWKWARD_PAIRS = list(zip(AWKWARD, reversed(AWKWARD), strict=True))


@pytest.fixture
def exported(tmp_path):
    def export(result, extension, **options):
        save(result, tmp_path / f"out{extension}", **options)
        return tmp_path / f"out{extension}"

    return export


def test_json_has_the_promised_keys(exported):
    found = json.loads(exported(expansion(), ".json").read_bytes())
    assert found["seeds"] == ["東京都", "大阪府"]
    assert [(r["name"], r["member"]) for r in found["results"]] == [
        ("青森県", True),
        ("鳥取県", True),
        ("札幌市", False),
    ]
    assert found["results"][0]["evidence"] == [{"url": PAGE.url, "title": "一覧", "wrappers": [["<li>", "</li>"]]}]
    assert (found["version"], found["dictionary"]) == (__version__, "unidic-lite 2.1.2")
    assert found["parameters"] == {"method": "auto", "not": ["東京タワー"], "dictionary": None}
    found = json.loads(exported(clustering(), ".json").read_bytes())
    pair = found["clusters"][1]["pairs"][0]
    assert (found["clusters"][1]["id"], found["clusters"][1]["labels"][0], pair["e1"]) == (2, "知事", "石原")
    assert "石原は東京都" in pair["evidence"][0]["snippet"] and pair["extra"]["id"] == "000"
    assert found["skipped"][0]["reason"] == "no page names both"
    assert json.loads(exported(pairing(), ".json").read_bytes())["pairs"][1]["score"] == 4.5


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".xlsx", ".jsonl"])
def test_pandas_reads_each_table(exported, extension):
    import pandas

    path = exported(expansion(), extension)
    read = {
        ".xlsx": lambda path: pandas.read_excel(path, engine="openpyxl"),
        ".jsonl": lambda path: pandas.read_json(path, lines=True),
    }.get(extension, lambda path: pandas.read_csv(path, sep="," if extension == ".csv" else "\t"))
    frame = read(path)
    assert list(frame[frame.member]["name"]) == ["東京都", "大阪府", "青森県", "鳥取県"]
    assert frame.score.max() == 1


@pytest.mark.parametrize(("extension", "delimiter"), [(".csv", ","), (".tsv", "\t")])
def test_excel_sees_utf_8_and_no_formula(exported, extension, delimiter):
    path = exported(clustering({"=HYPERLINK(1)": AWKWARD_PAIRS}), extension)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfe1")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=delimiter))
    assert (rows[0]["e1"], rows[0]["label"], rows[0]["id"], rows[0]["url_input"]) == (
        "'=1+1",
        "'=HYPERLINK(1)",
        "000",
        "u",
    )
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]


def test_a_workbook_holds_text_and_offers_the_marks(exported):
    import openpyxl

    names = ["=1+1", "{=A1}", "0012", "mailto:a@b.example", "<r><t>&</t></r>"]
    book = openpyxl.load_workbook(exported(expansion(names), ".xlsx"))
    cells = book["results"]["A"][3:8]
    assert [(cell.value.strip(), cell.data_type, cell.hyperlink) for cell in cells] == [(n, "s", None) for n in names]
    assert book["results"].data_validations.dataValidation[0].formula1 == '"right,wrong"'
    assert ("method", "auto") in book["about"].values


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".xlsx", ".json", ".jsonl"])
def test_an_export_feeds_the_next_step(exported, extension, capsys):
    assert [name.name for name in read_names(exported(expansion(AWKWARD), extension))] == ["東京都", "大阪府", *AWKWARD]
    assert read_names(exported(expansion(), extension))[2] == Name("青森県", ("Aomori; Japan", "青森"), "あおもりけん")
    found = read_pairs(exported(pairing(AWKWARD_PAIRS), extension))
    assert [(pair.e1, pair.e2, pair.extra) for pair in found] == [(*pair, {}) for pair in AWKWARD_PAIRS]
    again = read_pairs(exported(clustering(), extension))
    assert (len(again), again[1].e1, again[1].extra["id"], len(again[1].extra)) == (6, "ブレア", "001", 2)
    assert capsys.readouterr().err == ""


def test_a_ranking_is_known_whatever_the_case_of_its_header(exported):
    path = exported(expansion(), ".csv")
    path.write_bytes(path.read_bytes().upper())
    assert "札幌市" not in [name.name for name in read_names(path)]


def test_the_wrong_kind_of_export_is_explained(exported):
    with pytest.raises(YukariError, match="a list of names, not of pairs"):
        read_pairs(exported(expansion(), ".csv"))
    with pytest.raises(YukariError, match="holds pairs, not a list.*--columns e1"):
        read_names(exported(pairing(), ".json"))
    with pytest.raises(YukariError, match="none of its rows lies above the cut"):
        read_pairs(exported(pairing(()), ".csv"))


def test_plain_text_lists_the_members(exported):
    assert exported(expansion(), ".txt").read_text() == "東京都\n大阪府\n青森県\tAomori; Japan\t青森\n鳥取県\n"
    assert exported(clustering(), ".txt").read_text().splitlines()[-1] == "松沢\t神奈川県\t知事"


def test_networkx_reads_the_gexf(exported):
    import networkx

    graph = networkx.read_gexf(
        exported(clustering({"首相": [("小泉", "日本"), ("森\x01", "日 本")], "<&>": AWKWARD_PAIRS}), ".gexf")
    )
    edge = graph.edges["小泉", "日 本"]
    assert (edge["label"], edge["cluster"], edge["confidence"], edge["id_input"]) == ("首相", 1, 0.9, "000")
    assert "小泉は日本で 演説" in edge["snippet"] and graph.in_degree("日 本") == 2
    assert all(graph.edges[pair]["label"] == "<&>" for pair in AWKWARD_PAIRS)
    graph = networkx.read_gexf(exported(pairing(), ".gexf"))
    assert list(graph.edges(data="weight")) == [("小泉", "日本", 9.0), ("石原", "東京都", 4.5)]
    graph = networkx.read_gexf(exported(expansion(), ".gexf"))
    assert set(graph.predecessors("[都道府県]")) == {"東京都", "大阪府", "青森県", "鳥取県"}


def test_rdflib_reads_the_turtle(exported):
    import rdflib

    def answers(result, query):
        graph = rdflib.Graph().parse(exported(result, ".ttl"))
        return {tuple(map(str, row)) for row in graph.query(query)}

    members = answers(expansion(AWKWARD), "SELECT ?n { ?set rdfs:label '都道府県'; skos:member/rdfs:label ?n }")
    assert members == {(name,) for name in ["東京都", "大阪府", *AWKWARD]}
    query = "SELECT ?a ?b { ?x ?p ?y . ?p rdfs:label '知 事' . ?x rdfs:label ?a . ?y rdfs:label ?b }"
    assert answers(clustering({"知 事": AWKWARD_PAIRS}), query) == set(AWKWARD_PAIRS)
    query = "SELECT ?n ?page { ?s rdf:subject/rdfs:label ?n; prov:wasDerivedFrom ?page; yukari:score 9e0 }"
    assert answers(pairing(), query) == {("小泉", "https://news.example/1")}


def test_spacy_finds_the_members_only(exported):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").from_disk(exported(expansion(["青森県", "AT&T Inc."], ["Paris"]), ".spacy.jsonl"))
    found = [(entity.text, entity.label_, entity.id_) for entity in nlp("AT&T Inc. left Paris for Aomori; Japan.").ents]
    assert found == [("AT&T Inc.", "都道府県", "AT&T Inc."), ("Aomori; Japan", "都道府県", "青森県")]


@pytest.mark.parametrize("full", [False, True], ids=["default dictionary", "full UniDic"])
def test_mecab_gives_each_member_as_one_word(exported, tmp_path, full):
    import MeCab

    folder = os.path.dirname(require_program("/var/lib/mecab/dic/unidic/sys.dic", "unidic-mecab")) if full else None
    members = ["青森県", "森 喜朗", "新宿西口", "金", "Earth, Wind & Fire", 'a "b"']
    source = exported(expansion(members, ["札幌市"]), ".mecab.csv", dictionary=folder)
    system, compiled = str(find_dictionary(folder)), str(tmp_path / "user.dic")
    build = [sys.executable, "-c", "from fugashi.cli import build_dict; build_dict()"]
    subprocess.run([*build, "-d", system, "-u", compiled, "-f", "utf8", "-t", "utf8", source], check=True)
    tagger = MeCab.Tagger(shlex.join(["-r", os.devnull, "-d", system, "-u", compiled, "-Owakati"]))
    assert tagger.parse("森喜朗は青森県知事と新宿西口駅で会い札幌市へ").split() == (
        "森喜朗 は 青森県 知事 と 新宿西口 駅 で 会い 札幌 市 へ".split()
    )
    assert tagger.parse("金曜の資金").split() == ["金曜", "の", "資金"]
    assert tagger.parseToNode("Earth, Wind & Fireの曲").next.surface == "Earth, Wind & Fire"
    features = tagger.parseToNode("青森県").next.feature.split(",")
    assert (features[1], features[6], features[7]) == ("固有名詞", "アオモリケン", "青森県")


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_every_format_takes_every_result_and_gives_the_same_bytes_twice(exported, extension):
    for result in (expansion(), pairing(), clustering()):
        first = exported(result, extension).read_bytes()
        assert first and first == exported(result, extension).read_bytes()
    for empty in (Expansion((), (), Run()), Pairing((), Run()), Clustering((), (), Run())):
        assert "青森".encode() not in exported(empty, extension).read_bytes()


def test_a_failed_write_leaves_the_old_file(exported, tmp_path, monkeypatch):
    before = exported(expansion(), ".csv").read_bytes()

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(YukariError, match="cannot write .*out.csv: No space left"):
        exported(pairing(), ".csv")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out.csv", before)]


def test_the_name_chooses_the_format():
    assert [formats.format_of(name) for name in ("A.CSV", "a.mecab.csv", "a.b.ttl")] == ["csv", "mecab", "turtle"]
    assert (formats.format_of("user.csv", "mecab"), formats.format_of("user.csv", "json")) == ("mecab", "csv")
    with pytest.raises(YukariError, match="a.pdf chooses no format.*xlsx"):
        formats.format_of("a.pdf")


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".xlsx", ".json", ".jsonl"])
@pytest.mark.parametrize("character", "\u2028\u2029\x85\x0b\x0c\x1c\x1d\x1e\n")
def test_a_line_break_of_any_kind_in_a_users_column_comes_back(exported, extension, character):
    extra = {f"my{character}note": f"one{character}two"}
    skipped = tuple(Skipped(name, "Rome", "no page", extra) for name in ("Ann", "Bob"))
    path = exported(Clustering((), skipped, Run()), extension)
    assert [(pair.e1, pair.extra) for pair in read_pairs(path)] == [("Ann", extra), ("Bob", extra)]
