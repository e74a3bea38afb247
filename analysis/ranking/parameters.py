"""The numbers of the `auto` ranking. `benchmarks/expand_weights.py` fits the weights, and `expand_quality` ablates."""

from dataclasses import dataclass

from analysis.ranking.records import Form


@dataclass(frozen=True, slots=True)
class Parameters:
    # The log-linear model of which list the seeds were drawn from.
    form: Form = Form(
        whole_lines=1.5, table_column=-2, log_titles=-1, other_headings=-3, learnt=-3, log_alike=3.5, part=-3
    )
    missed_seed: float = -7.0
    inverse_size: float = -20.0  # three seeds and one more name are an example, not a category
    log_copies: float = 1.0

    precision_power: float = 3  # a list's vote falls fast with each outsider, so that supersets count for little
    cooccurrence: float = 0.1  # the share of a score that goes by how many members an item is listed with
    stretch: float = 0.1  # the odds that a category is one stretch of a list, before the seeds' places are seen
    first_row: float = 0.45  # a factor for what may be a column's title: a member only if all the lists agree
    odd_shape: float = 0.7  # a factor for a name in another script or case than the seeds, or as long as a sentence
    chance_power: float = 1.5  # turns a score into a chance of membership


FITTED = Parameters()
