"""How well a ranking matches a gold category."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from analysis.records.errors import YukariError
from analysis.records.given import Name
from analysis.terminal import counted
from analysis.text.names import key_of

PUBLISHED_DEPTH = 100


class SetScores(NamedTuple):
    ap: float  # as Ito and Kakehi define it, where the seeds count
    ap_without_seeds: float
    member_precision: float
    member_recall: float
    member_f1: float


def f_measure(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def average_precision(entities: Iterable[int | None], true_entities: int) -> float:
    """The sum of the precision at each rank that holds a true entity not seen before, over the number of true ones."""
    seen: set[int] = set()
    total = 0.0
    for rank, entity in enumerate(entities, 1):
        if entity is not None and entity not in seen:
            seen.add(entity)
            total += len(seen) / rank
    return total / true_entities if true_entities else 0.0


def score_set(expansion: Mapping[str, Any], gold: Sequence[Name], depth: int = PUBLISHED_DEPTH) -> SetScores:
    """`expansion` is what `--format json` prints. The paper's ranking holds the seeds, so they are put at its head."""
    numbers = {key_of(spelling): n for n, name in enumerate(gold) for spelling in name.aliases}
    numbers |= {key_of(name.name): n for n, name in enumerate(gold)}
    seeds = [numbers.get(key_of(seed)) for seed in expansion["seeds"]]
    ranked = [(numbers.get(key_of(row["name"])), row["member"]) for row in expansion["results"]]
    given = {seed for seed in seeds if seed is not None}
    rest = [(entity, member) for entity, member in ranked if entity not in given]
    members = [entity for entity, member in rest if member]
    right, wanted = len(set(members) - {None}), len(gold) - len(given)
    precision, recall = right / max(1, right + members.count(None)), right / max(1, wanted)
    return SetScores(
        average_precision([*seeds, *(entity for entity, _ in ranked)][:depth], len(gold)),
        average_precision([entity for entity, _ in rest][:depth], wanted),
        precision,
        recall,
        f_measure(precision, recall),
    )


def draw_seeds(gold: Sequence[Name], draws: int, size: int) -> list[tuple[str, ...]]:
    """Random draws, which are the same on every run, whatever the order of the gold list."""
    names = sorted(name.name for name in gold)
    if size >= len(names):
        raise YukariError(f"the gold list has {counted(len(names), 'name')}, too few for draws of {size} seeds")
    chance = random.Random(0)
    return [tuple(chance.sample(names, size)) for _ in range(draws)]
