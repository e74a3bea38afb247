"""How folded text and names are put to SQLite's FTS5.

Each Japanese or Chinese character is a token of its own and a name is a phrase, so that one- and two-character
names are found. Punctuation is dropped, so a match is a candidate, to be confirmed in the text.
"""

import re

from analysis.text.fold import UNSPACED, is_unspaced

_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")


def spaced(folded: str) -> str:
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run[0])} ", folded) if is_unspaced(folded) else folded


def phrase(key: str) -> str | None:
    """The query for a folded name, or None if it is all punctuation and so has no token."""
    return '"' + spaced(key).replace('"', '""') + '"' if any(map(str.isalnum, key)) else None
