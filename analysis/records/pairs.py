"""What `pairs` returns."""

from dataclasses import dataclass

from analysis.records.evidence import Listing, Run, Snippet
from analysis.records.given import PairRow
from analysis.records.view import PAIR_COLUMNS, Json, View, fields_of, terminal_titles

_TYPES, _ALIASES = "e1_type e2_type", "e1_aliases e2_aliases"


@dataclass(frozen=True, slots=True)
class ScoredPair:
    e1: str
    e2: str
    score: float
    evidence: tuple[Snippet, ...] | tuple[Listing, ...]
    member: bool = True  # above the cut, for a method that makes one
    e1_aliases: tuple[str, ...] = ()
    e2_aliases: tuple[str, ...] = ()
    e1_type: str = ""  # where the name was recognised, and not given
    e2_type: str = ""


@dataclass(frozen=True, slots=True)
class Pairing:
    pairs: tuple[ScoredPair, ...]  # ranked
    run: Run

    def to_dict(self) -> Json:
        return {"pairs": self.to_lines()} | self.run.to_dict()

    def to_lines(self) -> list[Json]:
        return [
            fields_of(pair, f"e1 e2 score member {_TYPES}")
            | {name: list(aliases) for name, aliases in fields_of(pair, _ALIASES).items()}
            | {"evidence": [item.to_dict() for item in pair.evidence]}
            for pair in self.pairs
        ]

    def members(self) -> list[PairRow]:
        """The pairs above the cut, as `cluster` takes them."""
        return [
            PairRow(p.e1, p.e2, p.e1_aliases, p.e2_aliases, fields_of(p, _TYPES) if p.e1_type else {})
            for p in self.pairs
            if p.member
        ]

    def view(self) -> View:
        filled = [name for name in f"{_TYPES} {_ALIASES}".split() if any(getattr(pair, name) for pair in self.pairs)]
        shown = " ".join(["e1 e2 score member evidence", *filled])
        return View(
            kind="pairs",
            title=", ".join(f"{p.e1} – {p.e2}" for p in self.pairs[:2]) + ", …" if self.pairs else "No pairs",
            noun="pair",
            key=("e1", "e2"),
            rows=[fields_of(pair, shown) | {"rank": rank} for rank, pair in enumerate(self.pairs, 1)],
            columns=[*PAIR_COLUMNS, *filled],
            notebook="rank e1 e2 score member snippet url".split(),
            terminal=terminal_titles("rank e1 e2 score evidence", rank="#"),
            below=sum(not pair.member for pair in self.pairs),
        )
