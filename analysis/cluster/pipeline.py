"""Pairs in, labelled clusters out."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from analysis.cluster.contexts import gather
from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import Corpus
from analysis.inputs.records import NO_REVIEW, PairRow, Review
from analysis.results import Cluster, ClusteredPair, Clustering, Run, Skipped, Tree
from analysis.text.fold import fold
from analysis.text.snippets import snippet_of
from analysis.text.words import find_dictionary

_DEFAULTS = ClusterOptions()


def cluster(
    corpus: Corpus, pairs: Sequence[PairRow] | None, options: ClusterOptions = _DEFAULTS, review: Review = NO_REVIEW
) -> Clustering:
    if pairs is None:
        pairs = [PairRow(*search.pair) for search in corpus.searches() if search.pair]
    rows = sorted({(row.e1, row.e2): row for row in pairs}.values(), key=lambda row: (row.e1, row.e2))
    contexts = gather(corpus, [((fold(row.e1),), (fold(row.e2),)) for row in rows], options)
    owners, used = contexts.places[:, 0], set(contexts.places[:, 1].tolist())
    spread = np.array([len(corpus.candidates(term) & used) for term in contexts.terms])
    usable = (spread >= 2) & (spread <= len(used) / 2) if len(used) >= 10 else spread > 0
    idf = usable * np.log((len(used) + 1) / np.maximum(spread, 1))
    by_pair = sparse.csr_array((np.ones(len(owners)), (owners, np.arange(len(owners)))), (len(rows), len(owners)))
    weights = sparse.csr_array((by_pair @ contexts.counts).multiply(idf))
    kept = np.flatnonzero(weights.sum(axis=1))
    skipped = [rows[number] for number in np.setdiff1d(np.arange(len(rows)), kept)]
    weights = weights[kept]
    groups, merges = np.zeros(len(kept), int), np.zeros((0, 4))
    if len(kept) > 1:
        unit = sparse.csr_array(weights.multiply(1 / np.sqrt(weights.power(2).sum(axis=1))[:, None]))
        merges = linkage(squareform(1 - (unit @ unit.T).toarray(), checks=False).clip(0), "complete")
        groups = cut_tree(merges, min(len(kept), options.clusters or round(len(kept) ** 0.5 / 1.4))).ravel()
    clusters = []
    for group in np.unique(groups):
        totals = weights[groups == group].sum(axis=0)
        labels = tuple(contexts.terms[term] for term in np.argsort(-totals, kind="stable")[:8] if totals[term])
        members = []
        for number in kept[groups == group]:
            row, places = rows[number], contexts.places[owners == number][:3].tolist()
            evidence = tuple(snippet_of(corpus.document(page), ((a, b), (c, d))) for _, page, a, b, c, d in places)
            members.append(ClusteredPair(row.e1, row.e2, evidence, extra=row.extra))
        clusters.append(Cluster(int(group) + 1, labels, tuple(members)))
    leaves = tuple(((rows[number].e1, rows[number].e2),) for number in kept)
    return Clustering(
        tuple(clusters),
        tuple(Skipped(row.e1, row.e2, "no page has words near both names", row.extra) for row in skipped),
        Run(asdict(options), len(used), find_dictionary(options.dictionary).parent.name),
        Tree(leaves, tuple((int(a), int(b), float(height)) for a, b, height, _ in merges)),
    )
