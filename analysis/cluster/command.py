"""`python -m analysis.cluster`."""

import argparse
import gc
from collections.abc import Sequence

from analysis.cluster.options import ClusterOptions
from analysis.command import Parser, add_corpus_arguments
from analysis.inputs.command import add_input_arguments
from analysis.inputs.options import ReadOptions
from analysis.options import add_options, options_from
from analysis.output.command import add_output_arguments, emit

_PROGRAM = "python -m analysis.cluster"
# The work makes millions of small tuples and no cycles, so the usual collections would only cost time.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pairs", nargs="?", metavar="PAIRS", help="a table with two names a row (default: the pairs that were crawled)"
    )
    add_options(parser, ClusterOptions, "clustering")
    add_input_arguments(parser)
    add_corpus_arguments(parser)
    add_output_arguments(parser)


def main(argv: Sequence[str] | None = None) -> None:
    example = f"{_PROGRAM} pairs.csv -o report.html\n{_PROGRAM} pairs.csv --method mori --clusters 5"
    parser = Parser(_PROGRAM, "Group pairs of names by the relation between them, and label each group.", example)
    add_arguments(parser)
    arguments = parser.parse_args(argv)
    options, reading = options_from(ClusterOptions, arguments), options_from(ReadOptions, arguments)

    from analysis.cluster.pipeline import cluster
    from analysis.corpus.reader import Corpus
    from analysis.inputs.readers import read_pairs, read_review

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    pairs = None if arguments.pairs is None else read_pairs(arguments.pairs, reading)
    review = read_review(arguments.review, reading)
    with Corpus(arguments.corpus, arguments.scheduler) as corpus:
        emit(cluster(corpus, pairs, options, review), arguments)
