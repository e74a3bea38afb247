"""A review's decisions hold on later runs, and steer the other pairs."""

import random

import pytest

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.records.given import Review, ReviewedCluster
from tests.cluster.world import ENGLISH, first_labels, partition, reasons, rows_of, some, world

OFFICES = some(ENGLISH, "mayor", "governor", "president")
GOLD, PAGES = world(OFFICES, size=6, mentions=5)
MAYORS, GOVERNORS, PRESIDENTS = (tuple(pair for pair in GOLD if GOLD[pair] == office) for office in OFFICES)


@pytest.fixture
def labels_after(corpus_of):
    corpus = corpus_of(PAGES)

    def run(*reviewed, pairs=GOLD, **options):
        return first_labels(cluster(corpus, rows_of(pairs), ClusterOptions(**options), Review(clusters=reviewed)))

    return run


@pytest.mark.parametrize("options", [{}, {"clusters": 3}, {"method": "mori", "clusters": 3}])
def test_a_moved_pair_stays_moved_and_a_rename_holds(options, labels_after):
    moved = MAYORS[0]
    old = ReviewedCluster(MAYORS, wrong=(moved,), name="runs a city")
    new = ReviewedCluster((*PRESIDENTS, moved), right=(moved,))
    expected = GOLD | dict.fromkeys(MAYORS, "runs a city") | {moved: "president"}
    assert labels_after(old, new, **options) == expected


def test_a_rename_holds_when_the_pairs_change(labels_after):
    respelled = tuple((person.upper(), place) for person, place in MAYORS[:3])
    labels = labels_after(ReviewedCluster((*respelled, ("Gone", "Away")), name="city"), pairs=MAYORS[1:] + PRESIDENTS)
    assert {pair for pair, label in labels.items() if label == "city"} == set(MAYORS[1:])


def test_one_name_for_two_clusters_joins_them(labels_after):
    labels = labels_after(ReviewedCluster(MAYORS, name="local"), ReviewedCluster(GOVERNORS, name="local"))
    assert labels == GOLD | dict.fromkeys(MAYORS + GOVERNORS, "local")


def test_a_wrong_pair_leaves_even_the_only_cluster(labels_after, corpus_of):
    review = Review(clusters=(ReviewedCluster(MAYORS, wrong=MAYORS[:1]),))
    result = cluster(corpus_of(PAGES), rows_of(MAYORS), review=review)
    assert partition(result) == {frozenset(MAYORS[:1]), frozenset(MAYORS[1:])}


def test_a_few_marks_bring_the_unmarked_pairs_along(labels_after):
    # At the top of the tree two offices share a cluster. The user says which two should.
    before = labels_after(clusters=2)
    alone = next(
        pairs for pairs in (MAYORS, GOVERNORS, PRESIDENTS) if list(before.values()).count(before[pairs[0]]) == 6
    )
    stays, leaves = (pairs for pairs in (MAYORS, GOVERNORS, PRESIDENTS) if pairs is not alone)
    old = ReviewedCluster(stays + leaves, right=stays[:3], wrong=leaves[:4], name="old")
    new = ReviewedCluster(alone + leaves[:4], right=leaves[:4], name="new")
    assert labels_after(old, new, clusters=2) == dict.fromkeys(stays, "old") | dict.fromkeys(alone + leaves, "new")


def test_a_pair_marked_wrong_outright_is_skipped(corpus_of):
    result = cluster(corpus_of(PAGES), rows_of(GOLD), review=Review(wrong_pairs=MAYORS[:1]))
    assert reasons(result) == {MAYORS[0]: "the review marks it wrong"}


@pytest.mark.parametrize("method", ["auto", "mori"])
def test_any_marks_hold_at_any_cut(method, corpus_of):
    corpus, chance = corpus_of(PAGES), random.Random(0)
    for _ in range(40):
        pairs = chance.sample(sorted(GOLD), len(GOLD))
        reviewed = [
            ReviewedCluster(tuple(part), tuple(part[: chance.randrange(4)]), tuple(part[chance.randint(4, 6) :]), name)
            for part, name in ((pairs[:6], "a"), (pairs[6:12], "b"), (pairs[12:], ""))
        ]
        options = ClusterOptions(method, chance.choice([None, 1, 2, 3, 6]))
        result = cluster(corpus, rows_of(GOLD), options, Review(clusters=tuple(reviewed)))
        home = {(pair.e1, pair.e2): found for found in result.clusters for pair in found.pairs}
        assert set(home) == set(GOLD)
        for marks in reviewed:
            homes = {home[pair].id for pair in marks.right}
            assert len(homes) <= 1
            assert not homes & {home[pair].id for pair in marks.wrong}
            if marks.name:
                (named,) = (found for found in result.clusters if marks.name in found.labels)
                assert homes <= {named.id}
                assert all(home[pair] is not named for pair in marks.wrong)
