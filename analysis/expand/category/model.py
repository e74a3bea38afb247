"""The log-linear model that chooses a category's list: a score is the sum of each feature times its weight."""

from operator import mul
from typing import NamedTuple


class Features(NamedTuple):
    """What is known of one list, or else the weight of each feature. A closeness is `Match.closeness`."""

    bias: float = 1  # its weight sets a list against the answer that none is the category, which scores 0
    # What the page says.
    head_closeness: float = 0  # of the text that says the head best
    head_in_label: float = 0  # the closeness of its own column's or row's title
    head_in_names: float = 0  # the share that hold the head
    head_ending: float = 0  # the share that end in a character of it: 線 of 路線, or 県 of 都道府県
    modifier_distance: float = 0  # 1 less the mean closeness of the texts that say the modifiers best
    only_page_title: float = 0  # no word of the name stands nearer, and a page's menus are under its title too
    other_label: float = 0  # its column or row is titled as something else
    # The list's form.
    log_size: float = 0
    inverse_size: float = 0
    codes: float = 0  # the share of items of one or two Latin letters
    # What the other lists and the index say.
    agreement: float = 0  # its best overlap with a list on another page
    log_copies: float = 0  # offsets `log_recurring` for a box that many pages repeat
    log_recurring: float = 0  # whether its names are found together in other pages
    log_association: float = 0  # the share of the pages with its names that have the category's words too

    def score(self, weights: "Features") -> float:
        """The log of the odds that the list is the category, against no list being so."""
        return float(sum(map(mul, self, weights)))


# As `python -m benchmarks.category_weights` prints them.
WEIGHTS = Features(
    bias=-1.49,
    head_closeness=0.7,
    head_in_label=1.84,
    head_in_names=0.46,
    head_ending=0.62,
    modifier_distance=-0.35,
    only_page_title=-0.44,
    other_label=-0.38,
    log_size=1.17,
    inverse_size=-1.76,
    codes=-1.18,
    agreement=1.48,
    log_copies=-1.51,
    log_recurring=1.47,
    log_association=0.52,
)
