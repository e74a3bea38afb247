"""Which of the texts that were cut from a list are its names, judged beside one another."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from operator import itemgetter

from analysis.lists.tidy import Tidier
from analysis.page.layout import Group
from analysis.page.markup import LINK
from analysis.text.names import key_of

_NEARLY_ALL = 0.8
_FEWEST_UNIQUE = 6  # names that never repeat, before one value that does stands out
QUALIFIED = re.compile(r"\w[\w .'-]*[(（][^\d()（）]+[)）]")


def names_among(
    texts: list[str], lines: str, group: Group, whole_lines: bool, tidy: Tidier, known: Collection[str]
) -> dict[str, str]:
    """Each name by its key. `lines` is the simplified markup that the texts were cut from."""
    if whole_lines and group.is_column:
        texts = tidy.split_up(texts)
    items = tidy.listed(texts, whole_lines and bool(group.box))
    names = dict(items)
    names.pop("", None)
    if len(names) < len(texts):
        counts = Counter(map(itemgetter(0), items))
        del counts[""]
        key = max(counts, key=counts.__getitem__, default="")
        if key and key not in known and _is_filler(key, counts, names, texts, lines, whole_lines):
            del names[key]
        if group.tags.endswith(("<li>", "<option>")):
            names = _with_namesakes(names, texts, tidy, known)
    return names


def _is_filler(
    key: str, counts: Counter[str], names: dict[str, str], texts: list[str], lines: str, whole: bool
) -> bool:
    """Whether the commonest value only fills places: a link to "details" beside each name, or "Seat unfilled"."""
    count, rows = counts[key], lines.count("\n") - 1
    if len(texts) > rows >= 3 and count > _NEARLY_ALL * rows:
        return True
    if not whole or count < 2 or len(names) <= _FEWEST_UNIQUE or counts.total() - count >= len(counts):
        return False
    # The one value that repeats among unique names, and is written unlike them.
    name, usual = names[key], _NEARLY_ALL * (rows - count)
    return (
        (" " not in name and sum(" " in other for other in names.values()) >= usual)
        or (f"\n{name}\n" in lines and f"{LINK}{name}" not in lines and lines.count(f"\n{LINK}") >= usual)
        or count > max(2, rows / 10)
    )


def _with_namesakes(names: dict[str, str], texts: list[str], tidy: Tidier, known: Collection[str]) -> dict[str, str]:
    """Brackets stay where a list has them only to tell namesakes apart: 府中市 (東京都) and 府中市 (広島県)."""
    qualified = defaultdict(set)
    for text in texts:
        if text.endswith((")", "）")) and QUALIFIED.fullmatch(text):
            qualified[tidy[text][0]].add(text)
    if not qualified or any(len(found) < 2 or key in known for key, found in qualified.items()):
        return names
    if any(tidy[text][0] in qualified for text in set(texts).difference(*qualified.values())):
        return names
    return {
        key_of(spelling) if key in qualified else key: spelling
        for key, name in names.items()
        for spelling in sorted(qualified.get(key, [name]))
    }
