"""The published rankings. Each knows the items only as keys."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from analysis.ranking.table import ListTable, Numbers

Lists = Sequence[Collection[str]]

_RESTART = 0.01  # Wang and Cohen's
_STEPS = 100  # the order of the names has settled by then
# Ghahramani and Heller's prior: Beta(c m, c (1 - m)) for a feature with mean m.
_PRIOR_STRENGTH = 2


def synonome(pages: Sequence[Lists], top: int | None) -> dict[str, float]:
    """Rank within each page, then once more with each page's ranking in the place of a wrapper."""
    return _by_links((_by_links(lists, top) for lists in pages), top)


def _by_links(lists: Iterable[Collection[str]], top: int | None) -> dict[str, float]:
    """Most lists first, then the smallest mean list. One score holds both: the count, plus less than one."""
    sizes = defaultdict(list)
    for keys in lists:
        for key in keys:
            sizes[key].append(len(keys))
    scores = {key: len(found) + 1 / (1 + sum(found) / len(found)) for key, found in sizes.items()}
    return dict(sorted(scores.items(), key=lambda entry: -entry[1])[:top])


def seal(pages: Sequence[Lists], seeds: Collection[str]) -> dict[str, float]:
    """Where a walk over pages, wrappers and names spends its time, computed rather than sampled.

    Each step picks one of the node's kinds of edge, then one edge of that kind, or else returns to a seed.
    """
    nodes: dict[object, int] = {seed: number for number, seed in enumerate(sorted(seeds))}

    def node(name: object) -> int:
        return nodes.setdefault(name, len(nodes))

    derives, extracts, contains = [], [], []
    for page, lists in enumerate(pages):
        for wrapper, keys in enumerate(lists):
            derives.append((node(page), node((page, wrapper))))
            extracts += [(node((page, wrapper)), node(key)) for key in keys]
        contains += [(node(page), node(key)) for key in dict.fromkeys(key for keys in lists for key in keys)]
    if not extracts:
        return {}
    kinds = [np.array(edges).T[::way] for edges in (derives, extracts, contains) for way in (1, -1)]
    degrees = [np.bincount(kind[0], minlength=len(nodes)) for kind in kinds]
    choices = np.count_nonzero(degrees, axis=0)
    chance = np.concatenate([1 / (degree * choices)[kind[0]] for kind, degree in zip(kinds, degrees, strict=True)])
    sources, targets = np.concatenate(kinds, axis=1)
    visits = start = (np.arange(len(nodes)) < len(seeds)) / len(seeds)
    for _ in range(_STEPS):
        moved = np.bincount(targets, visits[sources] * chance, len(nodes))
        visits = _RESTART * start + (1 - _RESTART) * (visits + moved) / 2
    return {name: float(visits[number]) for name, number in nodes.items() if isinstance(name, str)}


def bayesian_sets(table: ListTable[str], seeds: Collection[str]) -> Numbers:
    """By key: the log of the marginal likelihood ratio, less its constant. A feature is being in one list."""
    is_seed = table.marks(seeds)
    held, count = table.row_sums(is_seed), is_seed.sum()
    mean = table.sizes / (len(table.keys) + 1)
    alpha, beta = _PRIOR_STRENGTH * mean, _PRIOR_STRENGTH * (1 - mean)
    return table.key_sums((np.log1p(held / alpha) - np.log1p((count - held) / beta))[table.entry_rows])
