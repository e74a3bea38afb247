"""The options of a table."""

from dataclasses import dataclass

from analysis.options import option


@dataclass(frozen=True)
class TableOptions:
    row: str = option(
        "auto", "what a row stands for: a page, or an item of a listing", choices=("auto", "page", "item")
    )
    save_extractor: str | None = option(None, "write what was learnt to this file, for --extractor", metavar="FILE")
