"""A real scheduler and two worker processes, in a mount namespace where the client's folder is empty."""

import io
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

from analysis.api import open_corpus
from analysis.corpus.passes import map_documents
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Body, Fetch
from analysis.corpus.warc import write_warc
from analysis.page.model import Page
from analysis.records.errors import YukariError
from analysis.workers import map_tasks
from tests.crawl.sites import Reply
from tests.support import ROOT, free_port, require_program, run_module, store_pages, wait_for_port
from tests.table.shops import details, things
from yukari.demo import facts
from yukari.demo.pages import example_pages

SHARDS = 8


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, a client of it, and the folder that its workers cannot see."""
    unshare = require_program("unshare", "util-linux")
    if subprocess.run([unshare, "-rm", "true"]).returncode:
        pytest.skip("needs user namespaces: sysctl kernel.unprivileged_userns_clone=1")
    private, port = tmp_path / "client", free_port()
    private.mkdir()
    address, local = (
        f"tcp://127.0.0.1:{port}",
        ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"],
    )
    dask = [sys.executable, "-m", "dask"]
    blind = [unshare, "-rm", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', private]
    worker = [*blind, *dask, "worker", address, *local, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
    # An idle worker would take over a busy one's tasks, and which pages are sent would depend on timing.
    settings = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__WORK_STEALING": "False"}
    with ExitStack() as stack:
        for command in ([*dask, "scheduler", *local, "--port", str(port)], worker, worker):
            process = subprocess.Popen(command, cwd=ROOT, env=settings, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
        wait_for_port(port)
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        yield address, client, private


def shard(number):
    file, pages = io.BytesIO(), list(enumerate(example_pages()))[number::SHARDS]
    urls = {f"https://site{n % 11}.example/{n}": page for n, page in pages}
    fetches = (Fetch(url, url, 1.7e9, 200, body=Body.of(page.html.encode(page.encoding))) for url, page in urls.items())
    write_warc(fetches, file, compress=True)
    return file.getvalue()


def test_a_cluster_gives_the_local_output_even_when_a_worker_dies(cluster, serve):
    address, client, private = cluster
    pairs = [pair for held in facts.JAPANESE_OFFICES.values() for pair in held]
    (private / "pairs.csv").write_text("".join(f"{a},{b}\n" for a, b in pairs), encoding="utf-8")
    (private / "names.txt").write_text("Ohio\nUtah\nMaine\n", encoding="utf-8")
    assert list(client.run(os.listdir, private).values()) == [[], []]
    victims = list(client.run(os.getpid).values())[:1]

    def halfway(seen):
        if victims:
            os.kill(victims.pop(), signal.SIGKILL)
        return Reply(shard(SHARDS // 2))

    site = serve({f"/{n}.warc.gz": Reply(shard(n)) for n in range(SHARDS)} | {f"/{SHARDS // 2}.warc.gz": halfway})

    def outputs(name, *where):
        corpora = [f"--corpus={name}-{half}" for half in (0, 1)]
        commands = [("analysis.corpus", "add", *site.urls()[half::2], corpora[half]) for half in (0, 1)] + [
            ("analysis.expand", "青森県", "鳥取県", "--method=synonome", *corpora, "--format=json"),
            ("analysis.expand", "Ohio", "Utah", "--method=seal", *corpora, "--format=json"),
            ("analysis.table", "--names=names.txt", *corpora, "--format=json"),
            ("analysis.cluster", "pairs.csv", *corpora, "--format=json"),
            ("analysis.pairs", "--types=person,place", *corpora, "--format=json"),
        ]
        for command in commands:
            tasks_before = tasks_run(client)
            done = run_module(*command, *where, cwd=private)
            assert done.returncode == 0, done.stderr
            assert not where or tasks_run(client) > tasks_before, command
            yield done.stdout

    remote = list(outputs("remote", "--scheduler", address))
    assert len(client.nthreads()) == 1
    assert remote == list(outputs("local"))
    assert all('"url"' in output for output in remote[2:])


def test_a_table_on_a_cluster_is_the_local_one(cluster):
    address, client, private = cluster
    rows = things(300)
    folder = store_pages(private / "corpus", details(rows, "table", "bold"))
    local = open_corpus(folder).table(rows[:3])
    assert open_corpus(folder, scheduler=address).table(rows[:3]).to_dict() == local.to_dict()
    assert tasks_run(client) and len(local.rows) == 300


def copy_to_worker(client, worker, folder, staging):
    """Gives one worker its own copy of a corpus, at the client's path, and indexes it there."""
    shutil.copytree(folder, staging, ignore=shutil.ignore_patterns("index.sqlite*"))
    client.run(shutil.copytree, staging, folder, workers=[worker])
    client.run(lambda: Corpus(folder).close(), workers=[worker])


@pytest.mark.parametrize("mishap", [None, "a copy changes", "a worker dies"])
def test_workers_read_their_own_shards_and_give_the_local_output(cluster, tmp_path, monkeypatch, mishap):
    address, client, private = cluster
    workers, folders = sorted(client.nthreads()), [private / name for name in "abc"]
    for folder in folders:
        store_pages(
            folder, {f"https://{folder.name}.example/{n}": f"<p>Page {n:03} of {folder.name}" for n in range(500)}
        )
    for worker, folder in zip(workers, folders, strict=False):  # nobody has the third
        copy_to_worker(client, worker, folder, tmp_path / folder.name)

    def read(pages, given):
        return [(page.id, page.url, page.text, own) for page, own in zip(pages, given, strict=True)]

    with Corpus(folders) as local, Corpus(folders, address) as remote:
        page_ids, sent = local.in_url_order(local.page_ids()), set()
        given = {page_id: number for number, page_id in enumerate(page_ids)}
        expected = read(map(local.page, page_ids), given.values())
        monkeypatch.setattr(Page, "__getstate__", lambda page: sent.add(page.id) or vars(page))
        batches = map_documents(remote, read, page_ids, "Reading", 100 * 213, given)
        found = next(batches)
        if mishap == "a copy changes":
            client.run(lambda: store_pages(folders[1], {"https://b.example/7": "<p>Other"}), workers=workers[1:])
        elif mishap:
            os.kill(client.run(os.getpid)[workers[1]], signal.SIGKILL)
        assert found + [page for batch in batches for page in batch] == expected
    assert len(expected) == 1500 and sent == set(page_ids[500 if mishap else 1000 :])


def tasks_run(client):
    return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)


def square_or_die(task):
    number, marker = task
    if number == 5 and not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return number * number


def test_a_task_that_dies_with_its_worker_is_run_again(cluster, tmp_path):
    marker = Path(tmp_path, "died")
    results = map_tasks(square_or_die, [(number, marker) for number in range(12)], cluster[0])
    assert list(results) == [number * number for number in range(12)]
    assert marker.exists()


ENDLESS_WORK = """
import sys, time
from types import SimpleNamespace
from analysis import workers
from analysis.start import start
workers._CONNECT_SECONDS, workers._SECONDS_WITHOUT_WORKERS = 3, 2
results = workers.map_tasks(time.sleep, [0.1] * 9999, sys.argv[1])
WORK = SimpleNamespace(run=lambda *_: any(print(flush=True) for _ in results))
start("work", "__main__", "WORK")
"""


@pytest.mark.parametrize(
    ("victim", "how", "message"),
    [
        ("scheduler", signal.SIGKILL, "was lost"),
        ("scheduler", signal.SIGTERM, "was lost"),
        ("scheduler", signal.SIGSTOP, "was lost"),
        ("workers", signal.SIGKILL, "has no workers"),
    ],
)
def test_a_cluster_that_goes_away_is_one_message(cluster, victim, how, message):
    address, client, _ = cluster
    victims = [client.run_on_scheduler(os.getpid)] if victim == "scheduler" else client.run(os.getpid).values()
    client.close()
    command = [sys.executable, "-c", ENDLESS_WORK, address]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            for pid in victims:
                os.kill(pid, how)
            errors = process.communicate(timeout=90)[1]
        finally:
            process.kill()
    assert errors.startswith(f"error: the Dask scheduler at {address} {message}; ") and errors.count("\n") == 1, errors
    assert process.returncode == 1


def test_a_tasks_own_error_is_not_taken_for_a_lost_scheduler(cluster):
    def time_out(_):
        raise TimeoutError("the file's server")

    with pytest.raises(TimeoutError, match="the file's server"):
        list(map_tasks(time_out, [1], cluster[0]))
    cluster[1].run_on_scheduler(lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0))
    with pytest.raises(YukariError, match="ended every Dask worker"):
        list(map_tasks(os._exit, [1], cluster[0]))
