import ast
import json

import pytest

from tests.support import ROOT, store_pages
from yukari.serve.wording import rewordings


def test_every_reworded_message_is_still_said_somewhere():
    files = [path for package in ("analysis", "crawler", "yukari") for path in (ROOT / package).rglob("*.py")]
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    said = "\0".join(node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    for original, wording in (*rewordings("en").items(), *rewordings("ja").items()):
        # A message may be put together from parts, so only its first or last three words need stand together.
        words = max(original.split("{}"), key=len).strip(" .;").split()
        assert " ".join(words[:3]) in said or " ".join(words[-3:]) in said, original
        wording.format(*"x" * original.count("{}"))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("ja", "St. Kitts を含むページはありません。"),
        ("en", "Check the spelling, or choose Change and search for them."),
    ],
)
def test_an_empty_result_is_explained_in_the_apps_words(app, language, expected):
    store_pages(app.root / "corpus", ["<ul><li>Ohio<li>Utah<li>Maine</ul>"])
    app.write_jobs('[jobs.s]\nexpand = ["St. Kitts"]\noffline = true\n')
    answer = app.request("/api/sets/result", b'{"job": "s"}', Yukari_Language=language)[1]
    assert expected in json.loads(answer)["notes"]
