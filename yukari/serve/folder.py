"""The folder that is served: what lies inside it, and its job file."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock

from analysis.corpus.reader import Corpus
from analysis.corpus.store import FILE_NAME, Store
from analysis.files import written_whole
from analysis.records.errors import YukariError
from yukari.jobfile import JobFile, text_of
from yukari.serve.wording import t

JOB_FILE = "jobs.toml"


class ServedFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._lock = FileLock(self.root / ".yukari.lock")  # re-entrant in a thread; other threads and processes wait

    def inside(self, path: str | Path) -> Path:
        """The whole path, if it leads nowhere else, not even by a link."""
        whole = self.root / path
        if not Path(os.path.realpath(whole)).is_relative_to(self.root):
            english = f"{path} leads outside this folder, so the app will not use it; `yukari run` can"
            raise YukariError(
                t(english, f"{path} はこのフォルダーの外を指すため、アプリでは使えません（`yukari run` では使えます）")
            )
        return whole

    def wholly_inside(self, path: str | Path) -> Path:
        """The same for a folder and all that it holds."""
        waiting, seen = [self.inside(path)], set()
        while waiting:
            if (folder := waiting.pop().resolve()).is_dir() and folder not in seen:
                seen.add(folder)
                with os.scandir(folder) as entries:
                    waiting += [self.inside(entry.path) for entry in entries if entry.is_symlink() or entry.is_dir()]
        return self.root / path

    def relative(self, path: str | Path) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()

    def unused(self, path: str) -> Path:
        """This name, or the first numbered one that no file has."""
        wanted = self.inside(path)
        stem, dot, endings = wanted.name.partition(".")
        names = chain([wanted], (wanted.with_name(f"{stem}-{number}{dot}{endings}") for number in count(2)))
        return next(name for name in names if not os.path.lexists(name))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold this from reading a file to writing it back."""
        self.inside(self._lock.lock_file)
        with self._lock:
            yield

    def job_file(self) -> JobFile:
        return self.checked(self._job_text())

    @contextmanager
    def editing_jobs(self) -> Iterator[Any]:
        """Yield the job file's tables, and write them back with the user's comments and layout."""
        with self.locked():
            self.checked(before := self._job_text())
            tables = tomlkit.parse(before)
            yield tables
            if (after := tomlkit.dumps(tables)) != before:
                self.checked(after)
                with written_whole(self.inside(JOB_FILE)) as file:
                    file.write(after.encode())

    def corpora(self) -> list[str]:
        return [str(self.wholly_inside(folder)) for folder in self.job_file().corpora]

    def open_corpus(self) -> Corpus:
        return Corpus(self.corpora())

    def revisions(self) -> list[str]:
        """These change whenever the pages do. There are none before the first page is stored."""
        revisions = []
        for folder in self.corpora():
            if Path(folder, FILE_NAME).is_file():
                with Store(folder) as store:
                    revisions.append(store.revision())
        return revisions

    def _job_text(self) -> str:
        path = self.inside(JOB_FILE)
        return text_of(path) if path.exists() else ""

    def checked(self, text: str) -> JobFile:
        return JobFile(self.root / JOB_FILE, text, self.inside)


def add_job(tables: Any, name: str, keys: Mapping[str, Any]) -> None:
    """To a job file that is being edited, laid out as the manual has it."""
    job = tomlkit.table()
    for key, value in keys.items():
        if isinstance(value, dict):
            (inline := tomlkit.inline_table()).update(value)
            value = inline
        job[key] = value
    tables.setdefault("jobs", tomlkit.table(is_super_table=True))[name] = job
