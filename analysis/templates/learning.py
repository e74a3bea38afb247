"""Learning one column's wrappers: all that the examples propose are tried on all of them, and the best is kept."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from analysis.templates.nodes import Nodes
from analysis.templates.plausibility import Places, rated, stand_in
from analysis.templates.proposing import Example, proposals
from analysis.templates.wrappers import WHOLE, Scope, Wrapper, letters_of

_MOST_WRAPPERS = 3
_EMPTY_CELL_WEIGHT = 0.4  # less than a value's, as a user may have left out one that the page has
_LEAST_GAIN = 0.1  # in F1, summed over the examples


class Choice(NamedTuple):
    wrapper: Wrapper
    adds: bool = False  # to the values of the wrappers before it; otherwise it is tried where they find none


def read_all(choices: Sequence[Choice], nodes: Nodes, scope: Scope) -> dict[str, tuple[int, Wrapper]]:
    """Each distinct value, with its node and the wrapper that found it."""
    found: dict[str, tuple[int, Wrapper]] = {}
    for wrapper, adds in choices:
        if adds or not found:
            for node, value in wrapper.read(nodes, scope):
                found.setdefault(value, (node, wrapper))
    return found


def learn_column(examples: Sequence[Example], unlabelled: Places, nearest: bool = False) -> tuple[Choice, ...]:
    """The best wrapper, and then others for as long as they explain more of the examples, as in a second layout.

    With `nearest`, each takes only the last value in its scope.
    """
    labelled = [(example.spotter.nodes, example.scope) for example in examples]
    chosen: list[Choice] = []
    spare: list[Choice] = []
    while len(chosen) < _MOST_WRAPPERS and (tied := _best_additions(chosen, examples, nearest)):
        adds = tied[0].adds
        rest = [place for place in unlabelled if adds or not read_all(chosen, *place)]
        wrappers = [choice.wrapper for choice in tied if choice.adds == adds]
        best, *others = rated(wrappers, labelled, [example.values for example in examples], rest)
        if chosen and (sum(best.gains) < 0 or (best.wrapper.cut != WHOLE and not any(best.gains))):
            break  # it explains an example by chance
        if not chosen and (wrapper := stand_in(best, others)):
            spare.append(Choice(wrapper))
        chosen.append(Choice(best.wrapper, adds))
    return (*chosen, *spare)


def _best_additions(chosen: Sequence[Choice], examples: Sequence[Example], nearest: bool) -> list[Choice]:
    """All the choices that raise the examples' F1 the most, if any does."""
    found = [set(map(letters_of, read_all(chosen, example.spotter.nodes, example.scope))) for example in examples]
    wanted = [set(map(letters_of, example.values)) for example in examples]
    support: Counter[Choice] = Counter()
    for example, known in zip(examples, found, strict=True):
        missed = [value for value in example.values if letters_of(value) not in known]
        wrappers = (w._replace(nth=-1) if nearest else w for w in proposals(example, missed))
        support.update({Choice(wrapper, bool(known)): 1 for wrapper in wrappers})

    def fit(choice: Choice) -> float:
        total = 0.0
        for example, known, values in zip(examples, found, wanted, strict=True):
            new = choice.wrapper.read(example.spotter.nodes, example.scope) if choice.adds or not known else ()
            total += _f1(known | {letters_of(text) for _, text in new}, values)
        return round(total, 6)

    so_far = sum(map(_f1, found, wanted))
    best, tied = so_far + _LEAST_GAIN, list[Choice]()
    for choice, count in support.most_common():
        if so_far + count + 1e-6 < best:  # each example that proposed it can gain 1 at most
            break
        if (total := fit(choice)) > best:
            best, tied = total, []
        if total == best:
            tied.append(choice)
    return tied


def _f1(found: set[str], wanted: set[str]) -> float:
    if not wanted:
        return 0 if found else _EMPTY_CELL_WEIGHT
    return 2 * len(found & wanted) / (len(found) + len(wanted))
