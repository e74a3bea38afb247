"""The server's side of the set screen."""

from collections.abc import Hashable
from functools import partial
from typing import Any, cast

from analysis.corpus.reader import Corpus
from analysis.records.given import NO_REVIEW
from analysis.records.results import Expansion
from analysis.records.view import Json
from yukari.serve.jobs import OpenJob


def result(job: OpenJob, asked: Json) -> Json:
    """With the names to ask about, and those marked wrong, which have no rows."""
    from analysis.output.report_data import report_data

    found = job.kept("ranking", lambda: _ranked(job))
    return report_data(found) | {"questions": found.questions(), "wrong": (found.run.review or NO_REVIEW).wrong_names}


def _ranked(job: OpenJob) -> Expansion:
    """The same as `job.result()`, but the lists that were read are kept from one mark to the next."""
    from analysis.expand.rounds import expand_in_rounds

    task, memory = job.task(), job.kept("lists", dict[Hashable, Any], with_marks=False)

    def open_corpus() -> Corpus:
        corpus = task.workspace.open()
        corpus.memory = memory
        return corpus

    seeds, options, review = cast(partial[Expansion], task.work).args
    return expand_in_rounds(open_corpus, seeds, options, review)


def mark(job: OpenJob, asked: Json) -> Json:
    return {"undo": job.mark([{"name": name, "review": asked["review"]} for name in asked["names"]])}


ACTIONS = {"result": result, "mark": mark}
