"""Both clustering methods on every set of pairs, with each dictionary, and what each part of `auto` adds."""

import random
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from analysis.cluster.options import ClusterOptions
from analysis.cluster.parameters import TUNED, Parameters
from analysis.cluster.pipeline import cluster
from analysis.corpus.reader import Corpus
from analysis.encoder.models import installed_models
from analysis.evaluate.clusters import ClusterScores, score_clusters
from analysis.inputs.readers import read_gold_pairs
from analysis.records.given import PairRow
from analysis.records.results import Pair
from benchmarks.harness import cached_corpus, data_parser, print_table

FULL_UNIDIC = Path("/var/lib/mecab/dic/unidic")
RESAMPLES, SHARE = 8, 0.8
SMALL_SET = 1_000
Gold = Mapping[Pair, str]


def main(data: Path) -> None:
    with ExitStack() as stack:
        sets = {}
        for table in sorted((data / "relations").glob("*.tsv")):
            corpus = stack.enter_context(Corpus(cached_corpus(table.with_suffix(".jsonl.gz"))))
            sets[table.stem] = (corpus, read_gold_pairs(table))
        sets = dict(sorted(sets.items(), key=lambda item: len(item[1][1])))
        _methods(sets)
        if installed_models():
            _encoder(sets)
        if FULL_UNIDIC.is_dir():
            _dictionaries(sets)
        _ablation(sets)


def _run(
    corpus: Corpus, gold: Gold, choose: bool = False, parameters: Parameters = TUNED, **options: Any
) -> tuple[ClusterScores, list[str]]:
    options = {"encoder": "none"} | options
    settings = ClusterOptions(clusters=None if choose else len(set(gold.values())), **options)
    result = cluster(corpus, [PairRow(*pair) for pair in gold], settings, parameters=parameters)
    return score_clusters(result.to_dict(), gold), [found.labels[0] for found in result.clusters if found.labels]


def _methods(sets: Mapping[str, tuple[Corpus, Gold]]) -> None:
    rows = []
    for name, (corpus, gold) in sets.items():
        for method, choose in (("mori", False), ("auto", False), ("auto", True)):
            scores, labels = _run(corpus, gold, choose, method=method)
            numbers = (f"{score:.2f}" for score in (scores.f, scores.b3, scores.ari, scores.label_f1))
            count = f"{scores.clusters}, chosen" if choose else scores.clusters
            rows.append((name if method == "mori" else "", method, count, *numbers, ", ".join(labels[:6])))
    print_table("Clustering", ("Set", "Method", "Clusters", "F", "B³", "ARI", "Label F1", "First labels"), rows)


def _encoder(sets: Mapping[str, tuple[Corpus, Gold]]) -> None:
    rows = []
    for name, (corpus, gold) in sets.items():
        runs = [_run(corpus, gold, choose, encoder=encoder) for choose in (False, True) for encoder in ("none", None)]
        given, chosen = ([scores for scores, _ in part] for part in (runs[:2], runs[2:]))
        figures = [*(f"{s.b3:.2f}" for s in given), *(f"{s.b3:.2f} ({s.clusters})" for s in chosen)]
        rows.append((name, *figures, ", ".join(runs[1][1][:6])))
    columns = ("Set", "Given, words", "Given, encoder", "Chosen, words", "Chosen, encoder", "First labels, encoder")
    print_table("B³ without and with the encoder", columns, rows)


def _dictionaries(sets: Mapping[str, tuple[Corpus, Gold]]) -> None:
    rows = []
    for name, (corpus, gold) in sets.items():
        if name.startswith("ja"):
            runs = [(method, folder) for method in ("mori", "auto") for folder in (None, str(FULL_UNIDIC))]
            scores = [_run(corpus, gold, method=method, dictionary=folder)[0] for method, folder in runs]
            rows.append((name, *(f"{score.b3:.2f} / {score.ari:.2f}" for score in scores)))
    print_table("B³ / ARI by dictionary", ("Set", "mori, lite", "mori, full", "auto, lite", "auto, full"), rows)


def _without(*views: str) -> Parameters:
    return Parameters(views={view: share for view, share in TUNED.views.items() if view not in views})


ABLATIONS = {
    "Nothing": TUNED,
    "Words in the window": _without("words"),
    "Particles beside the names": _without("edges", "name edges"),
    "Nouns beside each name": _without("name attached"),
    "Names' types and forms": _without("name form", "name type"),
    "Nearness": Parameters(half_at_words=1e3, outside=1),
    "Support": Parameters(half_at_support=0),
    "Steadiness": Parameters(steadiness=0),
    "idf": Parameters(idf=False),
}


def _ablation(sets: Mapping[str, tuple[Corpus, Gold]]) -> None:
    rows = (
        (name, *(_resampled(corpus, gold, parameters) for corpus, gold in sets.values()))
        for name, parameters in ABLATIONS.items()
    )
    title = f"Without each part: B³ over {RESAMPLES} samples of {SHARE:.0%} of a small set, or ARI on a large one"
    print_table(title, ("Taken out", *sets), rows)


def _resampled(corpus: Corpus, gold: Gold, parameters: Parameters) -> str:
    if len(gold) > SMALL_SET:
        return f"{_run(corpus, gold, parameters=parameters)[0].ari:.2f}"
    samples = (random.Random(seed).sample(sorted(gold), round(SHARE * len(gold))) for seed in range(RESAMPLES))
    scores = [_run(corpus, {pair: gold[pair] for pair in sample}, parameters=parameters)[0].b3 for sample in samples]
    return f"{fmean(scores):.2f} ± {stdev(scores):.2f}"


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
