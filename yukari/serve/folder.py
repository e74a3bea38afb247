"""The folder that is served: what lies inside it, and its job file."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, count
from pathlib import Path

from filelock import FileLock

from analysis.corpus.reader import Corpus
from analysis.corpus.store import FILE_NAME, Store
from analysis.files import written_whole
from analysis.records.errors import YukariError
from yukari.jobfile import JobFile, text_of
from yukari.serve.wording import t

_JOB_FILE = "jobs.toml"
_HAS_JOBS = re.compile(r"^\s*\[jobs[].]", re.MULTILINE)


class ServedFolder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._lock = FileLock(self.root / ".yukari.lock")  # re-entrant in a thread; other threads and processes wait
        self._last_read: tuple[str, JobFile] | None = None

    def inside(self, path: str | Path) -> Path:
        """The whole path, if it leads nowhere else, not even by a link."""
        whole = self.root / path
        if not Path(os.path.realpath(whole)).is_relative_to(self.root):
            path = self.relative(whole) if whole.is_relative_to(self.root) else path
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

    def job_path(self) -> Path:
        """jobs.toml, unless the folder has its jobs under another name."""
        if not os.path.lexists(self.root / _JOB_FILE):
            for path in sorted(self.root.glob("*.toml")):
                if path.is_file() and not path.is_symlink() and _HAS_JOBS.search(text_of(path)):
                    return path
        return self.inside(_JOB_FILE)

    def job_file(self) -> JobFile:
        read, text = self._last_read, self._job_text()
        if not read or read[0] != text:
            read = self._last_read = text, self.checked(text)
        return read[1]

    def edit_jobs(self, change: Callable[[str], str]) -> None:
        """Change the job file's text. One that `yukari run` could not read is neither changed nor written."""
        with self.locked():
            self.checked(before := self._job_text())
            if (after := change(before)) != before:
                self.checked(after)
                with written_whole(self.job_path()) as file:
                    file.write(after.encode())

    def corpora(self) -> list[str]:
        return [str(self.wholly_inside(folder)) for folder in self.job_file().corpora]

    def filled_corpora(self) -> list[str]:
        return [folder for folder in self.corpora() if Path(folder, FILE_NAME).is_file()]

    def open_corpus(self) -> Corpus:
        return Corpus(self.corpora())

    def revisions(self) -> list[str]:
        """These change whenever the pages do. There are none before the first page is stored."""
        with ExitStack() as stores:
            return [stores.enter_context(Store(folder)).revision() for folder in self.filled_corpora()]

    def _job_text(self) -> str:
        path = self.job_path()
        return text_of(path) if path.exists() else ""

    def checked(self, text: str) -> JobFile:
        return JobFile(self.root / self.job_path().name, text, self.inside)
