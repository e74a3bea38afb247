"""A sheet that someone has edited is their work, and a new export must not destroy it.

A CSV file has no room for a checksum, and users' folders should hold nothing but their files, so the digest of each
sheet that we write goes to the user's cache. Without that record a sheet counts as edited, which costs only a copy.
"""

import hashlib
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from analysis.files import written_whole
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Review
from analysis.terminal import say


def remember(sheet: Path, content: bytes) -> None:
    with suppress(OSError, RuntimeError):  # no home folder, or a read-only one
        record = _record_of(sheet)
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_bytes(hashlib.sha256(content).digest())


def _is_as_written(sheet: Path, content: bytes) -> bool:
    with suppress(OSError, RuntimeError):
        return _record_of(sheet).read_bytes() == hashlib.sha256(content).digest()
    return False


def _record_of(sheet: Path) -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache, "yukari", "sheets", hashlib.sha256(os.fsencode(sheet.resolve())).hexdigest())


def protect(sheet: Path, new: bytes, review: Review) -> None:
    """Call before replacing a sheet. Refuses if the run has not read its marks, and copies it if more could be lost."""
    old = sheet.read_bytes() if sheet.is_file() else b""
    if old in (b"", new):
        return
    marks = _marks_in(old, sheet)
    if not _covers(review, marks) and str(sheet.resolve()) not in review.read_with_options:
        cure = f"pass it back with --review {sheet}, which keeps them, or write to another file"
        raise YukariError(f"{sheet} holds review marks that would be lost; {cure}")
    # A sheet of another kind has no place for the old one's marks.
    if _is_as_written(sheet, old) and (marks == NO_REVIEW or _covers(_marks_in(new, sheet) or NO_REVIEW, marks)):
        return
    say(f"{sheet} may hold work of yours, so it is kept as {_copy_of(sheet, old)}.")


def _marks_in(content: bytes, sheet: Path) -> Review | None:
    """None for marks that cannot be followed, such as a misspelt one."""
    from analysis.inputs.review import decisions_in, review_tabs

    tabs = []
    with suppress(YukariError):
        tabs = review_tabs(content, str(sheet), quiet=True)
    with suppress(YukariError):
        return decisions_in(tabs)
    return None


def _covers(review: Review, marks: Review | None) -> bool:
    from analysis.inputs.review import overlaid

    return marks is not None and overlaid(marks, review) == overlaid(NO_REVIEW, review)


def _copy_of(sheet: Path, content: bytes) -> Path:
    """A new numbered copy, unless there is one already, as after a write that failed."""
    copies = (sheet.with_name(f"{sheet.stem}.previous-{number}{sheet.suffix}") for number in count(1))
    copy = next(copy for copy in copies if not copy.exists() or copy.read_bytes() == content)
    with written_whole(copy) as file:
        file.write(content)
    with suppress(OSError):  # some file systems have no permissions to copy
        shutil.copystat(sheet, copy)
    return copy
