"""How well clusters and their labels match gold relations."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import comb
from statistics import fmean
from typing import Any, NamedTuple

from analysis.evaluate.sets import f_measure
from analysis.records.given import Pair
from analysis.text.fold import fold
from analysis.text.names import pair_key
from analysis.text.terms import term_key


class ClusterScores(NamedTuple):
    clusters: int
    skipped: int
    precision: float  # these three are those of Mori et al.
    recall: float
    f: float
    b3: float
    ari: float
    label_mrr: float
    label_f1: float


def b_cubed(gold: Sequence[Hashable], found: Sequence[Hashable]) -> float:
    """The F1 of each item's precision and recall, averaged over the items (Bagga and Baldwin, 1998)."""
    both, in_gold, in_found = Counter(zip(gold, found, strict=True)), Counter(gold), Counter(found)
    precision = sum(count**2 / in_found[cluster] for (_, cluster), count in both.items()) / len(gold)
    recall = sum(count**2 / in_gold[relation] for (relation, _), count in both.items()) / len(gold)
    return f_measure(precision, recall)


def adjusted_rand(gold: Sequence[Hashable], found: Sequence[Hashable]) -> float:
    """1 for the same grouping, and 0 on average for a random one (Hubert and Arabie, 1985)."""
    tallies = (Counter(zip(gold, found, strict=True)), Counter(gold), Counter(found))
    both, in_gold, in_found = (sum(comb(count, 2) for count in tally.values()) for tally in tallies)
    chance, best = in_gold * in_found / max(1, comb(len(gold), 2)), (in_gold + in_found) / 2
    return 1.0 if best == chance else (both - chance) / (best - chance)


def score_clusters(clustering: Mapping[str, Any], gold: Mapping[Pair, str]) -> ClusterScores:
    """`clustering` is what `--format json` prints. A gold pair that it does not place is a cluster of its own."""
    relations = {pair_key(pair): relation for pair, relation in gold.items()}
    members: dict[int, list[Pair]] = defaultdict(list)
    evidence: dict[Pair, str] = {}
    for number, cluster in enumerate(clustering["clusters"]):
        for pair in cluster["pairs"]:
            if (key := pair_key((pair["e1"], pair["e2"]))) in relations:
                members[number].append(key)
                evidence[key] = fold(" ".join(item["snippet"] for item in pair["evidence"]))
    sizes = Counter(relations.values())
    placed_right: Counter[str] = Counter()
    precisions, reciprocal_ranks, label_scores = [], 0.0, 0.0
    for number, pairs in members.items():
        # A cluster stands for the relation that most of its pairs have.
        relation, right = Counter(sorted(relations[pair] for pair in pairs)).most_common(1)[0]
        placed_right[relation] += right
        precisions.append(right / len(pairs))
        if labels := clustering["clusters"][number]["labels"]:
            reciprocal_ranks += len(pairs) * _reciprocal_rank(labels, relation)
            showing = [relations[pair] for pair, text in evidence.items() if fold(labels[0]) in text]
            label_scores += len(pairs) * 2 * showing.count(relation) / (len(showing) + sizes[relation])
    precision = fmean(precisions or [0])
    recall = fmean(placed_right[relation] / size for relation, size in sizes.items())
    homes = {pair: number for number, pairs in members.items() for pair in pairs}
    truth, found = list(relations.values()), [homes.get(pair, pair) for pair in relations]
    return ClusterScores(
        len(members),
        len(relations) - len(homes),
        precision,
        recall,
        f_measure(precision, recall),
        b_cubed(truth, found) if homes else 0.0,
        adjusted_rand(truth, found) if homes else 0.0,
        reciprocal_ranks / max(1, len(homes)),
        label_scores / max(1, len(homes)),
    )


def _reciprocal_rank(labels: Sequence[str], relation: str) -> float:
    """A relation may have several names, parted by |."""
    names = {term_key(name.replace("_", " ")) for name in relation.split("|")}
    return next((1 / rank for rank, label in enumerate(labels, 1) if term_key(label) in names), 0.0)
