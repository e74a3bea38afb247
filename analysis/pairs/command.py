"""`python -m analysis.pairs`."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from analysis.command import Parser, add_corpus_arguments
from analysis.inputs.command import add_input_arguments
from analysis.inputs.options import ReadOptions
from analysis.options import add_options, options_from
from analysis.output.command import add_output_arguments, emit
from analysis.pairs.options import PairsOptions, check_one_source

if TYPE_CHECKING:
    from analysis.records.given import Name
    from analysis.records.results import Pair

_PROGRAM = "python -m analysis.pairs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lists = parser.add_argument_group("lists of names")
    lists.add_argument("--left", metavar="FILE", help="one name a row, or the output of expand")
    lists.add_argument("--right", metavar="FILE", help="their possible partners (default: the left names themselves)")
    parser.add_argument_group("examples").add_argument(
        "--like",
        nargs=2,
        action="append",
        default=[],
        metavar=("E1", "E2"),
        help="a pair of the relation to find; give two or three",
    )
    add_options(parser, PairsOptions, "finding pairs")
    add_input_arguments(parser)
    add_corpus_arguments(parser)
    add_output_arguments(parser)


def sources_of(arguments: argparse.Namespace) -> "tuple[list[list[Name]], list[Pair]]":
    """The lists of names and the examples, as `find_pairs` takes them. A mixture is refused before a file is read."""
    from analysis.inputs.readers import read_names
    from analysis.pairs.examples.given import checked_examples

    files = [file for file in (arguments.left, arguments.right) if file is not None]
    check_one_source(files, arguments.like, options_from(PairsOptions, arguments))
    return [read_names(file, options_from(ReadOptions, arguments)) for file in files], checked_examples(arguments.like)


def main(argv: Sequence[str] | None = None) -> None:
    uses = (
        "--left people.txt --right places.txt -o pairs.csv",
        "--types person,place",
        "--like 青森県 青森市 --like 岩手県 盛岡市 --like 宮城県 仙台市",
    )
    about = "Find which names go together: from lists of names, from the text alone, or from example pairs."
    parser = Parser(_PROGRAM, about, "\n".join(f"{_PROGRAM} {use}" for use in uses))
    add_arguments(parser)
    arguments = parser.parse_args(argv)
    lists, like = sources_of(arguments)

    from analysis.corpus.reader import Corpus
    from analysis.inputs.readers import read_review
    from analysis.pairs.pipeline import find_pairs

    review = read_review(arguments.review, options_from(ReadOptions, arguments))
    with Corpus(arguments.corpus, arguments.scheduler) as corpus:
        result = find_pairs(corpus, lists, like, options_from(PairsOptions, arguments), review)
    emit(result, arguments)
