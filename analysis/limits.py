"""The stated limits. Input past one is refused; docs/limits.md lists them."""

from analysis.records.errors import YukariError

PAGE_BYTES = 32 * 2**20
RECORD_BYTES = 64 * 2**20
NESTING = 20_000
SITEMAP_BYTES = 50 * 2**20  # the protocol's own limit, after decompression
SITEMAP_FILES = 200
SITEMAP_NESTING = 3  # indexes above a sitemap; the protocol allows one, and sites use more
NAME_CHARACTERS = 200
EXAMPLE_ROWS = 1_000
VALUE_CHARACTERS = 20_000
SEEDS = 1_000
PAIRS = 200_000
ROWS = 1_000_000  # of a table, and so the names in a list
PAIRS_FOR_MORI = 15_000
TABLE_BYTES = 256 * 2**20
UPLOAD_BYTES = 256 * 2**20  # of one file that is dropped into the app
TABLE_CELLS = 20_000_000
TABLE_COLUMNS = 1_000
TABLE_LINES = 5_000_000  # of a text file, blank ones included


def require_within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise YukariError(f"{count:,} {what} is over the limit of {limit:,}")
