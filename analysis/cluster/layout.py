"""A map of the pairs, on which similar ones lie close."""

import numpy as np

from analysis.cluster.matrices import row_blocks
from analysis.cluster.tree import sample

_LANDMARKS = 200  # enough to outline each cluster; every round is quadratic in them
_ROUNDS, _FOLLOWER_ROUNDS = 60, 8  # the other pairs start beside their nearest landmark, so they need few
_PERSONAL_SPACE = 0.08  # added to every distance, so that pairs with equal vectors do not hide each other


def positions(points: np.ndarray) -> np.ndarray:
    """Sammon's mapping of a sample, from its principal axes; the other pairs are then fitted to it. Within ±1."""
    chosen = sample(len(points), _LANDMARKS)
    landmarks = points[chosen]
    centred = landmarks - landmarks.mean(axis=0)
    axes = np.linalg.svd(np.pad(centred, ((0, 2), (0, 2))), full_matrices=False)[2][:2, :-2]
    # Pairs with equal vectors would otherwise never part.
    jitter = np.random.default_rng(0).normal(scale=0.01, size=(len(points), 2))
    anchors, wanted = centred @ axes.T + jitter[chosen], _distances(landmarks, landmarks)
    for _ in range(_ROUNDS):
        anchors = _closer_fit(anchors, anchors, wanted)
    places = np.empty((len(points), 2))
    for block in row_blocks(len(points), 8 * _LANDMARKS) if len(points) > len(chosen) else ():
        wanted = _distances(points[block], landmarks)
        places[block] = anchors[wanted.argmin(axis=1)] + jitter[block]
        for _ in range(_FOLLOWER_ROUNDS):
            places[block] = _closer_fit(places[block], anchors, wanted)
    places[chosen] = anchors
    places -= places.mean(axis=0)
    return places / max(np.abs(places).max(), 1e-9)


def _distances(points: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    return (1 - points @ landmarks.T).clip(0).astype(np.float32) + _PERSONAL_SPACE


def _closer_fit(places: np.ndarray, anchors: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """One step of stress majorisation, with short distances counting most."""
    x, y = (places[:, axis, None].astype(np.float32) - anchors[:, axis].astype(np.float32) for axis in (0, 1))
    apart, weights = np.sqrt(x * x + y * y) + 1e-6, 1 / wanted
    push = np.stack([(x / apart).sum(axis=1), (y / apart).sum(axis=1)], axis=1)
    return (weights @ anchors + push) / weights.sum(axis=1, keepdims=True)
