"""The commands, joined by files as users join them."""

import json

import pytest

from tests.output.samples import edit_sheet
from tests.support import run_module, store_pages

MAYORS = {"Ann Abel": "Lyon", "Bob Birch": "Turin", "Cy Cole": "Porto"}
COACHES = {"Di Dunn": "Ajax", "Ed East": "Benfica", "Flo Ford": "Celtic"}
PLACES = [*MAYORS.values(), *COACHES.values()]


@pytest.fixture
def command(tmp_path):
    pages = ["<ul>" + "".join(f"<li>{name}</li>" for name in [*MAYORS, *COACHES]) + "</ul>"]
    for office, holders in (("mayor", MAYORS), ("coach", COACHES)):
        for name, place in holders.items():
            pages += [
                f"<p>Yesterday {name}, the {office} of {place}, spoke.",
                f"<p>We met {place} {office} {name} there.",
            ]
    store_pages(tmp_path / "corpus", pages)

    def run(module, *words, code=0, **options):
        done = run_module(f"analysis.{module}", *words, cwd=tmp_path, **options)
        assert done.returncode == code, done.stderr
        return done

    return run


def test_from_seeds_to_reviewed_clusters(command, tmp_path):
    seeds = ("Ann Abel", "Di Dunn", "Bob Birch")
    command("expand", *seeds, "-o", "people.xlsx")
    edit_sheet(tmp_path / "people.xlsx", **{"Flo Ford": {"review": "wrong"}})
    assert "would be lost" in command("expand", *seeds, "-o", "people.xlsx", code=1).stderr
    table = command("expand", *seeds, "--review", "people.xlsx", "-o", "people.xlsx", "--format", "table").stdout
    assert "Ed East" in table and "Flo Ford" not in table

    (tmp_path / "places.txt").write_text("\n".join(PLACES))
    pairs = command("pairs", "--left", "people.xlsx", "--right", "places.txt", "--format", "csv").stdout
    command("cluster", "-", "--clusters", 2, "-o", "first.csv", input=pairs)
    edit_sheet(tmp_path / "first.csv", **{"Ann Abel": {"rename": "runs the city"}, "Cy Cole": {"label": "coach"}})
    command("cluster", "first.csv", "--clusters", 2, "--review", "first.csv", "-o", "second.csv")

    last = command("cluster", "second.csv", "--clusters", 2, "--review", "second.csv", "--format", "json")
    clusters = {c["labels"][0]: {pair["e1"] for pair in c["pairs"]} for c in json.loads(last.stdout)["clusters"]}
    assert clusters == {"runs the city": {"Ann Abel", "Bob Birch"}, "coach": {"Cy Cole", "Di Dunn", "Ed East"}}
