"""Lists that hold the examples by chance: they pair such names, but in another relation."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from analysis.ranking.records import FoundList, PageLists
from analysis.records.given import Pair

_MANY = 4  # partners; a name may have two or three in any relation
_CROWD = 8  # partners; one of so many is an odd choice for an example, unless it is special
_SHARE = 0.25  # of a list's pairs
_DISPUTED = 0.25  # of the members


def without_hubs(pages: Sequence[PageLists[Pair]], examples: Collection[Pair]) -> list[PageLists[Pair]]:
    """A hub has many partners in a list where the examples' names, and nearly all others, have one.

    The home ground is one in a team's fixtures, which otherwise pair each opponent with its own ground. Many firms may
    truly share a city, so a second name is a hub only if some list gives one of its first names another partner.
    """
    pairs = {pair for page in pages for found in page.lists for pair in found.names}
    partners = Counter(left for left, _ in pairs)

    def trimmed(found: FoundList[Pair]) -> FoundList[Pair]:
        names = dict(found.names)
        for side in (0, 1):
            counts = Counter(pair[side] for pair in found.names)
            (hub, most), *others = counts.most_common()
            is_alone = sum(count > 1 for _, count in others) <= len(others) / 4
            is_unlike = all(counts[pair[side]] < _MANY for pair in examples) and _are_one_to_one(examples)
            spokes = [pair for pair in found.names if pair[side] == hub]
            is_disputed = side == 0 or any(partners[left] > 1 for left, _ in spokes)
            if most >= max(_MANY, _SHARE * len(found.names)) and is_alone and is_unlike and is_disputed:
                names = {pair: names[pair] for pair in names if pair[side] != hub}
        return replace(found, names=names)

    return [replace(page, lists=tuple(one for one in map(trimmed, page.lists) if one.names)) for page in pages]


def are_too_wide(members: Collection[Pair], examples: Collection[Pair]) -> bool:
    """Whether the examples give each first name one partner, where the members give many first names a crowd.

    Tables of cities and their states hold the capitals, but nothing in them tells which those are.
    """
    crowds = [count for count in Counter(left for left, _ in members).values() if count >= _CROWD]
    return _are_one_to_one(examples) and sum(crowds) > _SHARE * len(members)


def rival_partner(
    pages: Sequence[PageLists[Pair]], members: Collection[Pair], examples: Collection[Pair]
) -> tuple[Pair, Pair] | None:
    """A member and its rival, if the lists that hold the examples disagree about many of the members.

    Denver is Colorado's largest city, and it has a team and a university too, so its lists give Ohio several partners.
    A member is in dispute if as many pages give its first name another partner, which is not just a longer spelling.
    """
    support = Counter(pair for page in pages for pair in {pair for found in page.lists for pair in found.names})
    rivals = {pair[0]: pair for pair in sorted(support.keys() - members, key=lambda pair: (support[pair], pair))}
    disputed = [
        pair
        for pair in members
        if (rival := rivals.get(pair[0])) and support[rival] >= support[pair] and pair[1] not in rival[1]
    ]
    if _are_one_to_one(examples) and len(disputed) > _DISPUTED * len(members):
        return disputed[0], rivals[disputed[0][0]]
    return None


def _are_one_to_one(examples: Collection[Pair]) -> bool:
    return all(len(set(names)) == len(examples) for names in zip(*examples, strict=True))
