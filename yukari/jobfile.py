"""Reading a job file, and running its jobs. A job that is wrongly written fails by itself."""

import os
import re
import tomllib
import traceback
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from analysis import workflows
from analysis.command import EXPECTED_FAILURES, explain
from analysis.options import options_from
from analysis.output.formats import format_of
from analysis.records.errors import YukariError
from analysis.terminal import say
from analysis.text.decode import decode
from yukari import chain
from yukari.options import NetworkOptions
from yukari.runs import Finished, Job, run_jobs
from yukari.tasks import Task

_TOP_LEVEL = ("corpus", "output", "scheduler", "crawl", "jobs")
_FOLDER_NAME = re.compile(r"\w[\w .-]{0,80}(?<![ .])")
PATH_KEYS = "dictionary examples extractor left names pairs right save_extractor seeds_file".split()


def _seeds(value: Any) -> dict[str, Any]:
    return {"seeds_file": value} if isinstance(value, str) else {"seeds": _texts(value, "expand")}


def _table_source(value: Any) -> dict[str, Any]:
    """The examples' file; or `true`, where other keys or the pages themselves give the columns."""
    return {} if value is True else {"examples": _text(value, "table")}


def _network_start(value: Any) -> dict[str, Any]:
    """Its sides, or the name that it is about; or `true`, for all the corpus's names."""
    return vars(options_from(NetworkOptions, {} if value is True else _table(value, "network")))


# By the key that names a kind of job: its workflow, and the keywords that the key's value stands for.
_KINDS: dict[str, tuple[Callable[..., Any], Callable[[Any], Mapping[str, Any]]]] = {
    "expand": (workflows.expand, _seeds),
    "table": (workflows.table, _table_source),
    "cluster": (workflows.cluster, lambda value: {"pairs": _text(value, "cluster")}),
    "network": (chain.network, _network_start),
}


def run(
    path: str | os.PathLike[str], *only: str, dry_run: bool = False, fresh: bool = False
) -> dict[str, Finished | Exception]:
    """Run a file's jobs, or `only` these. Returns by name each job's run, or the error that it failed with."""
    file = JobFile(path, text_of(Path(path).expanduser()))
    if not file.jobs:
        raise YukariError(f'{path} has no jobs; add a table such as [jobs.states] with expand = ["Ohio", "Utah"]')
    if unknown := [name for name in only if name not in file.jobs]:
        raise YukariError(f"{path} has no job '{unknown[0]}'; its jobs are {', '.join(file.jobs)}")
    overrides = {name: True for name, is_set in {"dry_run": dry_run, "fresh": fresh}.items() if is_set}
    outcomes: dict[str, Finished | Exception | None] = dict.fromkeys(only or file.jobs)
    jobs = {}
    for name in outcomes:
        try:
            jobs[name] = file.job(name, overrides)
        except Exception as error:
            outcomes[name] = error
    outcomes |= zip(jobs, run_jobs(list(jobs.values())), strict=True)
    for name, outcome in outcomes.items():
        if isinstance(outcome, Finished):
            for note in outcome.result.run.notes:
                say(f"Job {name}: {note}")
        elif isinstance(outcome, EXPECTED_FAILURES):
            say(f"error: job {name}: {explain(outcome)}")
        elif outcome:
            say(f"error: job {name}: {''.join(traceback.format_exception(outcome))}")
    return {name: outcome for name, outcome in outcomes.items() if outcome}


def text_of(file: Path) -> str:
    return decode(file.read_bytes(), "text/plain")


class JobFile:
    """A job file's text, checked. `permit` is shown each path that it names, and may raise."""

    def __init__(self, path: str | os.PathLike[str], text: str, permit: Callable[[Path], object] = Path) -> None:
        try:
            tables = tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise YukariError(f"{path} is not valid TOML: {error}{_stray_character(text, str(error))}") from None
        if unknown := [key for key in tables if key not in _TOP_LEVEL]:
            raise YukariError(f"{path} has the unknown key '{unknown[0]}'; the keys are {', '.join(_TOP_LEVEL)}")
        self.jobs = _table(tables.get("jobs", {}), "jobs")
        self._folder, self._permit = Path(path).expanduser().resolve().parent, permit
        self.corpora = [self._beside(name) for name in _texts(tables.get("corpus", "corpus"), "corpus")]
        self.output = Path(self._beside(_text(tables.get("output", "results"), "output")))
        self._scheduler = _text(tables["scheduler"], "scheduler") if "scheduler" in tables else None
        self.crawl = _table(tables.get("crawl", {}), "crawl")

    def keys(self, name: str) -> dict[str, Any]:
        """A job's keys as they are written."""
        return {key.replace("-", "_"): value for key, value in _table(self.jobs[name], f"jobs.{name}").items()}

    def kind(self, name: str) -> str:
        keys = self.keys(name)
        kinds = [kind for kind in _KINDS if kind in keys] or (["expand"] if "category" in keys else [])
        if len(kinds) != 1:
            raise YukariError(f"a job needs exactly one of category, {', '.join(_KINDS)}")
        return kinds[0]

    def options(self, name: str) -> dict[str, Any]:
        """A job's keys as its workflow takes them, with whole paths."""
        checked_job_name(name)
        keys = self.keys(name)
        if misplaced := keys.keys() & {"corpus", "scheduler"}:
            raise YukariError(f"{min(misplaced)} holds for all jobs, so it goes at the top of the file")
        kind = self.kind(name)
        keys |= _KINDS[kind][1](keys.pop(kind, []))
        keys |= {key: self._beside(_text(keys[key], key)) for key in PATH_KEYS if keys.get(key) is not None}
        return keys | {"review": [self._beside(path) for path in _texts(keys.get("review", []), "review")]}

    def job(self, name: str, overrides: Mapping[str, Any]) -> Job:
        keys, (workflow, _) = self.options(name), _KINDS[self.kind(name)]
        exports = tuple(map(_export, _texts(keys.pop("exports", []), "exports")))
        # [crawl] speaks to the crawl alone: its `lang` chooses where to search, and hides no passage from analysis.
        crawl = {**self.crawl, **_table(keys.pop("crawl", {}), f"jobs.{name}.crawl")}
        options = {**keys, **overrides, "corpus": self.corpora, "scheduler": self._scheduler}
        task = Task(workflow, options, ["dictionary"], crawl, heading=f"Job {name}")
        return Job(task, self.output / name, exports, keys.get("dictionary"))

    def _beside(self, path: str) -> str:
        self._permit(whole := self._folder / os.path.expanduser(path))
        return str(whole)


def checked_job_name(name: str) -> str:
    if not _FOLDER_NAME.fullmatch(name):
        raise YukariError("a job's name is also its folder's, so use letters, digits, spaces and _ . - only")
    return name


def _stray_character(text: str, error: str) -> str:
    """Advice, if the error lies at a character that pasting brings: it may look just like the right one."""
    place = re.search(r"line (\d+), column (\d+)", error)
    character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if character == "`":
        return ". Delete the backticks, which are Markdown's code fence."
    if character.isascii():
        return ""
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f'. The character there is {name}; outside plain "quotes", TOML takes only ASCII.'


def _export(name: str) -> str:
    format_of(name)
    if os.path.basename(name) != name:
        raise YukariError(f"exports go into the run's folder, so '{name}' must be a plain file name")
    return name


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
