"""How well pairs are found, given each gold table's two columns as separate lists."""

import math
from pathlib import Path

from analysis.corpus.reader import Corpus
from analysis.inputs.readers import read_gold_pairs
from analysis.pairs.options import PairsOptions
from analysis.pairs.pipeline import pairs_between
from analysis.pairs.ranking import Measure, association
from analysis.records.given import Name, Pair
from analysis.text.names import key_of
from benchmarks.harness import cached_corpus, data_parser, print_table

MEASURES: dict[str, Measure] = {
    "Yukari": association,
    "weight alone": lambda pair, totals: pair.weight,
    # The ratio ranks as its logarithm does.
    "PMI": lambda pair, totals: pair.weight * totals.weight / pair.left_weight / pair.right_weight,
    "cosine": lambda pair, totals: pair.weight / math.sqrt(pair.left_weight * pair.right_weight),
}


def found_and_right(
    corpus: Corpus, gold: list[Pair], top: int | None, measure: Measure = association
) -> tuple[int, int]:
    """A pair has no direction, which matters where a name is in both columns."""
    left, right = ([Name(name) for name in column] for column in zip(*gold, strict=True))
    pairs = pairs_between(corpus, left, right, PairsOptions(top=top), measure=measure).pairs
    wanted = {frozenset(map(key_of, pair)) for pair in gold}
    return len(pairs), sum(frozenset((key_of(pair.e1), key_of(pair.e2))) in wanted for pair in pairs)


def main(data: Path) -> None:
    rows = []
    for table in sorted((data / "relations").glob("*.tsv")):
        gold = list(read_gold_pairs(table))
        with Corpus(cached_corpus(table.with_suffix(".jsonl.gz"))) as corpus:
            shares = [found_and_right(corpus, gold, len(gold), each)[1] / len(gold) for each in MEASURES.values()]
            strong, right = found_and_right(corpus, gold, None)
        figures = [f"{figure:.2f}" for figure in (*shares, right / strong, right / len(gold))]
        rows.append([table.stem, f"{len(gold):,}", *figures])
    columns = ["Set", "N", *MEASURES, "Strong pairs: precision", "recall"]
    print_table("Gold pairs among the top N", columns, rows)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
