import random
from statistics import fmean

import pytest
from sklearn.metrics import adjusted_rand_score

from analysis.evaluate.clusters import adjusted_rand, b_cubed, score_clusters
from analysis.evaluate.sets import draw_seeds, score_set
from analysis.records.given import Name

GOLD_SET = [Name("Ohio"), Name("Utah", ("UT",)), Name("Iowa"), Name("Maine"), Name("Texas")]


def expansion(seeds, members, others=()):
    rows = [{"name": name, "member": name in members} for name in (*members, *others)]
    return {"seeds": seeds, "results": rows}


def clustering(*clusters):
    """Each cluster is its labels and a text that names its pairs by one letter. The evidence is the first label."""
    return {
        "clusters": [
            {"labels": labels, "pairs": [{"e1": e1, "e2": "x", "evidence": [{"snippet": labels[0]}]} for e1 in pairs]}
            for labels, pairs in clusters
        ]
    }


def gold(**relations):
    return {(e1, "x"): relation for relation, pairs in relations.items() for e1 in pairs}


def test_average_precision_by_hand():
    scores = score_set(expansion(["Ohio"], ["ＵＴＡＨ", "Paris", "UT"], ["Iowa"]), GOLD_SET)
    assert scores.ap == pytest.approx((1 / 1 + 2 / 2 + 3 / 5) / 5)
    assert scores.ap_without_seeds == pytest.approx((1 / 1 + 2 / 4) / 4)
    assert scores[2:] == pytest.approx((1 / 2, 1 / 4, 1 / 3))


def test_the_ranking_is_scored_to_its_depth_only():
    scores = score_set(expansion(["Ohio"], ["Utah", "Iowa", "Maine", "Texas"]), GOLD_SET, depth=3)
    assert (scores.ap, scores.member_f1) == (3 / 5, 1)


def test_draws_do_not_depend_on_the_order_of_the_gold_list():
    assert draw_seeds(GOLD_SET, 5, 3) == draw_seeds(GOLD_SET[::-1], 5, 3)
    assert len(set(draw_seeds(GOLD_SET, 5, 3))) > 1


def test_b_cubed_and_ari_match_their_definitions():
    chance = random.Random(0)
    for _ in range(100):
        size = chance.randint(1, 15)
        truth, found = ([chance.randrange(count) for _ in range(size)] for count in (3, chance.randint(1, 5)))
        items = list(zip(truth, found, strict=True))
        precision = fmean(items.count(item) / found.count(item[1]) for item in items)
        recall = fmean(items.count(item) / truth.count(item[0]) for item in items)
        assert b_cubed(truth, found) == pytest.approx(2 * precision * recall / (precision + recall))
        assert adjusted_rand(truth, found) == pytest.approx(adjusted_rand_score(truth, found))


def test_the_published_precision_and_recall_by_hand():
    scores = score_clusters(clustering((["mayor"], "abce"), (["coach"], "fz")), gold(mayor="abcd", coach="ef"))
    assert (scores.clusters, scores.skipped) == (2, 1)
    assert scores.precision == pytest.approx((3 / 4 + 1 / 1) / 2)
    assert scores.recall == pytest.approx((3 / 4 + 1 / 2) / 2)


def test_labels_are_scored_by_name_and_by_what_they_pick_out():
    truth = gold(**{"finance_minister": "ab", "首相|総理大臣": "cd"})
    good = score_clusters(clustering((["Finance Ministers"], "ab"), (["総理大臣"], "cd")), truth)
    general = score_clusters(clustering((["said", "finance minister"], "ab"), (["said", "副首相"], "cd")), truth)
    assert (good.label_mrr, good.label_f1) == (1, 1)
    assert (general.label_mrr, general.label_f1) == pytest.approx((1 / 4, 2 / 3))


def test_no_clusters_score_nothing():
    scores = score_clusters(clustering(), gold(mayor="ab"))
    assert (scores.skipped, scores.f, scores.ari, scores.label_mrr) == (2, 0, 0, 0)
