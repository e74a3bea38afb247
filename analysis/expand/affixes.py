"""A start or an end that all seeds share, such as 東京メトロ or Lake, suggests a list that no page need hold."""

import re
from collections.abc import Sequence
from dataclasses import replace
from os.path import commonprefix

from analysis.ranking.records import Form, FoundList, PageLists
from analysis.text.fold import fold, is_unspaced

# Whole words, or two Japanese characters. Less is shared by chance, as -ium is.
_WORDS = re.compile(r".*\w\w[ _-]")
_LONG_NAME = 14  # characters that any name may have, however short the seeds
_TRUST_WITH_TWO_SEEDS = -3.0  # two names may well share an affix by chance


def affix_list(seeds: Sequence[str], pages: Sequence[PageLists[str]]) -> list[PageLists[str]]:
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
    longest = max(_LONG_NAME, 2 * max(map(len, seeds))) - len(start + end)
    pattern = re.compile(f"{re.escape(start)}.{{1,{longest}}}{re.escape(end)}")
    names = {key: name for key, name in listed.items() if pattern.fullmatch(fold(name))}
    trust = _TRUST_WITH_TWO_SEEDS if len(seeds) == 2 else 0
    found = FoundList(names, wrapper=(), signature=-1, trust=trust, form=Form(shared_affix=1))
    return [PageLists(replace(pages[0].page, id=-1), (found,))] if names else []


def _shared_start(names: list[str]) -> str:
    shared = commonprefix(names)
    ends = (end for end in range(len(shared), 1, -1) if all(map(is_unspaced, shared[end - 2 : end])))
    words = _WORDS.match(shared)
    return shared[: next(ends, words.end() if words else 0)]
