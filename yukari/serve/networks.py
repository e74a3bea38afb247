"""The server's side of the network screen: each edit is what a user could type into the review sheet.

The browser names a relation by its pairs, as the sheet does, since ids change from run to run. So an edit waits for no
analysis, and two tabs cannot mistake each other's relations.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from analysis.inputs.cells import joined
from analysis.records.errors import YukariError
from analysis.records.given import Pair
from analysis.records.view import Json
from analysis.text.names import key_of, pair_key
from yukari.serve.jobs import OpenJob
from yukari.serve.sheets import SheetRow
from yukari.serve.wording import t

_COLUMNS = "e1 e2 review cluster rename found_in".split()
_PAIRS_TO_KNOW_BY = 100  # of a relation's surest; the next run finds it again by these


class _RelationSheet:
    """The rows of a review sheet, with the edits of the network screen."""

    def __init__(self, rows: list[SheetRow]) -> None:
        self.rows = [dict.fromkeys(_COLUMNS, "") | row for row in rows]
        self._by_pair = {pair_key((row["e1"], row["e2"])): row for row in self.rows}

    def row(self, pair: Pair) -> SheetRow:
        if (key := pair_key(pair)) not in self._by_pair:
            self.rows.append(dict.fromkeys(_COLUMNS, "") | {"e1": pair[0], "e2": pair[1]})
            self._by_pair[key] = self.rows[-1]
        return self._by_pair[key]

    def unused_id(self) -> str:
        ids = {row[column] for row in self.rows for column in ("cluster", "found_in")}
        return str(max((int(id) for id in ids if id.isdecimal()), default=0) + 1)

    def ids_of(self, relation: Sequence[Pair]) -> list[str]:
        """The sheet's clusters that now lie mostly in this relation: several after a merge, or else a new one."""
        held = [row for key in map(pair_key, relation) if (row := self._by_pair.get(key))]
        sizes, inside = (Counter(row["cluster"] for row in rows if _belongs(row)) for rows in (self.rows, held))
        confirmed = {row["cluster"] for row in held if _is_confirmed(row)}
        if ids := [id for id, count in inside.most_common() if id in confirmed or 2 * count > sizes[id]]:
            return ids
        id = self.unused_id()
        for row in map(self.row, relation[:_PAIRS_TO_KNOW_BY]):
            self._place(row, id)
        return [id]

    def rename(self, ids: Sequence[str], name: str) -> None:
        """Clusters that have one name are one relation."""
        for row in self.rows:
            if row["cluster"] in ids:
                row["rename"] = name

    def mark(self, pair: Pair, id: str, verdict: str) -> None:
        self._place(row := self.row(pair), id)
        row["review"] = verdict

    def move(self, pairs: Sequence[Pair], source: str, target: str) -> None:
        name = self._name_of(target)
        for row in map(self.row, pairs):
            self._place(row, source)
            row.update(cluster=target, rename=name, review="right")

    def reject(self, pair: Pair) -> None:
        """Marked wrong and in no cluster, a pair is left out of the result."""
        self.row(pair).update(review="wrong", cluster="", found_in="", rename="")

    def withdraw(self, pair: Pair) -> None:
        row = self.row(pair)
        row.update(review="", cluster=row["found_in"], rename=self._name_of(row["found_in"]))

    def set_alias(self, name: str, alias: str, is_alias: bool) -> None:
        """The decision is the difference between a name's aliases and those that it was found with."""
        for side, row in ((side, row) for row in self.rows for side in ("e1", "e2")):
            if {key_of(row["e1"]), key_of(row["e2"])} == {key_of(name), key_of(alias)} and f"{side}_found_as" in row:
                row.update({f"{side}_found_as": "", f"{side}_aliases": ""})
        listed = joined((alias,))
        self.row((name, alias)).update(e1_aliases=listed if is_alias else "", e1_found_as="" if is_alias else listed)

    def _name_of(self, id: str) -> str:
        return next((row["rename"] for row in self.rows if row["cluster"] == id and row["rename"]), "")

    def _place(self, row: SheetRow, id: str) -> None:
        """Where the row stands on the screen. It stays barred from a cluster that it was turned out of."""
        if row["cluster"] == id:
            return
        if row["cluster"] and row["review"] == "wrong":
            row["not_in"] = " | ".join(filter(None, (row.get("not_in"), row["cluster"])))
        row.update(rename=self._name_of(id), cluster=id, found_in=id, review="")


def _belongs(row: SheetRow) -> bool:
    return bool(row["cluster"]) and row["review"] != "wrong"


def _is_confirmed(row: SheetRow) -> bool:
    return row["review"] == "right" or row["cluster"] != row["found_in"]


def _pairs(listed: Sequence[Sequence[str]]) -> list[Pair]:
    return [(e1, e2) for e1, e2 in listed]


def _name(text: str) -> str:
    if not key_of(name := " ".join(text.split())):
        raise YukariError(t("type a name first", "名前を入力してください"))
    return name


def _rename(sheet: _RelationSheet, asked: Json) -> None:
    """Naming several relations at once merges them."""
    ids = [id for relation in asked["relations"] for id in sheet.ids_of(_pairs(relation))]
    sheet.rename(ids, _name(asked["name"]))


def _move(sheet: _RelationSheet, asked: Json) -> None:
    """To the relation `to`, or else to a new one called `name`, which splits the old one."""
    source = sheet.ids_of(_pairs(asked["relation"]))[0]
    target = sheet.ids_of(_pairs(asked["to"]))[0] if asked.get("to") else sheet.unused_id()
    sheet.move(_pairs(asked["pairs"]), source, target)
    if not asked.get("to"):
        sheet.rename([target], _name(asked["name"]))


def _mark(sheet: _RelationSheet, asked: Json) -> None:
    """Right or wrong in its `relation`. With none, wrong rejects the pair altogether."""
    (pair,), verdict = _pairs([asked["pair"]]), asked["review"]
    if not verdict:
        sheet.withdraw(pair)
    elif asked.get("relation"):
        sheet.mark(pair, sheet.ids_of(_pairs(asked["relation"]))[0], verdict)
    elif verdict == "wrong":
        sheet.reject(pair)
    else:
        raise YukariError(t("this pair is in no relation", "このペアはどの関係にも入っていません"))


def _alias(sheet: _RelationSheet, asked: Json) -> None:
    name, alias = _name(asked["name"]), _name(asked["alias"])
    if key_of(name) == key_of(alias):
        raise YukariError(t("those are the same name already", "すでに同じ名前です"))
    sheet.set_alias(name, alias, asked["same"])


def _action(edit: Callable[[_RelationSheet, Json], None]) -> Callable[[OpenJob, Json], Json]:
    def act(job: OpenJob, asked: Json) -> Json:
        def change(rows: list[SheetRow]) -> list[SheetRow]:
            edit(sheet := _RelationSheet(rows), asked)
            return sheet.rows

        return {"undo": job.edit_sheet(change)}

    return act


def result(job: OpenJob, asked: Json) -> Json:
    from analysis.output.report_data import report_data

    found = job.result()
    data = report_data(found)
    # A network drops a rejected pair before it clusters. Listed, it can be brought back.
    listed = {pair_key((pair.e1, pair.e2)) for pair in found.skipped}
    for e1, e2 in found.run.review.wrong_pairs if found.run.review else ():
        if pair_key((e1, e2)) not in listed:
            data["skipped"].append({"e1": e1, "e2": e2, "review": "wrong"})
    return data


_EDITS = {"rename": _rename, "move": _move, "mark": _mark, "alias": _alias}
ACTIONS = {"result": result} | {name: _action(edit) for name, edit in _EDITS.items()}
