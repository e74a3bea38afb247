"""What a reader makes of a cell or an item from those around it: ditto marks, and names that a <br> wraps."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from analysis.text.fold import is_unspaced

_DITTOS = (*'〃同々仝″"“”', "''", "同上", "上に同じ", "ditto", "do.", "same as above", "as above")
DITTO_MARKS = frozenset(form for mark in _DITTOS for form in (mark, mark.capitalize(), f"({mark})", f"（{mark}）"))

_FEWEST_MODELS = 3
_MOST = 0.7  # of a column's items: the share that makes an ending its rule
_OPEN_ENDED = re.compile(r"(?:\b(?:and|de|for|of|the)|[&・＝=]|\w-)$")
_GOES_ON = re.compile(r"(?:and|de|for|of|&) [A-Z]")


def wrapped_lines(items: Sequence[Sequence[str]]) -> Iterator[tuple[int, int]]:
    """Of a list whose items have one line or several: each item and line that only goes on with the line before.

    The items of one line show what a whole name is like. Lines that are whole names themselves stay apart.
    """
    models = [lines[0] for lines in items if len(lines) == 1]
    ending = usual_ending(models)
    has_words = len(models) >= _FEWEST_MODELS and all(" " in model for model in models[1:])  # past a title
    for item, lines in enumerate(items):
        for line in range(1, len(lines)):
            first, second = lines[line - 1 : line + 1]
            if (
                _OPEN_ENDED.search(first[-4:])
                or _GOES_ON.match(second)
                or (ending and (first + second).isalnum() and second.endswith(ending) and not first.endswith(ending))
                or (has_words and len(lines) == 2 and first.isalpha() and second.isalpha() and second.istitle())
            ):
                yield item, line


def usual_ending(texts: Sequence[str]) -> str:
    """The Japanese character, such as 市, that ends most of a column's texts; or nothing."""
    ending, count = Counter(text[-1] for text in texts).most_common(1)[0] if texts else ("", 0)
    return ending if is_unspaced(ending) and count >= max(_FEWEST_MODELS, _MOST * len(texts)) else ""
