"""The options of evaluation, beside those of the analysis that it runs."""

from dataclasses import dataclass

from analysis.cluster.options import WIDEST_WINDOW
from analysis.options import option


@dataclass(frozen=True)
class SetTrialOptions:
    seeds: str | None = option(None, "a file with one draw of seeds a row (default: random draws)", metavar="FILE")
    draws: int = option(5, "how many random draws", minimum=1)
    draw_size: int = option(3, "seeds in a random draw", minimum=1)
    top: int = option(100, "how far down each ranking to score", minimum=1)


@dataclass(frozen=True)
class ClusterTrialOptions:
    choose: bool = option(False, "let the method choose how many clusters (default: as many as gold relations)")
    sweep: bool = option(False, "try several window sizes, and with mori the whole page too")
    sweep_between: tuple[int, ...] = option(
        (), "the sizes to try for --between (default: 5 10 20 30 50)", minimum=0, maximum=WIDEST_WINDOW, several=True
    )
    sweep_around: tuple[int, ...] = option(
        (), "the sizes to try for --around (default: 5 10 20)", minimum=0, maximum=WIDEST_WINDOW, several=True
    )
