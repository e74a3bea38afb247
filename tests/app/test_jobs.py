import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from analysis.records.clusters import Cluster, ClusteredPair, Clustering, Move
from analysis.records.results import Run
from tests.crawl.sites import Reply
from yukari.changes import cluster_changes

STATES = ["Ohio", "Utah", "Maine", "Texas", "Iowa", "Idaho", "Oregon"]
STATES_JOB = '[jobs.states]\nexpand = ["Ohio", "Utah", "Maine"]\n'


def publish(site, names):
    for number, tag in enumerate(("b", "i", "em")):
        site.routes[f"/{number}"] = f"<ul>{''.join(f'<li><{tag}>{name}</{tag}></li>' for name in names)}</ul>"
    site.search_finds(site.urls())


def job_file(folder, endpoint, jobs):
    folder.mkdir(exist_ok=True)
    text = f'[crawl]\nprovider = "searxng"\nendpoint = "{endpoint}"\nmax_age = 0\n{jobs}'
    (folder / "jobs.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    return folder / "jobs.toml"


def newest(home, name):
    return json.loads((max(home.iterdir()) / name).read_bytes())


def test_weekly_runs_report_real_changes_only(yukari, serve, tmp_path):
    site = serve()
    file, home = job_file(tmp_path / "project", site.url, STATES_JOB), tmp_path / "project/results/states"

    def changes():
        done = yukari("run", file)
        assert done.returncode == 0, done.stderr
        found = newest(home, "changes.json")
        return sorted(found["added"]), found["gone"]

    publish(site, STATES)
    assert changes() == (sorted(STATES[3:]), [])
    publish(site, [*STATES[:-1], "Nevada"])
    assert changes() == (["Nevada"], ["Oregon"])
    assert "Oregon" in (max(home.iterdir()) / "report.html").read_text(encoding="utf-8")
    site.routes["/0"] = site.routes["/1"] = Reply("down", 500)
    assert changes() == ([], [])
    site.routes["/2"] = Reply("down", 500)
    assert changes() == ([], [])
    assert len(list(home.iterdir())) == 4


def test_one_failed_job_does_not_stop_the_others(yukari, serve, tmp_path):
    site = serve()
    publish(site, STATES)
    broken = (
        '[jobs.typo]\nexpand = ["a"]\npgaes = 3\n[jobs.lost]\ncluster = "none.csv"\n[jobs."../up"]\nexpand = ["a"]\n'
    )
    (tmp_path / "review.csv").write_text("name,verdict\nTexas,wrong\n")
    options = 'review = "review.csv"\nexports = ["states.xlsx"]\npages = 2\n'
    done = yukari("run", job_file(tmp_path, site.url, broken + STATES_JOB + options))
    assert done.returncode == 1 and done.stderr.count("error: job") == 3 and "Traceback" not in done.stderr
    assert "Texas" not in newest(tmp_path / "results/states", "changes.json")["added"]
    assert len(list(tmp_path.glob("results/*/*/*"))) == 4
    assert not site.asked("/2")


def test_overlapping_runs_take_turns(yukari, serve, tmp_path):
    site = serve()
    publish(site, STATES)
    file = job_file(tmp_path, site.url, STATES_JOB)
    with ThreadPoolExecutor(2) as pool:
        assert [done.returncode for done in pool.map(lambda _: yukari("run", file), range(2))] == [0, 0]
    first, _ = sorted((tmp_path / "results/states").iterdir())
    assert newest(tmp_path / "results/states", "changes.json")["since"] == first.name


def test_cluster_and_network_jobs(yukari, example, tmp_path):
    (tmp_path / "pairs.csv").write_text("Sadiq Khan,London\nAnne Hidalgo,Paris\nBob Dole,Kansas\nJohn Glenn,Ohio\n")
    (tmp_path / "people.txt").write_text("Bob Dole\nJohn Glenn\nJeb Bush\nSarah Palin\n")
    jobs = (
        '[jobs.offices]\ncluster = "pairs.csv"\nclusters = 2\n'
        '[jobs.web]\nnetwork = { left = "people.txt", right_seeds = ["Ohio", "Utah"] }\npages_per_name = 8\n'
    )
    done = yukari("run", job_file(tmp_path, example, jobs))
    assert done.returncode == 0, done.stderr
    assert len(newest(tmp_path / "results/offices", "result.json")["clusters"]) == 2
    assert ["Jeb Bush", "Florida"] in newest(tmp_path / "results/web", "changes.json")["added"]
    assert list(tmp_path.glob("results/web/*/network.gexf"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = [", "not valid TOML"),
        ("corpos = 'a'", "corpos"),
        ("", "no jobs"),
        ("jobs = 3", "table"),
        ("[jobs.a]\r\nexpand\u00a0= []", "NO-BREAK SPACE"),
        ('[jobs.a]\nexpand = ["青森県",\u3000"鳥取県"]', "IDEOGRAPHIC SPACE"),
        ("[jobs.a]\nexpand = [“Ohio”]", "LEFT DOUBLE QUOTATION MARK"),
        ("```toml\n[jobs.a]\n```", "code fence"),
    ],
)
def test_a_bad_job_file_is_one_message(yukari, tmp_path, text, cause):
    (tmp_path / "jobs.toml").write_text(text, encoding="utf-8")
    done = yukari("run", "jobs.toml")
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and cause in done.stderr


def clustering(groups):
    clusters = (Cluster(n, ("x",), tuple(ClusteredPair(e1, "p", ()) for e1 in names)) for n, names in groups.items())
    return Clustering(tuple(clusters), (), Run())


def test_added_gone_and_moved_pairs_are_told_apart():
    changes = cluster_changes(clustering({1: "abc", 2: "defg"}).to_dict(), clustering({3: "xy", 2: "def", 1: "Abg"}))
    assert (changes.added, changes.gone) == ((("x", "p"), ("y", "p")), (("c", "p"),))
    assert changes.moved == (Move("g", "p", 2, 1),)


def test_the_language_of_the_search_hides_no_passage(yukari, example, tmp_path):
    (tmp_path / "pairs.csv").write_text("Sadiq Khan,London\n林文子,横浜市\n", encoding="utf-8")
    assert yukari("run", job_file(tmp_path, example, 'lang = "ja"\n[jobs.a]\ncluster = "pairs.csv"')).returncode == 0
    assert newest(tmp_path / "results/a", "result.json")["skipped"] == []


def test_a_dry_run_of_an_offline_job_writes_no_result(yukari, example, tmp_path):
    assert yukari("run", job_file(tmp_path, example, f"{STATES_JOB}offline = true"), "--dry-run").returncode == 0
    assert not (tmp_path / "results/states").exists()
