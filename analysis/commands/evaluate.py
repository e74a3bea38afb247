"""`yukari evaluate`, which is also `python -m analysis.evaluate`."""

from argparse import Namespace
from functools import partial

from analysis.cluster.options import ClusterOptions
from analysis.command import CORPUS_ARGUMENTS, Menu, Verb, argument, options
from analysis.commands.analyses import SITE, workspace_of
from analysis.evaluate.options import ClusterTrialOptions, SetTrialOptions
from analysis.expand.options import ExpandOptions
from analysis.inputs.options import ReadOptions
from analysis.output.command import add_output_arguments, emit_rows

_SHARED = (
    argument("--result", "score this saved JSON result, and run nothing", metavar="FILE"),
    options(ReadOptions, "reading the gold file"),
    SITE,
    *CORPUS_ARGUMENTS,
    partial(add_output_arguments, plain_rows=True),
)


def _evaluate(kind: str, arguments: Namespace) -> None:
    from analysis.evaluate.trials import evaluate

    rows = evaluate(workspace_of(arguments), kind, **vars(arguments))
    emit_rows("scores", list(rows[0]), [list(row.values()) for row in rows], arguments)


_SETS = Verb(
    "Score set expansion by MAP.",
    ["prefectures.txt --method synonome"],
    [
        argument("gold", "one entity a row, then its aliases", metavar="GOLD"),
        options(SetTrialOptions, "trials"),
        options(ExpandOptions, "expansion", only=("method", "unwanted")),
        *_SHARED,
    ],
    partial(_evaluate, "sets"),
)
_CLUSTERS = Verb(
    "Score relation clustering by precision, recall, F, B³, ARI and its labels.",
    ["relations.csv --method mori --sweep"],
    [
        argument("gold", "two names and their relation a row", metavar="GOLD"),
        options(ClusterTrialOptions, "trials"),
        options(ClusterOptions, "clustering"),
        *_SHARED,
    ],
    partial(_evaluate, "clusters"),
)
EVALUATE = Menu(
    "Score the analyses against your own gold answers.",
    ["sets prefectures.txt", "clusters relations.csv"],
    {"sets": _SETS, "clusters": _CLUSTERS},
)
