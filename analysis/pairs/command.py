"""`python -m analysis.pairs`."""

import argparse
from collections.abc import Sequence

from analysis.command import Parser, add_corpus_arguments
from analysis.errors import YukariError
from analysis.inputs.command import add_input_arguments
from analysis.inputs.options import ReadOptions
from analysis.options import add_options, options_from
from analysis.output.command import add_output_arguments, emit
from analysis.pairs.options import PairsOptions

_PROGRAM = "python -m analysis.pairs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lists = parser.add_argument_group("lists of names")
    lists.add_argument("--left", metavar="FILE", help="one name a row, or the output of expand")
    lists.add_argument("--right", metavar="FILE", help="their possible partners (default: the left names themselves)")
    add_options(parser, PairsOptions, "finding pairs")
    add_input_arguments(parser)
    add_corpus_arguments(parser)
    add_output_arguments(parser)


def list_files(arguments: argparse.Namespace) -> list[str]:
    """The one or two lists that were named; none where the names are to come from the text."""
    files = [file for file in (arguments.left, arguments.right) if file is not None]
    if bool(files) == (arguments.types is not None):
        raise YukariError("give either lists of names, with --left and --right, or --types, such as person,place")
    return files


def main(argv: Sequence[str] | None = None) -> None:
    example = f"{_PROGRAM} --left people.txt --right places.txt -o pairs.csv\n{_PROGRAM} --types person,place"
    parser = Parser(_PROGRAM, "Find which names go together, ranked by the strength of their association.", example)
    add_arguments(parser)
    arguments = parser.parse_args(argv)
    options, reading = options_from(PairsOptions, arguments), options_from(ReadOptions, arguments)
    files = list_files(arguments)

    from analysis.corpus.reader import Corpus
    from analysis.inputs.readers import read_names, read_review
    from analysis.pairs.pipeline import pairs_between, pairs_of_types

    lists = [read_names(file, reading) for file in files]
    review = read_review(arguments.review, reading)
    with Corpus(arguments.corpus, arguments.scheduler) as corpus:
        if lists:
            result = pairs_between(corpus, lists[0], lists[1] if len(lists) > 1 else None, options, review)
        else:
            result = pairs_of_types(corpus, options, review)
    emit(result, arguments)
