import tomllib

import pytest

from analysis.records.errors import YukariError
from yukari.serve.jobtext import with_job_renamed, with_keys, without_job

TEXT = """\
# Weekly.
corpus = "corpus"

# The states.
[jobs.a]
expand = [
  "Ohio",  # first
]

# A table.
[jobs."表 b"]
table = true
[jobs."表 b".crawl]
pages = 1

# Be polite.
[crawl]
delay = 3

[jobs.c]
table = true
"""


def test_new_keys_go_above_the_next_tables_comment():
    assert with_keys(TEXT, ("jobs", "a"), {"review": "a.csv"}) == TEXT.replace("]\n\n# A", ']\nreview = "a.csv"\n\n# A')
    assert with_keys(TEXT, ("crawl",), {"delay": None, "contact": None}) == TEXT.replace("delay = 3\n", "")


@pytest.mark.parametrize("text", ["", TEXT, TEXT.rstrip(), TEXT.replace("\n", "\r\n"), TEXT[: TEXT.index("[jobs.c")]])
def test_a_new_job_leaves_all_else_as_it_was(text):
    keys = {"network": {"left_seeds": ['a"\n[jobs.x]', "青森県"]}, "offline": True}
    changed = with_keys(text, ("jobs", "新 1"), keys)
    assert tomllib.loads(changed)["jobs"] == tomllib.loads(text).get("jobs", {}) | {"新 1": keys}
    assert changed.startswith(text)


def test_a_job_is_renamed_in_its_place():
    assert with_job_renamed(TEXT, "表 b", "b") == TEXT.replace('"表 b"', "b")
    assert with_job_renamed(TEXT, "a", "州") == TEXT.replace("jobs.a", 'jobs."州"')


def test_removing_a_job_keeps_the_comments_of_others():
    changed = without_job(TEXT, "表 b")
    assert list(tomllib.loads(changed)["jobs"]) == ["a", "c"]
    assert "# Be polite.\n[crawl]" in changed
    assert without_job("[jobs.a]\ntable = true\n", "a") == ""


def test_a_job_in_another_layout_is_refused_rather_than_mangled():
    with pytest.raises(YukariError, match="in an editor"):
        without_job("[jobs]\na = { table = true }\n", "a")
