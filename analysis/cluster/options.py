"""The options of relation clustering."""

from dataclasses import dataclass

from analysis.encoder.options import EncoderOptions
from analysis.options import option
from analysis.records.errors import YukariError
from analysis.text.options import TextOptions

WIDEST_WINDOW = 1_000  # words; wider than this is a whole page


@dataclass(frozen=True)
class ClusterOptions(EncoderOptions, TextOptions):
    method: str = option(
        "auto",
        "auto; phrases, a cluster for each phrase that links two names; or the recipe that Mori et al. published",
        choices=("auto", "phrases", "mori"),
    )
    clusters: int | None = option(
        None, "how many clusters to make (default: chosen from the data)", minimum=1, metavar="K"
    )
    distance: float | None = option(None, "or cut the tree at this height, from 0 to 1", minimum=0, maximum=1)
    between: int = option(30, "most words between the two names", minimum=0, maximum=WIDEST_WINDOW)
    around: int = option(10, "words to read on each side of them", minimum=0, maximum=WIDEST_WINDOW)
    whole_page: bool = option(False, "with --method mori, read the whole of each page that names both")
    min_hits: int | None = option(
        None, "skip a pair whose search counted fewer hits (default: 1 for mori, 0 for auto)", minimum=0
    )

    def __post_init__(self) -> None:
        if self.clusters is not None and self.distance is not None:
            raise YukariError("give clusters or distance, not both")
        if self.whole_page and self.method != "mori":
            raise YukariError("whole_page needs method mori; auto always reads windows")
        if self.method != "auto" and self.encoder not in (None, "none"):
            raise YukariError(f"encoder needs method auto; {self.method} uses only words")
        if self.method == "phrases" and (self.clusters, self.distance) != (None, None):
            raise YukariError("method phrases makes a cluster for each phrase, so it takes no clusters or distance")
