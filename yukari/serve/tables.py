"""The server's side of the table screen."""

from analysis.records.view import Json
from yukari.serve.jobs import OpenJob


def result(job: OpenJob, asked: Json) -> Json:
    return job.result().to_dict()


ACTIONS = {"result": result}
