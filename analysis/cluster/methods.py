"""The methods, each a choice of stages. Nothing else asks which of them is running."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from analysis import limits
from analysis.cluster.collecting import Collected, collect_closest, collect_every_window
from analysis.cluster.counting import Counts
from analysis.cluster.cutting import phrase_cut, published_cut, settled_cut
from analysis.cluster.describing import Described, describe_as_published, describe_leniently
from analysis.cluster.encoding import describe_with_encoder
from analysis.cluster.grouping import Grouping
from analysis.cluster.labels import distinctive_labels, published_labels
from analysis.cluster.merging import settled_tree
from analysis.cluster.mixture import Constraints, settle
from analysis.cluster.options import ClusterOptions
from analysis.cluster.parameters import Parameters
from analysis.cluster.passages import Reading
from analysis.cluster.resuming import LastRun
from analysis.cluster.rows import Wanted
from analysis.cluster.stating import Stated, stated_by_likeness, stated_by_phrase
from analysis.cluster.study import Study
from analysis.cluster.tree import Merges, complete_linkage
from analysis.corpus.reader import Corpus
from analysis.records.given import PairRow


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    reading: Reading
    parameters: Parameters
    describe: Callable[[Corpus, Wanted, Collected, Reading, Parameters], Described]
    build_tree: Callable[[sparse.csr_array, np.ndarray], Merges]  # from the vectors, and their points
    cut: Callable[[Study, ClusterOptions, LastRun | None], np.ndarray]
    collect: Callable[[Corpus, Wanted, Reading], Collected] = collect_closest
    label: Callable[[Counts, np.ndarray], list[tuple[str, ...]]] = distinctive_labels
    # The groups, once similar pairs have followed those that a review moved.
    follow_review: Callable[[sparse.csr_array, np.ndarray, Constraints], np.ndarray] = lambda _, groups, __: groups
    state: Callable[[Corpus, Study, Sequence[PairRow], Grouping, ClusterOptions], Stated] = stated_by_likeness
    min_hits: int = 0
    most_pairs: int = limits.PAIRS
    encoder: str | None = "none"  # as the option


def method_for(options: ClusterOptions, parameters: Parameters) -> Method:
    """The stages of the method that the options name."""
    window = (options.between, options.around, options.lang, options.dictionary, options.whole_page)
    reading = Reading(*window, half_at_words=parameters.half_at_words)
    auto = Method(
        "auto",
        reading,
        parameters,
        describe=partial(describe_with_encoder, options.encoder),
        build_tree=settled_tree,
        cut=settled_cut,
        follow_review=settle,
        encoder=options.encoder,
    )
    phrases = Method(
        "phrases", reading, parameters, describe_leniently, settled_tree, phrase_cut, state=stated_by_phrase
    )
    mori = Method(
        "mori",
        reading,
        parameters,
        collect=collect_every_window,
        describe=describe_as_published,
        build_tree=lambda vectors, _: complete_linkage(vectors),
        cut=published_cut,
        label=published_labels,
        min_hits=1,
        most_pairs=limits.PAIRS_FOR_MORI,
    )
    return {method.name: method for method in (auto, phrases, mori)}[options.method]
