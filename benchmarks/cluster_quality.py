"""B³ on every set of pairs, without and with the models, and on jobs that mix two sets."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from analysis.cluster.options import ClusterOptions
from analysis.cluster.parameters import TUNED, Parameters
from analysis.cluster.pipeline import cluster
from analysis.corpus.reader import Corpus
from analysis.encoder.models import installed_models
from analysis.evaluate.clusters import score_clusters
from analysis.inputs.readers import read_gold_pairs
from analysis.records.given import Pair, PairRow
from benchmarks.harness import cached_corpus, data_parser, print_table

Gold = Mapping[Pair, str]

# A set with many passages a pair, and one with a single passage.
MIXES = (("en-reuters-politics", "en-fewrel-pubmed"), ("ja-wikinews-politics", "ja-jacred"))
ONE_SHARE = replace(TUNED, word_evidence=(2, 3))  # no pair's evidence reaches these


def main(data: Path) -> None:
    tables = sorted((data / "relations").glob("*.tsv"))
    sets = {table.stem: (cached_corpus(table.with_suffix(".jsonl.gz")), read_gold_pairs(table)) for table in tables}
    columns = ("Set", "mori", "Given, words", "Given, models", "Chosen, words", "Chosen, models")
    print_table("B³, with the number of clusters given and chosen", columns, [_row(name, *sets[name]) for name in sets])
    if installed_models():
        rows = [(" + ".join(mix), *_mixed([sets[name] for name in mix])) for mix in MIXES]
        columns = ("Mix", "One share for the job", "A share for each pair")
        print_table("B³ of each part of a mixed job, with the number of clusters given", columns, rows)


def _clustered(corpus: Corpus, gold: Gold, parameters: Parameters = TUNED, **options: Any) -> dict[str, Any]:
    return cluster(
        corpus, [PairRow(*pair) for pair in gold], ClusterOptions(**options), parameters=parameters
    ).to_dict()


def _row(name: str, folder: Path, gold: Gold) -> list[str]:
    count = len(set(gold.values()))
    with Corpus(folder) as corpus:
        results = [_clustered(corpus, gold, method="mori", clusters=count)]
        results += [_clustered(corpus, gold, clusters=k, encoder=e) for k in (count, None) for e in ("none", None)]
    return [name, *(f"{score.b3:.2f} ({score.clusters})" for score in (score_clusters(r, gold) for r in results))]


def _mixed(parts: list[tuple[Path, Gold]]) -> list[str]:
    gold = {pair: relation for _, part in parts for pair, relation in part.items()}
    with Corpus([folder for folder, _ in parts]) as corpus:
        results = [_clustered(corpus, gold, way, clusters=len(set(gold.values()))) for way in (ONE_SHARE, TUNED)]
    return [" + ".join(f"{score_clusters(result, part).b3:.2f}" for _, part in parts) for result in results]


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
