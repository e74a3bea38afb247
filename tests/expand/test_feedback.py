"""Marks teach the ranking, and the questions are those that teach it most."""

import random

from analysis.expand.pipeline import expand
from analysis.records.given import Review

STATES = """Alabama Alaska Arizona Colorado Delaware Florida Georgia Hawaii Idaho Illinois Indiana Iowa Kansas Kentucky
Louisiana Maine Maryland Michigan Minnesota Montana Nebraska Nevada Ohio Oregon Texas Utah Vermont Wyoming""".split()
ISLANDS = "Guam Samoa Saipan Midway Wake Palmyra".split()
CITIES = "Paris Rome Oslo Bern".split()
SEEDS = ["Alaska", "Iowa", "Utah"]


def listed(*names):
    return "<ul>" + "".join(f"<li>{name}</li>" for name in names) + "</ul>"


def members(result):
    return {row.name for row in result.results if row.member}


def scores(result):
    return {row.name: row.score for row in result.results}


PAGES = [listed(*STATES), listed(*STATES, *ISLANDS), "<h1>All</h1>" + listed(*STATES[1:], *ISLANDS)]


def test_wrong_marks_take_the_rest_of_their_stretch_below_the_cut(corpus_of):
    corpus = corpus_of(PAGES)
    assert members(expand(corpus, SEEDS)) >= set(ISLANDS)
    result = expand(corpus, SEEDS, review=Review(wrong_names=("Guam", "Wake")))
    assert members(result) == set(STATES) - set(SEEDS)


def test_a_mark_reaches_its_neighbours_in_the_only_list(corpus_of):
    corpus = corpus_of([listed(*STATES, *ISLANDS)])
    after = scores(expand(corpus, SEEDS, review=Review(wrong_names=("Saipan", "Wake"))))
    assert after["Midway"] < 0.8 * after["Maine"]


def test_a_right_mark_raises_the_names_that_share_its_lists(corpus_of):
    corpus = corpus_of([listed(*STATES), listed(*STATES[1:]), listed("Utah", *ISLANDS), listed("Iowa", *CITIES)])
    assert members(expand(corpus, SEEDS)).isdisjoint(ISLANDS + CITIES)
    found = members(expand(corpus, SEEDS, review=Review(right_names=("Guam", "Wake"))))
    assert found >= set(ISLANDS) and found.isdisjoint(CITIES)


def test_one_stray_does_not_sink_its_list(corpus_of):
    corpus = corpus_of([listed(*STATES[:9], "Guam", *STATES[9:])])
    assert members(expand(corpus, SEEDS, review=Review(wrong_names=("Guam",)))) == set(STATES) - set(SEEDS)


def test_confirming_every_member_lets_no_stray_in(corpus_of):
    few = STATES[:8]
    corpus = corpus_of([listed(*few), listed(*few[1:]), listed(*few, *CITIES), listed(*few[:7])])
    assert members(expand(corpus, few[1:4])) == {few[0], *few[4:]}
    assert members(expand(corpus, few[1:4], review=Review(right_names=(few[0], *few[4:])))) == {few[0], *few[4:]}


def test_questions_start_with_the_doubtful_and_spread_over_lists(corpus_of):
    corpus = corpus_of([listed(*STATES), listed(*STATES, *ISLANDS), listed(*CITIES, *STATES)])
    first, second, *_ = expand(corpus, SEEDS).questions()
    assert {first in ISLANDS, second in ISLANDS} == {first in CITIES, second in CITIES} == {True, False}


def test_marks_hold_in_any_order_and_are_never_asked_again(corpus_of):
    corpus, rng = corpus_of(PAGES), random.Random(2)
    for _ in range(10):
        names = rng.sample(sorted({*STATES, *ISLANDS} - set(SEEDS)), 8)
        right, wrong = tuple(names[: (split := rng.randrange(9))]), tuple(names[split:])
        result = expand(corpus, SEEDS, review=Review(right, wrong))
        assert members(result) >= set(right) and scores(result).keys().isdisjoint(wrong)
        assert len({*result.questions()} - set(names)) == 5
        assert all(0 < score <= 1 for score in scores(result).values())
        again = expand(corpus, SEEDS[::-1], review=Review(right[::-1], wrong[::-1]))
        assert (again.results, again.questions()) == (result.results, result.questions())
