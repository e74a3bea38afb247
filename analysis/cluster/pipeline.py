"""Relation clustering: rows -> passages -> vectors -> tree -> groups -> labels."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from analysis import limits
from analysis.cluster.cache import cached_study
from analysis.cluster.grouping import Grouping, group
from analysis.cluster.options import ClusterOptions
from analysis.cluster.resuming import NEW, cluster_ids, last_run
from analysis.cluster.rows import distinct_rows, wanted_by
from analysis.cluster.study import Study
from analysis.cluster.tree import Merges
from analysis.corpus.reader import Corpus
from analysis.page.snippets import is_one_sentence
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, PairRow, Review
from analysis.records.results import Cluster, ClusteredPair, Clustering, Pair, Run, Skipped, Tree
from analysis.terminal import counted
from analysis.text.names import pair_key
from analysis.text.words import dictionary_name

_DEFAULTS = ClusterOptions()
_PUBLISHED_MIN_HITS = 1
# Changing one of these asks for other clusters than the last run's.
_SHAPING_OPTIONS = ("method", "clusters", "distance", "between", "around", "whole_page", "lang")


def cluster(
    corpus: Corpus,
    pairs: Sequence[PairRow] | None,
    options: ClusterOptions = _DEFAULTS,
    review: Review = NO_REVIEW,
    last: Mapping[str, Any] | None = None,
    fresh: bool = False,
) -> Clustering:
    """Group the pairs by relation; with None, the pairs that were crawled into the corpus.

    `last` is the last run's result as JSON. Its ids are handed on, and its clusters are the starting point, unless
    `fresh` is set or the options have changed.
    """
    dictionary = dictionary_name(options.dictionary)
    crawled = corpus.crawled_pairs()
    rows = distinct_rows([PairRow(*pair) for pair in crawled] if pairs is None else pairs)
    if not rows and pairs is None:
        raise YukariError("no pairs were crawled into this corpus; name a file of pairs, two names a row")
    reasons = _refusals(rows, {pair_key(pair): hits for pair, hits in crawled.items()}, options, review)
    studied = [key for key in rows if key not in reasons]
    if options.method == "mori":
        limits.require_within(len(studied), limits.PAIRS_FOR_MORI, "pairs for method mori")
    study = cached_study(corpus, wanted_by(rows[key] for key in studied), options)
    reasons |= {key: reason for key, reason in zip(studied, study.reasons, strict=True) if reason}
    skipped = tuple(Skipped(row.e1, row.e2, reasons[key], row.extra) for key, row in rows.items() if key in reasons)
    numbers = {key: number for number, key in enumerate(key for key in studied if key not in reasons)}
    kept = [rows[key] for key in numbers]
    before = last_run(last or {}, numbers, study)
    resumes = not fresh and bool((before.ids != NEW).any())
    changed = _changed_options(last, options) if last and resumes else []
    clusters: tuple[Cluster, ...] = ()
    if kept:
        grouping = group(study, options, review, numbers, before if resumes and not changed else None)
        clusters = _clusters(kept, study, grouping, cluster_ids(before, grouping.groups))
    notes = _notes(clusters, skipped, options)
    if changed:
        notes += (f"The pairs were clustered afresh, since the last run had other options: {', '.join(changed)}.",)
    parameters = {name: value for name, value in asdict(options).items() if value is not None}
    run = Run(parameters, len(study.sources), dictionary, notes, review, sources=frozenset(study.sources))
    return Clustering(clusters, skipped, run, _tree(kept, study.merges) if kept else Tree())


def _changed_options(last: Mapping[str, Any], options: ClusterOptions) -> list[str]:
    return [name for name in _SHAPING_OPTIONS if last["parameters"].get(name) != getattr(options, name)]


def _refusals(
    keys: Iterable[Pair], hits: dict[Pair, int | None], options: ClusterOptions, review: Review
) -> dict[Pair, str]:
    """The pairs that are skipped before any page is read, with the reason."""
    least = _PUBLISHED_MIN_HITS * (options.method == "mori") if options.min_hits is None else options.min_hits
    wrong = set(map(pair_key, review.wrong_pairs))
    reasons = {}
    for key in keys:
        if key[0] == key[1]:
            reasons[key] = "the two names are the same"
        elif key in wrong:
            reasons[key] = "the review marks it wrong"
        elif (count := hits.get(key)) is not None and count < least:
            reasons[key] = f"its search counted {counted(count, 'hit')}, fewer than {least:,}"
    return reasons


def _clusters(rows: Sequence[PairRow], study: Study, grouping: Grouping, ids: dict[int, int]) -> tuple[Cluster, ...]:
    """The largest cluster first, and in each the surest pair first."""
    members: dict[int, list[ClusteredPair]] = {number: [] for number in ids}
    # Names that never share a sentence may only be neighbours. A pair that the user confirmed stays at 1.
    apart = np.array([not any(map(is_one_sentence, snippets)) for snippets in study.evidence]) & (
        grouping.confidence < 1
    )
    confidence, places = (grouping.confidence / (1 + apart)).round(3), study.positions.round(4).tolist()
    for pair in np.argsort(-confidence, kind="stable").tolist():
        row, runner_up = rows[pair], ids[grouping.runner_up[pair]] if len(ids) > 1 else None
        about = (
            study.words[pair],
            float(confidence[pair]),
            runner_up,
            tuple(places[pair]),
            row.extra,
            study.fingerprints[pair],
        )
        members[grouping.groups[pair]].append(ClusteredPair(row.e1, row.e2, study.evidence[pair], *about))
    return tuple(Cluster(id, grouping.labels[number], tuple(members[number])) for number, id in ids.items())


def _tree(rows: Sequence[PairRow], merges: Merges) -> Tree:
    leaves: list[list[Pair]] = [[] for _ in range(len(merges.children) + 1)]
    for row, leaf in zip(rows, merges.leaves.tolist(), strict=True):
        leaves[leaf].append((row.e1, row.e2))
    joins = zip(merges.children.tolist(), merges.heights.round(6).tolist(), strict=True)
    return Tree(tuple(map(tuple, leaves)), tuple((one, other, height) for (one, other), height in joins))


def _notes(clusters: Sequence[Cluster], skipped: Sequence[Skipped], options: ClusterOptions) -> tuple[str, ...]:
    if not clusters and not skipped:
        return ("There are no pairs to cluster. A file of pairs has two names a row.",)
    if not clusters:
        example = f"{skipped[0].e1} and {skipped[0].e2}, for example: {skipped[0].reason}"
        return (
            f"No pair has enough evidence ({example}). Crawl pages about the pairs with `yukari cluster PAIRS`, "
            "give aliases for the names, or raise --between.",
        )
    if options.clusters not in (None, len(clusters)):
        placed = counted(sum(len(found.pairs) for found in clusters), "pair")
        return (f"Made {counted(len(clusters), 'cluster')}, not {options.clusters:,}, of the {placed} with evidence.",)
    return ()
