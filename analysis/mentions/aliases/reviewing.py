"""The user's own splits and joins, which prevail over the evidence."""

from collections import defaultdict
from collections.abc import Sequence

from analysis.mentions.aliases.merging import Referent
from analysis.mentions.entities.records import Entity
from analysis.records.given import Review
from analysis.text.names import key_of


def reviewed(entities: Sequence[tuple[Entity, Referent]], review: Review) -> list[Referent]:
    """An edited entity keeps the name that it has in the sheet, though the corpus may now favour another spelling."""
    referents = [referent for _, referent in entities]
    by_name = {key_of(entity.name): referent for entity, referent in entities}
    by_alias = defaultdict(list)
    for entity, referent in entities:
        for alias in entity.aliases:
            by_alias[key_of(alias)].append(referent)

    def called(name: str) -> Referent | None:
        return by_name.get(key_of(name)) or next(iter(by_alias[key_of(name)]), None)

    for name, alias in review.other_names:
        if whole := called(name):
            whole.name = name
            if (part := whole.without(key_of(alias))).usages:
                referents.append(part)
                by_alias[key_of(alias)].insert(0, part)
    for name, alias in review.same_names:
        if not (whole := called(name) or called(alias)):
            continue
        if not called(name):
            referents.append(whole := Referent(whole.type))
        # The name of an entity brings all of it, and another's alias only that spelling.
        parts = [other.without(key_of(alias)) for other in by_alias.pop(key_of(alias), ()) if other is not whole]
        if (other := by_name.get(key_of(alias), whole)) is not whole:
            parts.append(Referent(other.type, other.usages))
            whole.given_aliases += other.given_aliases
            other.usages = []
            by_name.update({key: whole for key, referent in by_name.items() if referent is other})
        for part in parts:
            whole.add(part.usages)
        whole.name = whole.name or name
        whole.given_aliases.append(alias)
        by_name[key_of(name)] = by_name[key_of(alias)] = whole
    return [referent for referent in referents if referent.usages]
