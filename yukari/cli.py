"""The `yukari` command's arguments. `actions` does the work, and is imported only once they are parsed."""

import argparse
import sys
from collections.abc import Callable, Sequence

from analysis import __version__
from analysis.cluster import command as cluster_command
from analysis.cluster.options import ClusterOptions
from analysis.command import Parser, add_corpus_arguments, run
from analysis.expand import command as expand_command
from analysis.inputs.command import add_input_arguments
from analysis.options import add_options
from analysis.output.command import add_output_arguments
from analysis.pairs import command as pairs_command
from analysis.pairs.options import PairsOptions
from crawler.options import CrawlOptions
from yukari.options import NetworkOptions, PlanOptions

AddArguments = Callable[[argparse.ArgumentParser], None]


def _with_crawling(add_arguments: AddArguments) -> AddArguments:
    def add(parser: argparse.ArgumentParser) -> None:
        add_arguments(parser)
        add_options(parser, CrawlOptions, "crawling")
        add_options(parser, PlanOptions, "how much to crawl")

    return add


def _demo_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--folder", default="yukari-demo", metavar="DIR", help="where to write (default: yukari-demo)")
    parser.add_argument("--serve", action="store_true", help="only serve the example site, to try other commands on")


def _network_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, NetworkOptions, "the two categories")
    parser.add_argument(
        "--folder",
        default="results/network",
        metavar="DIR",
        help="where the dated folder with the report and the GEXF file goes (default: results/network)",
    )
    add_options(parser, PairsOptions, "finding pairs", only=("top",))
    add_options(parser, ClusterOptions, "clustering")
    add_input_arguments(parser)
    add_corpus_arguments(parser)
    add_output_arguments(parser)


def _run_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="JOBS.toml", help="the job file")
    parser.add_argument("jobs", nargs="*", default=[], metavar="JOB", help="the jobs to run (default: all)")
    parser.add_argument("--dry-run", action="store_true", help="only say how many searches and pages each job needs")


_VERBS: dict[str, tuple[AddArguments, str, str]] = {
    "demo": (_demo_arguments, "See it all work on an example site, with no network.", ""),
    "expand": (
        _with_crawling(expand_command.add_arguments),
        "Search for a few names, and find their whole category.",
        "青森県 鳥取県 長崎県 -o prefectures.xlsx",
    ),
    "cluster": (
        _with_crawling(cluster_command.add_arguments),
        "Search for each pair of names, and group the pairs by their relation.",
        "pairs.csv --pages 20 -o report.html",
    ),
    "pairs": (
        _with_crawling(pairs_command.add_arguments),
        "Search for each name, and find which of them go together.",
        "--left people.txt --right places.txt -o pairs.csv",
    ),
    "network": (
        _with_crawling(_network_arguments),
        "Go from a few names to a labelled network: expand, pair and cluster.",
        "--left-seeds 小池百合子 黒岩祐治 石破茂 --right-category 都道府県",
    ),
    "run": (_run_arguments, "Run the jobs in a file, and say what changed since their last run.", "jobs.toml"),
}


def dispatch(argv: Sequence[str]) -> int | None:
    about = "Mine entities and their relations from the web, in Japanese and English."
    listing = "\n".join(f"  {name:9}{summary}" for name, (_, summary, _) in _VERBS.items())
    top = Parser("yukari", f"{about}\n\nverbs:\n{listing}", "yukari demo\nyukari expand 青森県 鳥取県 長崎県")
    top.add_argument("verb", choices=_VERBS, metavar="VERB", help="`yukari VERB --help` says more")
    top.add_argument("--version", action="version", version=f"yukari {__version__}")
    verb = top.parse_args(argv[:1] or ["--help"]).verb
    add_arguments, summary, example = _VERBS[verb]
    parser = Parser(f"yukari {verb}", summary, f"yukari {verb} {example}".strip())
    add_arguments(parser)
    arguments = parser.parse_intermixed_args(argv[1:])

    from yukari.actions import perform

    return perform(verb, arguments)


def main() -> None:
    run(lambda: dispatch(sys.argv[1:]))
