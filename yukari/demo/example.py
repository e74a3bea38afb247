"""The example site's pages and a job file for them, in a folder that the app and `yukari run` can work on."""

from functools import partial
from typing import Any

from analysis.files import written_whole
from analysis.output.formats import render_rows, signature_of
from crawler.api import crawl, open_corpus
from yukari.chain import network
from yukari.demo import facts
from yukari.demo.server import PORT, example_site
from yukari.serve.folder import ServedFolder
from yukari.serve.jobtext import with_keys
from yukari.tasks import Task

SETS = {"prefectures": ["青森県", "鳥取県", "長崎県"], "states": ["Ohio", "Utah", "New Mexico"]}
_OFFICES = {"offices-ja": facts.JAPANESE_OFFICES, "offices-en": facts.ENGLISH_OFFICES}
_NETWORK = {"left_seeds": ["小池百合子", "黒岩祐治", "石破茂"], "right_seeds": SETS["prefectures"]}
_COLUMNS = ("state", "capital", "code", "joined")
_ROWS = [("Ohio", "Columbus", "OH", "1803"), ("Texas", "Austin", "TX", "1845")]


def fill(folder: ServedFolder) -> None:
    """Crawl the site with the real spiders, and add the jobs. Jobs and files that are there are kept."""
    pairs = {name: [pair for held in offices.values() for pair in held] for name, offices in _OFFICES.items()}
    corpus = open_corpus(folder.corpora()[0])
    with example_site(PORT) as address:
        site: dict[str, Any] = {"provider": "searxng", "endpoint": address, "delay": 0}
        queries = [" ".join(f'"{seed}"' for seed in seeds) for seeds in SETS.values()]
        crawl(corpus, queries=queries, pairs=[pair for listed in pairs.values() for pair in listed], **site)
        Task(network, {"corpus": corpus, **_NETWORK, **site}).run()
        crawl(corpus, site=(atlas := f"{address}/states/"))
    jobs: dict[str, dict[str, Any]] = {name: {"expand": seeds} for name, seeds in SETS.items()}
    jobs |= {name: {"cluster": _sheet(folder, f"files/{name}.csv", ("e1", "e2"), pairs[name])} for name in pairs}
    jobs["atlas"] = {"table": _sheet(folder, "examples/atlas.csv", _COLUMNS, _ROWS), "site": atlas}
    jobs["politicians"] = {"network": _NETWORK}
    with folder.locked():
        for name in (name for name in jobs if name not in folder.job_file().jobs):
            keys = jobs[name] | {"offline": True}  # as the site is served no longer
            folder.edit_jobs(partial(with_keys, path=("jobs", name), keys=keys))


def _sheet(folder: ServedFolder, name: str, columns: tuple[str, ...], rows: list[Any]) -> str:
    if not (path := folder.inside(name)).exists():
        with written_whole(path) as file:
            file.write(signature_of("csv") + render_rows("rows", columns, rows, "csv"))
    return name
