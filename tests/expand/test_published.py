from math import lgamma

import numpy as np
import pytest

from analysis.page.model import PageInfo
from analysis.ranking.published import bayesian_sets, seal, synonome
from analysis.ranking.records import FoundList, PageLists
from analysis.ranking.table import ListTable
from tests.expand.pages import PLANETS, expanded, listing, members


def test_synonome_ranks_by_count_and_then_by_the_smaller_lists():
    pages = [[["a", "b", "c", "d"], ["a", "e"]], [["a", "c"]]]
    assert list(synonome(pages, None)) == ["a", "c", "e", "b", "d"]
    assert list(synonome(pages[:1], 2)) == ["a", "e"]


def test_synonome_counts_a_page_once_however_many_wrappers_it_has():
    assert list(synonome([[["a"], ["a"], ["a"]], [["b"]], [["b"]]], None)) == ["b", "a"]


def test_seal_is_the_stationary_distribution_of_its_walk():
    # The nodes are the seed s, the names a and b, the page, and its wrappers {s, a} and {s, a, b}.
    moves = np.array(
        [
            [0, 0, 0, 1 / 2, 1 / 4, 1 / 4],
            [0, 0, 0, 1 / 2, 1 / 4, 1 / 4],
            [0, 0, 0, 1 / 2, 0, 1 / 2],
            [1 / 6, 1 / 6, 1 / 6, 0, 1 / 4, 1 / 4],
            [1 / 4, 1 / 4, 0, 1 / 2, 0, 0],
            [1 / 6, 1 / 6, 1 / 6, 1 / 2, 0, 0],
        ]
    )
    exact = np.linalg.solve(np.eye(6) - 0.99 * (np.eye(6) + moves.T) / 2, 0.01 * np.eye(6)[0])
    assert seal([[["s", "a"], ["s", "a", "b"]]], ["s"]) == pytest.approx(dict(zip("sab", exact, strict=False)))


def test_bayes_is_the_marginal_likelihood_ratio():
    lists = ["stab", "sac", "tcde", "be"]
    found = tuple(FoundList(dict(zip(keys, keys, strict=True)), ("", ""), n) for n, keys in enumerate(lists))
    table = ListTable([PageLists(PageInfo(1, "", "", "", "", b""), found)])

    def log_marginal(keys):
        total = 0
        for feature in lists:
            alpha, on = 2 * len(feature) / 8, sum(key in feature for key in keys)
            total += lgamma(alpha + on) + lgamma(2 - alpha + len(keys) - on) - lgamma(2 + len(keys))
            total -= lgamma(alpha) + lgamma(2 - alpha) - lgamma(2)
        return total

    ratios = np.array([log_marginal("st" + key) - log_marginal(key) for key in table.keys])
    assert np.ptp(bayesian_sets(table, "st") - ratios) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("method", ["synonome", "seal", "bayes"])
def test_each_method_finds_a_set_and_ranks_a_stray_last(corpus_of, method):
    pages = [
        listing(PLANETS),
        listing(PLANETS, "<p>{}</p>", "{}"),
        listing([*PLANETS[:4], "Pluto", *PLANETS[4:]], "<dd>{}</dd>"),
    ]
    result = expanded(corpus_of(pages), ["Mercury", "Mars", "Neptune"], method=method)
    assert {row.name for row in result.results[:5]} == {"Venus", "Earth", "Jupiter", "Saturn", "Uranus"}
    assert result.results[5].name == "Pluto"


@pytest.mark.parametrize("method", ["synonome", "seal"])
def test_published_wrappers_read_raw_characters(corpus_of, method):
    names = ["AT&amp;T", "Sprint", "Verizon", "O&#39;Tel"]
    page = "<p>AT&amp;T or Verizon</p>" + listing(names, '<img id=i{number} alt="{0}" width={number}>', "{}")
    result = expanded(corpus_of([page]), ["at&t", "VERIZON"], method=method)
    assert members(result) == {"Sprint", "O'Tel"}
    assert result.results[0].evidence[0].wrappers == ((' alt="', '" width='),)


def test_a_published_method_says_that_it_needs_all_seeds_together(corpus_of):
    result = expanded(corpus_of([listing(PLANETS[:4]), listing(PLANETS[4:])]), ["Venus", "Saturn"], method="seal")
    assert not result.results
    assert "--method auto" in result.run.notes[0]
