"""The report under a mouse, fingers, a keyboard and a printer."""

import random
from dataclasses import replace

from playwright.sync_api import expect

from analysis.records.clusters import Cluster
from analysis.records.tables import Cell, Table, TableRow
from tests.output.samples import RUN, clustering, expansion, names_shown

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
LONG_SET = expansion([f"name {n}" for n in range(250)])
# The elements whose content does not fit, and is hidden or must be scrolled to.
CROPPED = """() => [...document.querySelectorAll('html, main *:not(svg *)')].filter((part) => {
    const [isWider, isTaller] = [part.scrollWidth > part.clientWidth + 1, part.scrollHeight > part.clientHeight + 1];
    return part.tagName === 'HTML' ? isWider : getComputedStyle(part).overflow !== 'visible' && (isWider || isTaller);
}).map((part) => part.className || part.tagName)"""


def busy():
    """Few names with many links, so that lines cross and labels crowd."""
    rng = random.Random(0)
    pairs = rng.sample([(f"person {a}", f"place {b}") for a in range(14) for b in range(12)], 90)
    return clustering({f"relation {k}": pairs[k::5] for k in range(5)})


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_each_label_of_a_busy_network_opens_its_own_pair(opened):
    page = opened(busy())
    page.click("text=Fit")
    page.locator(".network").evaluate("figure => figure.scrollIntoView()")
    covered = page.locator(".link-label").evaluate_all("""(labels) => labels.filter((label) => {
        const { x, y, width, height } = label.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) !== label;
    }).length""")
    labels = page.locator(".link-label").all()
    assert covered == 0 and len(labels) > 30
    for label in labels[::12]:
        label.click()
        assert page.evaluate("document.activeElement.row.key") == label.get_attribute("data-pair")


def test_links_between_long_names_keep_their_labels(opened):
    page = opened(clustering({"prime minister": [(f"Margaret Thatcher {n}", f"New Zealand {n}") for n in range(9)]}))
    expect(page.locator(".link-label")).to_have_text(["prime minister"] * 9)


def test_a_drag_moves_the_network_and_clicks_nothing(opened):
    page = opened(clustering())
    for grabbed in (page.locator(".link-label").first, page.locator(".node circle").first):
        grabbed.scroll_into_view_if_needed()
        x, y = centre(grabbed)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 60, y, steps=4)
        page.mouse.up()
        assert abs(centre(grabbed)[0] - x - 60) < 2 and "#" not in page.url


def test_a_phone_shows_legible_names_that_fingers_drag_pinch_and_tap(opened):
    page = opened(busy(), **PHONE)
    page.locator(".network svg").scroll_into_view_if_needed()
    name = page.locator(".node text").first
    before, (x, y) = name.bounding_box(), centre(page.locator(".network svg"))
    assert before["height"] >= 11
    screen = page.context.new_cdp_session(page)

    def touch(*steps):
        for kind, points in zip(
            ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"], [*steps, []], strict=True
        ):
            fingers = [{"x": x + dx, "y": y + dy, "id": id} for id, (dx, dy) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        page.evaluate("new Promise(requestAnimationFrame)")

    touch(*([(n * 20, n * 10)] for n in range(5)))
    after = name.bounding_box()
    assert (round(after["x"] - before["x"]), round(after["y"] - before["y"])) == (80, 40) and "#" not in page.url
    touch(*([(-n * 20, 0), (n * 20, 0)] for n in range(2, 5)))
    assert name.bounding_box()["height"] > 1.5 * before["height"]
    page.tap("text=Fit")
    page.locator(".link-label").first.tap()
    expect(page.locator("tr.details")).to_be_visible()
    right_edges = "all => all.map(text => text.getBoundingClientRect().right)"
    assert max(page.locator(".evidence p, td.wide").evaluate_all(right_edges)) <= 390
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_reload_and_back_keep_the_view(opened):
    page = opened(LONG_SET)
    page.locator("input").press_sequentially("name")
    page.click("th.name button")
    page.click("th.name button")
    page.click("text=Next")
    page.click("td.name >> nth=3")
    page.click("nav >> text=Ranking")
    second_page = names_shown(page)
    page.reload()
    assert names_shown(page) == second_page and page.input_value("input") == "name"
    assert page.inner_text("tr[aria-expanded=true] .name") == second_page[3] == "name 146"
    page.go_back()
    expect(page.locator("td.name").first).to_have_text("name 249")
    for _ in range(3):
        page.go_back()
    expect(page.locator("input")).to_have_value("")


def test_the_keyboard_reaches_every_figure_and_stays_with_the_rows(opened):
    page = opened(clustering())
    for figure in ("network", "map", "tree"):
        page.click(f"nav a[href='#{figure}']")
        page.keyboard.press("Tab")
        assert page.locator(f".{figure} :focus").count() == 1
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        assert page.locator("tr.row:focus + tr.details").count() == 1
    page = opened(LONG_SET)
    page.focus(".curve svg")
    for key in ("End", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("tr.row:focus .name") == "name 249"
    page.get_by_text("Previous").press("Enter")
    assert page.inner_text("tr.row:focus .name") == "name 100"
    expect(page.locator("tr.row:focus")).to_be_in_viewport()


def test_marks_and_new_data_leave_the_focus_and_the_scroll(opened):
    page = opened(LONG_SET)
    page.evaluate("""() => {
        window.marks = [];
        window.result = new Result(Result.latest.data, { mark: (row, review) => marks.push([row.name, review]) });
        refill(document.querySelector("main"), resultSections(result));
    }""")
    page.locator("tr.row").nth(50).focus()
    for key in "yjn":
        page.keyboard.press(key)
    assert page.evaluate("marks") == [["name 50", "right"], ["name 52", "wrong"]]
    page.wait_for_selector(".curve svg")
    scrolled = page.evaluate("scrollY")
    page.evaluate("result.update({ ...result.data, results: result.data.results.slice(1) })")
    assert page.inner_text("tr.row:focus .name") == "name 53" and page.evaluate("scrollY") == scrolled


def test_paper_gets_every_row_and_whole_figures(opened):
    found = clustering({f"relation {k}": [(f"a{k}-{n} " * 6, f"b{n}") for n in range(4)] for k in range(30)})
    apart = [
        Cluster(c.id, c.labels, tuple(replace(p, position=(c.id % 5, c.id // 5)) for p in c.pairs))
        for c in found.clusters
    ]
    page = opened(replace(found, clusters=tuple(apart)), color_scheme="dark")
    page.click("td.name")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})
    expect(page.locator("#pairs tr.row")).to_have_count(120)
    assert page.locator(".card").count() == 30 and page.evaluate(CROPPED) == []
    canvas, pins = page.locator("canvas").bounding_box(), page.locator(".pin").all()
    for pin in pins[::4]:
        id, (x, y) = int(pin.inner_text().split()[1]) + 1, centre(pin)
        # The clusters stand on a grid, in a drawing of 700 by 520 with a margin of 44.
        x, y = ((at - canvas[axis]) * 700 / canvas["width"] - 44 for axis, at in (("x", x), ("y", y)))
        assert (round(x / 612 * 4), round(y / 432 * 6)) == (id % 5, id // 5)
    assert len(pins) > 15
    page = opened(LONG_SET)
    page.evaluate(
        "addEventListener('beforeprint', () => (window.printed = document.querySelectorAll('tr.row').length))"
    )
    page.pdf()
    assert page.evaluate("printed") == 251 and len(names_shown(page)) == 100


def test_paper_keeps_the_values_of_a_wide_table_legible(opened):
    cells = {f"column {n}": (Cell(f"value {n}", "", ""),) for n in range(30)}
    page = opened(Table(tuple(cells), (TableRow("", "", cells),), RUN))
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})
    assert page.locator("td[data-title='column 29']").bounding_box()["height"] < 25 and page.evaluate(CROPPED) == []


def test_paper_keeps_a_large_network_with_its_heading(opened):
    page = opened(clustering({f"relation {k}": [(f"a{k}-{n} " * 4, f"b{k}-{n}") for n in range(9)] for k in range(9)}))
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 740, "height": 980})  # what Letter leaves between its margins
    page.wait_for_function("paper.isInUse")
    assert 700 < page.locator("#network").bounding_box()["height"] < 980
