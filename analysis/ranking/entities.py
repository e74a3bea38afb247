"""Keys to entities: spellings merge where pages link them to one address."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Generic, NamedTuple

from analysis.ranking.records import Item, PageLists


class Entity(NamedTuple, Generic[Item]):
    keys: list[Item]  # the best first
    rows: list[int]  # the lists that hold any of them


def merged(
    rows: Mapping[Item, list[int]], pages: Sequence[PageLists[Item]], apart: Collection[Item]
) -> list[Entity[Item]]:
    """`rows` gives each key's lists, best key first. The keys in `apart` join no other, though others may join them.

    Two keys are one entity if most links with either go to the same address, and no list holds both. An address that
    three keys of one list share, such as a login page, says nothing of any.
    """
    entities = []
    by_target: dict[Hashable, Entity[Item]] = {}
    targets = _usual_targets(rows, pages)
    sharers = Counter((target, row) for key, target in targets.items() for row in set(rows[key]))
    common = {target for (target, _), count in sharers.items() if count >= 3}
    for key, lists in rows.items():
        target = None if targets.get(key) in common else targets.get(key)
        same = by_target.get(target) if target and key not in apart else None
        if same and set(same.rows).isdisjoint(lists):
            same.keys.append(key)
            same.rows.extend(lists)
            continue
        entities.append(Entity([key], list(lists)))
        if target:
            by_target.setdefault(target, entities[-1])
    return entities


def _usual_targets(keys: Mapping[Item, object], pages: Sequence[PageLists[Item]]) -> dict[Item, Hashable]:
    seen = defaultdict(list)
    for page in pages:
        for key in page.targets.keys() & keys.keys():
            if page.targets[key]:
                seen[key].append((page.page.site, page.targets[key]))
    return {key: found[0] if len(found) < 3 else Counter(found).most_common(1)[0][0] for key, found in seen.items()}
