"""How many pairs are stated, how many of those are right, and whether confidence means what it says.

Every figure for a set uses weights that were fitted on the other sets. The weights fitted on all are printed last.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from sklearn.linear_model import LogisticRegression

from analysis.cluster import membership, stating
from analysis.cluster.pipeline import cluster
from analysis.corpus.reader import Corpus
from analysis.inputs.readers import read_gold_pairs
from analysis.records.clusters import ClusteredPair, Clustering
from analysis.records.given import Pair, PairRow
from analysis.text.names import pair_key
from benchmarks.harness import cached_corpus, data_parser, print_table

PAIRS_A_SET = 200  # a larger set counts for no more, so that its habits do not decide the weights
BANDS = (0.0, 0.5, 0.7, 0.85, 0.95, 1.01)


class Judged(NamedTuple):
    pairs: list[ClusteredPair]  # in the order of the signals
    right: np.ndarray  # whether each has the commonest gold relation of its cluster's surer half
    signals: Mapping[str, np.ndarray]
    stated_right: float


def main(data: Path) -> None:
    tables = {table.stem: table for table in sorted((data / "relations").glob("*.tsv"))}
    runs = {name: _judged(table, membership.WEIGHTS) for name, table in tables.items()}
    held_out = {
        name: _judged(table, _fitted(run for other, run in runs.items() if other != name))
        for name, table in tables.items()
    }
    shares = {
        name: (sum(pair.member for pair in run.pairs) / len(read_gold_pairs(tables[name])), run.stated_right)
        for name, run in held_out.items()
    }
    shares["Mean"] = tuple(np.mean(list(shares.values()), axis=0))
    rows = [(name, f"{stated:.2f}", f"{right:.2f}") for name, (stated, right) in shares.items()]
    print_table("Statements", ("Set", "Stated", "Right"), rows)
    print_table("Reliability", ("Confidence", "Pairs", "Mean", "Right"), _reliability(list(held_out.values())))
    print({name: round(weight, 1) for name, weight in _fitted(runs.values()).items()})


def _judged(table: Path, weights: Mapping[str, float]) -> Judged:
    gold, signals = read_gold_pairs(table), dict[str, np.ndarray]()

    def probabilities(found: Mapping[str, np.ndarray]) -> np.ndarray:
        signals.update(found)
        return membership.probabilities(found, weights)

    folder = cached_corpus(table.with_suffix(".jsonl.gz"))
    with Corpus(folder) as corpus, patch.object(stating, "probabilities", probabilities):
        result = cluster(corpus, [PairRow(*pair) for pair in gold])
    pairs, right = zip(*sorted(_marked(result, gold), key=lambda row: pair_key((row[0].e1, row[0].e2))), strict=True)
    stated = [Counter(gold[p.e1, p.e2] for p in found.pairs if p.member) for found in result.clusters]
    share = sum(max(tally.values(), default=0) for tally in stated) / max(1, sum(tally.total() for tally in stated))
    return Judged(list(pairs), np.array(right), signals, share)


def _marked(result: Clustering, gold: Mapping[Pair, str]) -> Iterable[tuple[ClusteredPair, bool]]:
    for found in result.clusters:
        surest = found.pairs[: (len(found.pairs) + 1) // 2]
        commonest = Counter(gold[pair.e1, pair.e2] for pair in surest).most_common(1)[0][0]
        yield from ((pair, gold[pair.e1, pair.e2] == commonest) for pair in found.pairs)


def _weights_of(runs: list[Judged]) -> np.ndarray:
    return np.concatenate([np.full(len(run.right), min(1, PAIRS_A_SET / len(run.right))) for run in runs])


def _fitted(runs: Iterable[Judged]) -> dict[str, float]:
    runs, names = list(runs), list(membership.WEIGHTS)
    signals = np.vstack([np.column_stack([run.signals[name] for name in names]) for run in runs])
    model = LogisticRegression(C=3, fit_intercept=False)
    model.fit(signals, np.concatenate([run.right for run in runs]), _weights_of(runs))
    return dict(zip(names, model.coef_[0].tolist(), strict=True))


def _reliability(runs: list[Judged]) -> Iterable[tuple[str, ...]]:
    """Without the qualified pairs, whose gold relation is the plain one."""
    pairs = [pair for run in runs for pair in run.pairs]
    confidence, right = np.array([pair.confidence for pair in pairs]), np.concatenate([run.right for run in runs])
    is_plain, weights = np.array([not pair.qualifier for pair in pairs]), _weights_of(runs)
    for low, high in pairwise(BANDS):
        if (band := is_plain & (low <= confidence) & (confidence < high)).any():
            means = (f"{np.average(values[band], weights=weights[band]):.2f}" for values in (confidence, right))
            yield f"{low:.2f} to {min(high, 1):.2f}", f"{band.sum():,}", *means


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
