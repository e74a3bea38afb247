"""A file is written whole, or leaves no trace."""

import os
import signal
import subprocess
import sys

from analysis.files import written_whole
from tests.support import ROOT

KILLED_WHILE_WRITING = """
import os, signal, sys
from analysis.files import written_whole
if sys.argv[2] == "elsewhere":
    del os.O_TMPFILE
with written_whole(sys.argv[1]) as file:
    file.write(b"new" * 100_000)
    os.kill(os.getpid(), signal.SIGKILL)
"""


def kill_a_write(path, system):
    done = subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, path, system], cwd=ROOT)
    assert done.returncode == -signal.SIGKILL


def test_a_killed_export_leaves_nothing(tmp_path):
    (tmp_path / "a.warc").write_bytes(b"old")
    kill_a_write(tmp_path / "a.warc", "linux")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.warc", b"old")]


def test_without_nameless_files_a_later_write_clears_abandoned_drafts_only(tmp_path, monkeypatch):
    kill_a_write(tmp_path / "a.warc", "elsewhere")
    (tmp_path / ".mine.part").touch()
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    monkeypatch.delattr(os, "O_TMPFILE")
    with written_whole(tmp_path / "a") as first, written_whole(tmp_path / "b") as second:
        first.write(b"1"), second.write(b"2")
    assert sorted(os.listdir(tmp_path)) == [".mine.part", "a", "b"]


def test_permissions_are_the_usual_ones_or_the_old_files(tmp_path):
    (tmp_path / "usual").touch()
    (tmp_path / "private").touch(0o600)
    for name in ("new", "private"):
        with written_whole(tmp_path / name) as file:
            file.write(b"x")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode
    assert (tmp_path / "private").stat().st_mode & 0o777 == 0o600
