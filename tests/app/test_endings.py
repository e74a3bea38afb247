"""However a command is stopped, it leaves no traceback."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT, run_module, store_pages

MODULES = ["yukari", *(f"analysis.{name}" for name in ("expand", "pairs", "cluster", "evaluate", "corpus"))]
# Presses Ctrl-C when the module $PRESS_AT is first imported.
CTRL_C = """
import os, signal, sys

class Press:
    def find_spec(self, name, *_):
        if name == os.environ["PRESS_AT"]:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                if name == "numpy":  # as its C extensions do
                    raise ImportError("could not import module 'datetime'") from None
                raise

sys.meta_path.insert(0, Press())
"""


@pytest.fixture
def corpus(tmp_path):
    return store_pages(tmp_path / "corpus", ["<ul><li>Ohio<li>Utah<li>Iowa<li>Maine</ul>"])


@pytest.mark.parametrize(
    ("module", "at"),
    [*((module, at) for module in MODULES for at in ("argparse", "analysis.options")), ("analysis.expand", "numpy")],
)
def test_ctrl_c_while_importing(tmp_path, corpus, module, at):
    (tmp_path / "sitecustomize.py").write_text(CTRL_C)
    environment = {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}", "PRESS_AT": at}
    done = run_module(module, "Ohio", "Utah", cwd=tmp_path, env=environment)
    assert (done.returncode, done.stderr) == (130, "")


def in_shell(folder, words, redirection):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", sys.executable, "-m", *words.split()]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("words", ["analysis.expand Ohio Utah", "yukari info", "yukari search Ohio --format json"])
def test_printing_to_a_closed_descriptor(tmp_path, corpus, words):
    done = in_shell(tmp_path, words, ">&-")
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize("redirection", [">&-", "2>&-", "<&- >&-", "<&- >&- 2>&-"])
def test_files_are_written_whatever_is_closed(tmp_path, corpus, redirection):
    done = in_shell(tmp_path, "analysis.expand Ohio Utah -o set.csv", redirection)
    assert (done.returncode, done.stdout) == (0, "") and "Maine" in (tmp_path / "set.csv").read_text("utf-8")


@pytest.mark.parametrize("words", ["yukari --help", "analysis.expand --help", "yukari run jobs.toml"])
def test_a_pipe_with_no_reader(tmp_path, corpus, words):
    job = 'expand = ["Ohio", "Utah"]\noffline = true\n'
    (tmp_path / "jobs.toml").write_text(f"[jobs.a]\n{job}[jobs.b]\n{job}")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", *words.split()], cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode in (0, 141) and b"Error" not in done.stderr
    assert len(list(tmp_path.glob("results/*/*/result.json"))) == (2 if "run" in words else 0)


def test_a_full_disk_for_output_is_one_message(tmp_path, corpus):
    done = in_shell(tmp_path, "yukari info", ">/dev/full")
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "space" in done.stderr


@pytest.mark.parametrize("first", ["signal.raise_signal(signal.SIGINT)", "raise BrokenPipeError", "pass"])
def test_ctrl_c_while_the_interpreter_exits(tmp_path, first):
    (tmp_path / "late.py").write_text(
        "import atexit, signal\nfrom analysis.command import Verb\nfrom analysis.start import start\n"
        f"def perform(_):\n    atexit.register(lambda: signal.raise_signal(signal.SIGINT))\n    {first}\n"
        "VERB = Verb('', [], [], perform)\nstart('late', '__main__', 'VERB')"
    )
    assert run_module("late", cwd=tmp_path).stderr == ""
