"""How folded text and names are put to SQLite's FTS5.

Each Japanese or Chinese character is a token of its own and a name is a phrase, so that one- and two-character
names are found. Punctuation is dropped, so a match is a candidate, to be confirmed in the text.
"""

import re
from operator import methodcaller

from analysis.text.fold import UNSPACED, is_unspaced
from analysis.text.names import wordings_of

_UNSPACED_RUN = f"([{UNSPACED}]+)"  # slow to compile, so that is left to its use


def spaced(folded: str) -> str:
    pieces = re.split(_UNSPACED_RUN, folded) if is_unspaced(folded) else [folded]
    pieces[1::2] = map(methodcaller("replace", "", " "), pieces[1::2])  # a space around each character
    return "".join(pieces)


def phrase(key: str) -> str | None:
    """The query for some folded text, or None if it is all punctuation and so has no token."""
    return '"' + spaced(key).replace('"', '""') + '"' if any(map(str.isalnum, key)) else None


def query_for(name: str) -> str | None:
    """The query for every spelling of a name that `NameFinder` accepts, or None if one of them has no token."""
    phrases = [phrase(" ".join(words)) for words in sorted(wordings_of(name))]
    return f"({' OR '.join(filter(None, phrases))})" if all(phrases) else None
