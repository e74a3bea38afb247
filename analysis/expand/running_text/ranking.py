"""Names ranked by their likeness to the seeds, and then also to the best names so far (Rocchio's feedback).

score = Σ over views (a · cosine with the seeds + b · cosine with the best names) + Σ over traits (c · trait)
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np
from scipy.sparse import issparse
from scipy.special import expit

from analysis.expand.running_text.reading import Text
from analysis.expand.running_text.views import Matrix, Views, traits_of
from analysis.expand.running_text.weights import Weights
from analysis.ranking.table import Numbers

_FEEDBACK_NAMES, _FEEDBACK_ROUNDS = 20, 2  # more of either drifts away from the seeds
_NAMES_A_FEEDBACK_NAME = 100  # a small text has few members, and the rest of its best names would mislead
_LIKE_THE_UNWANTED = 0.25  # a factor that puts a name below the cut


class Ranker:
    def __init__(self, text: Text, views: Views, weights: Weights) -> None:
        self.text, self.views, self.weights = text, views, weights
        self._traits = traits_of(text)

    def ranked(self, seeds: list[int], unwanted: Sequence[int] = ()) -> list[tuple[int, float]]:
        """The other names, the best first, each with its chance of being a member."""
        features, best, is_unlike = self.settled(seeds, unwanted)
        chances = expit(self.signs(features, seeds, best) @ self.weights.odds)
        chances[is_unlike] *= _LIKE_THE_UNWANTED
        return [(name, float(chances[name])) for name in self.distinct(chances, [*seeds, *unwanted])]

    def settled(self, seeds: list[int], unwanted: Sequence[int] = ()) -> tuple[Matrix, list[int], Matrix]:
        """Each name's features after feedback, the names fed back, and whether each is nearer an unwanted name."""
        to_seeds, coefficients = self._cosines(seeds), self.coefficients()
        # A trait says nothing where the seeds have it too.
        traits = [self._traits[trait] * (1 - self._traits[trait][seeds].mean()) for trait in self.weights.traits]
        features, best = np.column_stack([*to_seeds, *to_seeds, *traits]), seeds
        is_unlike = self._nearest(unwanted) > self._nearest(seeds) if unwanted else np.zeros(len(features), bool)
        wanted = min(_FEEDBACK_NAMES, len(features) // _NAMES_A_FEEDBACK_NAME)
        for _ in range(_FEEDBACK_ROUNDS):
            scores = np.where(is_unlike, -np.inf, features @ coefficients)
            best = [*seeds, *islice(self.distinct(scores, [*seeds, *unwanted]), wanted)]
            features = np.column_stack([*to_seeds, *self._cosines(best), *traits])
        return features, best, is_unlike

    def signs(self, features: Matrix, seeds: list[int], best: list[int]) -> Matrix:
        """By name, what `Weights.odds` weighs. Seeds that are unlike each other leave every name in doubt."""
        coefficients, views = self.coefficients(), len(self.weights.views)
        scores = features @ coefficients
        likeness = features[:, :views] @ (coefficients[:views] + coefficients[views : 2 * views])
        # One seed is wholly like itself, so the best names set a ceiling.
        agreement = min(likeness[seeds].mean(), np.median(likeness[best]))
        return np.column_stack(np.broadcast_arrays(scores, scores[best].mean(), agreement, 1))

    def coefficients(self) -> Numbers:
        of_seeds, of_best = zip(*self.weights.views.values(), strict=True)
        return np.array([*of_seeds, *of_best, *self.weights.traits.values()])

    def distinct(self, scores: Numbers, given: list[int]) -> Iterator[int]:
        """Names by their scores, without those that mostly overlap a better or a given one, as readings of it do."""
        taken = [0] * len(self.text.sentences)  # a bit for each character
        # Rounded, so that a tie is not broken by the order of a sum.
        for rank, name in enumerate(chain(given, np.argsort(-scores.round(5), kind="stable").tolist())):
            places = self.text.mentions[name]
            letters = [(place.sentence, (1 << place.end) - (1 << place.start)) for place in places]
            hidden = sum(taken[sentence] & own != 0 for sentence, own in letters)
            if rank < len(given) or 2 * hidden <= len(places):
                for sentence, own in letters:
                    taken[sentence] |= own
                if rank >= len(given):
                    yield name

    def _cosines(self, examples: list[int]) -> list[Numbers]:
        return [_cosines(self.views[view], examples) for view in self.weights.views]

    def _nearest(self, examples: Sequence[int]) -> Numbers:
        """By name: its likeness to the example that it is most like."""
        weights = np.maximum(0, [sum(both) for both in self.weights.views.values()])
        likeness = np.full(len(self.text.mentions), -np.inf)
        for example in examples:
            likeness = np.maximum(likeness, weights @ self._cosines([example]))
        return likeness


def _cosines(view: Matrix, examples: list[int]) -> Numbers:
    """With the examples' sum. An example is compared with the others only, or it would vouch for itself."""
    rows = view[examples]
    total = rows.sum(axis=0)
    products = view @ total
    if len(examples) > 1:
        products[examples] = (products[examples] - (rows * rows).sum(axis=1)) * len(examples) / (len(examples) - 1)
    cosines = products / max(1e-9, np.linalg.norm(total))
    # Sparse views share little, and the first thing shared says most.
    return np.sqrt(np.maximum(cosines, 0)) if issparse(view) else cosines
