"""Helpers that tests in every folder share."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from analysis.corpus.records import Body, Fetch
from analysis.corpus.store import Store

ROOT = Path(__file__).resolve().parent.parent


def fetch_of(url, content, when=1_700_000_000.0, status=200, content_type="text/html"):
    body = None if content is None else Body.of(content.encode() if isinstance(content, str) else content)
    return Fetch(url, url, when, status, (("Content-Type", content_type),), body=body)


def store_fetches(folder, *fetches):
    with Store(folder, create=True) as store, store.transaction():
        for fetch in fetches:
            store.add_fetch(fetch)
    return folder


def store_pages(folder, pages):
    if not isinstance(pages, dict):
        pages = {f"https://site{number}.example/": page for number, page in enumerate(pages)}
    return store_fetches(folder, *(fetch_of(url, page) for url, page in pages.items()))


def run_module(module, *words, cwd=ROOT, env=None, timeout=120, **options):
    """Run `python -m module` as a user would."""
    command = [sys.executable, "-m", module, *map(str, words)]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **(env or {})}
    return subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=timeout, **options
    )


def require_program(name, debian_packages):
    """The program's path, from PATH or as given; or skip, saying how to install it."""
    found = shutil.which(name) or (name if os.path.exists(name) else None)
    if not found:
        pytest.skip(f"needs {name}: apt-get install {debian_packages}")
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for_port(port, seconds=60):
    deadline = time.monotonic() + seconds
    while True:
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
            return
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
