"""The numbers of the `auto` ranking. `benchmarks/expand_weights.py` fits the weights, and `expand_quality` ablates."""

from dataclasses import dataclass

from analysis.ranking.records import Form, Standing


@dataclass(frozen=True, slots=True)
class Parameters:
    # The log-linear model of which list the seeds were drawn from.
    form: Form = Form(
        whole_lines=1.3,
        table_column=-2.0,
        unique_column=1.9,
        menu_options=-0.8,
        links=-0.8,
        log_titles=-0.5,
        other_headings=-3.0,
        learnt=-2.1,
        log_alike=4.8,
        log_distinct=1.1,
        within_a_line=0.7,
        part=-1.9,
        shared_affix=2.7,
    )
    standing: Standing = Standing(missed_seeds=-8.0, inverse_size=-1.7, only_seeds=-2.0, log_copies=1.0)

    precision_power: float = 3  # a list's vote falls fast with each outsider, so that supersets count for little
    cooccurrence: float = 0.1  # the share of a score that goes by how many members an item is listed with
    stretch: float = 0.1  # the odds that a category is one stretch of a list, before the seeds' places are seen
    first_row: float = 0.45  # a factor for what may be a column's title: a member only if all the lists agree
    odd_shape: float = 0.5  # a factor for a name in another script or case than the seeds, or as long as a sentence
    chance_power: float = 1.5  # turns a score into a chance of membership


FITTED = Parameters()
