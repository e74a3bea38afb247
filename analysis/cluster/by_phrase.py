"""Pairs grouped by the very phrase that links their names, for pairs that were found and so have any relation."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from analysis.cluster.statements import Statement
from analysis.cluster.study import Study
from analysis.cluster.wording import DOUBTFUL
from analysis.text.terms import term_key

_SHARED = 0.75  # of a group's pairs: a word that so many have does not tell it from another group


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


def sorted_by_phrase(study: Study, groups: np.ndarray, labels: Sequence[str]) -> np.ndarray:
    """Between two groups with nearly the same words, such as 社長 and 副社長, a pair's own linking phrase decides."""
    keys, sizes = list(map(term_key, labels)), np.bincount(groups)
    numbers, moved = {key: number for number, key in enumerate(keys) if key}, groups.copy()
    holders = Counter((group, term_key(word)) for group, own in zip(groups, study.words, strict=True) for word in own)
    for pair, (group, statement) in enumerate(zip(groups, study.statements, strict=True)):
        own, label = term_key(statement.phrase), keys[group]
        is_near = label in own or own in label or holders[group, own] >= _SHARED * sizes[group]
        if own in numbers and label not in ("", own) and is_near and not statement.qualifier:
            moved[pair] = numbers[own]
    return moved if len(np.unique(moved)) == len(labels) else groups
