"""The wrappers that one example suggests: each is a few of the facts about a node that holds its value."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.templates.nodes import Nodes
from analysis.templates.spots import Spot, Spotter
from analysis.templates.wrappers import NodeWrapper, Scope


def _choices(*choices: str) -> list[list[str]]:
    return [names.split() for names in choices]


# A wrapper has one structure, for how its node is written, and one context. In each list the safest come first.
_STRUCTURES = _choices("near inline", "path inline", "id element inline", "element inline", "tags inline")
_STRUCTURES += _choices("near", "path", "tags", "inline", "")
_STRUCTURES_FOR_A_PART = _choices("near inline", "path inline", "tags", "")  # fewer, as each has many cuts
_BY_LABEL = _choices("opening", "label", "before gap", "before", "intro")
_BY_POSITION = _choices("title line", "title", "heading", "heading column line", "column line", "line position")
_BY_POSITION += _choices("after", "second_before", "shape")
_TEXT_FACTS = frozenset("opening label before intro title heading after second_before".split())
_VALUES_TRIED = 3  # of a cell; its other values would suggest the same wrappers
_MOST_SPOTS = 25
_FURTHEST_NTH = 12
_MOST_SURPLUS = 3  # matches for each value wanted


class Example(NamedTuple):
    """One cell of an example row, and where on its page to look."""

    spotter: Spotter
    scope: Scope
    values: Sequence[str]


def proposals(example: Example, values: Sequence[str]) -> Iterator[NodeWrapper]:
    """Wrappers that give some of these values of the example, and perhaps more."""
    for value in values[:_VALUES_TRIED]:
        spots = example.spotter.spots(value, example.values, example.scope)
        for spot in sorted(spots, key=lambda spot: not spot.is_whole)[:_MOST_SPOTS]:
            yield from _wrappers_at(spot, example)
            # On other pages the same text may have a link or an emphasis in its middle.
            nodes = example.spotter.nodes
            if spot.extent == "node" and not nodes.inline[spot.node] and nodes.last_of(spot.node, "line") == spot.node:
                yield from _wrappers_at(spot._replace(extent="line"), example)


def has_own_label(nodes: Nodes, node: int) -> bool:
    """The <th> that starts a row of several cells is not one: it names the row, as the first column does."""
    is_in_a_grid = nodes.column[node] > 0 and nodes.has_header(node)
    return node > 0 and nodes.label_nodes[node] == node - 1 and nodes.is_label[node - 1] and not is_in_a_grid


def _has_class(nodes: Nodes, node: int) -> bool:
    return any(sign in nodes.inline[node] for sign in ".#")


def _wrappers_at(spot: Spot, example: Example) -> Iterator[NodeWrapper]:
    nodes, node, texts = example.spotter.nodes, spot.node, example.spotter.nodes.texts
    # Counting from anywhere but its label would give a neighbour's value on a page that lacks this one.
    is_labelled = has_own_label(nodes, node)
    for context in [*_BY_LABEL, [], *([] if is_labelled else _BY_POSITION)]:
        if context and context[0] in _TEXT_FACTS and not nodes.fact(context[0], node)[1]:
            continue
        if context == ["opening"] and spot.is_whole:
            continue
        for structure in _STRUCTURES if spot.is_whole else _STRUCTURES_FOR_A_PART:
            is_vague = structure in ([], ["inline"]) and context not in _BY_LABEL  # anywhere on a page
            if not (structure or context) or (is_vague and example.scope is None and not _has_class(nodes, node)):
                continue
            facts = tuple(nodes.fact(name, node) for name in (*context, *structure))
            matches = nodes.having(facts)
            inside = list(matches if example.scope is None else filter(matches.__contains__, example.scope))
            may_count = len(example.values) == 1 and bool(context or not is_labelled)
            # A wrapper counts only the nodes that have its cut's left context.
            lefts = {cut.left for cut in spot.cuts}
            having = {left: [n for n in inside if n == node or left in texts[n]] if left else inside for left in lefts}
            for cut in spot.cuts:
                giving = having[cut.left]
                nths = [0] if len(giving) <= _MOST_SURPLUS * len(example.values) else []
                if may_count:
                    rank = giving.index(node) + 1
                    nths += [rank] if rank <= _FURTHEST_NTH else []
                    nths += [-1] if rank == len(giving) > 1 else []
                yield from (NodeWrapper(facts, spot.extent, cut, nth) for nth in nths)
