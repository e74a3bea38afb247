"""Crawl the example site with the real spider, analyse it, and show the results."""

import shlex
import threading
from pathlib import Path

from analysis.encoder.models import installed_models
from analysis.output.formats import save
from analysis.output.tables import summary
from analysis.records.clusters import Clustering
from analysis.records.results import Expansion
from analysis.records.tables import Table
from analysis.terminal import say
from yukari.demo.example import SETS, fill
from yukari.demo.server import PORT, example_site
from yukari.serve.folder import ServedFolder

_TITLES = {
    **{name: f"Expand {', '.join(seeds)}" for name, seeds in SETS.items()},
    "offices-ja": "Cluster pairs of a person and a place, in Japanese",
    "offices-en": "Cluster pairs of a person and a place, in English",
    "atlas": "A table from two example rows",
}
_NAMES_SHOWN, _PAIRS_SHOWN, _ROWS_SHOWN = 8, 2, 3


def serve() -> None:
    with example_site(PORT) as address:
        say(f"The example site is at {address}; Ctrl-C stops it. In another terminal, try:")
        say(f"  yukari expand Ohio Utah Maine --provider searxng --endpoint {address} --corpus yukari-demo/corpus")
        say(f"  yukari table --site {address}/states/ --corpus yukari-demo/corpus")
        threading.Event().wait()


def tour(folder: Path) -> None:
    say("This is an example, on a small made-up site of true facts. It shows the steps, not their quality.")
    fill(served := ServedFolder(folder))
    jobs = served.job_file()
    for name, title in _TITLES.items():
        _show(title, jobs.job(name, {}).task.run(), folder / f"{name}.html")
    relations = jobs.job("politicians", {}).task.run()
    _show("From three politicians and three prefectures to a network", relations, folder / "report.html")
    save(relations, folder / "network.gexf")
    print(f"\nOpen a report in a browser, or {folder / 'network.gexf'} in Gephi. Next, try:")
    print(f"  python -m analysis.expand 仙台市 金沢市 松江市 --corpus {folder / 'corpus'}")
    print("  yukari expand 青森県 鳥取県 長崎県    (searches Wikipedia)")
    if not installed_models():
        print("  yukari models get    (a pretrained encoder, which tells a relation from one sentence)")
    print(f"\nTo see and correct all of this in your browser:\n  cd {shlex.quote(str(folder))} && yukari serve")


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
