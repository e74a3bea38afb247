"""Fit the weights that choose a category's list, and measure them leaving one category out at a time."""

from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import PoissonRegressor

from analysis.corpus.reader import Corpus
from analysis.expand.category.model import Features
from analysis.expand.category.pages import pages_holding
from analysis.expand.category.proposing import lists_under, propose
from analysis.expand.category.weighing import looked_up, under_every_term
from analysis.expand.category.wording import Wording
from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from analysis.text.names import key_of
from benchmarks.expand_category import named_cases
from benchmarks.expand_quality import TOP, Case, Scores, scored
from benchmarks.harness import cached_corpus, data_parser, print_table

_RIGHT = 0.5  # the F1 from which a list counts as the category
_PENALTY = 1.0  # a Gaussian prior of variance 1 on each weight
_STEPS = 8
_FOLDS = 5  # for the ablations, where leaving one out would be slow


class Choice(NamedTuple):
    """The lists that one name may mean. The last row is the answer that none does."""

    category: str
    features: np.ndarray
    f1: np.ndarray  # against the gold
    precision: np.ndarray

    @property
    def merit(self) -> np.ndarray:
        """Outsiders cost most: expansion makes up for missing names, but not for wrong seeds."""
        merit = np.where(self.f1 >= _RIGHT, self.f1**2 * self.precision**6, 0)
        merit[-1] = not merit.any()
        return merit


def choice_for(corpus: Corpus, name: str, case: Case) -> Choice:
    wording = Wording(name, lambda word: bool(corpus.candidates(word)))
    holding = pages_holding(corpus, wording)
    lists = under_every_term(lists_under(corpus, wording, holding, ()))
    about = set.intersection(*holding)
    features = [looked_up(corpus, one, about).features for one in lists]
    f1 = [scored(case, list(one.found.names.values()), TOP).f1 if case.gold else 0 for one in lists]
    gold = {key_of(name) for names in case.gold for name in names}
    precision = [fmean(key in gold for key in one.found.names) for one in lists]
    return Choice(
        case.category, np.array([*features, Features(bias=0)], float), np.array([*f1, 0]), np.array([*precision, 0])
    )


def fitted(choices: Sequence[Choice], without: Collection[str] = ()) -> Features:
    """A conditional logit: the weights under which a softmax over each name's lists gives the right ones most mass.

    scikit-learn has none, but it is a Poisson regression whose exposure makes each name's chances sum to 1. Each step
    sets that exposure, and shares one observation among the right lists, from the weights of the step before.
    """
    used = np.array([name not in without for name in Features._fields])
    weights = np.zeros(used.sum())
    for _ in range(_STEPS):
        rows, counts, exposures = [], [], []
        for choice in choices:
            features = choice.features[:, used]
            chances = np.exp(features @ weights) / np.exp(features @ weights).sum()
            rows.append(features - chances @ features)  # centring changes no chance, and takes fewer steps
            counts.append(chances * choice.merit / (chances @ choice.merit))
            exposures.append(chances / np.exp(rows[-1] @ weights))
        exposure = np.concatenate(exposures)
        model = PoissonRegressor(
            alpha=_PENALTY / exposure.sum(), fit_intercept=False, solver="newton-cholesky", tol=1e-7
        )
        weights = model.fit(np.vstack(rows), np.concatenate(counts) / exposure, sample_weight=exposure).coef_
    by_name = dict(zip(np.array(Features._fields)[used], weights.round(2).tolist(), strict=True))
    return Features(*(by_name.get(name, 0) for name in Features._fields))


def cross_validated(choices: Sequence[Choice], without: Collection[str] = ()) -> tuple[float, float]:
    """The log loss of unseen categories, and the mean F1 of their best-scoring lists."""
    categories, losses, f1 = sorted({choice.category for choice in choices}), [], []
    for fold in range(_FOLDS):
        unseen = categories[fold::_FOLDS]
        weights = fitted([choice for choice in choices if choice.category not in unseen], without)
        for choice in (choice for choice in choices if choice.category in unseen):
            odds = np.exp(choice.features @ weights)
            losses.append(np.log(odds.sum() / (odds @ choice.merit)))
            if choice.f1.max() >= _RIGHT:
                f1.append(choice.f1[odds[:-1].argmax()])
    return fmean(losses), fmean(f1)


def expanded(corpus: Corpus, name: str, case: Case, weights: Features) -> Scores:
    """The scores of the seeds that these weights propose, followed by their expansion."""
    seeds = list(propose(corpus, ExpandOptions(category=name), {}, (), (), weights).seeds.values())
    rows = expand(corpus, seeds, ExpandOptions(top=TOP)).results if seeds else ()
    return scored(case, [*seeds, *(row.name for row in rows)], len(seeds) + sum(row.member for row in rows))


def main(data: Path, more: Sequence[Path] = ()) -> None:
    with Corpus(cached_corpus(data / "pages")) as corpus:
        named = {folder: list(named_cases(folder)) for folder in (data, *more)}
        choices = [choice_for(corpus, name, case) for cases in named.values() for name, case in cases]
        print(f"WEIGHTS = {fitted(choices)}")
        rows = []
        for folder, cases in named.items():
            scores = []
            for name, case in cases:
                if case.gold:
                    unseen = fitted([choice for choice in choices if choice.category != case.category])
                    scores.append(expanded(corpus, name, case, unseen))
            rows.append((folder.name, len(scores), *map(fmean, zip(*scores, strict=True))))
    print_table("Each category left out of the fit", ["gold", "names", "MAP", "F1"], rows)
    ablations = ((name, *cross_validated(choices, [name])) for name in ("nothing", *Features._fields))
    print_table("Without each feature", ["without", "log loss", "F1 of the chosen list"], ablations)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("more", nargs="*", type=Path, help="further folders with sets/, whose gold files may be empty")
    arguments = parser.parse_args()
    main(arguments.data, arguments.more)
