"""`yukari table`, crawling the example site."""

import csv
import os
import subprocess
import sys
from pathlib import Path

from tests.app.test_docs import blocks


def test_the_manuals_commands_tabulate_the_atlas(example, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = "\n".join(blocks("tables.md", "sh", example))
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    taught, again, found = (
        list(csv.DictReader((tmp_path / f"{name}.csv").read_text("utf-8-sig").splitlines()))
        for name in ("states", "again", "found")
    )
    capitals = {row["state"]: row["capital"] for row in taught}
    assert len(capitals) == len(taught) == 50 and capitals["Maine"] == "Augusta" and again == taught
    assert {row["name"]: row["Capital"] for row in found} == capitals


def test_with_no_site_it_searches_for_the_examples(online, tmp_path):
    (tmp_path / "examples.csv").write_text("state\nOhio\nUtah\nMaine\n")
    done = online("table", "--examples", "examples.csv", "--format", "text")
    assert done.returncode == 0 and "Wyoming" in done.stdout.splitlines(), done.stderr
