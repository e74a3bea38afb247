"""A start or an end that all seeds share, such as 東京メトロ or Lake, suggests a list that no page need hold."""

import re
from collections.abc import Sequence
from dataclasses import replace
from os.path import commonprefix

from analysis.expand.records import FoundList, PageLists
from analysis.text.fold import UNSPACED, fold

# Whole words, or two Japanese characters. Less is shared by chance, as -ium is.
_AFFIX = re.compile(rf".*[{UNSPACED}]{{2}}|.*\w\w[ _-]")
_TRUST_WITH_TWO_SEEDS = -3.0


def affix_list(seeds: Sequence[str], pages: Sequence[PageLists]) -> list[PageLists]:
    """The listed names that start and end as all the seeds do, as one more page's list."""
    start, end = (
        _shared_start([fold(seed) for seed in seeds]),
        _shared_start([fold(seed)[::-1] for seed in seeds])[::-1],
    )
    if len(seeds) < 2 or not (start or end):
        return []
    listed: dict[str, str] = {}
    for page in pages:
        for found in page.lists:
            listed.update(found.names)
    pattern = re.compile(f"{re.escape(start)}.{{1,{2 * max(map(len, seeds)) - len(start + end)}}}{re.escape(end)}")
    names = {key: name for key, name in listed.items() if pattern.fullmatch(fold(name))}
    found = FoundList(names, wrapper=(), signature=-1, trust=_TRUST_WITH_TWO_SEEDS * (len(seeds) == 2))
    return [PageLists(replace(pages[0].page, id=-1), (found,))] if names else []


def _shared_start(names: list[str]) -> str:
    affix = _AFFIX.match(commonprefix(names))
    return affix[0] if affix else ""
