"""The verbs of the `yukari` command. To add one, declare it in `YUKARI`."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from analysis import workflows
from analysis.cluster.options import ClusterOptions
from analysis.command import Menu, Verb, argument, options
from analysis.commands.analyses import ANALYSIS_ARGUMENTS, CLUSTER, EXPAND, PAIRS, TABLE
from analysis.commands.dictionary import DICTIONARY
from analysis.commands.evaluate import EVALUATE
from analysis.commands.upkeep import UPKEEP
from analysis.options import options_from
from analysis.output.command import emit
from analysis.pairs.options import PairsOptions
from analysis.terminal import printable, say
from crawler.options import CrawlOptions
from yukari.hub import MODELS, offering_models
from yukari.options import NETWORK_FOLDER, HistoryOptions, NetworkOptions, PlanOptions
from yukari.serve.options import ServeOptions
from yukari.tasks import Task

_CRAWLING = (options(CrawlOptions, "crawling"), options(PlanOptions, "how much to crawl"))
_SITE_OPTIONS = "pages include exclude lang render max_age contact allow delay dry_run".split()
_FRESH = options(HistoryOptions, "the last run")


def _crawling_first(verb: Verb, workflow: Callable[..., Any], about: str) -> Verb:
    return Verb(about, verb.examples, [*verb.arguments, *_CRAWLING], partial(_analyse, workflow))


def _task(workflow: Callable[..., Any], arguments: Namespace) -> Task:
    return Task(workflow, vars(arguments), own_options=vars(arguments))


@offering_models()
def _analyse(workflow: Callable[..., Any], arguments: Namespace) -> None:
    if result := _task(workflow, arguments).run():
        emit(result, arguments)


def _crawl(arguments: Namespace) -> None:
    from analysis.corpus.reader import corpus_folders
    from crawler.launch import crawl_sites

    crawling = options_from(CrawlOptions, {name: getattr(arguments, name) for name in _SITE_OPTIONS})
    crawl_sites(crawling, corpus_folders(arguments.corpus)[0], arguments.urls, arguments.seed)


@offering_models()
def _network(arguments: Namespace) -> None:
    from yukari.chain import network
    from yukari.runs import Job, run_job

    if finished := run_job(Job(_task(network, arguments), Path(arguments.folder))):
        emit(finished.result, arguments)
        say(f"Wrote report.html, network.gexf and each step's table into {finished.folder}")


@offering_models()
def _run(arguments: Namespace) -> int:
    from yukari.jobfile import run

    outcomes = run(arguments.file, *arguments.jobs, dry_run=arguments.dry_run, fresh=arguments.fresh)
    for name, outcome in outcomes.items():
        if not isinstance(outcome, Exception):
            print(printable(f"{name}: {outcome.summary()} -> {outcome.folder}"))
    return 1 if any(isinstance(outcome, Exception) for outcome in outcomes.values()) else 0


def _demo(arguments: Namespace) -> None:
    from yukari.demo.tour import serve, tour

    if arguments.serve:
        serve()
    else:
        tour(Path(arguments.folder))


def _serve(arguments: Namespace) -> None:
    from yukari.serve.server import serve

    serve(Path.cwd(), options_from(ServeOptions, vars(arguments)))


YUKARI = Menu(
    "Mine entities and their relations from the web, in Japanese and English.",
    ["demo", "serve", "expand 青森県 鳥取県 長崎県"],
    {
        "demo": Verb(
            "See it all work on an example site, with no network.",
            [""],
            [
                argument("--folder", "where to write (default: %(default)s)", default="yukari-demo", metavar="DIR"),
                argument("--serve", "only serve the example site, to try other commands on", action="store_true"),
            ],
            _demo,
        ),
        "serve": Verb(
            "Work on the current folder in a browser.", ["", "--port 8800"], [options(ServeOptions, "serving")], _serve
        ),
        "crawl": Verb(
            "Fetch a site's pages by its links and sitemaps, with no search.",
            ["https://example.org/people/ --pages 500 --exclude '*/print/*'"],
            [
                argument("urls", "where to start; only pages under it are fetched", nargs="+", metavar="URL"),
                argument("--seed", "prefer links like those to this name", action="append", default=[], metavar="NAME"),
                argument("--corpus", "the corpus folder (default: $YUKARI_CORPUS, or ./corpus)", metavar="DIR"),
                options(CrawlOptions, "crawling", only=_SITE_OPTIONS),
            ],
            _crawl,
        ),
        "expand": _crawling_first(EXPAND, workflows.expand, "Search for a few names, and find their whole category."),
        "table": _crawling_first(TABLE, workflows.table, "Crawl a site or search, and make a row for each thing."),
        "pairs": _crawling_first(PAIRS, workflows.pairs, "Search for each name, and find which of them go together."),
        "cluster": _crawling_first(CLUSTER, workflows.cluster, "Search for each pair, and group them by relation."),
        "network": Verb(
            "Make a labelled network of two categories, about one name, or of the whole corpus.",
            ["--left-seeds 小池百合子 黒岩祐治 石破茂 --right-category 都道府県", "--about 石破茂", "--offline"],
            [
                options(NetworkOptions, "where to start (default: every name in the corpus)"),
                argument("--folder", "for dated results (default: %(default)s)", default=NETWORK_FOLDER, metavar="DIR"),
                _FRESH,
                options(PairsOptions, "finding pairs", only=("top", "types", "spacy")),
                options(ClusterOptions, "clustering"),
                *ANALYSIS_ARGUMENTS,
                *_CRAWLING,
            ],
            _network,
        ),
        "run": Verb(
            "Run the jobs in a file, and say what changed since their last run.",
            ["jobs.toml"],
            [
                argument("file", "the job file", metavar="JOBS.toml"),
                argument("jobs", "the jobs to run (default: all)", nargs="*", default=[], metavar="JOB"),
                argument("--dry-run", "only say how many searches and pages each job needs", action="store_true"),
                _FRESH,
            ],
            _run,
        ),
        "dictionary": DICTIONARY,
        **UPKEEP.verbs,
        "evaluate": EVALUATE,
        "models": MODELS,
    },
)
