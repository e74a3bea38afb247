"""A set's evidence shows each name as a reader sees it."""

import pickle
import random

from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from analysis.output.interactive import InteractiveExpansion

STATES = "AL Montgomery,AK Juneau,AZ Phoenix,CO Denver,GA Atlanta,ID Boise,KS Topeka,NY Albany,OR Salem".split(",")
TERRITORIES = ["AS Pago Pago", "GU Hagåtña", "MP Saipan"]
FRUITS = "Apple Banana Cherry Damson Fig Grape Lemon Mango".split()


def linked(lines):
    return "<ul>" + "".join(f"<li>{line[:3]}<a href='/{line[3:]}'>{line[3:]}</a></li>" for line in lines) + "</ul>"


def snippets(result):
    return {row.name: row.evidence[0].snippet for row in result.results}


def test_a_stray_shows_the_title_that_sets_it_apart(corpus_of):
    cells = f"<td>{linked(STATES)}</td><td><p>Territories:</p>{linked(TERRITORIES)}</td>"
    page = f"<h2>Links</h2><table><tr><th colspan=2>State capitals</th></tr><tr>{cells}</tr></table>"
    result = expand(corpus_of([page]), ["Boise", "Topeka", "Albany"])
    assert snippets(result)["Saipan"] == "State capitals › Territories: AS Pago Pago · GU Hagåtña · MP Saipan"
    juneau = "State capitals: AL Montgomery · AK Juneau · AZ Phoenix · CO Denver … ID Boise · KS Topeka · NY Albany …"
    (evidence,) = next(row["evidence"] for row in result.to_dict()["results"] if row["name"] == "Juneau")
    assert (evidence["heading"], evidence["snippet"]) == ("State capitals", juneau)
    assert [juneau[slice(*span)] for span in evidence["spans"]] == ["Juneau"]
    assert [juneau[slice(*span)] for span in evidence["seed_spans"]] == ["Boise", "Topeka", "Albany"]
    assert InteractiveExpansion.of(result).to_pandas().set_index("name").snippet["Juneau"] == juneau
    assert snippets(pickle.loads(pickle.dumps(result))) == snippets(result)


def test_a_column_has_its_title(corpus_of):
    rows = "".join(f"<tr><td>{number}</td><td>{name}</td></tr>" for number, name in enumerate(FRUITS))
    page = f"<h2>Harvest</h2><table><tr><th>No.</th><th>Fruit</th></tr>{rows}</table>"
    found = snippets(expand(corpus_of([page]), ["Apple", "Mango"]))
    assert found["Banana"] == "Harvest › Fruit: Apple · Banana · Cherry · Damson … Mango"


def test_a_list_in_a_sentence_keeps_the_words_around_it(corpus_of):
    page = "<h2>産地</h2><p>当園ではリンゴ、ミカン、ブドウ、モモなどの果物を育てています。</p>"
    found = snippets(expand(corpus_of([page]), ["リンゴ", "ミカン"], ExpandOptions(scope="list")))
    assert found["ブドウ"] == "産地: 当園ではリンゴ、ミカン、ブドウ、モモなどの果物を育てています。"


def test_a_set_by_name_has_its_heading(corpus_of):
    page = f"<h2>Orchard</h2><p>We grow fruits such as {', '.join(FRUITS[:3])} and Damson.</p>"
    found = snippets(expand(corpus_of([page]), [], ExpandOptions(category="fruits")))
    assert found["Cherry"] == "Orchard: We grow fruits such as Apple, Banana, Cherry and Damson."


def test_a_place_in_a_template_has_its_page_and_label(corpus_of):
    directors = "Ann Lee,Bob Ray,Cy Young,Di Fox,Ed Wood,Flo Kim".split(",")
    pages = {
        f"https://films.example/{n}": f"<title>Film {n}</title><h1>Film {n}</h1><dl><dt>Director</dt><dd>{name}</dd>"
        f"<dt>Year</dt><dd>199{n}</dd><dt>Length</dt><dd>9{n} min</dd></dl>"
        for n, name in enumerate(directors)
    }
    assert snippets(expand(corpus_of(pages), directors[:3]))["Ed Wood"] == "Film 4 › director: Ed Wood"


def test_spans_hold_the_names_whatever_the_list(corpus_of):
    rng = random.Random(1)
    names = ["Arkansas", "Kansas", "West Virginia", "Virginia", "Ohio", "Utah", "Iowa", "Maine", "Texas"]
    remarks = ["", " (state)", " - " + "a long remark " * 9]
    pages = [
        "<ul>" + "".join(f"<li><b>{name}</b>{rng.choice(remarks)}</li>" for name in rng.sample(names, 9)) + "</ul>"
        for _ in range(8)
    ]
    rows = [row for row in expand(corpus_of(pages), ["Ohio", "Utah"]).results if row.name in names]
    assert len(rows) == 7
    for row in rows:
        for _, text, ((start, end),), seeds in (listing.quote() for listing in row.evidence):
            assert text[start:end] == row.name and not text[:start].endswith("West ")
            assert {text[slice(*span)] for span in seeds} == {"Ohio", "Utah"}


def test_a_short_top_still_tells_the_cut_and_the_rest(corpus_of):
    page = "<ul>" + "".join(f"<li>{name}</li>" for name in FRUITS) + "</ul>"
    result = expand(corpus_of([page]), ["Apple", "Mango"], ExpandOptions(top=2))
    assert result.to_dict()["above"] == 6
    assert {*result.unlisted(), *(row.name for row in result.results)} == set(FRUITS[1:-1])
