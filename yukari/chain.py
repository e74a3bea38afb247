"""The network workflow: two categories, one name or the whole corpus -> related pairs -> labelled relations."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from analysis.cluster.options import ClusterOptions
from analysis.expand.options import ExpandOptions
from analysis.inputs.given import Paths, names_given, review_given
from analysis.inputs.options import ReadOptions
from analysis.mentions.entities.records import TYPES
from analysis.pairs.options import PairsOptions, check_one_source
from analysis.records.clusters import Clustering
from analysis.records.given import Review
from analysis.terminal import counted
from analysis.workflows import Workspace
from yukari.options import NetworkOptions


def network(workspace: Workspace, /, *, review: Paths = (), **options: Any) -> Callable[[], Clustering]:
    """The work returns the relations, and leaves the expanded sides and the pairs in `workspace.steps`."""
    records = (NetworkOptions, PairsOptions, ClusterOptions, ReadOptions)
    given, pairing, clustering, reading = workspace.share(options, *records)
    sides = given.sides
    # One name is no category, and has no pairs within it.
    if len(sides) == 1 and len(sides[0].seeds) == 1:
        sides, pairing = [], replace(pairing, about=sides[0].seeds[0])
    if not sides:
        pairing = replace(pairing, types=pairing.types or ",".join(TYPES))
    check_one_source(sides, (), pairing)
    listed = {side: names_given(side.file, reading) for side in sides if side.file}
    decisions = review_given(review, reading)
    # A name marked right may belong to either side, so only the wrong ones apply to an expansion.
    wrong_only = Review(wrong_names=decisions.wrong_names, glosses=decisions.glosses)

    def work() -> Clustering:
        lists = []
        for label, side in zip(("left", "right"), sides, strict=False):
            names = listed.get(side)
            if names is None:
                expansion = workspace.expand(side.seeds, ExpandOptions(category=side.category), wrong_only)
                workspace.steps[label], names = expansion, names_given(expansion, reading)
                workspace.tell(*expansion.run.notes)
            workspace.tell(f"The {label} side has {counted(len(names), 'name')}.")
            lists.append(names)
        found = workspace.steps["pairs"] = workspace.pairs(lists, (), pairing, decisions)
        if not (rows := found.members()):
            return Clustering((), (), found.run)
        workspace.tell(f"Found {counted(len(rows), 'pair')}.", *found.run.notes)
        # The searches for each name have brought the pages, so the pairs need none of their own.
        result = Workspace.cluster(workspace, rows, clustering, decisions)
        result = replace(result, run=replace(result.run, recogniser=found.run.recogniser))
        if pairing.about is None:
            return result
        parameters = {**result.run.parameters, "about": found.run.parameters["about"]}
        return replace(result, run=replace(result.run, parameters=parameters))

    return work
