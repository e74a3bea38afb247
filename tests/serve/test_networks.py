"""The network screen: each edit, as the screen shows it and as `yukari run` gives it."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import run_module, store_pages

PEOPLE = "Abbot Baker Clark Davis Evans Foster Green Harris Irwin Jones Keller Lewis".split()
PLACES = "Akron Boise Camden Dayton Eugene Fresno Gary Helena Irvine Joliet Keene Laredo".split()
PAIRS = list(zip(PEOPLE, PLACES, strict=True))
GROUPS = {"mayor": PAIRS[:4], "sheriff": PAIRS[4:8], "bishop": PAIRS[8:]}


@pytest.fixture
def offices(app):
    said = [f"<p>{who}, the {office} of {where}, spoke.</p>" for office, some in GROUPS.items() for who, where in some]
    store_pages(app.root / "corpus", said)
    (app.root / "pairs.csv").write_text("e1,e2\n" + "".join(f"{who},{where}\n" for who, where in PAIRS))
    app.write_jobs('[jobs.n]\ncluster = "pairs.csv"\nencoder = "none"\noffline = true\n')
    assert relations(app.call("networks/result", job="n")) == {k: [e1 for e1, _ in v] for k, v in GROUPS.items()}
    return app


def relations(result):
    stated = {"".join(c["labels"][:1]): sorted(p["e1"] for p in c["pairs"] if p["member"]) for c in result["clusters"]}
    return {label: people for label, people in stated.items() if people}


def as_run(app):
    """The result of `yukari run`, which must be what the app shows."""
    shown = app.call("networks/result", job="n")
    assert run_module("yukari", "run", "jobs.toml", cwd=app.root).returncode == 0
    written = json.loads(max(app.root.glob("results/n/*Z/result.json")).read_text())
    assert relations(written) == relations(shown)
    return written


def saved(tab):
    """Wait until the screen shows the analysis of the last edit, and not its own guess."""
    return tab.expect_response(lambda reply: reply.url.endswith("networks/result"))


def test_relations_are_renamed_merged_and_split_in_the_browser(offices, visit):
    tab = visit("#/job/n")
    cards = tab.locator(".card strong")
    tab.click(".card:has(strong:text-is('mayor'))")
    tab.get_by_role("button", name="Rename…").click()
    tab.get_by_label("Its name").fill("=head")
    with saved(tab):
        tab.keyboard.press("Enter")
    tab.click(".card:has(strong:text-is('sheriff'))")
    tab.get_by_role("button", name="Merge…").click()
    tab.get_by_label("Into this relation").select_option(label="=head (4)")
    with saved(tab):
        tab.get_by_role("button", name="Merge", exact=True).click()
    expect(cards).to_have_text(["=head", "bishop"])
    tab.reload()
    expect(tab.locator("#pairs tr.row")).to_have_count(8)
    tab.get_by_role("searchbox").fill("abbot")
    expect(tab.locator("#pairs tr.row")).to_have_count(1)
    tab.go_back()
    expect(tab.locator("#pairs tr.row")).to_have_count(8)

    tab.get_by_role("button", name="Split…").click()
    tab.get_by_label("Pairs with this name or word").fill("sheriff")
    tab.get_by_role("button", name="Choose all of these").click()
    tab.get_by_label("They go to").fill("law")
    with saved(tab):
        tab.get_by_role("button", name="Split", exact=True).click()
    assert relations(as_run(offices)) == {"=head": PEOPLE[:4], "law": PEOPLE[4:8], "bishop": PEOPLE[8:]}

    for _ in range(3):
        tab.get_by_role("button", name="Undo").click()
    expect(tab.locator(".card strong", has_text="mayor")).to_be_visible()
    assert offices.bench.job("n").sheet_rows() == []


def test_pairs_are_moved_rejected_and_brought_back_in_the_browser(offices, visit):
    tab = visit("#/job/n")
    tab.locator("#pairs td.name", has_text="Abbot").click()
    tab.get_by_role("button", name="Move to…").click()
    tab.get_by_label("Its relation").fill("bishop")
    with saved(tab):
        tab.keyboard.press("Enter")
    tab.locator("#pairs tr.row", has_text="Evans").focus()
    with saved(tab):
        tab.keyboard.press("n")
    expect(tab.locator("#skipped tr.row")).to_contain_text("marked wrong")
    expect(tab.locator("#pairs tr.row:focus")).to_be_visible()
    found = relations(as_run(offices))
    assert found == {"mayor": PEOPLE[1:4], "sheriff": PEOPLE[5:8], "bishop": ["Abbot", *PEOPLE[8:]]}
    tab.locator("#skipped .mark.wrong").click()
    expect(tab.locator("#pairs tr.row", has_text="Evans")).to_contain_text("sheriff")


def test_edits_build_on_each_other(offices):
    mayors, sheriffs, bishops = GROUPS.values()
    for action, asked in [
        ("rename", {"relations": [mayors], "name": "head"}),
        ("move", {"pairs": mayors[:1], "relation": mayors, "to": sheriffs}),
        ("move", {"pairs": mayors[:1], "relation": mayors[:1] + sheriffs, "to": bishops}),
        ("rename", {"relations": [mayors[:1] + bishops], "name": "cleric"}),
        ("rename", {"relations": [mayors[1:]], "name": "chief"}),
        ("mark", {"pair": sheriffs[0], "review": "wrong", "relation": sheriffs}),
    ]:
        assert "undo" in offices.call(f"networks/{action}", job="n", **asked)
    found = relations(as_run(offices))
    assert found == {"chief": PEOPLE[1:4], "sheriff": PEOPLE[5:8], "cleric": ["Abbot", *PEOPLE[8:]]}
    before = offices.bench.job("n").sheet_rows()
    assert offices.call("networks/rename", job="n", relations=[mayors], name=" ") == {"error": "type a name first"}
    assert offices.bench.job("n").sheet_rows() == before


def test_a_name_is_looked_up_and_its_aliases_are_joined_and_split(app, visit):
    said = [
        "田中一郎氏は東京都の知事に就任した。",
        "佐藤花子氏は大阪府の知事に就任した。",
        "鈴木太郎氏は京都府の知事に就任した。",
    ]
    store_pages(app.root / "corpus", [f"<p>{sentence}</p>" for sentence in said])
    app.write_jobs('[jobs.n]\nnetwork = {}\nencoder = "none"\noffline = true\n')
    tab = visit("#/job/n", locale="ja")
    tab.get_by_role("searchbox").fill("田中")
    expect(tab.locator("#neighbours .evidence p")).to_have_text(said[:1])
    tab.get_by_role("button", name="ほかの名前と同一にする…").click()
    tab.get_by_label("もう一方の名前").fill("佐藤花子")
    tab.keyboard.press("Enter")
    expect(tab.locator("#neighbours .neighbour")).to_have_count(2)
    assert relations(as_run(app)) == {"知事": ["田中一郎", "田中一郎", "鈴木太郎"]}
    tab.get_by_role("button", name="「佐藤花子」は別のもの").click()
    expect(tab.locator("#neighbours .neighbour")).to_have_count(1)


@pytest.mark.parametrize(
    ("action", "asked"),
    [
        ("move", {"pairs": PAIRS[:1], "relation": GROUPS["mayor"], "to": GROUPS["bishop"]}),
        ("move", {"pairs": PAIRS[:2], "relation": GROUPS["mayor"], "name": "new"}),
        ("rename", {"relations": [GROUPS["mayor"], GROUPS["sheriff"]], "name": "mayor"}),
    ],
)
def test_an_edit_can_be_undone_after_a_run_has_followed_it(offices, action, asked):
    before = relations(offices.call("networks/result", job="n"))
    record = offices.call(f"networks/{action}", job="n", **asked)["undo"]
    offices.bench.job("n").run()
    assert relations(offices.call("networks/result", job="n")) != before
    offices.call("job/undo", job="n", records=[record])
    assert relations(offices.call("networks/result", job="n")) == before


def test_merging_relations_leaves_each_pair_as_sure_as_it_was(offices):
    def confidences():
        clusters = offices.call("networks/result", job="n")["clusters"]
        return {pair["e1"]: pair["confidence"] for cluster in clusters for pair in cluster["pairs"]}

    before = confidences()
    offices.call("networks/rename", job="n", relations=[GROUPS["mayor"], GROUPS["sheriff"]], name="mayor")
    assert confidences() == before
