"""A kind of result that `output` has never heard of gets its formats from its view."""

import ast
import io
from dataclasses import dataclass
from functools import partial

import networkx
import pandas
import pytest
from lxml import html

from analysis.output.formats import render
from analysis.output.interactive import Interactive
from analysis.records.given import Review
from analysis.records.results import Run
from analysis.records.view import View
from tests.output.samples import PAGE
from tests.support import ROOT


@dataclass(frozen=True)
class Stations:
    lines: dict
    run: Run

    def view(self):
        rows = [
            {"name": name, "member": True, "evidence": (PAGE,), "extra": {"路線": line, "review": "★★"}}
            for name, line in self.lines.items()
        ]
        shown = {"name": "station", "路線": "路線"}
        return View("table", "Stations", "row", ("name",), rows, ["name", "review", "url"], list(shown), shown)


class InteractiveStations(Interactive, Stations):
    pass


STATIONS = InteractiveStations.of(Stations({"上野": "山手線", "中野": "中央線"}, Run(review=Review(("中野",)))))


@pytest.mark.parametrize(
    ("format", "read"), [("csv", pandas.read_csv), ("xlsx", partial(pandas.read_excel, engine="openpyxl"))]
)
def test_sheets_and_the_dataframe_have_its_columns_and_its_marks(format, read):
    wanted = {"name": "中野", "review": "right", "url": PAGE.url, "路線": "中央線", "review_input": "★★"}
    assert read(io.BytesIO(render(STATIONS, format))).iloc[1].to_dict() == wanted
    assert STATIONS.to_pandas().iloc[1].to_dict() == wanted


def test_the_terminal_and_the_notebook_show_the_columns_that_it_chose():
    assert repr(STATIONS) == "station  路線\n-------  ------\n上野     山手線\n中野     中央線\n\n2 rows."
    assert html.fromstring(STATIONS._repr_html_()).xpath("//td/text()") == ["上野", "山手線", "中野", "中央線"]


def test_its_names_reach_lists_and_graphs():
    assert render(STATIONS, "text").decode() == "上野\n中野\n"
    assert networkx.read_gexf(io.BytesIO(render(STATIONS, "gexf"))).edges["上野", "[Stations]"]["路線"] == "山手線"


def test_records_import_no_other_layer():
    nodes = (node for path in ROOT.glob("analysis/records/*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    ours = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module.startswith("analysis.")}
    assert ours and all(module.split(".")[1] == "records" for module in ours)
