"""The columns by which a sheet of recognised names shows, and keeps, the user's splits and joins."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from analysis.records.given import Pair, Review
from analysis.records.view import FOUND_AS_COLUMNS, Json
from analysis.text.names import key_of


def with_found_aliases(rows: Sequence[Json], columns: Sequence[str], review: Review) -> tuple[list[Json], list[str]]:
    """Rows and columns again, with each name's aliases as they would be without the review.

    A decision about a name that has no row gets one of its own.
    """
    decided = (*review.same_names, *review.other_names)
    if "e2" not in columns or not (
        decided or any("e1_type" in row or "e1_type" in row.get("extra", ()) for row in rows)
    ):
        return list(rows), list(columns)
    shown = {key_of(row[side]) for row in rows for side in ("e1", "e2")}
    spare = [{"e1": name, "e2": alias, "member": False} for name, alias in decided if key_of(name) not in shown]
    added, deleted = _by_name(review.same_names), _by_name(review.other_names)
    rows = [dict(row) for row in (*rows, *spare)]
    for row in rows:
        for side in ("e1", "e2"):
            key = key_of(row[side])
            aliases = {key_of(alias): alias for alias in row.get(f"{side}_aliases", ())}
            found = {k: alias for k, alias in (aliases | deleted[key]).items() if k not in added[key]}
            row[f"{side}_found_as"] = tuple(found.values())
            row[f"{side}_aliases"] = tuple(a for k, a in (aliases | added[key]).items() if k not in deleted[key])
    return rows, list(dict.fromkeys([*columns, "e1_aliases", "e2_aliases", *FOUND_AS_COLUMNS]))


def _by_name(decisions: Iterable[Pair]) -> dict[str, dict[str, str]]:
    aliases: dict[str, dict[str, str]] = defaultdict(dict)
    for name, alias in decisions:
        aliases[key_of(name)][key_of(alias)] = alias
    return aliases
