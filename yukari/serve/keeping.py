"""The actions that every kind of job has: undoing, downloads, and the history of its runs."""

import json
from contextlib import suppress

from analysis.inputs.review import read_review
from analysis.output.formats import format_of, render, signature_of
from analysis.records.view import Json
from yukari.serve.jobs import OpenJob
from yukari.serve.workbench import Download


def undo(job: OpenJob, asked: Json) -> Json:
    """Several edits that were made as one are undone last first."""
    return {"undo": [job.undo(record) for record in reversed(asked["records"])]}


def export(job: OpenJob, asked: Json) -> Download:
    """The result as it stands, marks included."""
    format = format_of(asked["name"])
    dictionary = job.folder.job_file().options(job.name).get("dictionary")
    return Download(signature_of(format) + render(job.result(), format, None, dictionary))


def history(job: OpenJob, asked: Json) -> Json:
    """Each run's changes and files, newest first."""
    runs = []
    for path in sorted(job.folder.wholly_inside(job.home).glob("*/changes.json"), reverse=True):
        with suppress(OSError, ValueError):
            files = sorted(file.name for file in path.parent.iterdir() if file != path)
            runs.append({"run": path.parent.name, "changes": json.loads(path.read_bytes()), "files": files})
    return {"runs": runs}


def file_of_run(job: OpenJob, asked: Json) -> Download:
    return Download(job.folder.inside(job.home / asked["run"] / asked["name"]).read_bytes())


def add_sheet(job: OpenJob, asked: Json) -> None:
    """A sheet that was reviewed elsewhere. It is the newest, so it goes last and prevails."""
    read_review(job.folder.inside(asked["path"]))
    with job.folder.locked():
        job.set_keys(review=[*(name for name in job.sheets() if name != asked["path"]), asked["path"]])


def remove_sheet(job: OpenJob, asked: Json) -> None:
    """Its marks count no longer. The file stays."""
    with job.folder.locked():
        job.set_keys(review=[name for name in job.sheets() if name != asked["path"]] or None)


ACTIONS = {action.__name__: action for action in (undo, export, history, file_of_run, add_sheet, remove_sheet)}
