"""Writing a corpus out."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple

from analysis.corpus.reader import Folder, corpus_folders
from analysis.corpus.rescue import readable_history
from analysis.corpus.store import Store
from analysis.corpus.warc import write_warc
from analysis.files import written_whole
from analysis.records.errors import YukariError


class Exported(NamedTuple):
    records: int
    lost: list[str]  # what a damaged store no longer holds


def export(folders: Folder | Sequence[Folder] | None, path: str | os.PathLike[str]) -> Exported:
    """Write every version and retirement of every page as WARC, as far as they can be read."""
    name = os.fspath(path).lower()
    if not name.endswith((".warc", ".warc.gz")):
        raise YukariError(f"{path} must end in .warc or .warc.gz")
    with ExitStack() as stack:
        stores = [stack.enter_context(Store(folder)) for folder in corpus_folders(folders)]
        file = stack.enter_context(written_whole(path))
        lost: list[str] = []
        fetches = (fetch for store in stores for fetch in readable_history(store, lost))
        return Exported(write_warc(fetches, file, name.endswith(".gz")), lost)
