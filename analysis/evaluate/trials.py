"""Running an analysis on a gold file's entities, or reading a saved result, and scoring it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import Corpus
from analysis.evaluate.clusters import ClusterScores, score_clusters
from analysis.evaluate.options import ClusterTrialOptions
from analysis.evaluate.sets import SetScores, score_set
from analysis.expand.options import ExpandOptions
from analysis.records.errors import YukariError
from analysis.records.given import Name, PairRow
from analysis.records.results import Pair
from analysis.terminal import say
from analysis.text.decode import decode

T = TypeVar("T")

_BETWEEN = (5, 10, 20, 30, 50)
_AROUND = (5, 10, 20)


def try_seeds(
    corpus: Corpus, seeds: Sequence[str], gold: Sequence[Name], options: ExpandOptions, depth: int
) -> SetScores:
    from analysis.expand.pipeline import expand

    # The members are scored whole, however far past the depth they go.
    result = expand(corpus, seeds, replace(options, top=None))
    if len(result.results) < depth and result.below:
        result = expand(corpus, seeds, replace(options, top=depth))
    for note in result.run.notes:
        say(note)
    return score_set(result.to_dict(), gold, depth)


def try_clustering(corpus: Corpus, gold: Mapping[Pair, str], options: ClusterOptions) -> ClusterScores:
    from analysis.cluster.pipeline import cluster

    result = cluster(corpus, [PairRow(*pair) for pair in gold], options)
    for note in result.run.notes:
        say(note)
    return score_clusters(result.to_dict(), gold)


def settings_to_try(options: ClusterOptions, trial: ClusterTrialOptions, relations: int) -> Iterator[ClusterOptions]:
    if trial.choose and (options.clusters is not None or options.distance is not None):
        raise YukariError("--choose leaves the cut to the method, so give neither --clusters nor --distance")
    if not trial.choose and options.clusters is None and options.distance is None:
        options = replace(options, clusters=relations)
    if not (trial.sweep or trial.sweep_between or trial.sweep_around):
        yield options
        return
    for between in trial.sweep_between or (_BETWEEN if trial.sweep else (options.between,)):
        for around in trial.sweep_around or (_AROUND if trial.sweep else (options.around,)):
            yield replace(options, between=between, around=around, whole_page=False)
    if options.method == "mori" and trial.sweep:
        yield replace(options, whole_page=True)


def score_saved(path: str, command: str, score: Callable[[Mapping[str, Any]], T]) -> T:
    content = Path(path).expanduser().read_bytes()
    try:
        return score(json.loads(decode(content, "application/json; charset=utf-8")))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise YukariError(f"{path} is not what `python -m analysis.{command} --format json` prints") from None
