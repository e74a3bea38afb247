"""`python -m analysis.expand`."""

import argparse
from collections.abc import Sequence
from functools import partial

from analysis.command import Parser, add_corpus_arguments
from analysis.expand.options import ExpandOptions
from analysis.inputs.command import add_input_arguments
from analysis.inputs.options import ReadOptions
from analysis.options import add_options, options_from
from analysis.output.command import add_output_arguments, emit

_PROGRAM = "python -m analysis.expand"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("seeds", nargs="*", metavar="SEED", help="two or three names of one category")
    parser.add_argument("--seeds", dest="seeds_file", metavar="FILE", help="a file with more seeds, one a row")
    add_options(parser, ExpandOptions, "expansion")
    add_input_arguments(parser)
    add_corpus_arguments(parser)
    add_output_arguments(parser)


def seeds_of(arguments: argparse.Namespace) -> list[str]:
    """Those typed, and those in the file."""
    if arguments.seeds_file is None:
        return arguments.seeds
    from analysis.inputs.readers import read_names

    listed = read_names(arguments.seeds_file, options_from(ReadOptions, arguments))
    return [*arguments.seeds, *(row.name for row in listed)]


def main(argv: Sequence[str] | None = None) -> None:
    example = f"{_PROGRAM} 青森県 鳥取県 長崎県\n{_PROGRAM} Boise Topeka Albany --not Chicago -o capitals.xlsx"
    parser = Parser(_PROGRAM, "Find the whole category that a few names belong to, in a corpus.", example)
    add_arguments(parser)
    arguments = parser.parse_intermixed_args(argv)
    options = options_from(ExpandOptions, arguments)

    from analysis.corpus.reader import Corpus
    from analysis.expand.rounds import expand_in_rounds
    from analysis.records.given import NO_REVIEW

    review = NO_REVIEW
    if arguments.review:
        from analysis.inputs.readers import read_review

        review = read_review(arguments.review, options_from(ReadOptions, arguments))
    open_corpus = partial(Corpus, arguments.corpus, arguments.scheduler)
    emit(expand_in_rounds(open_corpus, seeds_of(arguments), options, review), arguments)
