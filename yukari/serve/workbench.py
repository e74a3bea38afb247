"""What one `yukari serve` holds while it runs."""

from pathlib import Path
from typing import NamedTuple

from analysis.records.errors import YukariError
from yukari.serve.activities import Activities
from yukari.serve.folder import ServedFolder
from yukari.serve.jobs import OpenJob
from yukari.serve.wording import t


class Download(NamedTuple):
    """An action's answer that is a file, and not JSON."""

    content: bytes


class Workbench:
    def __init__(self, root: Path) -> None:
        self.folder, self.activities = ServedFolder(root), Activities()
        self._jobs: dict[str, OpenJob] = {}

    def job(self, name: str) -> OpenJob:
        if name not in self.folder.job_file().jobs:
            self._jobs.pop(name, None)
            raise YukariError(t(f"this folder has no job '{name}'", f"このフォルダーにジョブ「{name}」はありません"))
        return self._jobs.setdefault(name, OpenJob(self.folder, name))
