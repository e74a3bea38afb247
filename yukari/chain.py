"""The network workflow: a few names -> two categories -> related pairs -> labelled relations."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from analysis.cluster.options import ClusterOptions
from analysis.expand.options import ExpandOptions
from analysis.inputs.given import Paths, names_given, review_given
from analysis.inputs.options import ReadOptions
from analysis.mentions.entities.records import TYPES
from analysis.pairs.options import PairsOptions
from analysis.records.given import Review
from analysis.records.results import Clustering
from analysis.terminal import counted
from analysis.workflows import Workspace
from yukari.options import NetworkOptions


def network(workspace: Workspace, /, *, review: Paths = (), **options: Any) -> Callable[[], Clustering]:
    """The work returns the relations, and leaves the expanded sides and the pairs in `workspace.steps`."""
    records = (NetworkOptions, PairsOptions, ClusterOptions, ReadOptions)
    given, pairing, clustering, reading = workspace.share(options, *records)
    if not given.sides:
        pairing = replace(pairing, types=pairing.types or ",".join(TYPES))
    listed = {side: names_given(side.file, reading) for side in given.sides if side.file}
    decisions = review_given(review, reading)
    # A name marked right may belong to either side, so only the wrong ones apply to an expansion.
    wrong_only = Review(wrong_names=decisions.wrong_names, glosses=decisions.glosses)

    def work() -> Clustering:
        lists = []
        for label, side in zip(("left", "right"), given.sides, strict=False):
            names = listed.get(side)
            if names is None:
                expansion = workspace.expand(side.seeds, ExpandOptions(category=side.category), wrong_only)
                workspace.steps[label], names = expansion, names_given(expansion, reading)
                workspace.tell(*expansion.run.notes)
            workspace.tell(f"The {label} side has {counted(len(names), 'name')}.")
            lists.append(names)
        found = workspace.steps["pairs"] = workspace.pairs(lists, (), pairing, decisions)
        if not found.pairs:
            return Clustering((), (), found.run)
        workspace.tell(f"Found {counted(len(found.pairs), 'pair')}.", *found.run.notes)
        # The searches for each name have brought the pages, so the pairs need none of their own.
        return Workspace.cluster(workspace, found.members(), clustering, decisions)

    return work
