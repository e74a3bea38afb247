"""A job's later runs, through `yukari run` with default settings, on a web that changes or only seems to."""

import gzip
import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
import zstandard

from analysis.corpus.store import Store
from tests.cluster.world import ENGLISH, some, world
from tests.crawl.sites import HTML, Reply, redirect
from tests.support import ROOT

DAY = 86_400
STATES = (
    "Ohio Utah Maine Texas Iowa Idaho Oregon Nevada Kansas Alaska Vermont Florida Georgia Hawaii Montana Arizona "
    "Alabama Indiana Delaware Wyoming"
).split()
STATES_JOB = '[jobs.states]\nexpand = ["Ohio", "Utah", "Maine"]\n'
NO_CHANGE = {"added": [], "gone": [], "moved": []}


def listing(names, title="States"):
    return f"<title>{title}</title><h1>{title}</h1><ul>{''.join(f'<li>{name}</li>' for name in names)}</ul>"


class Project:
    """A folder with a job file, and a site whose search finds the `indexed` pages that hold every quoted name."""

    def __init__(self, folder, site, yukari):
        self.folder, self.site, self.yukari, self.indexed, self.refused = folder, site, yukari, {}, None
        site.routes["/search"] = self._search

    def _search(self, seen):
        names = seen.parameters["q"].split('"')[1::2]
        if self.refused in names:
            return Reply({"error": "bad query"}, 400)
        found = [path for path, html in self.indexed.items() if all(name in html for name in names)]
        results = [{"url": self.site.url + path} for path in found if seen.parameters["pageno"] == "1"]
        return {"results": results, "unresponsive_engines": []}

    def publish(self, pages):
        self.indexed |= pages
        self.site.routes |= pages

    def write(self, jobs):
        crawl = f'[crawl]\nprovider = "searxng"\nendpoint = "{self.site.url}"\nrender = "never"\n'
        (self.folder / "jobs.toml").write_text(crawl + jobs, encoding="utf-8")

    def wait(self, seconds=7 * DAY):
        """Time passes: all that the corpus holds becomes older."""
        with Store(self.folder / "corpus") as store, store.transaction():
            for table in ("fetches", "searches"):
                store.db.execute(f"UPDATE {table} SET time = time - ?", (seconds,))
        self.site.seen.clear()

    def run(self, *words):
        """Each job's changes."""
        self.done = self.yukari("run", "jobs.toml", *words)
        assert self.done.returncode == 0, self.done.stderr
        names = [line.partition(":")[0] for line in self.done.stdout.splitlines()]
        return {name: {key: sorted(self.read(name, "changes")[key], key=str) for key in NO_CHANGE} for name in names}

    def read(self, job, name="result"):
        return json.loads((max((self.folder / "results" / job).iterdir()) / f"{name}.json").read_bytes())


@pytest.fixture
def project(tmp_path, serve, yukari):
    return Project(tmp_path, serve(), yukari)


@pytest.fixture
def states(project):
    """A job that rests on one page, a week after its first run."""
    project.publish({"/list": listing(STATES)})
    project.write(STATES_JOB)
    assert project.run()["states"]["added"] == sorted(STATES[3:])
    project.wait()
    return project


@pytest.mark.parametrize(
    "reply",
    [
        "<title>確認</title><p>ロボットではないことを確認してください。</p>",
        "<p>Error establishing a database connection</p>",
        redirect("/login"),
        redirect("/maintenance"),
    ],
    ids=["captcha", "database", "login", "missing"],
)
def test_a_bad_version_is_no_change_and_prune_keeps_the_good_one(states, reply):
    states.site.routes |= {"/list": reply, "/login": "<form>Anmelden <input name=user></form>"}
    assert states.run() == {"states": NO_CHANGE}
    assert "1 page held back" in states.done.stdout and f"{states.site.url}/list" in states.done.stderr
    assert states.yukari("prune").returncode == 0
    offline = states.yukari("expand", *STATES[:3], "--offline")
    assert "Wyoming" in offline.stdout and f"{states.site.url}/list" in offline.stderr
    states.wait()
    states.publish({"/list": listing(STATES)})
    assert states.run() == {"states": NO_CHANGE} and "held back" not in states.done.stdout


def test_a_reply_that_is_cut_off_is_no_change(states):
    page = listing([*STATES, "Springfield"]).encode()
    packed = gzip.compress(page, 0)
    cut = packed[: packed.index(b"Springfiel") + 10]
    states.site.routes["/list"] = lambda seen: Reply(iter([cut]), headers={**HTML, "Content-Encoding": "gzip"})
    assert states.run() == {"states": NO_CHANGE}


def test_a_version_that_lasts_is_accepted(states):
    states.site.routes["/list"] = "<p>This site has closed.</p>"
    gone = []
    for _ in range(5):
        gone.append(states.run()["states"]["gone"])
        states.wait()
    assert gone[0] == [] and [names for names in gone if names] == [sorted(STATES[3:])]


def test_a_list_that_shrinks_is_reported_at_once(states):
    states.publish({"/list": listing(STATES[:8])})
    assert states.run()["states"]["gone"] == sorted(STATES[8:])


def test_every_page_behind_a_result_is_revalidated(project):
    """More pages list Guam than are shown as its evidence. All of them leave the search, and then the web."""
    extras = {f"/old/{n}": listing([*STATES[: 3 + n], "Guam", *STATES[4 + n :]], f"List {n}") for n in range(14)}
    project.publish({"/list": listing(STATES), **extras})
    project.write(STATES_JOB)
    assert "Guam" in project.run()["states"]["added"]
    project.wait()
    project.indexed = {"/list": listing(STATES)}
    assert project.run() == {"states": NO_CHANGE}
    assert sorted(seen.path for seen in project.site.asked("/old")) == sorted(extras)
    project.wait()
    project.site.routes |= dict.fromkeys(extras, Reply("gone", 404))
    assert project.run()["states"] == NO_CHANGE | {"gone": ["Guam"]}


def test_a_repeated_verb_revalidates_but_never_asks_for_added_pages(project, serve):
    archive = serve()
    record = {"url": f"{archive.url}/saved", "html": listing([*STATES, "Samoa"], "Saved"), "date": "2001-01-01"}
    (project.folder / "saved.jsonl").write_text(json.dumps(record))
    (project.folder / "local.html").write_text(listing(STATES, "Local"))
    assert project.yukari("add", "saved.jsonl", "local.html").returncode == 0
    project.publish({"/list": listing(STATES), "/old": listing([*STATES, "Guam"], "Old")})

    def names(*words):
        site = ("--provider", "searxng", "--endpoint", project.site.url, "--allow", archive.host)
        done = project.yukari("expand", *STATES[:3], *site, "--format", "json", *words)
        return {row["name"] for row in json.loads(done.stdout)["results"]}

    assert {"Guam", "Samoa"} <= names()
    project.wait()
    del project.indexed["/old"], project.site.routes["/old"]
    assert "Guam" in names("--offline")
    assert {"Guam", "Samoa"} & names() == {"Samoa"}
    assert archive.connections == 0


@pytest.fixture
def offices(project):
    """A cluster job and a network job on the same pairs, a week after their first run."""
    project.gold, pages = world(some(ENGLISH, "governor", "mayor", "president"), size=6)
    project.publish({f"/news/{number}": page for number, page in enumerate(pages)})
    (project.folder / "pairs.csv").write_text("".join(f"{a},{b}\n" for a, b in project.gold))
    for name, column in zip(("people.txt", "places.txt"), zip(*project.gold, strict=True), strict=True):
        (project.folder / name).write_text("\n".join(column))
    project.write(
        '[jobs.offices]\ncluster = "pairs.csv"\n[jobs.web]\nnetwork = { left = "people.txt", right = "places.txt" }\n'
    )
    assert [len(changes["added"]) for changes in project.run().values()] == [18, 18]
    project.wait()
    return project


def test_a_pair_whose_pages_have_died_is_gone(offices):
    person, place = next(iter(offices.gold))
    for path in [path for path, html in offices.indexed.items() if person in html]:
        del offices.indexed[path], offices.site.routes[path]
    assert offices.run() == dict.fromkeys(("offices", "web"), NO_CHANGE | {"gone": [[person, place]]})


@pytest.mark.parametrize("how", ["flag", "key"])
def test_clusters_start_from_the_last_run_unless_asked(offices, how):
    """The last run is edited to hold a pair where no fresh start would put it."""
    for job in ("offices", "web"):
        last = offices.read(job)
        last["clusters"][1]["pairs"].append(stray := last["clusters"][0]["pairs"].pop())
        (max((offices.folder / "results" / job).iterdir()) / "result.json").write_text(json.dumps(last))
    person, place = next(pair for pair in offices.gold if pair[0] != stray["e1"])
    offices.publish({"/more": f"<p>{person}, the {offices.gold[person, place]} of {place}, opened a bridge.</p>"})
    assert offices.run() == {"offices": NO_CHANGE, "web": NO_CHANGE}
    if how == "key":
        file = offices.folder / "jobs.toml"
        file.write_text(file.read_text().replace("[jobs.web]", "fresh = true\n[jobs.web]\nfresh = true"))
    assert [len(changes["moved"]) for changes in offices.run(*(["--fresh"] if how == "flag" else [])).values()] == [
        1,
        1,
    ]


@pytest.mark.parametrize(
    "later_job",
    [
        'expand = ["Texas", "Iowa", "Idaho"]',
        'expand = ["Ohio", "Utah", "Maine"]\nrounds = 2',
        'network = { left = "people.txt", right_seeds = ["Ohio", "Utah", "Maine"] }',
    ],
    ids=["seeds", "rounds", "network"],
)
def test_a_job_sees_a_later_jobs_pages_in_the_first_week(project, later_job):
    """The long lists are found only by a search for names that the first job does not have as seeds."""
    longer = {f"/long/{n}": listing([*STATES[: 10 + n], *STATES[11 + n :]], f"List {n}") for n in range(4)}
    project.publish({"/short": listing(STATES[:8]), "/bio": "<p>Bob Ray is the governor of Wyoming.</p>", **longer})
    project.indexed |= dict.fromkeys(longer, " ".join(STATES[3:]))
    (project.folder / "people.txt").write_text("Bob Ray\n")
    project.write(f"{STATES_JOB}[jobs.later]\n{later_job}\n")
    first = project.run()
    assert first["states"]["added"] == sorted(STATES[3:])
    project.wait()
    assert project.run() == dict.fromkeys(first, NO_CHANGE)
    assert "repeated" not in project.done.stderr


def test_a_daily_job_crawls_every_day(states):
    states.run()
    states.wait(DAY - 120)
    states.publish({"/list": listing([*STATES, "Guam"])})
    assert states.run()["states"]["added"] == ["Guam"]


def test_one_refused_query_does_not_fail_the_job(offices):
    offices.refused, _ = next(iter(offices.gold))
    assert offices.run() == {"offices": NO_CHANGE, "web": NO_CHANGE}
    assert offices.refused in offices.done.stderr


def test_a_job_folder_of_the_first_release_carries_on(project):
    """`released/` was written by version 0.1.0 on the example site. Its pages are served again from its corpus."""
    released, folder = ROOT / "tests/app/released", project.folder
    shutil.copytree(released, folder, dirs_exist_ok=True)
    for file in (folder / "jobs.toml", folder / "pages.sql", *folder.glob("results/*/*/result.json")):
        file.write_text(file.read_text("utf-8").replace("SITE", project.site.host), "utf-8")
    (folder / "corpus").mkdir()
    with closing(sqlite3.connect(folder / "corpus/pages.sqlite")) as db:
        db.executescript((folder / "pages.sql").read_text("utf-8"))
        (newest,) = db.execute("SELECT max(time) FROM fetches").fetchone()
        found = {query: json.loads(urls) for query, urls in db.execute("SELECT query, urls FROM searches")}
        stored = db.execute("SELECT url, packed FROM fetches JOIN bodies USING (digest)").fetchall()
    project.wait(newest - time.time() + 7 * DAY)
    pages = {url.removeprefix(project.site.url): zstandard.decompress(packed) for url, packed in stored}
    project.site.routes = {path: Reply(page, headers={"Content-Type": "text/html"}) for path, page in pages.items()}
    project.site.routes["/search"] = lambda seen: {"results": [{"url": url} for url in found[seen.parameters["q"]]]}
    assert project.run() == {"cities": NO_CHANGE, "offices": NO_CHANGE}
    assert project.read("cities", "changes")["since"] == "2020-01-06T030000Z"

    shutil.rmtree(folder / "results")
    shutil.copytree(released / "results", folder / "results")
    for path, page in pages.items():
        for encoding in ("utf-8", "shift_jis", "euc-jp"):
            page = page.replace("水戸市".encode(encoding), "日立市".encode(encoding))
        project.site.routes[path] = Reply(page, 410 if b"Khan" in page else 200, {"Content-Type": "text/html"})
    assert project.run() == {
        "cities": NO_CHANGE | {"added": ["日立市"], "gone": ["水戸市"]},
        "offices": NO_CHANGE | {"gone": [["Sadiq Khan", "London"]]},
    }
