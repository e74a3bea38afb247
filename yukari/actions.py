"""What each verb of the `yukari` command does with its arguments."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import corpus_folders
from analysis.expand.command import seeds_of
from analysis.expand.options import ExpandOptions
from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_pairs, read_review
from analysis.options import options_from
from analysis.output.command import emit
from analysis.pairs.command import sources_of
from analysis.pairs.options import PairsOptions
from analysis.terminal import say
from crawler.options import CrawlOptions
from yukari import workflows
from yukari.options import NetworkOptions, PlanOptions


def perform(verb: str, arguments: Namespace) -> int | None:
    verbs = {"demo": _demo, "expand": _expand, "cluster": _cluster, "pairs": _pairs, "network": _network, "run": _run}
    try:
        return verbs[verb](arguments)
    except workflows.DryRun:
        return 0


def _workspace(arguments: Namespace) -> workflows.Workspace:
    crawling, plan = options_from(CrawlOptions, arguments), options_from(PlanOptions, arguments)
    return workflows.Workspace(corpus_folders(arguments.corpus), crawling, plan, arguments.scheduler)


def _demo(arguments: Namespace) -> None:
    from yukari.demo.tour import serve, tour

    if arguments.serve:
        serve()
    else:
        tour(Path(arguments.folder))


def _expand(arguments: Namespace) -> None:
    review = read_review(arguments.review, options_from(ReadOptions, arguments))
    options = options_from(ExpandOptions, arguments)
    emit(workflows.expand(_workspace(arguments), seeds_of(arguments), options, review), arguments)


def _cluster(arguments: Namespace) -> None:
    options, reading = options_from(ClusterOptions, arguments), options_from(ReadOptions, arguments)
    pairs = None if arguments.pairs is None else read_pairs(arguments.pairs, reading)
    emit(workflows.cluster(_workspace(arguments), pairs, options, read_review(arguments.review, reading)), arguments)


def _pairs(arguments: Namespace) -> None:
    options, (lists, like) = options_from(PairsOptions, arguments), sources_of(arguments)
    review = read_review(arguments.review, options_from(ReadOptions, arguments))
    emit(workflows.pairs(_workspace(arguments), lists, like, options, review), arguments)


def _network(arguments: Namespace) -> None:
    from yukari.jobfile import Job
    from yukari.runs import run_job

    sides, pairing = options_from(NetworkOptions, arguments), options_from(PairsOptions, arguments)
    clustering, reading = options_from(ClusterOptions, arguments), options_from(ReadOptions, arguments)
    review = read_review(arguments.review, reading)
    work = partial(workflows.network, _workspace(arguments), sides, pairing, clustering, reading, review)
    finished = run_job(Job(work), Path(arguments.folder).expanduser().resolve())
    emit(finished.result, arguments)
    say(f"Wrote report.html, network.gexf and each step's table into {finished.folder}")


def _run(arguments: Namespace) -> int:
    from yukari.runs import run_job_file

    return 1 if run_job_file(arguments.file, arguments.jobs, arguments.dry_run) else 0
