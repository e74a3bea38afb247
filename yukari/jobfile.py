"""Reading a job file into jobs. A job that is wrongly written fails by itself, when its turn comes."""

import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import corpus_folders
from analysis.expand.options import ExpandOptions
from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_names, read_pairs, read_review
from analysis.options import option_names, options_from, share_options
from analysis.output.formats import format_of
from analysis.pairs.options import PairsOptions
from analysis.records.errors import YukariError
from analysis.records.results import Clustering, Expansion
from analysis.text.decode import decode
from crawler.options import CrawlOptions
from yukari import workflows
from yukari.options import NetworkOptions, PlanOptions

_TOP_LEVEL = ("corpus", "output", "scheduler", "crawl", "jobs")
_OPTIONS: dict[str, list[type]] = {
    "expand": [ExpandOptions],
    "cluster": [ClusterOptions],
    "network": [PairsOptions, ClusterOptions],
}
_FOLDER_NAME = re.compile(r"\w[\w .-]{0,80}(?<![ .])")


@dataclass(frozen=True)
class Job:
    work: Callable[[], Expansion | Clustering | workflows.Network]
    exports: tuple[str, ...] = ()  # more files to write into the run's folder
    dictionary: str | None = None


@dataclass(frozen=True)
class JobFile:
    folder: Path
    corpora: list[str]
    output: Path
    scheduler: str | None
    crawl: Mapping[str, Any]
    jobs: Mapping[str, Any]


def read_job_file(path: str) -> JobFile:
    try:
        tables = tomllib.loads(decode(Path(path).read_bytes(), "text/plain"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise YukariError(f"{path} is not valid TOML: {error}") from None
    if unknown := [key for key in tables if key not in _TOP_LEVEL]:
        raise YukariError(f"{path} has the unknown key '{unknown[0]}'; the keys are {', '.join(_TOP_LEVEL)}")
    folder = Path(path).resolve().parent
    jobs = _table(tables.get("jobs", {}), "jobs")
    if not jobs:
        raise YukariError(f'{path} has no jobs; add a table such as [jobs.states] with expand = ["Ohio", "Utah"]')
    corpora = corpus_folders([_beside(folder, name) for name in _texts(tables.get("corpus", "corpus"), "corpus")])
    output = Path(_beside(folder, _text(tables.get("output", "results"), "output")))
    scheduler = _text(tables["scheduler"], "scheduler") if "scheduler" in tables else None
    return JobFile(folder, corpora, output, scheduler, _table(tables.get("crawl", {}), "crawl"), jobs)


def job_in(file: JobFile, name: str) -> Job:
    if not _FOLDER_NAME.fullmatch(name):
        raise YukariError("a job's name is also its folder's, so use letters, digits, spaces and _ . - only")
    keys = {key.replace("-", "_"): value for key, value in _table(file.jobs[name], f"jobs.{name}").items()}
    kinds = [kind for kind in _OPTIONS if kind in keys]
    if len(kinds) != 1 and (kinds or "category" not in keys):
        raise YukariError("a job needs exactly one of expand, category, cluster and network")
    kind = kinds[0] if kinds else "expand"
    subject = keys.pop(kind, [])
    exports = tuple(_texts(keys.pop("exports", []), "exports"))
    for export in exports:
        format_of(export)
        if os.path.basename(export) != export:
            raise YukariError(f"exports go into the run's folder, so '{export}' must be a plain file name")
    reviews = [_beside(file.folder, path) for path in _texts(keys.pop("review", []), "review")]
    if isinstance(keys.get("dictionary"), str):
        keys["dictionary"] = _beside(file.folder, keys["dictionary"])
    overrides = _table(keys.pop("crawl", {}), f"jobs.{name}.crawl")

    dictionary = keys.pop("dictionary", None) if kind == "expand" else keys.get("dictionary")
    _, _, reading, *options = share_options(keys, CrawlOptions, PlanOptions, ReadOptions, *_OPTIONS[kind])
    # [crawl] speaks to the crawl alone: its `lang` chooses where to search, and hides no passage from analysis.
    own = {key: value for key, value in keys.items() if key in option_names(CrawlOptions) | option_names(PlanOptions)}
    crawling, plan = share_options({**file.crawl, **overrides, **own}, CrawlOptions, PlanOptions)
    workspace = workflows.Workspace(file.corpora, crawling, plan, file.scheduler)
    review = read_review(reviews, ReadOptions(encoding=reading.encoding))

    work: Callable[[], Any]
    if kind == "expand":
        if isinstance(subject, str):
            subject = [row.name for row in read_names(_beside(file.folder, subject), reading)]
        work = partial(workflows.expand, workspace, _texts(subject, "expand"), options[0], review)
    elif kind == "cluster":
        pairs = read_pairs(_beside(file.folder, _text(subject, "cluster")), reading)
        work = partial(workflows.cluster, workspace, pairs, options[0], review)
    else:
        sides = options_from(NetworkOptions, _table(subject, "network"))
        left, right = (path and _beside(file.folder, path) for path in (sides.left, sides.right))
        sides = replace(sides, left=left, right=right)
        work = partial(workflows.network, workspace, sides, options[0], options[1], reading, review)
    return Job(work, exports, dictionary)


def _beside(folder: Path, path: str) -> str:
    return str(folder / os.path.expanduser(path))


def _table(value: Any, name: str) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise YukariError(f"{name} must be a table of keys and values")
    return value


def _text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise YukariError(f"{name} takes text in quotes, not {value!r}")
    return value


def _texts(value: Any, name: str) -> list[str]:
    return [_text(item, name) for item in (value if isinstance(value, list) else [value])]
