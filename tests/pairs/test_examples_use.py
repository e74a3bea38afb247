import csv
import json

import pytest

from analysis.api import YukariError, open_corpus
from analysis.pairs.examples.pipeline import pairs_like
from analysis.records.given import Review
from tests.crawl.conftest import no_proxies_or_keys_from_the_shell  # noqa: F401
from tests.pairs.test_examples import CAPITALS, first, members, table, written
from tests.support import run_module, store_pages
from yukari.demo import facts
from yukari.demo.server import example_site

PAIRS = list(CAPITALS.items())
LIKE = "--like Peru Lima --like Kenya Nairobi".split()
PAGES = {
    "https://a.example/": table(PAIRS, ("Country", "Capital")),
    "https://b.example/": written(dict(PAIRS[:8]), "<li>{b} ({a})</li>", "<ul>{}</ul>"),
    "https://c.example/": table([*PAIRS[:2], ("Norway", "Bergen"), ("Cuba", "Holguín"), ("Nepal", "Pokhara")]),
    **{f"https://news.example/{a}": f"<p>Officials say that {b} remains the capital of {a}.</p>" for a, b in PAIRS},
}


@pytest.fixture
def run(tmp_path):
    store_pages(tmp_path / "corpus", PAGES)
    return lambda module, *words, **options: run_module(f"analysis.{module}", *words, cwd=tmp_path, **options)


def test_the_examples_come_first_as_typed_and_each_pair_shows_its_pages(corpus_of):
    found = pairs_like(corpus_of(PAGES), [("PERU", "ｌｉｍａ"), ("Kenya", "Nairobi")]).pairs
    assert {(pair.e1, pair.e2, pair.score) for pair in found[:2]} == {("PERU", "ｌｉｍａ", 1), ("Kenya", "Nairobi", 1)}
    assert [pair.score for pair in found] == sorted((pair.score for pair in found), reverse=True)
    by_names = {(pair.e1, pair.e2): pair for pair in found}
    assert {listing.url: listing.wrappers for listing in by_names["Norway", "Oslo"].evidence} == {
        "https://a.example/": (("<td>", "</td>…<td>", "</td>"),),
        "https://b.example/": (("<body><ul><li>", " (", ")"),),
    }
    assert [listing.url for listing in by_names["Norway", "Oslo"].evidence if listing.e2_first] == [
        "https://b.example/"
    ]
    assert by_names["Norway", "Oslo"].member and not by_names["Norway", "Bergen"].member


def test_the_order_of_pages_and_examples_does_not_matter(corpus_of):
    one = pairs_like(corpus_of(PAGES), first(CAPITALS))
    other = pairs_like(corpus_of(dict(reversed(PAGES.items()))), [*first(CAPITALS)[::-1], PAIRS[0]])
    assert one.to_dict() == other.to_dict()


def test_a_review_holds(corpus_of):
    review = Review(
        right_pairs=(("Chad", "N'Djamena"), ("Nepal", "Pokhara")),
        wrong_pairs=(("Cuba", "Havana"),),
        wrong_names=("Accra",),
    )
    found = pairs_like(corpus_of(PAGES), first(CAPITALS), review=review)
    assert members(found) >= {*review.right_pairs, ("Haiti", "Port-au-Prince")}
    assert not {("Cuba", "Havana"), ("Ghana", "Accra")} & {(pair.e1, pair.e2) for pair in found.pairs}


def test_a_review_chooses_between_two_relations_that_fit_the_examples(corpus_of):
    largest = dict(PAIRS[:2]) | {a: f"Greater {b}" for a, b in PAIRS[2:]}
    corpus = corpus_of([table(PAIRS), table(largest.items())])
    review = Review(right_pairs=(("Cuba", "Greater Havana"),), wrong_pairs=(("Cuba", "Havana"),))
    assert members(pairs_like(corpus, PAIRS[:2], review=review)) == set(largest.items())


@pytest.mark.parametrize(
    "example, note",
    [
        (("Nepal", "Katmandu"), "No page holds Katmandu; the nearest spelling is Kathmandu."),
        (("Haiti", "Bergen"), "No page holds both Haiti and Bergen."),
        (("Haiti", "Oslo"), "No table or list was found that pairs Haiti with Oslo."),
    ],
)
def test_an_example_that_no_page_lists_is_named_and_the_others_serve(corpus_of, example, note):
    found = pairs_like(corpus_of(PAGES), [*first(CAPITALS), example])
    assert note in found.run.notes
    assert members(found) == set(PAIRS)


def test_a_wider_relation_than_the_examples_show_is_pointed_out(corpus_of):
    corpus = corpus_of([table([(a, city) for a, b in PAIRS for city in (b, f"Port {a}")])])
    assert "pair Kenya with Port Kenya too" in pairs_like(corpus, PAIRS[:2]).run.notes[0]
    assert not pairs_like(corpus, [*PAIRS[:2], ("Peru", "Port Peru")]).run.notes


def test_one_example_that_fits_two_lists_gives_no_guess(corpus_of):
    ports = [PAIRS[0], *((country, f"Port {number}") for number, (country, _) in enumerate(PAIRS[1:]))]
    corpus = corpus_of([table(PAIRS), table(ports)])
    found = pairs_like(corpus, PAIRS[:1])
    assert members(found) == set(PAIRS[:1]) and "fit several relations" in found.run.notes[-1]
    assert members(pairs_like(corpus, PAIRS[:2])) == set(PAIRS)


def test_the_pairs_go_on_to_clustering_and_a_marked_sheet_comes_back(run, tmp_path):
    assert run("pairs", *LIKE, "--like", "Norway", "Oslo", "-o", "pairs.csv", "-o", "pairs.json").returncode == 0
    for file in ("pairs.csv", "pairs.json"):
        clustered = json.loads(run("cluster", file, "--clusters", 1, "--format", "json").stdout)
        assert {(pair["e1"], pair["e2"]) for pair in clustered["clusters"][0]["pairs"]} == set(PAIRS)
        assert not clustered["skipped"]
    rows = list(csv.reader((tmp_path / "pairs.csv").read_text(encoding="utf-8-sig").splitlines()))
    next(row for row in rows if row[:2] == ["Cuba", "Havana"])[rows[0].index("review")] = "wrong"
    with open(tmp_path / "marked.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    again = run("pairs", *LIKE, "--review", "marked.csv", "--format", "json").stdout
    assert "Accra" in again and not any(pair["e2"] == "Havana" for pair in json.loads(again)["pairs"])


def test_the_api_gives_what_the_command_gives_whatever_the_hash_seed(run, tmp_path):
    corpus = open_corpus(tmp_path / "corpus")
    expected = corpus.pairs(like=PAIRS[:2], top=5).to_dict()
    assert len(expected["pairs"]) == 5
    assert any(page.get("e2_first") for page in expected["pairs"][0]["evidence"])
    for seed in "12":
        assert (
            json.loads(run("pairs", *LIKE, "--top", 5, "--format", "json", env={"PYTHONHASHSEED": seed}).stdout)
            == expected
        )
    for mistake in ({"like": PAIRS, "types": "person"}, {"like": PAIRS, "left": ["Peru"]}, {"like": PAIRS[0]}, {}):
        with pytest.raises(YukariError):
            corpus.pairs(**mistake)


def test_finding_nothing_is_no_error(run):
    done = run("pairs", "--like", "Atlantis", "Poseidonia", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["pairs"]) == (0, [])
    assert "No page holds Atlantis" in done.stderr and "Try other examples" in done.stderr


@pytest.mark.parametrize(
    "words, message",
    [
        (["--like", "Peru"], "expected 2 arguments"),
        (["--like", "Peru", " "], "a name is empty"),
        (["--like", "Peru", "peru"], "two different names"),
        ([*LIKE, "--types", "place"], "either --types or --like"),
        ([*LIKE, "--left", "missing.txt"], "either lists of names or --like"),
    ],
)
def test_a_mistake_is_one_message(run, words, message):
    done = run("pairs", *words)
    assert done.returncode != 0
    assert message in done.stderr and len(done.stderr.splitlines()) == 1


def test_yukari_makes_one_search_for_the_examples_together(tmp_path):
    like = [word for pair in facts.PREFECTURES[1:4] for word in ("--like", *pair)]
    with example_site() as address:
        provider = ("--provider", "searxng", "--endpoint", address)
        done = run_module("yukari", "pairs", *like, *provider, "--format", "json", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert {(p["e1"], p["e2"]) for p in json.loads(done.stdout)["pairs"] if p["member"]} == set(facts.PREFECTURES)
    assert open_corpus(tmp_path / "corpus").info()["queries"] == 1
