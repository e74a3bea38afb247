"""A job as the screens see it: its result on today's pages and marks, and the files that decide it."""

import hashlib
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from analysis.corpus.sites import Sites
from analysis.encoder import models
from analysis.inputs.review import decisions_in, review_tabs
from analysis.records.changes import Changes
from analysis.records.errors import YukariError
from analysis.records.view import Json
from analysis.text.names import key_of
from yukari.jobfile import PATH_KEYS
from yukari.runs import Job, last_run, run_job
from yukari.serve.folder import ServedFolder
from yukari.serve.jobtext import with_keys
from yukari.serve.sheets import Change, SheetEdit, SheetRow, content_if_any, edit_sheet, rows_in
from yukari.serve.wording import t
from yukari.tasks import Task

T = TypeVar("T")

# The app writes only sheets in these folders, so that a workbook of the user's is never rewritten.
_OWN_FOLDERS = {"review": "reviews", "table": "examples"}
_EMPTY_REVIEWS = {"expand": ("name", "review"), "table": ("review", "url", "page_title")}


class OpenJob:
    """All that it holds in memory is a cache, which is dropped when the files change, whoever changes them."""

    def __init__(self, folder: ServedFolder, name: str) -> None:
        self.folder, self.name = folder, name
        self._wanted_models: dict[tuple[models.Model, ...], str] = {}  # by those that were installed then
        self._kept: dict[str, tuple[object, Any]] = {}
        self._analysing = threading.RLock()

    @property
    def keys(self) -> Json:
        """As the job file has them."""
        return self.folder.job_file().keys(self.name)

    @property
    def kind(self) -> str:
        return self.folder.job_file().kind(self.name)

    @property
    def home(self) -> Path:
        """The folder of its dated runs."""
        return self.folder.inside(self.folder.job_file().output / self.name)

    @property
    def wanted_model(self) -> str:
        """One that its analysis looked for and did not find, if any."""
        return self._wanted_models.get(tuple(models.installed_models()), "")

    def task(self, **overrides: Any) -> Task:
        """Its work on the stored pages, with the inputs and sheets read. It crawls and writes nothing."""
        job = self._job({"offline": True, "dry_run": False, **overrides})
        job.task.workspace.last_result = last_run(job.home)[1]
        job.task.workspace.may_analyse = True
        return job.task

    def result(self) -> Any:
        return self._analysed()[0]

    def steps(self) -> Mapping[str, Any]:
        """A network's results on the way: "left", "right" and "pairs"."""
        return self._analysed()[1]

    def kept(self, what: str, make: Callable[[], T], *, with_marks: bool = True) -> T:
        """What `make` gave last time, unless the pages, the job or (`with_marks`) its review sheets have changed."""
        with self._analysing:
            models.offer.set(self._note_model)
            stamp = self.folder.revisions(), self.stamp(with_marks)
            if what not in self._kept or self._kept[what][0] != stamp:
                self._kept[what] = stamp, make()
            return self._kept[what][1]

    def stamp(self, with_marks: bool = True) -> str:
        """Changes with all that the result depends on, besides the pages."""
        state = (self.newest_run(), models.installed_models(), self._inputs(with_marks))
        return hashlib.sha256(repr(state).encode(errors="replace")).hexdigest()[:16]

    def newest_run(self) -> str:
        return max((path.name for path in self.home.glob("*Z")), default="")

    def run(self) -> str | None:
        """As `yukari run` does: crawl what is missing, and write a dated result."""
        inputs = self._inputs(with_marks=True)
        job = self._job({})
        models.offer.set(self._note_model)
        for path in (job.home.with_name(f".{self.name}.{ending}") for ending in ("lock", "draft")):
            self.folder.wholly_inside(path)
        if (finished := run_job(job)) and self._inputs(with_marks=True) == inputs:
            self._kept["result"] = (self.folder.revisions(), self.stamp()), (finished.result, finished.steps)
        return finished and _counts(finished.changes)

    def mark(self, marked: Sequence[SheetRow], key: Sequence[str] = ("name",)) -> Json:
        """Put these rows into the review sheet, over those with the same `key`. An empty `review` withdraws a mark."""

        def identity(row: SheetRow) -> tuple[str, ...]:
            return tuple(row.get(title, "") if title == "url" else key_of(row.get(title, "")) for title in key)

        def change(rows: list[SheetRow]) -> list[SheetRow]:
            for new in marked:
                same = [row for row in rows if identity(row) == identity(new)]
                if not (same or new["review"]):
                    self._refuse_if_marked_elsewhere()
                for row in same:
                    row.update(new)
                rows += [] if same else [dict(new)]
            return [row for row in rows if any(cell for title, cell in row.items() if title not in key)]

        return self.edit_sheet(change)

    def edit_sheet(self, change: Change, key: str = "review") -> Json:
        """Change the rows of the app's sheet for this job: its review, or with "table" its examples.

        Returns what `undo` takes.
        """
        with self.folder.locked():
            path, inherited = self._own_sheet(key)
            columns = _EMPTY_REVIEWS.get(self.kind, ("e1", "e2", "review")) if key == "review" else ("url",)
            check = _check_review if key == "review" else bool
            if inherited:
                edit_sheet(path, lambda _: inherited, columns, check)
            edit = edit_sheet(path, change, columns, check)
            self._name_sheet(key, path)
        return {"key": key, **edit._asdict()}

    def undo(self, record: Json) -> Json:
        return self.edit_sheet(SheetEdit(record["removed"], record["added"]).reverse, record["key"])

    def sheet_rows(self, key: str = "review") -> list[SheetRow]:
        """The rows that `edit_sheet` would be given."""
        path, inherited = self._own_sheet(key)
        return inherited or rows_in(content_if_any(path), path.name)

    def set_keys(self, **keys: Any) -> None:
        """Change the job in the job file. None removes a key."""
        with self.folder.locked():
            if self.keys:  # or it was removed meanwhile, and must not come back
                self.folder.edit_jobs(lambda text: with_keys(text, ("jobs", self.name), keys))

    def define(self, keys: Json) -> None:
        """The same for a job that may be new. A mistake in the keys or their files is refused, and nothing written."""

        def change(text: str) -> str:
            job = self.folder.checked(text := with_keys(text, ("jobs", self.name), keys)).job(self.name, {})
            Sites(job.task.workspace.sites)  # refuses what is no address
            return text

        self.folder.edit_jobs(change)

    def sheets(self) -> list[str]:
        """Its review sheets, as the job file names them. The last one prevails."""
        named = self.keys.get("review", [])
        return [named] if isinstance(named, str) else list(named)

    def _note_model(self, name: str, gain: str) -> None:
        self._wanted_models[tuple(models.installed_models())] = name

    def _own_sheet(self, key: str) -> tuple[Path, list[SheetRow]]:
        """Its path; and if it is new, the rows of the user's examples that it takes the place of."""
        named = self.sheets()[-1:] if key == "review" else [path for path in [self.keys[key]] if path is not True]
        if named and Path(named[0]).parent == Path(_OWN_FOLDERS[key]) and named[0].endswith(".csv"):
            return self.folder.inside(named[0]), []
        path = self.folder.unused(f"{_OWN_FOLDERS[key]}/{self.name}.csv")
        if key == "table" and named:
            return path, rows_in(content_if_any(self.folder.inside(named[0])), named[0])
        return path, []

    def _name_sheet(self, key: str, path: Path) -> None:
        name = self.folder.relative(path)
        if key == "table":
            self.set_keys(table=name if rows_in(content_if_any(path), name) else True)
        elif name not in (others := self.sheets()):
            self.set_keys(review=[*others, name] if others else name)

    def _refuse_if_marked_elsewhere(self) -> None:
        own = self.folder.relative(self._own_sheet("review")[0])
        if others := ", ".join(name for name in self.sheets() if name != own):
            english = f"this mark is in {others}; remove it there, or give the opposite mark here"
            raise YukariError(
                t(english, f"この判定は {others} にあります。そちらで消すか、ここで逆の判定を付けてください")
            )

    def _analysed(self) -> tuple[Any, Mapping[str, Any]]:
        def analyse() -> tuple[Any, Mapping[str, Any]]:
            task = self.task(**({"save_extractor": None} if self.kind == "table" else {}))
            return task.work(), task.workspace.steps

        return self.kept("result", analyse)

    def _job(self, overrides: Json) -> Job:
        file = self.folder.job_file()
        self.folder.corpora()
        self.folder.wholly_inside(self.home)
        for value in (value for key, value in file.keys(self.name).items() if key in ("encoder", "spacy")):
            if isinstance(value, str) and os.path.exists(path := os.path.expanduser(value)):  # a model's folder
                self.folder.wholly_inside(path)
        return file.job(self.name, overrides)

    def _inputs(self, with_marks: bool) -> list[object]:
        """The job's options, and the state of each file that they name."""
        options = self.folder.job_file().options(self.name)
        sheets = options.pop("review")
        paths = [options[key] for key in PATH_KEYS if options.get(key) and key != "save_extractor"]
        states = [os.stat(path) for path in (paths + sheets if with_marks else paths) if os.path.exists(path)]
        return [options, *((state.st_ino, state.st_mtime_ns, state.st_size) for state in states)]


def _counts(changes: Changes) -> str:
    added, gone, changed = (
        len(changes.added),
        len(changes.gone),
        len(changes.moved) + len(getattr(changes, "cells", ())),
    )
    if changes.since is None:
        return t(f"Finished: {added:,} found.", f"完了しました（{added:,} 件）。")
    if not (added or gone or changed):
        return t("No change since the last run.", "前回から変化はありません。")
    english = f"Since the last run: {added:,} added, {gone:,} gone, {changed:,} changed."
    return t(english, f"前回から、追加 {added:,} 件、消失 {gone:,} 件、変更 {changed:,} 件。")


def _check_review(content: bytes) -> None:
    """A sheet that the next run could not read is never written."""
    if not (tabs := review_tabs(content, "the review", quiet=True)):
        raise YukariError(t("the sheet has lost the columns of a review", "シートに判定用の列がありません"))
    decisions_in(tabs)
