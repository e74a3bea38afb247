"""Pairs grouped by the very phrase that links their names, for pairs that were found and so have any relation."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from analysis.cluster.statements import Statement
from analysis.cluster.wording import DOUBTFUL
from analysis.text.terms import term_key


def relations_of(statements: Sequence[Statement]) -> list[str]:
    """Each pair's phrase, in its commonest spelling; empty if no pair states it plainly and beyond doubt."""
    spellings = defaultdict[str, Counter[str]](Counter)
    for statement in statements:
        if statement.trust > DOUBTFUL and not statement.qualifier:
            spellings[term_key(statement.phrase)][statement.phrase] += 1
    relations = {key: found.most_common(1)[0][0] for key, found in spellings.items()}
    return [relations.get(term_key(statement.phrase), "") for statement in statements]


def phrase_groups(statements: Sequence[Statement]) -> np.ndarray:
    return np.unique(relations_of(statements), return_inverse=True)[1]


def sorted_by_title(statements: Sequence[Statement], groups: np.ndarray, labels: Sequence[str]) -> np.ndarray:
    """Presidents and vice presidents have nearly the same words, so between two such groups a pair's phrase decides."""
    keys = list(map(term_key, labels))
    numbers, moved = {key: number for number, key in enumerate(keys) if key}, groups.copy()
    for pair, statement in enumerate(statements):
        own, found = term_key(statement.phrase), keys[groups[pair]]
        if own in numbers and found and own != found and (own.endswith(found) or found.endswith(own)):
            moved[pair] = numbers[own]
    return moved if len(np.unique(moved)) == len(labels) else groups
