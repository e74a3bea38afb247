import json

import pytest

from tests.support import run_module, store_pages

CAPITALS = {"Peru": "Lima", "Chile": "Santiago", "Kenya": "Nairobi", "Norway": "Oslo", "Nepal": "Kathmandu"}


@pytest.fixture
def run(tmp_path):
    pages = [f"<p>{city} is the capital of {country}.</p>" for country, city in CAPITALS.items()]
    for names in (CAPITALS, CAPITALS.values()):
        pages += [f"<ul class={tag}>{''.join(f'<li><{tag}>{n}</{tag}></li>' for n in names)}</ul>" for tag in "bi"]
    store_pages(tmp_path / "corpus", pages)
    (tmp_path / "countries.txt").write_text("\n".join(CAPITALS))
    return lambda module, *words: run_module(f"analysis.{module}", *words, cwd=tmp_path)


@pytest.mark.parametrize("extension", ["json", "csv"])
def test_expanded_sets_go_in_and_the_pairs_go_on_to_clustering(run, extension):
    left, right, pairs = (f"{name}.{extension}" for name in ("left", "right", "pairs"))
    run("expand", "Peru", "Kenya", "-o", left)
    run("expand", "Lima", "Oslo", "-o", right)
    done = run("pairs", "--left", left, "--right", right, "-o", pairs, "--format", "json")
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)["pairs"]
    assert {pair["e1"]: pair["e2"] for pair in found} == CAPITALS
    assert all(0 < pair["score"] < 1 and pair["evidence"][0]["url"] for pair in found)
    clusters = json.loads(run("cluster", pairs, "--clusters", 1, "--format", "json").stdout)["clusters"]
    assert {pair["e1"]: pair["e2"] for pair in clusters[0]["pairs"]} == CAPITALS


def test_finding_nothing_is_no_error(run):
    done = run("pairs", "--left", "countries.txt", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["pairs"]) == (0, [])
    assert "No two of the names" in done.stderr


@pytest.mark.parametrize(
    "words, message",
    [
        ("", "give either lists"),
        ("--left countries.txt --types person", "give either lists"),
        ("--left missing.txt", "missing.txt"),
        ("--types person,animal", "types must be one, two or all of"),
        ("--about Peru --left countries.txt", "or --about, not both"),
        ("--types person --dictionary .", "not a MeCab dictionary"),
        ("--left countries.txt --spacy ja_ginza", "spacy needs types"),
        ("--left countries.txt --top 0", "at least 1"),
    ],
)
def test_a_mistake_is_one_message(run, words, message):
    done = run("pairs", *words.split())
    assert done.returncode != 0
    assert message in done.stderr and len(done.stderr.splitlines()) == 1
