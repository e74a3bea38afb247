"""Crawl the example site with the real spider, analyse it, and show the results."""

import threading
from pathlib import Path

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from analysis.inputs.options import ReadOptions
from analysis.output.tables import summary
from analysis.pairs.options import PairsOptions
from analysis.records.given import PairRow
from analysis.records.results import Clustering, Expansion
from analysis.terminal import say
from crawler.options import CrawlOptions
from yukari import workflows
from yukari.demo import facts
from yukari.demo.server import example_site
from yukari.options import NetworkOptions

# A fixed port keeps the pages' addresses the same from one run to the next.
_PORT = 8787
_SETS = {"prefectures": ("青森県", "鳥取県", "長崎県"), "states": ("Ohio", "Utah", "New Mexico")}
_OFFICES = {"offices-ja": facts.JAPANESE_OFFICES, "offices-en": facts.ENGLISH_OFFICES}
_NETWORK = NetworkOptions(left_seeds=("小池百合子", "黒岩祐治", "石破茂"), right_seeds=_SETS["prefectures"])
_NAMES_SHOWN, _PAIRS_SHOWN = 8, 2


def serve() -> None:
    with example_site(_PORT) as address:
        say(f"The example site is at {address}; Ctrl-C stops it. In another terminal, try:")
        say(f"  yukari expand Ohio Utah Maine --provider searxng --endpoint {address} --corpus yukari-demo/corpus")
        threading.Event().wait()


def tour(folder: Path) -> None:
    pairs = {name: [pair for held in offices.values() for pair in held] for name, offices in _OFFICES.items()}
    say("This is an example, on a small made-up site of true facts. It shows the steps, not their quality.")
    with example_site(_PORT) as address:
        workspace = workflows.Workspace(
            [str(folder / "corpus")], CrawlOptions(provider="searxng", endpoint=address, delay=0)
        )
        workspace.fetch(seeds=list(_SETS.values()), pairs=[pair for listed in pairs.values() for pair in listed])
        network = workflows.network(workspace, _NETWORK, PairsOptions(), ClusterOptions(), ReadOptions()).relations
    with workspace.open() as corpus:
        for name, seeds in _SETS.items():
            _show(f"Expand {', '.join(seeds)}", expand(corpus, seeds, ExpandOptions()), folder / f"{name}.html")
        for name, listed in pairs.items():
            result = cluster(corpus, [PairRow(*pair) for pair in listed], ClusterOptions())
            _show(f"Cluster {len(listed)} pairs of a person and a place", result, folder / f"{name}.html")
    _show("From three politicians and three prefectures to a network", network, folder / "report.html")
    network.save(folder / "network.gexf")
    print(f"\nOpen a report in a browser, or {folder / 'network.gexf'} in Gephi. Next, try:")
    print(f"  python -m analysis.expand 仙台市 金沢市 松江市 --corpus {folder / 'corpus'}")
    print("  yukari expand 青森県 鳥取県 長崎県    (searches Wikipedia)")


def _show(title: str, result: Expansion | Clustering, report: Path) -> None:
    result.save(report)
    if isinstance(result, Expansion):
        lines = [_some([row.name for row in result.results if row.member], _NAMES_SHOWN)]
    else:
        lines = [
            f"{group.labels[0]}: {_some([f'{pair.e1} - {pair.e2}' for pair in group.pairs], _PAIRS_SHOWN)}"
            for group in result.clusters
        ]
    print(f"\n{title}", *lines, f"{summary(result)} Report: {report}", sep="\n  ")


def _some(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")
