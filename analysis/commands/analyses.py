"""`python -m analysis.expand`, `analysis.table`, `analysis.pairs` and `analysis.cluster`."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from analysis import workflows
from analysis.cluster.options import ClusterOptions
from analysis.command import CORPUS_ARGUMENTS, Verb, argument, options
from analysis.corpus.options import SiteOptions
from analysis.expand.options import ExpandOptions
from analysis.inputs.command import add_input_arguments
from analysis.output.command import add_output_arguments, emit
from analysis.pairs.options import PairsOptions
from analysis.table.options import TableOptions

SITE = options(SiteOptions, "one site")
ANALYSIS_ARGUMENTS = (add_input_arguments, SITE, *CORPUS_ARGUMENTS, add_output_arguments)


def workspace_of(arguments: Namespace) -> workflows.Workspace:
    return workflows.Workspace(arguments.corpus or [], arguments.scheduler, own_options=vars(arguments))


def _analyse(workflow: Callable[..., Any], arguments: Namespace) -> None:
    work = workflow(workspace_of(arguments), **vars(arguments))
    emit(work(), arguments)


EXPAND = Verb(
    "Find the whole category that a few names belong to.",
    ["青森県 鳥取県 長崎県", "Boise Topeka Albany --not Chicago -o capitals.xlsx"],
    [
        argument("seeds", "two or three names of one category", nargs="*", metavar="SEED"),
        argument("--seeds", "a file with more seeds, one a row", dest="seeds_file", metavar="FILE"),
        options(ExpandOptions, "expansion"),
        *ANALYSIS_ARGUMENTS,
    ],
    partial(_analyse, workflows.expand),
)
TABLE = Verb(
    "Make a table with one row for each thing: a detail page, or an item of a listing.",
    ["--examples three-rows.csv -o all.xlsx", "--site https://shop.example/items/", "--names prefectures.csv"],
    [
        argument("--examples", "a table with the columns wanted, and two or three rows", metavar="FILE"),
        argument("--extractor", "what --save-extractor wrote, in place of examples", metavar="FILE"),
        argument("--names", "make a row for each of these: one a row, or the output of expand", metavar="FILE"),
        options(TableOptions, "the table"),
        *ANALYSIS_ARGUMENTS,
    ],
    partial(_analyse, workflows.table),
)
PAIRS = Verb(
    "Find which names go together: from lists of names, from the text alone, or from example pairs.",
    [
        "--left people.txt --right places.txt -o pairs.csv",
        "--types person,place",
        "--like 青森県 青森市 --like 岩手県 盛岡市 --like 宮城県 仙台市",
    ],
    [
        argument("--left", "a list of names: one a row, or the output of expand", metavar="FILE"),
        argument("--right", "their possible partners (default: the left names themselves)", metavar="FILE"),
        argument(
            "--like",
            "an example of the relation to find; give two or three",
            nargs=2,
            action="append",
            default=[],
            metavar=("E1", "E2"),
        ),
        options(PairsOptions, "finding pairs"),
        *ANALYSIS_ARGUMENTS,
    ],
    partial(_analyse, workflows.pairs),
)
CLUSTER = Verb(
    "Group pairs of names by the relation between them, and label each group.",
    ["pairs.csv -o report.html", "pairs.csv --method mori --clusters 5"],
    [
        argument("pairs", "a table with two names a row (default: the crawled pairs)", nargs="?", metavar="PAIRS"),
        options(ClusterOptions, "clustering"),
        *ANALYSIS_ARGUMENTS,
    ],
    partial(_analyse, workflows.cluster),
)
