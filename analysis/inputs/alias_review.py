"""The splits and joins of names in a reviewed sheet.

People edit `e1_aliases` or `e2_aliases`. Beside each, `e1_found_as` or `e2_found_as` still holds the aliases that
were found, which is how an edit is seen.
"""

from analysis.inputs.columns import alias_columns, titled, titled_sides
from analysis.inputs.names import aliases_at, name_at
from analysis.inputs.table import InputTable
from analysis.records.given import Pair
from analysis.text.names import key_of


def edited_aliases(table: InputTable) -> tuple[tuple[Pair, ...], tuple[Pair, ...]]:
    """The aliases that were added, and those that were deleted, each after its name. One row speaks for all."""
    added: set[Pair] = set()
    deleted: set[Pair] = set()
    for side, names in enumerate(titled_sides(table) or ()):
        found_as, edited = titled(table, [f"e{side + 1}foundas"]), alias_columns(table, names, side)
        if found_as is None or not edited:
            continue
        for row in table.rows:
            if row.get(names) and [row.get(found_as)] != list(map(row.get, edited)):
                name = name_at(table, row, names)
                old, new = ({key_of(a): a for a in aliases_at(table, row, some)} for some in ([found_as], edited))
                added.update((name, new[key]) for key in new.keys() - old.keys() - {key_of(name)})
                deleted.update((name, old[key]) for key in old.keys() - new.keys())
    return tuple(sorted(added)), tuple(sorted(deleted - added))
