"""Learning one column's wrappers: all that the examples propose are tried on all of them, and the best is kept."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from analysis.templates.nodes import Nodes
from analysis.templates.plausibility import Scopes, rated, stand_in
from analysis.templates.proposing import Example, proposals
from analysis.templates.wrappers import WHOLE, NodeWrapper, Scope, letters_of

_MOST_WRAPPERS = 3
_EMPTY_CELL_WEIGHT = 0.4  # less than a value's, as a user may have left out one that the page has
_WRONG_COST = 0.4  # a wrong value is worse than none, as it keeps the next wrapper from being tried
_FEW = 3  # a further wrapper that counts beyond this has found its example by chance
_LEAST_GAIN = 0.1  # in F1, summed over the examples


class Alternative(NamedTuple):
    wrapper: NodeWrapper
    adds: bool = False  # to the values of the wrappers before it; otherwise it is tried where they find none


def read_all(alternatives: Sequence[Alternative], nodes: Nodes, scope: Scope) -> dict[str, tuple[int, NodeWrapper]]:
    """Each distinct value, with its node and the wrapper that found it."""
    found: dict[str, tuple[int, NodeWrapper]] = {}
    for wrapper, adds in alternatives:
        if adds or not found:
            for node, value in wrapper.read(nodes, scope):
                found.setdefault(value, (node, wrapper))
    return dict(sorted(found.items(), key=lambda item: item[1][0])) if len(alternatives) > 1 else found


def learn_column(
    name: str, examples: Sequence[Example], unlabelled: Scopes, nearest: bool = False
) -> tuple[Alternative, ...]:
    """The best wrapper, and then others for as long as they explain more of the examples, as in a second layout.

    With `nearest`, each takes only the last value in its scope.
    """
    # A value that is not on its page has changed since, or was mistyped. It tells neither where the field is nor isn't.
    examples = [e for e in examples if not e.values or any(e.spotter.spots(v, (), e.scope) for v in e.values[:5])]
    labelled = [(example.spotter.nodes, example.scope) for example in examples]
    chosen: list[Alternative] = []
    spare: list[Alternative] = []
    while len(chosen) < _MOST_WRAPPERS and (tied := _best_additions(chosen, examples, nearest)):
        adds = tied[0].adds
        rest = [place for place in unlabelled if adds or not read_all(chosen, *place)]
        wrappers = [alternative.wrapper for alternative in tied if alternative.adds == adds]
        best, *others = rated(wrappers, labelled, [example.values for example in examples], rest, name)
        if chosen and (
            sum(best.gains) < 0 or best.wrapper.nth > _FEW or (best.wrapper.cut != WHOLE and not any(best.gains))
        ):
            break  # it explains an example by chance
        if not chosen and (wrapper := stand_in(best, others)):
            spare.append(Alternative(wrapper))
        chosen.append(Alternative(best.wrapper, adds))
    return (*chosen, *spare)


def _best_additions(chosen: Sequence[Alternative], examples: Sequence[Example], nearest: bool) -> list[Alternative]:
    """All the alternatives that raise the examples' F1 the most, if any does."""
    found = [set(map(letters_of, read_all(chosen, example.spotter.nodes, example.scope))) for example in examples]
    wanted = [set(map(letters_of, example.values)) for example in examples]
    support: Counter[Alternative] = Counter()
    for example, known in zip(examples, found, strict=True):
        missed = [value for value in example.values if letters_of(value) not in known]
        wrappers = (w._replace(nth=-1) if nearest else w for w in proposals(example, missed))
        support.update({Alternative(wrapper, bool(known)): 1 for wrapper in wrappers})

    before = list(map(_f1, found, wanted))
    # Examples that share a scope, as all those on one page may, are read once.
    by_place: dict[tuple[Nodes, Scope], list[int]] = defaultdict(list)
    for number, example in enumerate(examples):
        by_place[example.spotter.nodes, example.scope].append(number)

    def gain(alternative: Alternative, most: float, least: float) -> float:
        """It gives up once its losses show that the `most` it could gain is less than `least`."""
        total = 0.0
        for place, numbers in by_place.items():
            if alternative.adds or not found[numbers[0]]:
                new = found[numbers[0]] | {letters_of(text) for _, text in alternative.wrapper.read(*place)}
                changes = [_f1(new, wanted[number]) - before[number] for number in numbers]
                total += sum(changes)
                most += sum(change for change in changes if change < 0)
                if most < least:
                    return -inf
        return round(total, 6)

    best, tied = _LEAST_GAIN, list[Alternative]()
    for alternative, count in support.most_common():
        if (most := count * (1 + _WRONG_COST) + 1e-6) < best:  # only those that proposed it can gain
            break
        if (total := gain(alternative, most, best)) > best:
            best, tied = total, []
        if total == best:
            tied.append(alternative)
    return tied


def _f1(found: set[str], wanted: set[str]) -> float:
    if not wanted:
        return 0 if found else _EMPTY_CELL_WEIGHT
    if found and found.isdisjoint(wanted):
        return -_WRONG_COST
    return 2 * len(found & wanted) / (len(found) + len(wanted))
