"""Files that are dropped into the app. They are kept in `files/`, and those that hold pages go into the corpus."""

import filecmp
import os
import re
from collections.abc import Iterable
from pathlib import Path

from analysis import limits
from analysis.files import written_whole
from analysis.output.grid import width_of
from analysis.records.errors import YukariError
from analysis.records.view import Json
from analysis.terminal import counted, say
from analysis.text.decode import decode
from yukari.serve.folder import ServedFolder
from yukari.serve.wording import t
from yukari.serve.workbench import Workbench

UPLOADS = "files"
LISTS = (".csv", ".tsv", ".txt", ".xlsx")
_PAGES = re.compile(r"\.([xs]?html?|mht(ml)?|warc|wet|jsonl?|ndjson)(\.gz)?$", re.IGNORECASE)
_SAMPLE_BYTES = 2**16
_NAME_COLUMNS = 50  # on a terminal; few names are as wide, and most lines of prose are wider
_NOT_IN_A_NAME = re.compile(r'^[. ]+|[\x00-\x1f/\\:*?"<>|]')


def receive(bench: Workbench, name: str, size: int | None, chunks: Iterable[bytes]) -> Json:
    """Never over another file; the same file dropped twice is kept once."""
    if size is None or size > limits.UPLOAD_BYTES:
        most = f"{limits.UPLOAD_BYTES // 2**20} MiB"
        english = f"{name} is over the limit of {most} a file; `yukari add` takes larger ones"
        raise YukariError(
            t(english, f"{name} は上限の {most} を超えています。大きいファイルは `yukari add` で追加できます")
        )
    holds_pages = bool(_PAGES.search(name))
    if not (holds_pages or name.lower().endswith(LISTS)):
        kinds = f".html, .mhtml, .warc, .jsonl, {', '.join(LISTS)}"
        raise YukariError(t(f"{name} is none of {kinds}", f"{name} は読めない形式です（対応: {kinds}）"))
    folder = bench.folder
    parts = (_NOT_IN_A_NAME.sub("_", part) for part in name.split("/") if part)  # a dropped folder keeps its shape
    path = folder.inside("/".join([UPLOADS, *parts]))
    with written_whole(draft := folder.inside(f"{UPLOADS}/.{os.urandom(6).hex()}.part")) as file:
        file.writelines(chunks)
    try:
        with folder.locked():
            if not (path.is_file() and filecmp.cmp(path, draft, shallow=False)):
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(path := folder.unused(folder.relative(path)))
    finally:
        draft.unlink(missing_ok=True)
    return {"path": folder.relative(path), "holds_pages": holds_pages or _is_prose(path)}


def _is_prose(path: Path) -> bool:
    """A .txt file is a document, and no list, if most of its text stands in long lines or Japanese sentences."""
    if path.suffix.lower() != ".txt":
        return False
    with path.open("rb") as file:
        lines = [line.strip() for line in decode(file.read(_SAMPLE_BYTES), "text/plain").splitlines()]
    prose = (line for line in lines if "\t" not in line and ("。" in line or width_of(line) > _NAME_COLUMNS))
    return 2 * sum(map(len, prose)) > sum(map(len, lines))


def add_pages(folder: ServedFolder, paths: list[str]) -> str:
    from analysis.corpus.importing import add_files

    added = add_files([folder.wholly_inside(path) for path in paths], folder.corpora()[0], None, None)
    problems = [f"{folder.relative(each.where)}: {each.reason}" for each in (*added.rejected, *added.unread)]
    if problems and not (added.new or added.unchanged):
        raise YukariError(problems[0])
    for problem in problems:
        say(problem)
    english = f"Added {counted(added.new, 'page')}; {added.unchanged:,} already here, {len(problems):,} unreadable."
    return t(
        english, f"{added.new:,} ページを追加しました（追加済み {added.unchanged:,}、読めないもの {len(problems):,}）。"
    )
