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
