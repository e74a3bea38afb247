"""Writing a corpus out."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

from analysis.corpus.reader import Folder, corpus_folders
from analysis.corpus.store import Store
from analysis.corpus.warc import write_warc
from analysis.files import written_whole
from analysis.records.errors import YukariError


@dataclass
class Exported:
    records: int = 0
    lost: list[str] = field(default_factory=list)  # what a damaged store no longer holds


def export(folders: Folder | Sequence[Folder] | None, path: str | os.PathLike[str]) -> Exported:
    """Write every version and retirement of every page as WARC."""
    name = os.fspath(path).lower()
    if not name.endswith((".warc", ".warc.gz")):
        raise YukariError(f"{path} must end in .warc or .warc.gz")
    with ExitStack() as stack:
        stores = [stack.enter_context(Store(folder)) for folder in corpus_folders(folders)]
        file = stack.enter_context(written_whole(path))
        return Exported(
            write_warc((fetch for store in stores for fetch in store.history()), file, name.endswith(".gz"))
        )
