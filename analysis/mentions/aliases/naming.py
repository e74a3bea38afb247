"""From merged usages to entities with a name each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from analysis.mentions.aliases.forms import stem_key
from analysis.mentions.aliases.merging import Referent
from analysis.mentions.entities.records import ORGANISATION, PERSON, Entity
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of


def named(referents: Sequence[Referent]) -> list[tuple[Entity, Referent]]:
    """Those that the user named first, and then the most mentioned.

    No two have one name: a later namesake gets its type, employer or title in brackets.
    """
    spellings = {referent: _spellings(referent) for referent in referents}
    ranked = sorted(referents, key=lambda referent: (not referent.name, -spellings[referent].total()))
    owners = Counter(key for counts in spellings.values() for key in set(map(key_of, counts)))
    names = {referent: referent.name or _usual_name(referent, spellings[referent], owners) for referent in ranked}
    by_key = {stem_key(name): name for name in reversed(names.values())}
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
    return Counter(sorted([usage.spelling for _, usage in referent.usages for _ in usage.spans]))


def _usual_name(referent: Referent, spellings: Counter[str], owners: Counter[str]) -> str:
    """The commonest spelling that is its alone, and no mere surname, clipping or initials, if there is one."""
    if len(spellings) == 1:
        return next(iter(spellings))

    def merit(name: str) -> tuple[bool, bool, int, int]:
        is_word = len(name.replace("・", " ").split()) == 1
        longer = [other for other in spellings if len(stem_key(other)) > len(stem_key(name))]
        is_part = referent.type != ORGANISATION and any(key_of(name) in key_of(other) for other in longer)
        is_clipped = any(2 * len(key_of(name)) <= len(stem_key(other)) for other in spellings)
        is_clipped = is_clipped and (referent.type == ORGANISATION or not is_unspaced(name))
        is_part = is_part and (is_word or (referent.type == PERSON and not is_unspaced(name)))
        is_whole = not (is_part or (is_word and is_clipped)) and not (name.isupper() and not is_word)
        return owners[key_of(name)] == 1, is_whole, spellings[name], len(name)

    return max(spellings, key=merit)


def _qualified(name: str, referent: Referent, first: Referent, names: dict[str, str]) -> Iterator[str]:
    if referent.type != first.type:
        yield f"{name} ({referent.type})"
    yield from (f"{name} ({names[key]})" for key in sorted(referent.employers - first.employers) if key in names)
    yield from (f"{name} ({title})" for title in sorted(referent.titles - first.titles))
    yield from (f"{name} ({number})" for number in count(2))
