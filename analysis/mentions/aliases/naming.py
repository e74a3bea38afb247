"""From merged usages to entities with a name each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from analysis.mentions.aliases.forms import stem_key
from analysis.mentions.aliases.merging import Referent
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, Entity
from analysis.text.fold import is_unspaced
from analysis.text.names import key_of

_OWN_SHARE = 0.8  # of a spelling's mentions, which make it one entity's own


def named(referents: Sequence[Referent]) -> list[tuple[Entity, Referent]]:
    """Those that the user named first, and then the most mentioned.

    No two have one name: a later namesake gets its type, employer or title in brackets.
    """
    spellings = {referent: _spellings(referent) for referent in referents}
    ranked = sorted(referents, key=lambda referent: (not referent.name, -spellings[referent].total()))
    uses: Counter[str] = Counter()
    for counts in spellings.values():
        uses.update(counts)
    own = {one: {name for name, n in spellings[one].items() if n >= _OWN_SHARE * uses[name]} for one in referents}
    names = {
        referent: referent.name or _usual_name(referent, spellings[referent], own[referent]) for referent in ranked
    }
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
            if referent.type != PERSON or alias in own[referent] or alias == names[referent]
        }
        aliases |= {key_of(alias): alias for alias in referent.given_aliases}
        aliases.pop(key_of(name), None)
        entities.append((Entity(name, referent.type, tuple(sorted(aliases.values()))), referent))
    return entities


def _spellings(referent: Referent) -> Counter[str]:
    return Counter(sorted([usage.spelling for _, usage in referent.usages for _ in usage.spans]))


def _usual_name(referent: Referent, spellings: Counter[str], own: set[str]) -> str:
    """The commonest spelling that is its own, and no mere surname, clipping or initials, if there is one."""
    if len(spellings) == 1:
        return next(iter(spellings))

    def merit(name: str) -> tuple[bool, bool, int, int]:
        is_short = any(_is_cut_from(name, other, referent.type) for other in spellings)
        is_headline = name.isupper() and " " in name
        return name in own, not (is_short or is_headline), spellings[name], len(name)

    return max(spellings, key=merit)


def _is_cut_from(name: str, other: str, kind: str) -> bool:
    """As Croo and De Croo are from Herman De Croo, 前橋 from 前橋市, and Fed or 東電 from a name twice as long."""
    key, other_key = stem_key(name), stem_key(other)
    is_word = " " not in name and "・" not in name
    if kind == ORGANISATION or (name.isupper() and is_word):
        return is_word and 2 * len(key_of(name)) <= len(other_key)
    if kind == PLACE:
        return other_key[:-1] == key
    return key != other_key and key in other_key and (is_word or not is_unspaced(name))


def _qualified(name: str, referent: Referent, first: Referent, names: dict[str, str]) -> Iterator[str]:
    if referent.type != first.type:
        yield f"{name} ({referent.type})"
    yield from (f"{name} ({names[key]})" for key in sorted(referent.employers - first.employers) if key in names)
    yield from (f"{name} ({title})" for title in sorted(referent.titles - first.titles))
    yield from (f"{name} ({number})" for number in count(2))
