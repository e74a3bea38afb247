"""The methods, each a choice of stages. Nothing else asks which of them is running."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy import sparse

from analysis import limits
from analysis.cluster.collecting import Collected
from analysis.cluster.counting import Counts
from analysis.cluster.describing import Described, describe_as_published, describe_by_views
from analysis.cluster.encoding import describe_with_encoder
from analysis.cluster.labels import distinctive_labels, published_labels
from analysis.cluster.mixture import settled_tree
from analysis.cluster.options import ClusterOptions
from analysis.cluster.parameters import Parameters
from analysis.cluster.passages import Reading
from analysis.cluster.rows import Wanted
from analysis.cluster.tree import Merges, complete_linkage, ward_linkage
from analysis.corpus.reader import Corpus


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    reading: Reading
    parameters: Parameters
    describe: Callable[[Corpus, Wanted, Collected, Reading, Parameters], Described]
    build_tree: Callable[[sparse.csr_array, np.ndarray], Merges]  # from the vectors, and their points after LSA
    label: Callable[[Counts, np.ndarray], list[tuple[str, ...]]]
    refines_cut: bool  # whether pairs settle after the cut, and groups with one label are joined
    min_hits: int = 0
    most_pairs: int = limits.PAIRS
    encoder: str | None = "none"  # as the option
    by_phrase: bool = False  # whether the groups are those of the linking phrases, and no cut of the tree


def _describe_all(
    corpus: Corpus, wanted: Wanted, found: Collected, reading: Reading, parameters: Parameters
) -> Described:
    """A link may have no words of its own, or a pronoun for a name."""
    return describe_by_views(corpus, wanted, found.with_subjects(), reading, parameters, bare=True)


def method_for(options: ClusterOptions, parameters: Parameters) -> Method:
    """The stages of the method that the options name."""
    window = (options.between, options.around, options.lang, options.dictionary, options.whole_page)
    reading = Reading(*window, selective=True, half_at_words=parameters.half_at_words)
    if options.method == "mori":
        return Method(
            options.method,
            replace(reading, selective=False),
            parameters,
            describe_as_published,
            lambda vectors, _: complete_linkage(vectors),
            published_labels,
            refines_cut=False,
            min_hits=1,
            most_pairs=limits.PAIRS_FOR_MORI,
        )
    build_tree = settled_tree if parameters.settles else lambda _, points: ward_linkage(points)
    if options.method == "phrases":
        plain = (_describe_all, build_tree, distinctive_labels)
        return Method(options.method, reading, parameters, *plain, refines_cut=False, by_phrase=True)
    describe = partial(describe_with_encoder, options.encoder)
    stages = (describe, build_tree, distinctive_labels)
    return Method(options.method, reading, parameters, *stages, parameters.settles, encoder=options.encoder)
