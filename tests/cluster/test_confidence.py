import numpy as np
from scipy import sparse

from analysis.cluster.matrices import unit_rows
from analysis.cluster.membership import likeness_to_core
from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.records.given import PairRow


def test_names_that_never_share_a_sentence_get_a_low_confidence(corpus_of):
    pages = [
        "<p>Ann was governor of Ohio.</p><p>Bo was governor of Utah.</p>",
        "<p>Cy sang in Lyon.",
        "<p>Di sang in Rome.",
    ]
    pairs = [("Ann", "Ohio"), ("Bo", "Utah"), ("Ann", "Utah"), ("Cy", "Lyon"), ("Di", "Rome")]
    result = cluster(corpus_of(pages), [PairRow(*pair) for pair in pairs], ClusterOptions(clusters=2))
    confidence = {(pair.e1, pair.e2): pair.confidence for group in result.clusters for pair in group.pairs}
    assert confidence["Ann", "Utah"] <= 0.5 < confidence["Ann", "Ohio"]


def test_the_core_of_a_mixed_cluster_settles_in_one_relation():
    for seed in range(20):
        chance = np.random.default_rng(seed)
        relations = chance.permutation(np.arange(60) < 33)
        points = unit_rows(np.eye(8)[relations.astype(int)] + chance.normal(0, 0.1, (60, 8)))
        likeness = likeness_to_core(sparse.csr_array(points))
        assert likeness[relations].min() > 0.7 and likeness[~relations].max() < 0.4
