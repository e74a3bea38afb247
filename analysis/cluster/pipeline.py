"""Relation clustering: rows -> passages -> vectors -> tree -> groups -> labels."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from analysis import limits
from analysis.cluster.cache import cached_study
from analysis.cluster.corrections import is_withdrawn, regrouped, unmerged, verdicts_of
from analysis.cluster.grouping import Grouping, group
from analysis.cluster.methods import method_for
from analysis.cluster.options import ClusterOptions
from analysis.cluster.parameters import TUNED, Parameters
from analysis.cluster.resuming import NEW, changed_options, cluster_ids, last_run
from analysis.cluster.rows import distinct_rows, wanted_by
from analysis.cluster.stating import Stated, members_of
from analysis.cluster.study import Study
from analysis.cluster.tree import Merges
from analysis.corpus.reader import Corpus
from analysis.records.clusters import Cluster, ClusteredPair, Clustering, Skipped, Tree
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Pair, PairRow, Review
from analysis.records.results import Run
from analysis.terminal import counted
from analysis.text.names import pair_key
from analysis.text.words import dictionary_name

Saved = Mapping[str, Any]

_DEFAULTS = ClusterOptions()
# By some words of the reason that a pair was skipped for.
_CURES = {
    "no page holds": "Crawl pages about the pairs with `yukari cluster PAIRS`, or give aliases for the names.",
    "never within": "Raise --between.",
    "only in menus": "--method mori reads those too.",
    "in the language": "Leave out --lang.",
    "search counted": "Lower --min-hits.",
}


def cluster(
    corpus: Corpus,
    pairs: Sequence[PairRow] | None,
    options: ClusterOptions = _DEFAULTS,
    review: Review = NO_REVIEW,
    last: Saved | None = None,
    fresh: bool = False,
    parameters: Parameters = TUNED,
) -> Clustering:
    """Group the pairs by relation; with None, the pairs that were crawled into the corpus.

    `last` is the last run's result as JSON. Its ids are handed on, and its clusters are the starting point, unless
    `fresh` is set, the options have changed, or a move or merge that it followed has been withdrawn.
    """
    dictionary = dictionary_name(options.dictionary)
    crawled = corpus.crawled_pairs()
    rows = distinct_rows([PairRow(*pair) for pair in crawled] if pairs is None else pairs)
    if not rows and pairs is None:
        raise YukariError("no pairs were crawled into this corpus; name a file of pairs, two names a row")
    options = _for_found_pairs(options, rows.values())
    method = method_for(options, parameters)
    min_hits = method.min_hits if options.min_hits is None else options.min_hits
    reasons = _refusals(rows, {pair_key(pair): hits for pair, hits in crawled.items()}, min_hits, review)
    studied = [key for key in rows if key not in reasons]
    limits.require_within(len(studied), method.most_pairs, f"pairs for method {method.name}")
    study = cached_study(corpus, wanted_by([rows[key] for key in studied]), method)
    reasons |= {key: reason for key, reason in zip(studied, study.reasons, strict=True) if reason}
    skipped = tuple(Skipped(row.e1, row.e2, reasons[key], row.extra) for key, row in rows.items() if key in reasons)
    numbers = {key: number for number, key in enumerate(key for key in studied if key not in reasons)}
    settings = {name: value for name, value in asdict(options).items() if value is not None}
    run = Run(settings, len(study.sources), dictionary, (), review, frozenset(study.sources), study.encoder)
    if not numbers:
        return Clustering((), skipped, replace(run, notes=(_why_empty(skipped), *study.notes)))

    before = last_run(last or {}, numbers, study)
    resumes = not fresh and (before.ids != NEW).any()
    changed = changed_options(last, options) if last and resumes else []
    verdicts = verdicts_of(review.clusters, numbers)
    is_undone = resumes and is_withdrawn((last or {}).get("regrouped", {}), verdicts, numbers)
    start = before if resumes and not (changed or is_undone) else None
    grouping = group(study, method, options, verdicts, start)
    kept = [rows[key] for key in numbers]
    stated = method.state(corpus, study, kept, grouping, options)
    if any(len(decided.namesakes) > 1 for decided in verdicts):
        # Pairs of merged clusters are unlike each other, so each is judged among those of its own part.
        parts = unmerged(study.vectors, grouping.groups, verdicts)
        apart = replace(grouping, groups=parts, phrases=method.label(study.phrases, parts), names={})
        stated = replace(method.state(corpus, study, kept, apart, options), labels=stated.labels)
    ids = cluster_ids(before, grouping.groups)
    clusters = _clusters(kept, study, grouping, stated, ids, last if last and start and stated.may_waver else {})
    notes = (*_notes(len(clusters), len(kept), options, changed), *study.notes)
    tree = _tree(kept, study.merges)
    return Clustering(clusters, skipped, replace(run, notes=notes), tree, regrouped(verdicts, list(numbers)))


def _refusals(keys: Iterable[Pair], hits: dict[Pair, int | None], min_hits: int, review: Review) -> dict[Pair, str]:
    """The pairs that are skipped before any page is read, with the reason."""
    wrong = set(map(pair_key, review.wrong_pairs))
    reasons = {}
    for key in keys:
        if key[0] == key[1]:
            reasons[key] = "the two names are the same"
        elif key in wrong:
            reasons[key] = "the review marks it wrong"
        elif (count := hits.get(key)) is not None and count < min_hits:
            reasons[key] = f"its search counted {counted(count, 'hit')}, fewer than {min_hits:,}"
    return reasons


def _for_found_pairs(options: ClusterOptions, rows: Iterable[PairRow]) -> ClusterOptions:
    """Pairs that were found with no lists have hundreds of relations, which no cut of the tree keeps apart."""
    asks_for_a_cut = (options.clusters, options.distance) != (None, None) or options.encoder not in (None, "none")
    is_found = {all(row.types) for row in rows} == {True}
    return (
        replace(options, method="phrases") if options.method == "auto" and is_found and not asks_for_a_cut else options
    )


def _clusters(
    rows: Sequence[PairRow], study: Study, grouping: Grouping, stated: Stated, ids: dict[int, int], last: Saved
) -> tuple[Cluster, ...]:
    """The largest cluster first, and in each the members and the surest pairs first."""
    labels = [tuple(dict.fromkeys((*grouping.names.get(n, ()), *found))) for n, found in enumerate(stated.labels)]
    marks = {
        (pair["e1"], pair["e2"], pair.get("fingerprint"), *cluster["labels"][:1]): pair.get("member")
        for cluster in last.get("clusters", ())
        for pair in cluster["pairs"]
    }
    now = zip(rows, study.fingerprints, grouping.groups, strict=True)
    were = np.array([marks.get((row.e1, row.e2, passages, *labels[group][:1])) for row, passages, group in now], float)
    members, confidence = members_of(study, grouping, stated.confidence, were)
    pairs: dict[int, list[ClusteredPair]] = {number: [] for number in ids}
    places = study.positions.round(4).tolist()
    for pair in np.lexsort((-confidence, ~members)).tolist():
        row, statement = rows[pair], study.statements[pair]
        found = ClusteredPair(
            row.e1,
            row.e2,
            stated.evidence[pair],
            study.words[pair],
            float(confidence[pair]),
            runner_up=ids[grouping.runner_up[pair]] if len(ids) > 1 else None,
            position=tuple(places[pair]),
            extra=row.extra,
            fingerprint=study.fingerprints[pair],
            member=bool(members[pair]),
            qualifier="" if members[pair] else statement.qualifier,
            direction=statement.direction if stated.directed[pair] and (members[pair] or statement.qualifier) else "",
            phrase=statement.phrase if stated.evidence[pair][0] == study.evidence[pair][0] else "",
            e1_aliases=row.e1_aliases,
            e2_aliases=row.e2_aliases,
        )
        pairs[grouping.groups[pair]].append(found)
    return tuple(Cluster(id, labels[number], tuple(pairs[number])) for number, id in ids.items())


def _tree(rows: Sequence[PairRow], merges: Merges) -> Tree:
    leaves: list[list[Pair]] = [[] for _ in range(len(merges.children) + 1)]
    for row, leaf in zip(rows, merges.leaves.tolist(), strict=True):
        leaves[leaf].append((row.e1, row.e2))
    joins = zip(merges.children.tolist(), merges.heights.round(6).tolist(), strict=True)
    return Tree(tuple(map(tuple, leaves)), tuple((one, other, height) for (one, other), height in joins))


def _why_empty(skipped: Sequence[Skipped]) -> str:
    if not skipped:
        return "There are no pairs to cluster. A file of pairs has two names a row."
    reason = Counter(pair.reason for pair in skipped).most_common(1)[0][0]
    example = next(pair for pair in skipped if pair.reason == reason)
    cure = next((cure for sign, cure in _CURES.items() if sign in reason), "")
    return f"Every pair was skipped ({example.e1} and {example.e2}, for example: {reason}). {cure}".strip()


def _notes(clusters: int, pairs: int, options: ClusterOptions, changed: Sequence[str]) -> Iterator[str]:
    if options.clusters not in (None, clusters):
        placed = counted(pairs, "pair")
        yield f"Made {counted(clusters, 'cluster')}, not {options.clusters:,}, of the {placed} with evidence."
    if changed:
        yield f"The pairs were clustered afresh, since the last run had other options: {', '.join(changed)}."
