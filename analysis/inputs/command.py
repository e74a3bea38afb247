"""The arguments of every command that reads users' files."""

import argparse

from analysis.inputs.options import ReadOptions
from analysis.options import add_options


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--review",
        action="append",
        metavar="FILE",
        help="an exported sheet with rows marked right or wrong; repeat it for several, and the last one wins",
    )
    add_options(parser, ReadOptions, "reading files (CSV, TSV, text, .xlsx or JSON; - is standard input)")
