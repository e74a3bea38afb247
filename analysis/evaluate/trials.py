"""Running an analysis on a gold file's entities, or reading a saved result, and scoring it."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

from analysis.cluster.options import ClusterOptions
from analysis.corpus.reader import Corpus
from analysis.evaluate.clusters import ClusterScores, score_clusters
from analysis.evaluate.options import ClusterTrialOptions, SetTrialOptions
from analysis.evaluate.sets import SetScores, draw_seeds, score_set
from analysis.expand.options import ExpandOptions
from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_gold_pairs, read_gold_set, read_seed_draws
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Name, PairRow
from analysis.terminal import say
from analysis.text.decode import decode
from analysis.workflows import Workspace

T = TypeVar("T")
File = str | os.PathLike[str]

# The windows of Mori et al.'s table 3 and figure 2.
_BETWEEN = (5, 10, 20, 30, 50)
_AROUND = (5, 10, 20)


def evaluate(
    workspace: Workspace, kind: str, gold: File, result: File | None = None, **options: Any
) -> list[dict[str, Any]]:
    """A row of scores for each trial of `kind`, "sets" or "clusters"; or for the saved `result` alone."""
    if kind not in ("sets", "clusters"):
        raise YukariError(f"evaluate sets or clusters, not {kind!r}")
    return list((_set_rows if kind == "sets" else _cluster_rows)(workspace, gold, result, options))


def _set_rows(
    workspace: Workspace, gold_file: File, result: File | None, options: Mapping[str, Any]
) -> Iterator[dict[str, Any]]:
    trial, expanding, reading = workspace.share(options, SetTrialOptions, ExpandOptions, ReadOptions)
    gold = read_gold_set(gold_file, reading)
    if result:
        trials = [_score_saved(result, "expand", lambda saved: (saved["seeds"], score_set(saved, gold, trial.top)))]
    else:
        if trial.seeds:
            draws = read_seed_draws(trial.seeds, ReadOptions(reading.encoding))
        else:
            draws = draw_seeds(gold, trial.draws, trial.draw_size)
        with workspace.open() as corpus:
            trials = [(seeds, _try_seeds(corpus, seeds, gold, expanding, trial.top)) for seeds in draws]
    mean = SetScores(*map(fmean, zip(*(scores for _, scores in trials), strict=True)))
    for seeds, scores in [*trials, (["mean"], mean)]:
        yield {"seeds": ", ".join(seeds), **_rounded(scores)}


def _cluster_rows(
    workspace: Workspace, gold_file: File, result: File | None, options: Mapping[str, Any]
) -> Iterator[dict[str, Any]]:
    trial, clustering, reading = workspace.share(options, ClusterTrialOptions, ClusterOptions, ReadOptions)
    gold = read_gold_pairs(gold_file, reading)
    if result:
        yield _rounded(_score_saved(result, "cluster", lambda saved: score_clusters(saved, gold)))
        return
    for setting in _settings_to_try(clustering, trial, len(set(gold.values()))):
        found = workspace.cluster([PairRow(*pair) for pair in gold], setting, NO_REVIEW)
        workspace.tell(*found.run.notes)
        between, around = ("page", "page") if setting.whole_page else (setting.between, setting.around)
        yield {"between": between, "around": around, **_rounded(score_clusters(found.to_dict(), gold))}


def _rounded(scores: SetScores | ClusterScores) -> dict[str, float]:
    return {name: round(score, 4) for name, score in scores._asdict().items()}


def _try_seeds(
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


def _settings_to_try(options: ClusterOptions, trial: ClusterTrialOptions, relations: int) -> Iterator[ClusterOptions]:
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


def _score_saved(path: File, command: str, score: Callable[[Mapping[str, Any]], T]) -> T:
    content = Path(path).expanduser().read_bytes()
    try:
        return score(json.loads(decode(content, "application/json; charset=utf-8")))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise YukariError(f"{path} is not what `python -m analysis.{command} --format json` prints") from None
