"""What a result asserts: its names, and the links between them. Nothing below the cut is among them."""

from collections.abc import Iterator

from analysis.records.view import Json, View
from analysis.text.names import key_of


def links_of(view: View) -> list[tuple[str, str, Json]]:
    """Each pair with its row. An entity has one spelling throughout, so that it is one node."""
    rows = view.found() if len(view.key) == 2 else []
    names = sorted({name for row in rows for name in view.names_in(row)}, reverse=True)
    spellings = {key_of(name): name for name in names}
    spelt = {name: spellings[key_of(name)] for name in names}
    return [(spelt[row[view.key[0]]], spelt[row[view.key[1]]], row) for row in rows]


def entities_of(view: View) -> dict[str, Json]:
    """A set's seeds and members, each with its row; or the names in the pairs, which have none."""
    if len(view.key) == 1:
        return {row[view.key[0]]: row for row in view.rows if row["member"]}
    return {name: {} for name in sorted({name for link in links_of(view) for name in link[:2]})}


def spellings_of(view: View) -> Iterator[tuple[str, str, str]]:
    """Every spelling once, with its entity's name and its own reading. A name outranks another entity's alias."""
    entities = entities_of(view)
    taken = set(entities)
    for name, row in entities.items():
        yield name, name, row.get("reading", "")
        for alias in row.get("aliases", ()):
            if alias not in taken:
                taken.add(alias)
                yield alias, name, ""
