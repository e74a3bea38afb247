"""The keyless providers against Debian's MediaWiki and searx, and deployment to Scrapyd, all on loopback."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import unquote, urlencode
from urllib.request import urlopen

import yaml

from tests.crawl.sites import Crawls, numbered_pages
from tests.support import ROOT, free_port, require_program, run_module, wait_for_port

MEDIAWIKI = Path("/usr/share/mediawiki")


@contextmanager
def running(command, port, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as server:
        try:
            wait_for_port(port)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def test_wikipedia_provider_on_mediawiki(tmp_path, crawls, monkeypatch):
    packages = "--no-install-recommends mediawiki php-cli php-sqlite3"
    php, _ = require_program("php", packages), require_program(str(MEDIAWIKI / "api.php"), packages)
    port, wiki = free_port(), tmp_path / "wiki"
    wiki.mkdir()
    env = {**os.environ, "MW_CONFIG_FILE": str(wiki / "LocalSettings.php"), "LC_ALL": "C.UTF-8"}

    def maintain(script, *words):
        subprocess.run([php, MEDIAWIKI / "maintenance" / script, *words], env=env, check=True, capture_output=True)

    maintain(
        *("install.php", "--dbtype", "sqlite", "--dbpath", wiki, "--confpath", wiki, "--lang", "ja"),
        *("--server", f"http://127.0.0.1:{port}", "--scriptpath", "", "--pass", "test-only-pass-123", "Wiki", "Admin"),
    )
    with (wiki / "LocalSettings.php").open("a") as settings:
        settings.write("$wgPingback = $wgUseInstantCommons = $wgEnableEmail = false; $wgJobRunRate = 0;\n")
        settings.write(f"$wgCacheDirectory = '{wiki}/cache';\n")
    texts = {f"記事{n}": f"青森県 と New York の話 {n}" for n in range(3)} | {"別": "青森県 と York の New 話"}
    for title, text in texts.items():
        (wiki / f"{title}.txt").write_text(text, encoding="utf-8")
    maintain("importTextFiles.php", *wiki.glob("*.txt"))

    with running([php, "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI], port, env=env) as base:
        pairs = crawls.file("pairs.csv", ["青森県,New York", "鳥取県,Lima"])
        done = crawls.serp(f"{base}/api.php", provider="wikipedia", pairs=pairs)
        # A wiki gives 500 results a request; two at a time shows the paging without 501 articles.
        code = "from crawler.providers import Wikipedia as w; w.page_size = 2; import scrapy.cmdline as c; c.execute()"
        words = crawls.words("serp", provider="wikipedia", endpoint=f"{base}/api.php", query="青森県")
        subprocess.run([sys.executable, "-c", code, *words], cwd=ROOT, check=True)

    assert (done.returncode, "one wiki, not the web" in done.stderr) == (0, True)
    found, empty, paged = crawls.searches()
    assert (found.hit_count, found.pair, empty.hit_count, empty.urls) == (3, ("青森県", "New York"), 0, ())
    assert sorted(unquote(url)[-3:] for url in found.urls) == ["記事0", "記事1", "記事2"]
    assert (paged.hit_count, len(paged.urls)) == (4, 4)
    assert all("New York の話".encode() in crawls.pages()[url] for url in found.urls)


def test_searxng_provider_on_searx(tmp_path, crawls, serve):
    program = require_program("searx-run", "--no-install-recommends searx")
    example = require_program("/usr/share/doc/searx/examples/settings.yml", "searx")
    site, port = serve(numbered_pages(23)), free_port()
    with closing(sqlite3.connect(tmp_path / "engine.sqlite")) as db, db:
        db.execute("CREATE TABLE pages (url, title, content)")
        db.executemany("INSERT INTO pages VALUES (?, '頁', '日本の首都')", [(url,) for url in site.urls()])
    settings = yaml.safe_load(Path(example).read_text())
    settings.pop("checker", None)
    settings["server"].update(port=port, bind_address="127.0.0.1", secret_key="test-only")
    local = {"name": "local", "shortcut": "l", "engine": "sqlite", "database": str(tmp_path / "engine.sqlite")}
    local |= {"query_str": "SELECT * FROM pages WHERE instr(content, :query)", "result_template": "default.html"}
    broken = {"name": "broken", "shortcut": "b", "engine": "json_engine", "search_url": site.url + "/none?q={query}"}
    broken |= {"enable_http": True, "url_query": "url", "title_query": "title", "content_query": "content"}
    settings["engines"] = [engine | {"categories": "general"} for engine in (local, broken)]
    (tmp_path / "searx.yml").write_text(yaml.safe_dump(settings))

    with running([program], port, env={**os.environ, "SEARX_SETTINGS_PATH": str(tmp_path / "searx.yml")}) as base:
        blocked = crawls.serp(base, query="どこにもない")
        found = crawls.serp(base, query="日本", allow=site.host)

    assert found.returncode == 0, found.stderr
    assert set(crawls.pages()) == set(site.urls())
    assert (blocked.returncode, "engines did not answer (broken" in blocked.stderr) == (1, True)
    assert [(search.query, search.hit_count) for search in crawls.searches()] == [("日本", None)]


def test_a_job_is_split_between_shards_on_scrapyd(tmp_path, serve):
    site, port, checkout, node = serve(numbered_pages(3)), free_port(), tmp_path / "checkout", tmp_path / "node"
    site.search_finds(site.urls())
    for package in ("analysis", "crawler"):
        shutil.copytree(ROOT / package, checkout / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, checkout)
    (checkout / "scrapy.cfg").write_text(
        (ROOT / "scrapy.cfg").read_text().replace("localhost:6800", f"127.0.0.1:{port}")
    )
    # Only the deployed copy says this, which shows that the egg runs and not the installed package.
    with (checkout / "analysis" / "__init__.py").open("a") as file:
        file.write('__version__ += ".post1"\n')
    node.mkdir()
    (node / "scrapyd.conf").write_text(
        f"[scrapyd]\nbind_address = 127.0.0.1\nhttp_port = {port}\npoll_interval = 0.1\n"
    )
    # A node has Yukari's dependencies but not Yukari, which would come before the egg on the path.
    (node / "sitecustomize.py").write_text(f"import sys; sys.path[:] = [p for p in sys.path if p != {str(ROOT)!r}]")
    shards = [Crawls(node / name) for name in ("first", "second")]
    queries = [f"東京都 {number}" for number in range(8)]

    with running(
        [sys.executable, "-m", "scrapyd"], port, cwd=node, env={**os.environ, "PYTHONPATH": str(node)}
    ) as base:

        def call(target, **form):
            with urlopen(f"{base}/{target}", urlencode(form).encode() or None) as reply:
                return json.load(reply)

        deployed = run_module("scrapyd_client.deploy", cwd=checkout, env={"PYTHONPATH": ""})
        assert deployed.returncode == 0, deployed.stdout + deployed.stderr
        assert call("listspiders.json?project=yukari").get("spiders") == ["serp", "site", "urls"], deployed.stdout
        job = {"project": "yukari", "spider": "serp", "provider": "searxng", "endpoint": site.url}
        job["queries"] = Crawls(node).file("queries.txt", queries)
        for number, shard in enumerate(shards, 1):
            assert call("schedule.json", **job, corpus=shard.corpus, shard=f"{number}/2")["status"] == "ok"
        deadline = time.monotonic() + 90
        while len(call("listjobs.json?project=yukari")["finished"]) < 2 and time.monotonic() < deadline:
            time.sleep(0.1)

    first, second = ([search.query for search in shard.searches()] for shard in shards)
    assert first and second and sorted(first + second) == queries
    assert all(".post1" in seen.headers["User-Agent"] for seen in site.seen)
    assert ["Pages: 3 stored." in log.read_text() for log in node.rglob("*.log")] == [True, True]
