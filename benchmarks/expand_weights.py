"""Fit the weights of the list that the seeds were drawn from, and score them leaving one category out at a time.

Within a query the lists compete in a softmax. That is a Poisson regression with one intercept a query. Several lists
may be right, so each round of EM shares the target among them by their current chance, times their F1 to a power.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.linear_model import PoissonRegressor

from analysis.corpus.reader import Corpus
from analysis.ranking.consensus import list_features, log_odds
from analysis.ranking.parameters import FITTED, Parameters
from analysis.ranking.records import Form, Standing
from analysis.ranking.table import ListTable, Numbers
from analysis.text.names import key_of
from benchmarks.expand_quality import Case, cases, gathered, mean_of, ranked_with
from benchmarks.harness import cached_corpus, data_parser, print_table

_ROUNDS = 8
_F1_POWER = 4
_PENALTY = 0.2  # a Gaussian prior with a variance of 5 on each weight
_FREE = 100.0  # scales the queries' intercepts out of the penalty's reach
_START = replace(FITTED, form=Form(other_headings=-3), standing=Standing(missed_seeds=-7, log_copies=1))
# Gold categories are well-known ones, so the data would teach that a common list is right and a heading means nothing.
# Independent pages add up their chances, which makes the first weight 1, and the second keeps fruits from vegetables.
_IS_FITTED = ~np.isin(Form._fields + Standing._fields, ("log_copies", "other_headings"))


class Trial(NamedTuple):
    case: Case
    table: ListTable[str]
    is_seed: Numbers
    f1: Numbers  # by list


def trial_of(case: Case, table: ListTable[str]) -> Trial:
    right = table.row_sums(table.marks(key_of(name) for names in case.gold for name in names))
    f1 = np.minimum(1, 2 * right / (table.sizes + len(case.gold)))
    return Trial(case, table, table.marks(map(key_of, case.seeds)), f1)


def fitted(trials: Sequence[Trial]) -> Parameters:
    parameters = _START
    for _ in range(_ROUNDS):
        features, exposures, targets = zip(*(_examples(trial, parameters) for trial in trials), strict=True)
        intercepts = sparse.block_diag([np.full((len(block), 1), _FREE) for block in features])
        exposure, target = np.concatenate(exposures), np.concatenate(targets)
        model = PoissonRegressor(alpha=_PENALTY / exposure.sum(), fit_intercept=False, solver="newton-cholesky")
        model.fit(sparse.hstack([np.vstack(features), intercepts], "csr"), target / exposure, sample_weight=exposure)
        weights = (model.coef_[: len(Form._fields + Standing._fields)] + (_START.form + _START.standing)).round(1)
        form, standing = np.split(weights, [len(Form._fields)])
        parameters = replace(FITTED, form=Form(*form.tolist()), standing=Standing(*standing.tolist()))
    return parameters


def _examples(trial: Trial, parameters: Parameters) -> tuple[Numbers, Numbers, Numbers]:
    """Each rival list's features, its chance before fitting, and its share of the target."""
    _, table, is_seed, f1 = trial
    held = table.row_sums(is_seed)
    rivals = held >= max(1, held.max() - 1)
    target = softmax(log_odds(table, is_seed, parameters)[rivals] + _F1_POWER * np.log(f1[rivals]))
    # A category that no page lists teaches little.
    target *= f1[rivals].max() ** 2
    exposure = softmax(log_odds(table, is_seed, _START)[rivals])
    return list_features(table, is_seed, parameters.form)[rivals] * _IS_FITTED, exposure, target


def main(data: Path, more: Sequence[Path] = ()) -> None:
    with Corpus(cached_corpus(data / "pages")) as corpus:
        every = {folder: list(cases(folder)) for folder in (data, *more)}
        trials = [trial_of(case, ListTable(gathered(corpus, case))) for found in every.values() for case in found]
    usable = [trial for trial in trials if trial.is_seed.any()]
    parameters = fitted(usable)
    print(parameters.form, parameters.standing, sep="\n")
    categories = {trial.case.category for trial in trials}
    left_out = {name: fitted([trial for trial in usable if trial.case.category != name]) for name in categories}
    rows = []
    for folder, own in every.items():
        scored = [trial for trial in trials if trial.case in own]
        in_sample = mean_of([ranked_with(parameters, case, table) for case, table, *_ in scored])
        unseen = mean_of([ranked_with(left_out[case.category], case, table) for case, table, *_ in scored])
        rows.append((folder.name, *in_sample, *unseen))
    print_table("Fitted list weights", ["Categories", "MAP", "F1", "MAP, left out", "F1, left out"], rows)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("more", nargs="*", type=Path, help="further folders with sets/, on the same pages")
    arguments = parser.parse_args()
    main(arguments.data, arguments.more)
