"""Pairs grouped by the very phrase that links their names, for pairs that were found and so have any relation."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from analysis.cluster.statements import Statement
from analysis.text.terms import term_key


def relations_of(statements: Sequence[Statement]) -> list[str]:
    """Each pair's relation, in its commonest spelling; empty if it has none."""
    spellings = defaultdict[str, Counter[str]](Counter)
    for statement in statements:
        spellings[term_key(statement.phrase)][statement.phrase] += 1
    return [spellings[term_key(statement.phrase)].most_common(1)[0][0] for statement in statements]


def phrase_groups(statements: Sequence[Statement]) -> np.ndarray:
    return np.unique(relations_of(statements), return_inverse=True)[1]


def phrase_confidence(statement: Statement) -> float:
    return statement.strength if statement.phrase else 0
