"""A run that starts from the last one reports only real changes."""

import random

import pytest

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.records.given import Review, ReviewedCluster
from tests.cluster.world import ENGLISH, JAPANESE, first_labels, partition, rows_of, some, world

GOLD, PAGES = world(some(ENGLISH, "mayor", "governor", "president"), size=6)
MAYORS, GOVERNORS, PRESIDENTS = (
    [pair for pair in GOLD if GOLD[pair] == office] for office in ("mayor", "governor", "president")
)
METHODS = pytest.mark.parametrize("method", ["auto", "mori"])


def ids(clustering):
    return {(pair.e1, pair.e2): found.id for found in clustering.clusters for pair in found.pairs}


def with_pair_moved(result, pair, to):
    """The result as JSON, as if `pair` had been put with `to`."""
    saved = result.to_dict()
    home, target = (next(c for c in saved["clusters"] if c["id"] == ids(result)[p]) for p in (pair, to))
    row = next(row for row in home["pairs"] if (row["e1"], row["e2"]) == pair)
    home["pairs"].remove(row)
    target["pairs"].append(row)
    return saved


def pages_saying(pair, office):
    forms = ("{} is the {} of {}.", "{}, now {} of {}, spoke.", "{} was sworn in as {} of {}.", "{}, {} of {}, won.")
    return [f"<p>{form.format(pair[0], office, pair[1])}</p>" for form in forms]


@METHODS
@pytest.mark.parametrize("seed", range(4))
def test_one_new_sentence_moves_no_other_pair(method, seed, corpus_of):
    # With one mention each, and more clusters than relations, a fresh start is at its least steady.
    gold, pages = world(ENGLISH, mentions=1, seed=seed)
    options, pair = ClusterOptions(method, 9), random.Random(seed).choice(sorted(gold))
    first = cluster(corpus_of(pages), rows_of(gold), options)
    corpus = corpus_of([*pages, pages_saying(pair, gold[pair])[0]])
    second = cluster(corpus, rows_of(gold), options, last=first.to_dict())
    assert {**ids(second), pair: 0} == {**ids(first), pair: 0}


@pytest.mark.parametrize("fingerprints", [True, False])
def test_an_unchanged_pair_stays_even_where_it_fits_badly_until_a_fresh_start(fingerprints, corpus_of):
    corpus = corpus_of(PAGES)
    first = cluster(corpus, rows_of(GOLD))
    last = with_pair_moved(first, MAYORS[0], to=PRESIDENTS[0])
    if not fingerprints:
        for row in (row for found in last["clusters"] for row in found["pairs"]):
            del row["fingerprint"]
    assert ids(cluster(corpus, rows_of(GOLD), last=last)) == ids(first) | {MAYORS[0]: ids(first)[PRESIDENTS[0]]}
    assert ids(cluster(corpus, rows_of(GOLD), last=last, fresh=True)) == ids(first)


@METHODS
def test_a_pair_moves_only_when_its_evidence_says_another_relation(method, corpus_of):
    options, (elected, reelected) = ClusterOptions(method, 3), MAYORS[:2]
    gold, pages = world(some(ENGLISH, "mayor", "governor", "president"), size=6, mentions=5)
    first = cluster(corpus_of(pages), rows_of(gold), options)
    news = pages_saying(elected, "president") + pages_saying(reelected, "mayor")[:1]
    corpus = corpus_of([page for page in pages if elected[0] not in page] + news)
    second = cluster(corpus, rows_of(gold), options, last=first.to_dict())
    assert ids(second) == ids(first) | {elected: ids(first)[PRESIDENTS[0]]}


def test_a_pair_alone_joins_the_relation_that_it_now_has(corpus_of):
    loner, options = ("Zoe Quill", "Ajax"), ClusterOptions(clusters=4)
    first = cluster(corpus_of(PAGES + pages_saying(loner, "coach")), rows_of([*GOLD, loner]), options)
    assert frozenset([loner]) in partition(first)
    corpus = corpus_of(PAGES + pages_saying(loner, "mayor"))
    second = cluster(corpus, rows_of([*GOLD, loner]), options, last=first.to_dict())
    assert ids(second) == ids(first) | {loner: ids(first)[MAYORS[0]]}


@pytest.mark.parametrize("offices", [JAPANESE, ENGLISH], ids=["japanese", "english"])
def test_new_pairs_join_their_relation_and_a_new_relation_gets_a_new_id(offices, corpus_of):
    gold, pages = world(offices)
    corpus = corpus_of(pages)
    for late in offices:
        early = [pair for number, pair in enumerate(gold) if gold[pair] != late and number % 4]
        first = cluster(corpus, rows_of(early))
        second = cluster(corpus, rows_of(gold), last=first.to_dict())
        assert first_labels(second) == gold
        assert ids(first).items() <= ids(second).items()
        assert {ids(second)[pair] for pair in gold if gold[pair] == late} == {len(first.clusters) + 1}


def test_old_pairs_can_found_a_new_relation(corpus_of):
    first, coaches = cluster(corpus_of(PAGES), rows_of(GOLD)), [*MAYORS[:2], *GOVERNORS[:2]]
    pages = [page for page in PAGES if not any(person in page for person, _ in coaches)]
    pages += [page for pair in coaches for page in pages_saying(pair, "coach")]
    second = cluster(corpus_of(pages), rows_of(GOLD), last=first.to_dict())
    assert ids(second) == ids(first) | dict.fromkeys(coaches, 4)


def test_a_fixed_number_of_clusters_holds_and_a_changed_option_starts_afresh(corpus_of):
    corpus, two = corpus_of(PAGES), ClusterOptions(clusters=2)
    first = cluster(corpus, rows_of(MAYORS + GOVERNORS), two)
    second = cluster(corpus, rows_of(GOLD), two, last=first.to_dict())
    assert len(second.clusters) == 2 and ids(first).items() <= ids(second).items()
    for options, changed in ((ClusterOptions(clusters=3), "clusters"), (ClusterOptions("mori", 2), "method")):
        third = cluster(corpus, rows_of(GOLD), options, last=second.to_dict())
        assert partition(third) == partition(cluster(corpus, rows_of(GOLD), options))
        assert third.run.notes[-1].endswith(f"other options: {changed}.")


def test_ids_follow_their_pairs_at_a_fresh_start(corpus_of):
    corpus = corpus_of(PAGES)
    last = cluster(corpus, rows_of(MAYORS + GOVERNORS)).to_dict()
    for found in last["clusters"]:
        found["id"] = {"mayor": 7, "governor": 3}[found["labels"][0]]
    result = cluster(corpus, rows_of(GOLD), last=last, fresh=True)
    assert {found.labels[0]: found.id for found in result.clusters} == {"mayor": 7, "governor": 3, "president": 8}
    assert {pair.runner_up for found in result.clusters for pair in found.pairs} <= {3, 7, 8}


def test_a_last_run_of_another_kind_or_of_other_pairs_is_no_start(corpus_of):
    corpus = corpus_of(PAGES)
    assert cluster(corpus, rows_of(GOLD), last={"seeds": ["Ohio"], "results": []}) == cluster(corpus, rows_of(GOLD))
    last = cluster(corpus, rows_of(MAYORS)).to_dict()
    assert set(ids(cluster(corpus, rows_of(GOVERNORS + PRESIDENTS), last=last)).values()) == {2, 3}


@METHODS
def test_any_review_wins_and_moves_nothing_the_next_time(method, corpus_of):
    corpus, chance = corpus_of(PAGES), random.Random(0)
    for _ in range(40):
        options = ClusterOptions(method, chance.choice([None, 2, 3, 6]))
        first = cluster(corpus, rows_of(GOLD), options)
        reviewed = []
        for found in first.clusters:
            pairs = chance.sample([(pair.e1, pair.e2) for pair in found.pairs], len(found.pairs))
            right, wrong = pairs[: chance.randrange(3)], pairs[2 : 2 + chance.randrange(4)]
            reviewed.append(
                ReviewedCluster(tuple(pairs), tuple(right), tuple(wrong), chance.choice(["", "", "a", "b"]))
            )
        review = Review(clusters=tuple(reviewed))
        second = cluster(corpus, rows_of(GOLD), options, review, first.to_dict())
        for marks in reviewed:
            homes = {ids(second)[pair] for pair in marks.right}
            assert len(homes) <= 1 and not homes & {ids(second)[pair] for pair in marks.wrong}
        assert ids(cluster(corpus, rows_of(GOLD), options, review, second.to_dict())) == ids(second)
