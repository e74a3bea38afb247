"""Crawl the example site with the real spider, analyse it, and show the results."""

import threading
from pathlib import Path
from typing import Any

from analysis.encoder.models import installed_models
from analysis.output.formats import save
from analysis.output.tables import summary
from analysis.records.results import Clustering, Expansion
from analysis.records.tables import Table
from analysis.terminal import say
from crawler.api import crawl, open_corpus
from yukari.chain import network
from yukari.demo import facts
from yukari.demo.server import example_site
from yukari.tasks import Task

# A fixed port keeps the pages' addresses the same from one run to the next.
_PORT = 8787
_SETS = {"prefectures": ("青森県", "鳥取県", "長崎県"), "states": ("Ohio", "Utah", "New Mexico")}
_OFFICES = {"offices-ja": facts.JAPANESE_OFFICES, "offices-en": facts.ENGLISH_OFFICES}
_NETWORK = {"left_seeds": ("小池百合子", "黒岩祐治", "石破茂"), "right_seeds": _SETS["prefectures"]}
_ROWS = [
    {"state": "Ohio", "capital": "Columbus", "code": "OH", "joined": "1803"},
    {"state": "Texas", "capital": "Austin", "code": "TX", "joined": "1845"},
]
_NAMES_SHOWN, _PAIRS_SHOWN, _ROWS_SHOWN = 8, 2, 3


def serve() -> None:
    with example_site(_PORT) as address:
        say(f"The example site is at {address}; Ctrl-C stops it. In another terminal, try:")
        say(f"  yukari expand Ohio Utah Maine --provider searxng --endpoint {address} --corpus yukari-demo/corpus")
        say(f"  yukari table --site {address}/states/ --corpus yukari-demo/corpus")
        threading.Event().wait()


def tour(folder: Path) -> None:
    pairs = {name: [pair for held in offices.values() for pair in held] for name, offices in _OFFICES.items()}
    say("This is an example, on a small made-up site of true facts. It shows the steps, not their quality.")
    corpus = open_corpus(folder / "corpus")
    with example_site(_PORT) as address:
        site: dict[str, Any] = {"provider": "searxng", "endpoint": address, "delay": 0}
        queries = [" ".join(f'"{seed}"' for seed in seeds) for seeds in _SETS.values()]
        crawl(corpus, queries=queries, pairs=[pair for listed in pairs.values() for pair in listed], **site)
        relations = Task(network, {"corpus": corpus, **_NETWORK, **site}).run()
        atlas = f"{address}/states/"
        crawl(corpus, site=atlas)
    for name, seeds in _SETS.items():
        _show(f"Expand {', '.join(seeds)}", corpus.expand(seeds), folder / f"{name}.html")
    for name, listed in pairs.items():
        _show(f"Cluster {len(listed)} pairs of a person and a place", corpus.cluster(listed), folder / f"{name}.html")
    _show("A table from two example rows", corpus.table(_ROWS, site=atlas), folder / "atlas.html")
    _show("From three politicians and three prefectures to a network", relations, folder / "report.html")
    save(relations, folder / "network.gexf")
    print(f"\nOpen a report in a browser, or {folder / 'network.gexf'} in Gephi. Next, try:")
    print(f"  python -m analysis.expand 仙台市 金沢市 松江市 --corpus {folder / 'corpus'}")
    print("  yukari expand 青森県 鳥取県 長崎県    (searches Wikipedia)")
    if not installed_models():
        print("  yukari models get    (a pretrained encoder, which tells a relation from one sentence)")


def _show(title: str, result: Expansion | Table | Clustering, report: Path) -> None:
    save(result, report)
    if isinstance(result, Expansion):
        lines = [_some([row.name for row in result.results if row.member], _NAMES_SHOWN)]
    elif isinstance(result, Table):
        rows = result.rows[:_ROWS_SHOWN]
        lines = [", ".join(value for column in result.columns for value in row.values(column)) for row in rows]
    else:
        lines = [
            f"{group.labels[0]}: {_some([f'{pair.e1} - {pair.e2}' for pair in group.pairs], _PAIRS_SHOWN)}"
            for group in result.clusters
        ]
    print(f"\n{title}", *lines, f"{summary(result)} Report: {report}", sep="\n  ")


def _some(items: list[str], most: int) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if len(items) > most else "")
