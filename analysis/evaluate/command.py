"""`python -m analysis.evaluate`."""

import argparse
from collections.abc import Callable, Sequence

from analysis.cluster.options import ClusterOptions
from analysis.command import Parser, add_corpus_arguments
from analysis.evaluate.options import ClusterTrialOptions, SetTrialOptions
from analysis.expand.options import ExpandOptions
from analysis.inputs.options import ReadOptions
from analysis.options import add_options, options_from
from analysis.output.command import add_output_arguments, emit_rows

_PROGRAM = "python -m analysis.evaluate"
_SETS = f"{_PROGRAM} sets prefectures.txt --method synonome"
_CLUSTERS = f"{_PROGRAM} clusters relations.csv --method mori --sweep"


def main(argv: Sequence[str] | None = None) -> None:
    parser = Parser(_PROGRAM, "Score the analyses against your own gold answers.", f"{_SETS}\n{_CLUSTERS}")
    verbs = parser.add_subparsers(required=True, metavar="VERB")

    def verb(name: str, action: Callable[[argparse.Namespace], None], about: str, example: str, gold: str) -> Parser:
        sub = verbs.add_parser(name, help=about, description=about, example=example)
        sub.set_defaults(action=action)
        sub.add_argument("gold", metavar="GOLD", help=gold)
        sub.add_argument("--result", metavar="FILE", help="score this saved JSON result, and run nothing")
        add_corpus_arguments(sub)
        return sub

    sets = verb("sets", _sets, "Score set expansion by MAP.", _SETS, "one entity a row, then its aliases")
    add_options(sets, SetTrialOptions, "trials")
    add_options(sets, ExpandOptions, "expansion", only=("method", "unwanted"))
    about = "Score relation clustering by precision, recall, F, B³, ARI and its labels."
    clusters = verb("clusters", _clusters, about, _CLUSTERS, "two names and their relation a row")
    add_options(clusters, ClusterTrialOptions, "trials")
    add_options(clusters, ClusterOptions, "clustering")
    for sub in (sets, clusters):
        add_options(sub, ReadOptions, "reading the gold file")
        add_output_arguments(sub, plain_rows=True)
    arguments = parser.parse_args(argv)
    arguments.action(arguments)


def _sets(arguments: argparse.Namespace) -> None:
    from statistics import fmean

    from analysis.corpus.reader import Corpus
    from analysis.evaluate.sets import SetScores, draw_seeds, score_set
    from analysis.evaluate.trials import score_saved, try_seeds
    from analysis.inputs.readers import read_gold_set, read_seed_draws

    trial, options = options_from(SetTrialOptions, arguments), options_from(ExpandOptions, arguments)
    reading = options_from(ReadOptions, arguments)
    gold = read_gold_set(arguments.gold, reading)
    if arguments.result:
        rows = [
            score_saved(arguments.result, "expand", lambda saved: (saved["seeds"], score_set(saved, gold, trial.top)))
        ]
    else:
        if trial.seeds:
            draws = read_seed_draws(trial.seeds, ReadOptions(reading.encoding))
        else:
            draws = draw_seeds(gold, trial.draws, trial.draw_size)
        with Corpus(arguments.corpus, arguments.scheduler) as corpus:
            rows = [(seeds, try_seeds(corpus, seeds, gold, options, trial.top)) for seeds in draws]
    mean = SetScores(*map(fmean, zip(*(scores for _, scores in rows), strict=True)))
    table = [(", ".join(seeds), *_rounded(scores)) for seeds, scores in [*rows, (["mean"], mean)]]
    emit_rows("scores", ("seeds", *SetScores._fields), table, arguments)


def _clusters(arguments: argparse.Namespace) -> None:
    from analysis.corpus.reader import Corpus
    from analysis.evaluate.clusters import ClusterScores, score_clusters
    from analysis.evaluate.trials import score_saved, settings_to_try, try_clustering
    from analysis.inputs.readers import read_gold_pairs

    trial, options = options_from(ClusterTrialOptions, arguments), options_from(ClusterOptions, arguments)
    gold = read_gold_pairs(arguments.gold, options_from(ReadOptions, arguments))
    if arguments.result:
        scores = score_saved(arguments.result, "cluster", lambda saved: score_clusters(saved, gold))
        emit_rows("scores", ClusterScores._fields, [_rounded(scores)], arguments)
        return
    rows = []
    with Corpus(arguments.corpus, arguments.scheduler) as corpus:
        for setting in settings_to_try(options, trial, len(set(gold.values()))):
            window = ("page", "page") if setting.whole_page else (setting.between, setting.around)
            rows.append((*window, *_rounded(try_clustering(corpus, gold, setting))))
    emit_rows("scores", ("between", "around", *ClusterScores._fields), rows, arguments)


def _rounded(scores: Sequence[float]) -> list[float]:
    return [round(score, 4) for score in scores]
