"""User dictionaries, built and used by the analysers that they are for."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import MeCab
import pytest
import sudachidict_small
import sudachipy

import yukari
from analysis.inputs.readers import read_names
from analysis.output.formats import save
from analysis.records.given import Name
from analysis.records.results import Expansion, Run
from analysis.text.words import find_dictionary
from tests.support import require_program, run_module, store_pages

PEOPLE = [Name("安倍 晋三"), Name("小野寺五典", reading="おのでら いつのり"), Name("あかま二郎"), Name("石破茂")]
# Alone, the first is a common noun and the third holds a surname.
STATIONS = [Name("放出", reading="はなてん"), Name("天王寺"), Name("新今宮"), Name("京橋"), Name("弁天町")]


def set_of(names, **parameters):
    return Expansion(tuple(name.name for name in names), (), Run(parameters), seed_names=tuple(names))


def by_mecab(source, folder=None):
    """From a text to each word's part of speech, reading and lemma."""
    system, compiled = str(find_dictionary(folder)), str(source.with_suffix(".dic"))
    build = [sys.executable, "-c", "from fugashi.cli import build_dict; build_dict()"]
    subprocess.run([*build, "-d", system, "-u", compiled, "-f", "utf8", "-t", "utf8", source], check=True)
    shape = ["-O", "", "-F", r"%m\t%f[1]-%f[2]\t%f[6]\t%f[7]\n", "-U", r"%m\t\t\t\n", "-E", ""]
    tagger = MeCab.Tagger(shlex.join(["-r", os.devnull, "-d", system, "-u", compiled, *shape]))
    return lambda text: {word: tuple(rest) for word, *rest in (w.split("\t") for w in tagger.parse(text).splitlines())}


def by_sudachi(source):
    system, compiled = Path(sudachidict_small.__file__).parent / "resources" / "system.dic", source.with_suffix(".dic")
    build = [sys.executable, "-c", "from sudachipy.command_line import main; main()"]
    subprocess.run([*build, "ubuild", "-s", system, "-o", compiled, source], check=True)
    tokenizer = sudachipy.Dictionary(sudachipy.Config(system=str(system), user=[str(compiled)])).tokenizer()
    return lambda text: {
        word.surface(): ("-".join(word.part_of_speech()[1:3]), word.reading_form(), word.normalized_form())
        for word in tokenizer.tokenize(text)
    }


@pytest.fixture(params=["mecab", "full UniDic", "sudachi"])
def analyser_of(request, tmp_path):
    def build(result):
        if request.param == "sudachi":
            save(result, tmp_path / "user.sudachi.csv")
            return by_sudachi(tmp_path / "user.sudachi.csv")
        folder = None
        if request.param == "full UniDic":
            folder = os.path.dirname(require_program("/var/lib/mecab/dic/unidic/sys.dic", "unidic-mecab"))
        save(result, tmp_path / "user.mecab.csv", dictionary=folder)
        return by_mecab(tmp_path / "user.mecab.csv", folder)

    return build


def test_each_set_has_its_part_of_speech_and_each_name_its_reading(analyser_of):
    analyse = analyser_of(yukari.dictionary(set_of(PEOPLE), set_of(STATIONS), label=["PERSON", "FAC"]))
    words = analyse("安倍晋三首相と小野寺五典氏とあかま二郎が放出から新今宮へ行く")
    assert words["安倍晋三"] == ("固有名詞-人名", "アベシンゾウ", "安倍 晋三")
    assert words["小野寺五典"][:2] == ("固有名詞-人名", "オノデライツノリ")
    assert words["あかま二郎"][0] == "固有名詞-人名"
    assert words["新今宮"][0] == "固有名詞-地名"
    assert analyse("放出")["放出"][:2] == ("固有名詞-地名", "ハナテン")


def test_a_chosen_part_of_speech_aliases_and_awkward_spellings(analyser_of):
    names = [Name("深層強化学習", ("深強学",)), Name("ＡＢＣ分析法"), Name("Ⅱ型超新星"), Name('Earth, "Wind"')]
    words = analyser_of(set_of(names, pos="common"))('深強学とABC分析法とＡＢＣ分析法とⅡ型超新星とEarth, "Wind"の話')
    assert words["深強学"][::2] == ("普通名詞-一般", "深層強化学習")
    assert {"ＡＢＣ分析法", "Ⅱ型超新星", 'Earth, "Wind"'} <= words.keys()


def test_several_files_become_one_dictionary(tmp_path):
    store_pages(tmp_path / "corpus", ["<ul><li>京橋（きょうばし）<li>鶴橋（つるはし）<li>放出（はなてん）"])
    chosen = ("--label", "FAC", "--pos", "place")
    run_module(
        "analysis.expand", "京橋", "鶴橋", *chosen, "-o", "a.json", "-o", "a.spacy.jsonl", cwd=tmp_path, check=True
    )
    assert json.loads((tmp_path / "a.spacy.jsonl").read_bytes().splitlines()[0])["label"] == "FAC"
    (tmp_path / "people.csv").write_text(
        "name,reading,aliases\n森喜朗,もりよしろう,森元首相\n京橋,,\n", encoding="utf-8"
    )
    outputs = ("-o", "all.spacy.jsonl", "-o", "all.mecab.csv", "-o", "all.xlsx", "-o", "all.html")
    done = run_module("yukari", "dictionary", "a.json", "people.csv", *outputs, cwd=tmp_path, check=True)
    assert "such as 京橋" in done.stderr
    patterns = map(json.loads, (tmp_path / "all.spacy.jsonl").read_bytes().splitlines())
    labels = dict.fromkeys(["京橋", "鶴橋", "放出"], "FAC") | dict.fromkeys(["森喜朗", "森元首相"], "PEOPLE")
    assert {pattern["pattern"]: pattern["label"] for pattern in patterns} == labels
    analyse = by_mecab(tmp_path / "all.mecab.csv")
    assert analyse("森喜朗")["森喜朗"][:2] == ("固有名詞-人名", "モリヨシロウ")
    assert analyse("放出")["放出"][:2] == ("固有名詞-地名", "ハナテン")


def test_labels_must_match_the_sets():
    with pytest.raises(yukari.YukariError, match="once for each"):
        yukari.dictionary(["a"], ["b"], ["c"], label=["A", "B"])


@pytest.mark.parametrize("name", ["all.json", "all.jsonl", "all.csv"])
def test_joined_sets_can_be_read_again(tmp_path, name):
    yukari.dictionary(set_of(PEOPLE), set_of(STATIONS)).save(tmp_path / name)
    assert read_names(tmp_path / name) == PEOPLE + STATIONS
