"""How soon the set and table screens answer in Chromium with 10,000 rows, and how soon a ranking follows a mark."""

import asyncio
import shutil
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from analysis.corpus.importing import add_files
from benchmarks.expand_quality import cases
from benchmarks.harness import SCRATCH, cached_corpus, data_parser, print_table
from yukari.serve.server import AppServer

ROWS, REPEATS = 10_000, 5
FOLDER = SCRATCH / "screens"
_SYLLABLES = "ka ri mo su te na yo be lu pi".split()
# Each is timed in the page, until the frame after it has been painted.
_UNTIL_PAINTED = """async () => {{
    const [one, start] = [(selector) => document.querySelector(selector), performance.now()];
    {};
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}}"""
_ACTIONS = {
    "open a row": "one('.table:has(th button) tr.row').click()",
    "turn the page": "[...document.querySelectorAll('.pager button')].at(-1).click()",
    "sort": "[...document.querySelectorAll('th.name button')].at(-1).click()",
    "search": "const box = one('.search input'); box.value = box.value ? '' : 'kari';"
    "box.dispatchEvent(new Event('input'))",
    "mark a row": "[...document.querySelectorAll('.mark.right[aria-pressed=false]')].at(-1).click()",
    "draw the new result": "Result.latest.update(Result.latest.data)",
}
_CORRECTING = """one('td.thing .editable').click(); document.activeElement.value += '0';
document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'}))"""


@contextmanager
def served(root: Path) -> Iterator[Page]:
    server, done = AppServer(root), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(server.run(asyncio.to_thread(done.wait))))
    thread.start()
    try:
        with sync_playwright() as playwright:
            only_loopback = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
            tab = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=only_loopback).new_page()
            tab.set_default_timeout(120_000)
            tab.goto(server.address)
            tab.wait_for_selector(".view")
            yield tab
    finally:
        done.set()
        thread.join()


def _open(tab: Page, job: str) -> None:
    tab.evaluate("job => { location.hash = `#/job/${job}` }", job)
    tab.wait_for_selector(f"h1:text-is('{job}')")
    tab.wait_for_selector(".screen[aria-busy=false] tr.row")


def _until_redrawn(tab: Page, act: Callable[[], object]) -> float:
    """Milliseconds until the screen has the server's new result."""
    tab.evaluate("() => { window.before = Result.latest.data }")
    started = time.perf_counter()
    act()
    tab.wait_for_function("() => Result.latest.data !== window.before")
    return 1000 * (time.perf_counter() - started)


def _time_action(tab: Page, script: str, answers: list[tuple[float, float]]) -> None:
    """Adds the milliseconds until it is painted, and those of the page's own thread, which other work leaves alone."""
    session = tab.context.new_cdp_session(tab)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    waited = tab.evaluate(_UNTIL_PAINTED.format(script))
    metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    answers.append((waited, 1000 * metrics["TaskDuration"]))


def many_rows() -> Iterator[tuple[object, ...]]:
    names = ["".join(_SYLLABLES[int(digit)] for digit in f"{number:04}").title() for number in range(ROWS)]
    (pages := FOLDER / "pages").mkdir(parents=True)
    rows = "".join(f"<tr><td>{name}<td>${number}.50<td>{name[::-1]}ton" for number, name in enumerate(names))
    (pages / "all.html").write_text(f"<h1>Things</h1><table><tr><th>Name<th>Price<th>Town{rows}</table>")
    add_files([pages], str(FOLDER / "corpus"))
    jobs = f"[jobs.set]\nexpand = {names[1::4000]}\noffline = true\n[jobs.table]\ntable = true\noffline = true\n"
    (FOLDER / "jobs.toml").write_text(jobs)
    with served(FOLDER) as tab:
        for job, actions in {"set": _ACTIONS, "table": _ACTIONS | {"correct a cell": _CORRECTING}}.items():
            _open(tab, job)
            count = tab.evaluate("Result.latest.rows.length")
            for name, script in actions.items():
                answers = list[tuple[float, float]]()
                act = partial(_time_action, tab, script, answers)
                follows = f"{_until_redrawn(tab, act):,.0f}" if name.startswith(("mark", "correct")) else ""
                while not follows and len(answers) < REPEATS:
                    act()
                tab.wait_for_selector(".screen[aria-busy=false]")
                yield job, count, name, *map(statistics.median, zip(*answers, strict=True)), follows


def real_pages(data: Path) -> list[float]:
    """One query of each category, with an answer to each of its first two questions."""
    root, chosen = FOLDER / "real", {case.category: case.seeds for case in cases(data)}
    shutil.copytree(cached_corpus(data / "pages"), root / "corpus")
    jobs = "".join(f"[jobs.{name}]\nexpand = {seeds}\noffline = true\n" for name, seeds in chosen.items())
    (root / "jobs.toml").write_text(jobs, encoding="utf-8")
    times = []
    with served(root) as tab:
        for name in chosen:
            _open(tab, name)
            for mark in ("right", "wrong"):
                click = f"document.querySelector('#questions .mark.{mark}').click()"
                times.append(_until_redrawn(tab, partial(tab.evaluate, click)))
    return times


def main(data: Path) -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    columns = ["screen", "rows", "action", "until it answers", "of the processor", "until relearnt"]
    print_table("Milliseconds", columns, many_rows())
    times = real_pages(data)
    row = (len(times), statistics.median(times), statistics.quantiles(times, n=10)[-1], max(times))
    print_table("From a mark to the new ranking, in ms", ["marks", "median", "90th centile", "most"], [row])


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
