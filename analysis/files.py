"""Writing a file whole or not at all."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from analysis.records.errors import YukariError

_ABANDONED_AFTER_SECONDS = 3600  # a draft that is still being written changes far more often


@contextmanager
def written_whole(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """Yield a draft beside `path`, which takes its place only if the block ends well.

    On Linux the draft has no name until it is complete, so a killed process leaves nothing. Elsewhere a later write
    to the folder clears it away.
    """
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():
        raise YukariError(f"{path} is not an ordinary file; name a file to write")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".yukari-{os.urandom(6).hex()}.part")
    nameless = _nameless_file(target.parent)
    if nameless is None:
        _remove_abandoned_drafts(target.parent)
    try:
        with nameless or draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless:
                # The path is absolute, so `src_dir_fd` only makes Python call linkat, which follows the link.
                os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _nameless_file(folder: Path) -> IO[bytes] | None:
    """None where the system or the file system has no such files."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return open(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(".yukari-????????????.part"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
