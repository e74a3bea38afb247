"""Results as the Python API returns them: the plain records, with saving, a DataFrame and display added."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any, Self

from analysis.output import formats
from analysis.output.tables import as_html_table, as_table
from analysis.records.clusters import Clustering
from analysis.records.errors import YukariError
from analysis.records.pairs import Pairing
from analysis.records.results import Expansion, Lexicon
from analysis.records.tables import Table

if TYPE_CHECKING:
    import pandas


class Interactive:
    """What a result can do in a script or a notebook. A kind of result gains it by a subclass, as below."""

    @classmethod
    def of(cls, result: Any) -> Self:
        return cls(*(getattr(result, field.name) for field in fields(result)))

    def save(self: Any, path: formats.FilePath, format: str | None = None, dictionary: str | None = None) -> None:
        """Write a file, in the format that its extension names. `dictionary` is the UniDic for a MeCab export."""
        formats.save(self, path, dictionary=dictionary, format=format)

    def to_pandas(self: Any) -> "pandas.DataFrame":
        from analysis.output.sheets import as_rows

        try:
            import pandas
        except ImportError:
            raise YukariError("to_pandas needs pandas: pip install pandas") from None
        columns, rows = as_rows(self)
        return pandas.DataFrame(rows, columns=columns)

    def __repr__(self: Any) -> str:
        return "\n".join((as_table(self), *self.run.notes))

    def _repr_html_(self: Any) -> str:
        return as_html_table(self)


class InteractiveExpansion(Interactive, Expansion):
    """A set, from the Python API."""


class InteractivePairing(Interactive, Pairing):
    """Found pairs, from the Python API."""


class InteractiveClustering(Interactive, Clustering):
    """Labelled relations, from the Python API."""


class InteractiveLexicon(Interactive, Lexicon):
    """Several sets as one, from the Python API."""


class InteractiveTable(Interactive, Table):
    """A table of things, from the Python API."""
