"""Keys to entities: spellings merge where pages link them to one address."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple

from analysis.ranking.records import Item, PageLists


class Entity(NamedTuple, Generic[Item]):
    keys: list[Item]  # the best first
    rows: tuple[int, ...]  # the lists that hold any of them


def merged(
    rows: Mapping[Item, tuple[int, ...]], pages: Sequence[PageLists[Item]], apart: Collection[Item]
) -> dict[Item, Entity[Item]]:
    """By best key. `rows` has each key's lists, best first. A key in `apart` joins no other, though others may join it.

    Two keys are one entity if most links with either go to the same address, and no list holds both. An address that
    three keys of one list share, such as a login page, says nothing of any.
    """
    entities = {key: Entity([key], lists) for key, lists in rows.items()}
    for keys in _keys_by_target(rows, pages):
        if len(keys) < 2 or max(Counter(row for key in keys for row in rows[key]).values()) >= 3:
            continue
        first, *others = keys
        for key in others:
            if key not in apart and set(entities[first].rows).isdisjoint(rows[key]):
                entities[first] = Entity([*entities[first].keys, key], entities[first].rows + entities.pop(key).rows)
    return entities


def _keys_by_target(keys: Collection[Item], pages: Sequence[PageLists[Item]]) -> Iterable[list[Item]]:
    """Each key is under the address that most of its links go to."""
    seen: dict[Item, dict[object, int]] = defaultdict(dict)  # quicker to make than a Counter
    for page in pages:
        site = page.page.site
        for key, target in page.targets.items():
            if target:
                counts = seen[key]
                counts[site, target] = counts.get((site, target), 0) + 1
    by_target = defaultdict(list)
    for key in filter(seen.__contains__, keys):
        by_target[max(seen[key], key=seen[key].__getitem__)].append(key)
    return by_target.values()
