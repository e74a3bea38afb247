"""The actions on the whole folder: what it holds, getting pages, settings, and beginning, naming and removing jobs."""

import os
import re
from collections.abc import Container
from functools import partial
from itertools import chain, count

from analysis import limits
from analysis.command import EXPECTED_FAILURES, explain
from analysis.encoder import models
from analysis.options import options_from
from analysis.records.errors import YukariError
from analysis.records.view import Json
from crawler.contact import contact_of
from crawler.options import CrawlOptions
from yukari.jobfile import checked_job_name
from yukari.serve import uploads
from yukari.serve.jobs import OpenJob
from yukari.serve.jobtext import with_job_renamed, with_keys, without_job
from yukari.serve.wording import reworded, t
from yukari.serve.workbench import Workbench

_SETTINGS = ("provider", "endpoint", "selector", "contact")
_NAME_CHARACTERS = 40


def state(bench: Workbench, asked: Json) -> Json:
    """What each tab asks for every second."""
    folder = bench.folder
    about: Json = {"folder": folder.root.name, "activities": [each.to_dict() for each in bench.activities.shown()]}
    try:
        file = folder.job_file()
        about["job_file"] = folder.job_path().name
        return about | {"pages": folder.revisions(), "jobs": [_job_state(bench, name) for name in file.jobs]}
    except EXPECTED_FAILURES as error:
        return about | {"pages": [], "jobs": [], "error": reworded(explain(error))}


def _job_state(bench: Workbench, name: str) -> Json:
    job = bench.job(name)
    try:
        about = {"name": name, "kind": job.kind, "keys": job.keys, "stamp": job.stamp()}
        return about | {"last_run": job.newest_run(), "wanted_model": job.wanted_model}
    except EXPECTED_FAILURES as error:
        return {"name": name, "keys": {}, "error": reworded(explain(error))}


def contents(bench: Workbench, asked: Json) -> Json:
    """How many pages there are, and the lists that a job could start from."""
    from analysis.corpus.store import Store

    folder, urls = bench.folder, set[tuple[str]]()
    for corpus in folder.filled_corpora():
        with Store(corpus) as store:
            urls.update(store.db.execute("SELECT DISTINCT url FROM fetches WHERE digest IS NOT NULL"))
    files = chain(folder.root.glob("*"), folder.inside(uploads.UPLOADS).glob("*"))
    lists = sorted(folder.relative(file) for file in files if file.suffix.lower() in uploads.LISTS)
    return {"pages": len(urls), "lists": lists, "upload_bytes": limits.UPLOAD_BYTES}


def settings(bench: Workbench, asked: Json) -> Json:
    """Of a key, only whether it is set."""
    from crawler.providers import BY_NAME

    crawl = bench.folder.job_file().crawl
    keys = {name: variable for name, provider in BY_NAME.items() if (variable := provider.key_variable)}
    return {
        "crawl": {name: crawl.get(name, "") for name in _SETTINGS},
        "keys": {name: {"variable": key, "is_set": bool(os.environ.get(key))} for name, key in keys.items()},
    }


def default_models(bench: Workbench, asked: Json) -> Json:
    return {
        "models": [
            {"name": name, "megabytes": megabytes, "installed": bool(models.installed(name))}
            | {"use": "names" if name == models.TAGGER else models.USES[name]}
            for name, megabytes in models.DOWNLOAD_MEGABYTES.items()
        ]
    }


def save_settings(bench: Workbench, asked: Json) -> None:
    given = {name: asked.get(name, "").strip() or None for name in _SETTINGS}
    contact_of(options_from(CrawlOptions, given))
    bench.folder.edit_jobs(lambda text: with_keys(text, ("crawl",), given))


def begin(bench: Workbench, asked: Json) -> Json:
    """Work is a job from its first moment. A mistake in it is refused before the job file is touched."""
    folder = bench.folder

    with folder.locked():
        file = folder.job_file()
        # A removed job's runs are still there, and are no history of this one.
        taken = (*file.jobs, *(home.name for home in file.output.glob("*")))
        name = _unused_name(asked["name"], set(map(str.casefold, taken)))
        OpenJob(folder, name).define(asked["keys"])
    if not asked["keys"].get("offline"):
        run(bench, {"job": name})
    return {"name": name}


def redefine(bench: Workbench, asked: Json) -> None:
    """Change some keys of a job. If it may crawl, it fetches what they now need."""
    job = bench.job(asked["job"])
    _require_idle(bench, job.name)
    job.define(asked["keys"])
    if not job.keys.get("offline"):
        run(bench, asked)


def _unused_name(wanted: str, taken: Container[str]) -> str:
    """Some file systems ignore case, so names that differ only in it would share a folder."""
    stem = " ".join(re.sub(r"[^\w.-]", " ", wanted).split())[:_NAME_CHARACTERS].strip(" .-") or "job"
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(name for name in names if name.casefold() not in taken)


def run(bench: Workbench, asked: Json) -> None:
    bench.activities.start("run", asked["job"], bench.job(asked["job"]).run)


def rename(bench: Workbench, asked: Json) -> None:
    """Its runs move with it."""
    job, name = bench.job(asked["job"]), checked_job_name(asked["name"])
    _require_idle(bench, job.name)
    with bench.folder.locked():
        home = job.home
        if name in bench.folder.job_file().jobs or os.path.lexists(home.with_name(name)):
            raise YukariError(t(f"the name '{name}' is taken", f"「{name}」という名前はすでに使われています"))
        bench.folder.edit_jobs(lambda text: with_job_renamed(text, job.name, name))
        if home.exists():
            home.rename(home.with_name(name))


def remove(bench: Workbench, asked: Json) -> None:
    """Only from the job file. Its sheets and runs stay."""
    _require_idle(bench, bench.job(asked["job"]).name)
    bench.folder.edit_jobs(lambda text: without_job(text, asked["job"]))


def _require_idle(bench: Workbench, name: str) -> None:
    if bench.activities.is_busy_with(name):
        raise YukariError(t("the job is running; stop it first", "ジョブの実行中です。先に中止してください"))


def example(bench: Workbench, asked: Json) -> None:
    from yukari.demo.example import fill

    bench.activities.start("example", "", partial(fill, bench.folder))


def add_pages(bench: Workbench, asked: Json) -> None:
    bench.activities.start("add", asked["paths"][0], partial(uploads.add_pages, bench.folder, asked["paths"]))


def get_model(bench: Workbench, asked: Json) -> None:
    from yukari.hub import get

    if asked["name"] not in models.DOWNLOAD_MEGABYTES:
        raise YukariError("the app downloads only the default models; `yukari models get` takes any")

    def download() -> None:
        get(asked["name"])

    bench.activities.start("model", asked["name"], download)


def stop(bench: Workbench, asked: Json) -> None:
    bench.activities.stop(asked["subject"])


def dismiss(bench: Workbench, asked: Json) -> None:
    bench.activities.dismiss(asked["number"])


_ALL = (state, contents, settings, save_settings, begin, run, rename, remove, example, add_pages, get_model)
ACTIONS = {action.__name__: action for action in (*_ALL, redefine, default_models, stop, dismiss)}
