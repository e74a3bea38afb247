"""The numbers of the ranking by running text. `benchmarks/running_text.py --fit` fits them."""

from typing import NamedTuple


class Weights(NamedTuple):
    views: dict[str, tuple[float, float]]  # of the cosine with the seeds, and with the best names so far
    traits: dict[str, float]
    # The log odds of membership: of a name's score, the best names' mean score, the seeds' agreement, and 1.
    odds: tuple[float, float, float, float]


WITH_ENCODER = Weights(
    views={
        "context": (0.3, 0.78),
        "spelling": (-0.09, -0.06),
        "shape": (-0.14, 0.07),
        "tags": (0.06, 0.29),
        "enumeration": (0.36, -0.2),
        "sentence": (-0.87, -0.1),
        "topic": (0.62, -0.5),
        "first": (0.05, 0.78),
        "last": (1.38, 1.55),
        "passage": (1.57, -0.55),
    },
    traits={
        "inside_another": -0.88,
        "holds_another": -0.26,
        "enumerated": 0.17,
        "seen_once": -0.08,
        "has_in_or_on": -1.03,
        "has_and": -2.12,
        "common_word": -0.34,
    },
    odds=(1.81, -1.19, 0.63, -1.72),
)
WORDS_ALONE = Weights(
    views={
        "context": (1.1, 1.22),
        "spelling": (1.1, 0.92),
        "shape": (0.13, 0.24),
        "tags": (1.65, -1.12),
        "enumeration": (-0.06, 1.22),
        "sentence": (-1.21, -0.84),
        "topic": (2.14, 1.62),
    },
    traits={
        "inside_another": -0.97,
        "holds_another": -0.16,
        "enumerated": 0.12,
        "seen_once": -0.07,
        "has_in_or_on": -0.72,
        "has_and": -1.52,
        "common_word": -0.31,
    },
    odds=(1.19, -0.97, 0.56, -2.35),
)
