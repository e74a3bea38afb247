"""How soon the report and the app's network screen answer, with 10,000 rows, in Chromium."""

import asyncio
import random
import shutil
import threading
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page, sync_playwright

from analysis.output.formats import save
from analysis.records.evidence import Run
from analysis.records.tables import Cell, Table, TableRow
from benchmarks.harness import SCRATCH, print_table
from benchmarks.output import ROWS, generated_clusters, generated_set
from tests.support import store_pages
from yukari.serve.server import AppServer

FOLDER = SCRATCH / "screens"
_REPEATS = 3
_OFFICES = """mayor sheriff bishop judge coach captain treasurer librarian founder architect painter surgeon curator
    pilot editor chef banker poet sculptor harpist""".split()
# Milliseconds from an action to the end of the next frame. `n` counts the repeats.
_UNTIL_PAINTED = """async (n) => {{
  const all = (selector) => document.querySelectorAll(selector);
  const press = (text) => [...all("button")].findLast((button) => button.textContent === text).click();
  const type = (box, text) => {{ box.value = text; box.dispatchEvent(new Event("input")); }};
  const started = performance.now(); {}
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started; }}"""
_READING = {
    "search": "type(all('[type=search]')[0], ['山', 'a', ''][n]);",
    "sort": "all('th.name button')[0].click();",
    "next page": "[...all('button')].find((button) => button.textContent === 'Next').click();",
    "open a row": "all('td.name')[2 * n].click();",
}
_BROWSING = {
    "look up a name": "lookUp(Result.latest, Result.latest.rows[n].e2);",
    "show all": "Result.latest.narrow({name: '', side: ['', 'members', ''][n]});",
    "choose a relation": "all('.card')[n].click();",
}
_EDITING = {
    "rename": "press('Rename…'); all('dialog [name=name]')[0].value = `head ${n}`; press('Rename');",
    "reject a pair": "all('.mark.wrong')[5].click();",
    "split": "press('Split…'); all('dialog [type=checkbox]')[0].click();"
    "all('dialog [name=name]')[0].value = `new ${n}`; press('Split');",
    "merge": "press('Merge…'); press('Merge');",
}


def measured(page: Page, screen: str, actions: dict[str, str]) -> Iterator[tuple[object, ...]]:
    """Each action's time by the clock, and by the processor, which other work on the machine does not lengthen."""
    page.wait_for_selector("tr.row")
    page.wait_for_timeout(2000)  # a reader's first look
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_ms() -> float:
        return 1000 * next(
            m["value"] for m in tools.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration"
        )

    for name, action in actions.items():
        clock, processor = [], []
        for repeat in range(_REPEATS):
            page.wait_for_timeout(600)  # for the figures, which follow
            page.wait_for_selector("[aria-busy=true]", state="detached")
            before = busy_ms()
            clock.append(float(page.evaluate(_UNTIL_PAINTED.format(action), repeat)))
            processor.append(busy_ms() - before)
        yield screen, name, median(clock), max(clock), max(processor)


def generated_table(rows: int) -> Table:
    columns = tuple(f"column {n}" for n in range(20))
    names = (row.name for row in generated_set(rows).results)
    cells = ({column: (Cell(f"{name} {column}", "", "label"),) for column in columns} for name in names)
    return Table(columns, tuple(TableRow(f"https://a.example/{n}", "", row) for n, row in enumerate(cells)), Run())


def fill_folder() -> None:
    rng = random.Random(0)
    word = ("".join(rng.choices("bdfgklmnprstv", k=7)).title() + "a" for _ in range(2 * ROWS))
    places = [next(word) for _ in range(ROWS // 10)]
    pairs = [(next(word), rng.choice(places)) for _ in range(ROWS)]
    said = [f"<p>{who}, the {rng.choice(_OFFICES)} of {where}, spoke.</p>" for who, where in pairs]
    store_pages(FOLDER / "corpus", ["".join(said[start : start + 20]) for start in range(0, ROWS, 20)])
    (FOLDER / "pairs.csv").write_text("e1,e2\n" + "".join(f"{who},{where}\n" for who, where in pairs))
    (FOLDER / "jobs.toml").write_text(
        '[jobs.n]\ncluster = "pairs.csv"\nencoder = "none"\nbetween = 4\naround = 0\noffline = true\n'
    )


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    fill_folder()
    server, done, rows = AppServer(FOLDER), threading.Event(), list[tuple[object, ...]]()
    threading.Thread(target=lambda: asyncio.run(server.run(asyncio.to_thread(done.wait)))).start()
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(locale="en")
            page.set_default_timeout(300_000)
            for kind, generate, more in (
                ("set", generated_set, {}),
                ("table", generated_table, {}),
                ("relations", generated_clusters, _BROWSING),
            ):
                save(generate(ROWS), path := FOLDER / f"{kind}.html")
                page.goto(path.as_uri())
                rows += measured(page, f"report, {kind}", _READING | more)
            page.goto(server.address)
            page.wait_for_selector(".view")
            page.evaluate("location.hash = '#/job/n'")
            rows += measured(page, "app, relations", _READING | _BROWSING | _EDITING)
    finally:
        done.set()
    print_table(
        f"From an action to the next frame, {ROWS:,} rows",
        ("screen", "action", "median ms", "most ms", "most CPU ms"),
        rows,
    )


if __name__ == "__main__":
    main()
