"""No format gives a cluster's label to a pair whose text does not state it."""

from dataclasses import replace

import pytest

from analysis.inputs.readers import read_pairs, read_review
from analysis.output.formats import save
from analysis.output.interactive import InteractiveClustering
from analysis.output.tables import as_table
from analysis.records.clusters import Cluster, ClusteredPair, Clustering
from tests.output.samples import RUN, edit_sheet, snippet
from yukari.changes import cluster_changes, described


def pair(e1, e2, **fields):
    return ClusteredPair(e1, e2, (snippet(e1, e2),), phrase="mayor", **fields)


ANN = pair("Ann", "Reno", direction="forward", e1_aliases=("Annie",), extra={"e1_type": "person"})
BO = pair("Tulsa", "Bo", direction="backward")
CY = pair("Cy", "Omaha", member=False, qualifier="former")


def mayors(*pairs):
    return Clustering((Cluster(1, ("mayor",), pairs or (ANN, BO, CY)),), (), RUN)


@pytest.fixture
def saved(tmp_path):
    def path_of(extension):
        save(mayors(), tmp_path / f"out{extension}")
        return tmp_path / f"out{extension}"

    return path_of


def test_sheets_and_lines_label_the_members_alone(saved):
    frame = InteractiveClustering.of(mayors()).to_pandas()
    assert frame[["label", "member", "qualifier"]].values.tolist() == [
        ["mayor", True, ""],
        ["mayor", True, ""],
        ["", False, "former"],
    ]
    assert saved(".txt").read_text().splitlines()[1:] == ["Tulsa\tBo\tmayor", "Cy\tOmaha"]


def test_the_terminal_sets_the_merely_related_apart():
    lines = as_table(mayors(), 100).splitlines()
    after = lines[next(n for n, line in enumerate(lines) if line.startswith("Merely related (1)")) + 1]
    assert after.split()[:2] == ["Cy", "Omaha"] and "(former)" in after
    assert lines[-1] == "3 pairs in 1 cluster; 2 stated, 1 merely related."


def test_a_graph_has_the_direction_the_qualifier_and_the_aliases(saved):
    import networkx

    graph = networkx.read_gexf(saved(".gexf"))
    assert sorted(graph.edges(data="label")) == [
        ("Ann", "Reno", "mayor"),
        ("Bo", "Tulsa", "mayor"),
        ("Cy", "Omaha", "related"),
    ]
    former = graph.edges["Cy", "Omaha"]
    assert (former["qualifier"], former["page_date"], former["directed"]) == ("former", "2024-05-01", False)
    assert "labels" not in former
    assert (graph.nodes["Ann"]["aliases"], graph.nodes["Ann"]["type"]) == ("Annie", "person")


def test_turtle_asserts_only_what_is_stated(saved):
    import rdflib

    graph = rdflib.Graph().parse(saved(".ttl"))

    def answers(query):
        return {tuple(map(str, row)) for row in graph.query(query)}

    names = "?x rdfs:label ?a . ?y rdfs:label ?b"
    stated = answers(f"SELECT ?a ?b {{ ?x ?p ?y . ?p rdfs:label 'mayor' . {names} }}")
    assert stated == {("Ann", "Reno"), ("Bo", "Tulsa")}
    assert answers(f"SELECT ?a ?b {{ ?x skos:related ?y . {names} }}") == {("Cy", "Omaha")}
    assert answers("SELECT ?a { ?s yukari:qualifier 'former'; rdf:subject/rdfs:label ?a }") == {("Cy",)}


@pytest.mark.parametrize("extension", [".csv", ".xlsx", ".json", ".jsonl"])
def test_every_pair_is_read_back_with_its_aliases_and_without_our_columns(saved, extension):
    rows = {row.e1: row for row in read_pairs(saved(extension))}
    assert set(rows) == {"Ann", "Tulsa", "Cy"} and rows["Ann"].e1_aliases == ("Annie",)
    assert set(rows["Ann"].extra) == {"e1_type"}


def test_typing_the_clusters_label_on_a_related_pair_marks_it_right(saved):
    edit_sheet(sheet := saved(".xlsx"), Cy={"label": "mayor"})
    assert [(found.right, found.name) for found in read_review(sheet).clusters] == [((("Cy", "Omaha"),), "")]


def test_a_job_reports_a_pair_that_becomes_or_ceases_to_be_stated():
    changes = cluster_changes(mayors().to_dict(), mayors(BO, replace(CY, member=True), replace(ANN, member=False)))
    line = described(replace(changes, since="May"), 0)
    assert line == "1 now stated (Cy - Omaha); 1 no longer stated (Ann - Reno) since May"
