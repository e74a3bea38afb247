"""`yukari models` against a hub on loopback, which answers as the real one does."""

import hashlib
import json
import os
import pty
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from analysis.encoder import models
from tests.support import free_port, run_module, store_pages
from yukari import api


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        name, _, file = self.path[1:].partition("/resolve/")
        path = self.server.source / file.partition("/")[2]
        if name not in ("some/tiny", models.ENGLISH, models.TAGGER) or not path.is_file():
            self.send_error(404)
            return b""
        data, start = path.read_bytes(), int(self.headers.get("Range", "bytes=0-")[6:-1])
        large = path.suffix == ".safetensors"
        etag = hashlib.sha256(data) if large else hashlib.sha1(b"blob %d\0" % len(data) + data)
        start = 0 if self.server.fault == "ignores ranges" else start
        self.send_response(206 if start else 200)
        self.send_header("ETag", f'"{etag.hexdigest()}"')
        self.send_header("X-Repo-Commit", "c0ffee" * 6 + "c0de")
        self.send_header("Content-Length", str(len(data) - start))
        self.end_headers()
        if self.command == "GET":
            self.server.sent.append((path.name, start))
        faults = {"cut": data[: len(data) // 2], "corrupt": data[:-1] + bytes([data[-1] ^ 1])}
        return faults.get(self.server.fault if large else None, data[start:])

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(source, monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.source, server.fault, server.sent = source, None, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        yield server
        server.shutdown()


def yukari(*words):
    return run_module("yukari", "models", *words)


def test_get_list_and_remove(hub):
    got = yukari("get", "some/tiny")
    assert got.returncode == 0 and "Downloading some/tiny (0 MB)" in got.stderr
    assert yukari("get", "some/tiny").returncode == 0 and len(hub.sent) == 3
    assert [model["name"] for model in json.loads(yukari("list", "--format", "json").stdout)["models"]] == ["some/tiny"]
    assert api.models() == api.models(get="some/tiny") == ["some/tiny"]
    assert yukari("remove", "some/tiny").returncode == 0
    assert not [path for path in models.models_home().iterdir() if path.is_dir()]
    assert "no model named '..'" in yukari("remove", "..").stderr


@pytest.mark.parametrize("later", [None, "ignores ranges"])
def test_a_cut_download_goes_on(hub, source, later):
    hub.fault = "cut"
    cut = yukari("get", "some/tiny")
    assert cut.returncode == 1 and "run the command again" in cut.stderr and not models.installed_models()
    hub.fault = later
    assert yukari("get", "some/tiny").returncode == 0
    assert hub.sent[3:] == [("model.safetensors", 0 if later else (source / "model.safetensors").stat().st_size // 2)]
    assert models.installed("some/tiny").checksum == models.checksum_of(source)


def test_a_corrupt_download_is_refused_and_not_kept(hub):
    hub.fault = "corrupt"
    assert "does not match the hub's checksum" in yukari("get", "some/tiny").stderr
    assert not models.installed_models()
    hub.fault = None
    assert yukari("get", "some/tiny").returncode == 0


def test_each_failure_is_one_line(hub, source, monkeypatch):
    (source / "model.safetensors").rename(source / "pytorch_model.bin")
    failures = {"model.safetensors of some/tiny: 404": yukari("get", "some/tiny")}
    failures["neither a folder nor a name"] = yukari("get", "no/such/folder")
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    failures["could not be downloaded"] = yukari("get", "some/tiny")
    for message, done in failures.items():
        assert done.returncode == 1 and message in done.stderr and done.stderr.count("\n") == 1


ASKING = """
from analysis.encoder.models import choose_model
from yukari.hub import offering_models
with offering_models():
    print([bool(choose_model(None, ["en"], "help")[0]) for _ in range(2)])
"""


@pytest.mark.parametrize(("answer", "gets"), [(b"y\n", True), (b"\n", False), (None, False)])
def test_the_offer_is_made_once_and_only_on_a_terminal(hub, answer, gets):
    user, terminal = pty.openpty()
    os.write(user, answer or b"y\n")
    errors = terminal if answer else subprocess.DEVNULL
    printed = subprocess.check_output([sys.executable, "-c", ASKING], stdin=terminal, stderr=errors, timeout=60)
    assert printed.decode().strip() == str([gets] * 2) and bool(hub.sent) == gets
    assert os.read(user, 9999).count(b"roberta-base (500 MB)? [y/N]") == (1 if answer else 0)


@pytest.fixture
def tagger_files(source):
    """The tiny model as the default tagger is published. It takes every word for a place."""
    vocabulary = json.loads((source / "tokenizer.json").read_text())["model"]["vocab"]
    (source / "vocab.txt").write_text("\n".join(sorted(vocabulary, key=vocabulary.get)) + "\n")
    config = json.loads((source / "config.json").read_text()) | {"id2label": {"0": "O", "1": "B-LOC"}}
    (source / "config.json").write_text(json.dumps(config))
    head = {"classifier.weight": np.zeros((2, 16), np.float32), "classifier.bias": np.array([0, 9], np.float32)}
    save_file(load_file(source / "model.safetensors") | head, source / "model.safetensors")


def test_a_language_stands_for_all_its_models(hub, tagger_files):
    assert yukari("get", "en").returncode == 0
    assert api.models() == [models.ENGLISH, models.TAGGER]
    assert api.models(remove="en") == []


RECOGNISING = """
import sys
from analysis.corpus.reader import Corpus
from analysis.mentions.entities.pipeline import find_entities
from yukari.hub import offering_models
with offering_models(), Corpus(sys.argv[1]) as corpus:
    print(*find_entities(corpus, corpus.page_ids()).by_key)
"""


@pytest.mark.parametrize(("text", "names"), [("we saw Lima", "lima"), ("青森県へ行く。", "青森県")])
def test_the_tagger_is_offered_only_for_english_and_is_used_at_once(hub, tagger_files, tmp_path, text, names):
    user, terminal = pty.openpty()
    os.write(user, b"y\n")
    command = [sys.executable, "-c", RECOGNISING, store_pages(tmp_path / "corpus", [f"<p>{text}</p>"])]
    assert subprocess.check_output(command, stdin=terminal, stderr=terminal, timeout=60).decode().strip() == names
    assert bool(hub.sent) == text.isascii()
