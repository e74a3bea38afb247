"""The table screen: its edits of the job's sheets, and the screen itself in real Chromium."""

import pytest
from playwright.sync_api import expect

import yukari
from tests.support import store_pages
from tests.table.shops import details, listing, page, things, values_of

ROWS = things(12)
URLS = [f"https://shop.example/item/{number:06}" for number in range(12)]


@pytest.fixture
def shop(app):
    def fill(pages):
        store_pages(app.root / "corpus", pages)
        app.write_jobs("[jobs.t]\ntable = true\noffline = true\n")
        return "#/job/t"

    return fill


def edit(app, action, **asked):
    answer = app.call(f"tables/{action}", job="t", **asked)
    assert "error" not in answer, answer
    return answer


def table(app):
    return values_of(app.bench.job("t").result())


def wanted(**titles):
    return [{title: row[key] for title, key in titles.items() if row[key]} for row in ROWS]


def column(tab, number):
    return tab.locator(f"#rows tr.row td:nth-child({number + 1})")


def use(tab, title=None):
    if title:
        tab.get_by_label("Its name").fill(title)
    tab.get_by_role("button", name="Use this value").click()
    expect(tab.locator(".picking form")).to_have_count(0)


def test_clicks_make_columns_and_a_run_gives_the_same_table(app, visit, shop):
    tab = visit(shop(details(ROWS, "table")))
    stored = tab.frame_locator(".picker iframe")
    stored.get_by_text(ROWS[0]["town"][0], exact=True).click()
    expect(tab.get_by_label("Its name")).to_have_value("Town")
    use(tab, "町")
    expect(column(tab, 2)).to_have_text([row["town"][0] for row in ROWS])
    first, second = ROWS[0]["tags"]
    stored.locator("td").get_by_text(first, exact=True).click()
    use(tab, "Tags")
    expect(tab.locator(".own li")).to_have_count(3)
    stored.locator("td").get_by_text(second, exact=True).click()
    tab.get_by_label("Add it to the cell's other values").check()
    use(tab)
    expect(column(tab, 3)).to_have_text([" | ".join(row["tags"]) for row in ROWS])
    tab.get_by_role("button", name="+ Maker").click()
    expect(column(tab, 4)).to_have_text(["".join(row["maker"]) for row in ROWS])
    ran = yukari.run(app.root / "jobs.toml")["t"].result
    assert values_of(ran) == wanted(name="name", 町="town", Tags="tags", Maker="maker")
    tab.get_by_role("button", name="Undo").click()
    expect(tab.locator(".own li")).to_have_count(3)


def test_a_selection_makes_a_column_of_part_of_a_text(visit, shop):
    tab = visit(shop(details(ROWS, "dl")))
    phone = tab.frame_locator(".picker iframe").get_by_text(ROWS[0]["phone"][0])
    left, right = phone.evaluate("""(dd) => {
        const range = dd.ownerDocument.createRange();
        range.setStart(dd.firstChild, 3), range.setEnd(dd.firstChild, 7);
        const [part, whole] = [range, dd].map((each) => each.getBoundingClientRect());
        return [part.left - whole.left, part.right - whole.left];
    }""")
    # Playwright's own dragging waits on a timer in every frame, and this frame runs none.
    box, session = phone.bounding_box(), tab.context.new_cdp_session(tab)
    for kind, x in (("mousePressed", left), ("mouseMoved", right), ("mouseReleased", right)):
        place = {"x": box["x"] + x + 1, "y": box["y"] + 8}
        session.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **place})
    use(tab, "Line")
    expect(column(tab, 2)).to_have_text(["".join(row["phone"])[3:] for row in ROWS])


def test_a_click_on_a_listing_goes_to_its_item(visit, shop):
    tab = visit(shop(listing(ROWS, "cards", 6)), viewport={"width": 390, "height": 800}, has_touch=True)
    tab.frame_locator(".picker iframe").get_by_text(ROWS[2]["price"][0]).tap()
    use(tab, "Cost")
    expect(column(tab, 2)).to_have_text([row["price"][0] for row in ROWS])
    assert tab.evaluate("document.documentElement.scrollWidth") == 390


def test_correcting_a_cell_relearns_its_column(app, visit, shop):
    pages = {
        url: page(name, f"<h1>{name}</h1><dl><dt>Town<dd>{town}<dt>Price<dd>{price} (tax {number}.10)</dl>")
        for number, (url, row) in enumerate(zip(URLS, ROWS, strict=True))
        for name, town, price in [(row["name"][0], row["town"][0], row["price"][0])]
    }
    tab = visit(shop(pages))
    tab.frame_locator(".picker iframe").get_by_text("(tax 0.10)").click()
    use(tab, "Price")
    expect(tab.locator(".own li")).to_have_count(2)
    column(tab, 2).first.get_by_role("button").click()
    tab.keyboard.type(ROWS[0]["price"][0])
    tab.keyboard.press("Enter")
    expect(column(tab, 2)).to_have_text([row["price"][0] for row in ROWS])
    assert values_of(yukari.run(app.root / "jobs.toml")["t"].result) == wanted(name="name", Price="price")


@pytest.mark.parametrize("pages", [details(ROWS, "table"), listing(ROWS, "table", 6)], ids=["details", "listing"])
def test_columns_are_renamed_and_removed_and_every_edit_is_undone(app, shop, pages):
    shop(pages)
    suggested = table(app)
    name, url = app.bench.job("t").result().columns[0], app.bench.job("t").result().rows[1].url
    thing = {"url": url, "name": ROWS[1]["name"][0]}
    edits = [edit(app, "adopt", column=title, url=url) for title in ("Price", "Town")]
    edits.append(edit(app, "mark", **thing, review="right", cells={"Town": ["=Typed | by hand"]}))
    edits.append(edit(app, "rename", column="Town", title="Place"))
    expected = wanted(**{name: "name"}, Price="price", Place="town")
    expected[1]["Place"] = ["=Typed | by hand"]
    assert table(app) == expected
    assert "taken" in app.call("tables/rename", job="t", column="Place", title="Price")["error"]
    edits.append(edit(app, "mark", url=url if "list" in url else URLS[2], name=ROWS[2]["name"][0], review="wrong"))
    edits.append(edit(app, "remove", column=name))
    assert table(app) == [{"Price": row["Price"], "Place": row["Place"]} for row in expected[:2] + expected[3:]]
    for answer in reversed(edits):
        assert "error" not in app.call("job/undo", job="t", records=answer["undo"])
    assert table(app) == suggested


DATED = [row | {"name": [f"{row['name'][0]} ({1990 + number})"]} for number, row in enumerate(ROWS)]


@pytest.mark.parametrize("pages", [details(DATED, "table"), listing(DATED, "cards", 6)], ids=["details", "listing"])
def test_cutting_one_name_short_cuts_them_all(app, shop, pages):
    shop(pages)
    suggested, url = table(app), next(iter(pages))
    edit(app, "mark", url=url, name=DATED[0]["name"][0], review="right", cells={"name": ROWS[0]["name"]})
    assert table(app) == [found | {"name": row["name"]} for found, row in zip(suggested, ROWS, strict=True)]


def test_a_value_that_stands_twice_is_read_from_the_place_that_was_clicked(visit, shop):
    rows = [ROWS[0] | {"town": ROWS[0]["maker"]}, *ROWS[1:]]
    tab = visit(shop(details(rows, "table")))
    tab.frame_locator(".picker iframe").get_by_text(rows[0]["town"][0]).last.click()
    use(tab, "Mine")
    expect(column(tab, 2)).to_have_text([row["town"][0] for row in rows])


def test_a_mark_keeps_the_suggested_columns_and_can_be_withdrawn(app, shop):
    shop(details(ROWS, "dl"))
    suggested, thing = table(app), {"url": URLS[5], "name": ROWS[5]["name"][0]}
    edit(app, "mark", **thing, review="wrong")
    assert table(app) == suggested[:5] + suggested[6:]
    assert edit(app, "result")["rows"][-1]["review"] == "wrong"
    edit(app, "mark", **thing, review="")
    assert table(app) == suggested


def test_another_site_and_its_pages_can_be_chosen(app, visit, shop):
    other = {url.replace("shop.", "mall."): html for url, html in details(things(5, 1), "dl").items()}
    tab = visit(shop(details(ROWS, "table") | other))
    expect(column(tab, 1)).to_have_count(12)
    tab.get_by_label("Site", exact=True).select_option("https://mall.example")
    expect(column(tab, 1)).to_have_count(5)
    expect(tab.locator(".picker .about")).to_contain_text("mall.example")
    tab.get_by_label("Find a page").fill("about")
    tab.keyboard.press("Enter")
    expect(tab.frame_locator(".picker iframe").locator("h1")).to_have_text("About us")


def test_a_page_opens_at_its_values_and_not_at_its_menus(visit, shop):
    menu = "<nav>" + "<p><a href=/>Menu</a></p>" * 100 + "</nav>"
    tab = visit(shop({url: html.replace("<h1", menu + "<h1") for url, html in details(ROWS, "table").items()}))
    expect(tab.frame_locator(".picker iframe").get_by_text(ROWS[0]["town"][0], exact=True)).to_be_in_viewport()
    assert tab.evaluate("scrollY") == 0
