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
    above: int = 0  # the pairs above the cut, listed or not

    def to_dict(self) -> Json:
        return {"pairs": self.to_lines(), "above": self.above} | self.run.to_dict()

    def to_lines(self) -> list[Json]:
        shown = f"e1 e2 score member {self._filled()}"
        return [
            {name: list(value) if isinstance(value, tuple) else value for name, value in fields_of(pair, shown).items()}
            | {"evidence": [item.to_dict() for item in pair.evidence]}
            for pair in self.pairs
        ]

    def members(self) -> list[PairRow]:
        """The pairs above the cut, as `cluster` takes them."""
        return [
            PairRow(p.e1, p.e2, p.e1_aliases, p.e2_aliases, fields_of(p, _TYPES) if p.e2_type else {})
            for p in self.pairs
            if p.member
        ]

    def _filled(self) -> str:
        """The further columns that these pairs need."""
        has_aliases = any(pair.e1_aliases or pair.e2_aliases for pair in self.pairs)
        if any(pair.e1_type or pair.e2_type for pair in self.pairs):
            return f"{_TYPES} {_ALIASES}"
        return _ALIASES if has_aliases else ""

    def view(self) -> View:
        filled = self._filled()
        shown = f"e1 e2 score member evidence {filled}"
        return View(
            kind="pairs",
            title=", ".join(f"{p.e1} – {p.e2}" for p in self.pairs[:2]) + ", …" if self.pairs else "No pairs",
            noun="pair",
            key=("e1", "e2"),
            rows=[fields_of(pair, shown) | {"rank": rank} for rank, pair in enumerate(self.pairs, 1)],
            columns=[*PAIR_COLUMNS, *filled.split()],
            notebook="rank e1 e2 score member snippet url".split(),
            terminal=terminal_titles("rank e1 e2 score evidence", rank="#"),
            below=sum(not pair.member for pair in self.pairs),
        )
