"""The items of a listing. Each has one *anchor* node, and each column has its values within a *reach* of that."""

from collections.abc import Sequence
from itertools import pairwise

from analysis.templates.nodes import Nodes
from analysis.templates.wrappers import Scope

# item: the largest element that holds this anchor alone, with the table cells that span down into it
# following, preceding: up to the next anchor, or back to the last, as a <dd> follows its <dt>
# above: the nearest before it, however far, as a section's heading; page: anywhere
OWN_REACHES = ("item", "following", "preceding")
REACHES = (*OWN_REACHES, "above", "page")


def scopes_of(nodes: Nodes, anchors: Sequence[int], reach: str) -> list[Scope]:
    """For each anchor, the nodes within reach. For `above` that is only what the anchor before did not reach."""
    if reach == "page":
        return [None] * len(anchors)
    if reach == "above":
        return [range(before, anchor) for before, anchor in pairwise([0, *anchors])]
    shared = nodes.shared
    # How deep the element is that holds both an anchor and the next.
    joints = [min(shared[anchor + 1 : following + 1]) for anchor, following in pairwise(anchors)]
    scopes: list[Scope] = []
    for number, anchor in enumerate(anchors):
        depth = max(joints[max(0, number - 1) : number + 1], default=0) + (1 if reach == "item" else 0)
        low = anchors[number - 1] + 1 if number else 0
        high = anchors[number + 1] if number + 1 < len(anchors) else len(nodes)
        start, end = anchor, anchor + 1
        while reach != "following" and start > low and shared[start] >= depth:
            start -= 1
        while reach != "preceding" and end < high and shared[end] >= depth:
            end += 1
        scopes.append(range(start, end))
    return _with_spanning_cells(nodes, anchors, scopes) if reach == "item" else scopes


def _with_spanning_cells(nodes: Nodes, anchors: Sequence[int], scopes: list[Scope]) -> list[Scope]:
    from_above: dict[int, list[int]] = {}  # by block: the blocks of earlier rows that stand in its row
    for box in {nodes.groups[anchor].box for anchor in anchors if nodes.column[anchor]}:
        seen: set[int] = set()
        for row in nodes.layout.rows(box):
            blocks = [block for cell in row.cells.values() for block in cell]
            if repeated := [block for block in blocks if block in seen]:
                from_above |= {block: repeated for block in blocks if block not in seen}
            seen.update(blocks)
    return [
        tuple(sorted({*(scope or ()), *(node for block in spanning for node in nodes.in_block(block))}))
        if (spanning := from_above.get(nodes.blocks[anchor]))
        else scope
        for anchor, scope in zip(anchors, scopes, strict=True)
    ]
