"""From merged usages to entities with a name each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from analysis.mentions.aliases.forms import stem_key
from analysis.mentions.aliases.merging import Referent
from analysis.mentions.entities.records import PERSON, Entity
from analysis.text.names import key_of


def named(referents: Sequence[Referent]) -> list[tuple[Entity, Referent]]:
    """Those that the user named first, and then the most mentioned.

    No two have one name: a later namesake gets its type or a partner in brackets.
    """
    spellings = {referent: _spellings(referent) for referent in referents}
    ranked = sorted(referents, key=lambda referent: (not referent.name, -spellings[referent].total()))
    names = {referent: referent.name or _usual_name(referent, spellings[referent]) for referent in ranked}
    by_key = {stem_key(name): name for name in reversed(names.values())}
    owners = Counter(key for counts in spellings.values() for key in set(map(key_of, counts)))
    taken: dict[str, Referent] = {}
    entities = []
    for referent, name in names.items():
        if first := taken.get(key_of(name)):
            name = next(new for new in _qualified(name, referent, first, by_key) if key_of(new) not in taken)
        taken[key_of(name)] = referent
        # With a surname that others share, clustering would take their passages for this person's.
        aliases = {
            key_of(alias): alias
            for alias, _ in reversed(spellings[referent].most_common())
            if referent.type != PERSON or owners[key_of(alias)] == 1 or alias == names[referent]
        }
        aliases |= {key_of(alias): alias for alias in referent.given_aliases}
        aliases.pop(key_of(name), None)
        entities.append((Entity(name, referent.type, tuple(sorted(aliases.values()))), referent))
    return entities


def _spellings(referent: Referent) -> Counter[str]:
    counts: Counter[str] = Counter()
    for _, usage in referent.usages:
        counts[usage.spelling] += len(usage.spans)
    return Counter(dict(sorted(counts.items())))


def _usual_name(referent: Referent, spellings: Counter[str]) -> str:
    """The commonest spelling that is no mere surname, clipping or initials, if there is one."""
    fulls = {usage.full for _, usage in referent.usages}
    longest = max(map(len, map(stem_key, spellings)))

    def merit(name: str) -> tuple[bool, bool, int, int]:
        is_short = 2 * len(stem_key(name)) <= longest and len(name.replace("・", " ").split()) == 1
        is_part = referent.type == PERSON and any(name in other and name != other for other in spellings)
        is_part = is_part and len(name.replace("・", " ").split()) == 1
        return not (is_short or is_part), name in fulls and not name.isupper(), spellings[name], len(name)

    return max(spellings, key=merit)


def _qualified(name: str, referent: Referent, first: Referent, names: dict[str, str]) -> Iterator[str]:
    if referent.type != first.type:
        yield f"{name} ({referent.type})"
    partners = Counter(key for _, usage in referent.usages for key in usage.partners if key not in first.partners)
    yield from (f"{name} ({names[key]})" for key, _ in partners.most_common() if key in names)
    yield from (f"{name} ({number})" for number in count(2))
