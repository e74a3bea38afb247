"""Among wrappers that explain the examples equally well, the unlabelled pages choose."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from analysis.templates.nodes import FACTS, Fact, Nodes, label_key, shape_of
from analysis.templates.wrappers import WHOLE, NodeWrapper, Scope, letters_of

Scopes = Sequence[tuple[Nodes, Scope]]
Answer = tuple[tuple[int, str], ...]  # what a wrapper reads in one place

_NAMING = ("label", "opening", "before", "title", "column", "element", "inline")  # facts that tell fields apart
_MOST_TIED, _FEWEST_A_CUT = 600, 10
_DOUBT = 0.3  # an answer of a lower quality is worse than none
_LABEL_WEIGHT = 3  # a label says what a value is; any other fact says only where it stands
_DISSENT = 0.6  # the share of its quality that an answer loses if no other wrapper gives it
_RISK_COST = 0.02  # about what one page in a sample is worth, so that evidence outweighs it
_CONSTANT_COST = 0.3  # the same answer everywhere is more likely a menu's than a field's
_NAMED_BONUS = 0.2  # the examples' capitals may all be their largest cities too
_LABELS = ("label", "opening", "before", "title")
_LIST_BONUS = (
    0.07  # as a power of their number, 5% for two: a second name beside the first, under one label, is wanted too
)
_ENOUGH_TO_COMPARE = 3  # pages


class Rated(NamedTuple):
    wrapper: NodeWrapper
    taught: tuple[Answer, ...]  # in the examples' places
    answers: tuple[Answer, ...]  # in the unlabelled ones
    gains: list[float]  # of each of those answers: above 0 if it is more likely right than wrong
    score: float


def rated(
    tied: Sequence[NodeWrapper], labelled: Scopes, models: Sequence[Sequence[str]], unlabelled: Scopes, column: str
) -> list[Rated]:
    """One wrapper for each way of answering, best first. `models` are the examples' values.

    score = mean(gain) - cost of risk - cost of a constant + bonus if its label is the `column`'s name
    gain = quality * agreement - doubt; or 0 for no answer, and -1 for a neighbour's value
    """
    distinct: dict[tuple[tuple[Answer, ...], ...], NodeWrapper] = {}
    for wrapper in _safest(tied):
        both = tuple(tuple(tuple(wrapper.read(*place)) for place in places) for places in (labelled, unlabelled))
        distinct.setdefault(both, wrapper)
    votes = [Counter(_first(answers[n]) for _, answers in distinct if answers[n]) for n in range(len(unlabelled))]
    values, is_single = tuple(value for cell in models for value in cell[:3]), max(map(len, models)) == 1
    results, name = [], letters_of(label_key(column))
    for (taught, answers), wrapper in distinct.items():
        usual = _shared_facts(
            [(nodes, n) for (nodes, _), answer in zip(labelled, taught, strict=True) for n, _ in answer[:1]]
        )
        gains = [0.0] * len(answers)
        for number, ((nodes, _), answer) in enumerate(zip(unlabelled, answers, strict=True)):
            if answer and _is_a_neighbour(nodes, answer[0][0], usual, labelled):
                gains[number] = -1
            elif answer:
                quality = _quality(nodes, answer, usual, values, is_single)
                gains[number] = quality * _agreement(votes[number], answer) - _DOUBT
        seen = [_first(answer) for answer in answers if answer]
        is_constant = len(seen) >= _ENOUGH_TO_COMPARE and len(set(seen)) == 1
        cost = _RISK_COST * _risk(wrapper)[0] + (_CONSTANT_COST if is_constant else 0)
        if name and any(fact in _LABELS and letters_of(str(text)) == name for fact, text in usual):
            cost -= _NAMED_BONUS
        results.append(Rated(wrapper, taught, answers, gains, round(fmean(gains or [0]) - cost, 6)))
    return sorted(results, key=lambda result: -result.score)


def _safest(tied: Sequence[NodeWrapper]) -> list[NodeWrapper]:
    """Every way of cutting is tried, since with one example the only cut that carries over may be the riskiest."""
    ordered = sorted(tied, key=_risk)
    taken = Counter(wrapper.cut for wrapper in ordered[:_MOST_TIED])
    chosen = ordered[:_MOST_TIED]
    for wrapper in ordered[_MOST_TIED:]:
        taken[wrapper.cut] += 1
        if taken[wrapper.cut] <= _FEWEST_A_CUT:
            chosen.append(wrapper)
    return chosen


def stand_in(best: Rated, others: Sequence[Rated]) -> NodeWrapper | None:
    """For the pages where the best wrapper finds nothing: one that reads the same value from another place.

    One that reads the same place by other facts would find the neighbour that moved up into it.
    """

    def gain(other: Rated) -> float:
        pairs = list(zip(best.answers, other.answers, strict=True))
        agreed = [_first(ours) == _first(theirs) for ours, theirs in pairs if ours and theirs]
        is_elsewhere = all(set(ours).isdisjoint(theirs) for ours, theirs in zip(best.taught, other.taught, strict=True))
        is_varied = len({_first(answer) for answer in other.answers if answer}) > 1
        if is_elsewhere and is_varied and len(agreed) >= _ENOUGH_TO_COMPARE and fmean(agreed) >= 0.9:
            return sum(gain for gain, ours in zip(other.gains, best.answers, strict=True) if not ours)
        return 0

    found = max(others, key=gain, default=None)
    return found.wrapper if found and gain(found) > 0 else None


@lru_cache(maxsize=8192)
def likeness(value: str, models: tuple[str, ...]) -> float:
    """From 0 to 1: how like the nearest model a value is, in its length and in having digits, letters and signs."""

    def like(model: str) -> float:
        ours, theirs = set(shape_of(value)), set(shape_of(model))
        shorter, longer = sorted((len(value) + 4, len(model) + 4))  # one letter is much like three
        return (len(ours & theirs) / len(ours | theirs) + math.sqrt(shorter / longer)) / 2

    return max(map(like, models))


def _first(answer: Answer) -> str:
    return letters_of(answer[0][1])


def _agreement(votes: Counter[str], answer: Answer) -> float:
    return 1 - _DISSENT * (1 - max(votes[letters_of(value)] for _, value in answer[:5]) / max(votes.values()))


def _shared_facts(taught: Sequence[tuple[Nodes, int]]) -> list[Fact]:
    facts = ({nodes.fact(name, node) for nodes, node in taught} for name in FACTS if name != "shape")
    return [
        (name, value) for found in facts if len(found) == 1 for name, value in found if value != "" or name == "inline"
    ]


def _keeps_label(nodes: Nodes, node: int, usual: list[Fact]) -> bool:
    facts = dict(usual)
    is_titled = any(nodes.fact(name, node)[1] == facts.get(name) for name in ("opening", "title"))
    return is_titled or nodes.label[node] == facts.get("label") == facts.get("before") == nodes.before[node]


def _is_a_neighbour(nodes: Nodes, node: int, usual: list[Fact], labelled: Scopes) -> bool:
    """Whether, in place of the examples' label or class, the node has that of another field on their pages."""
    # A lone example's own heading passes for its label, and the other items' headings are no other fields.
    item = labelled[0][1] if len(labelled) == 1 else None
    for name, value in [] if _keeps_label(nodes, node, usual) else usual:
        own = nodes.fact(name, node)
        if name in _NAMING and own[1] not in (value, "") and (name not in ("element", "inline") or "." in str(own[1])):
            facts = (own, *(nodes.fact(other, node) for other in ("tags", "element", "inline")))
            found = (any(item is None or n in item for n in page.having(facts)) for page, _ in labelled)
            if 2 * sum(found) >= len(labelled):
                return True
    return False


def _quality(nodes: Nodes, answer: Answer, usual: list[Fact], models: tuple[str, ...], is_single: bool) -> float:
    """About 0 to 1: whether the first node has the facts that the examples' nodes share, whether the values look like
    theirs, and whether any further values belong with the first."""
    first = answer[0][0]
    weights = {fact: _LABEL_WEIGHT if fact[0] in ("label", "opening", "before") else 1 for fact in usual}
    kept = sum(weight for fact, weight in weights.items() if nodes.fact(fact[0], first) == fact)
    values = list(dict.fromkeys(value for _, value in answer))
    strangers = sum(not _belongs(nodes, first, node, is_single) for node, _ in answer[1:])
    company = 1 / (1 + strangers / (2 if is_single else len(answer))) if strangers else len(values) ** _LIST_BONUS
    like = [likeness(value, models) for value in values[:5]]
    resemblance = (kept + 1) / (sum(weights.values()) + 1)
    if _keeps_label(nodes, first, usual):
        resemblance = (1 + resemblance) / 2  # as on a page in another layout
    return resemblance * (fmean(like) if strangers else max(like)) * company


def _belongs(nodes: Nodes, first: int, node: int, is_single: bool) -> bool:
    """Where no example had a second value, one must also share the first's line or label."""
    is_alike = (nodes.path[node], nodes.inline[node]) == (nodes.path[first], nodes.inline[first])
    is_beside = nodes.blocks[node] == nodes.blocks[first] or nodes.label_nodes[node] == first - 1 >= 0
    is_a_fragment = nodes.blocks[node] == nodes.blocks[first] and not nodes.inline[node]  # of a sentence with a link
    return is_alike and (not is_single or (is_beside and not is_a_fragment))


def _risk(wrapper: NodeWrapper) -> tuple[int, int]:
    """How much a wrapper rests on what may change from page to page; and then its cuts at a single character."""
    first = wrapper.facts[0][0]
    context = 0 if first in ("label", "opening", "title") else 2 if first in ("after", "second_before", "shape") else 1
    counting = 0 if wrapper.nth == 0 else 1 if wrapper.nth == 1 else 2
    cutting = (
        0 if wrapper.cut == WHOLE else 2 + 3 * [wrapper.cut.left, wrapper.cut.right].count(" ")
    )  # names have spaces
    single_signs = [len(wrapper.cut.left), len(wrapper.cut.right)].count(1)
    return context + counting + cutting + (wrapper.extent == "node"), single_signs
