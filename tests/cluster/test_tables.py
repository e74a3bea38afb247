"""A table states a relation by its labels."""

from analysis.cluster.pipeline import cluster
from tests.cluster.world import first_labels, reasons, rows_of

STATES = ["Ohio", "Texas", "Utah", "Maine"]
CAPITALS = ["Columbus", "Austin", "Salt Lake City", "Augusta"]
GOVERNORS = ["Alice Abbott", "Brian Baxter", "Clara Conway", "David Dalton"]
ROWS = list(zip(STATES, CAPITALS, GOVERNORS, strict=True))
GOLD = {(state, capital): "Capital" for state, capital, _ in ROWS}
GOLD |= {(state, governor): "Governor" for state, _, governor in ROWS}


def test_a_column_title_is_context(corpus_of):
    rows = "".join(f"<tr><td>{s}<td>18{n}0<td>{c}<td>{n},000<td>{g}" for n, (s, c, g) in enumerate(ROWS, 1))
    page = f"<table><tr><th>State<th>Founded<th>Capital<th>Area<th>Governor{rows}</table>"
    result = cluster(corpus_of([page]), rows_of([*GOLD, ("Ohio", "Clara Conway")]))
    assert first_labels(result) == GOLD
    assert list(reasons(result)) == [("Ohio", "Clara Conway")]


def test_an_infobox_label_joins_its_value_to_the_subject(corpus_of):
    pages = [
        f"<title>{state}</title><h1>{state}</h1><p>{'It has long summers. ' * 30}</p>"
        f"<table><tr><th>Founded<td>1803<tr><th>Capital<td>{capital}<tr><th>Governor<td>{governor}</table>"
        for state, capital, governor in ROWS
    ]
    result = cluster(corpus_of(pages), rows_of([*GOLD, ("Columbus", "Alice Abbott")]))
    assert first_labels(result) == GOLD
    for pair in (pair for found in result.clusters for pair in found.pairs):
        (evidence,) = pair.evidence
        assert evidence.snippet == f"{pair.e1} […] {pair.e2}"
        assert [evidence.snippet[start:end] for start, end in evidence.spans] == [pair.e1, pair.e2]
