import gzip
import io
import json
import os
import random

import brotli
import pytest
import zstandard

from analysis import limits
from analysis.corpus.importing import add_files
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Body, Fetch
from analysis.corpus.store import Store
from analysis.corpus.warc import read_warc, write_warc
from analysis.records.errors import YukariError
from tests.support import fetch_of, run_module, store_fetches

PAGE = "<html><head>{}<title>県の一覧</title></head><body>\n<p>青森県と鳥取県と長崎県は、どれも日本の県です。"
TEXT = "県の一覧\n青森県と鳥取県と長崎県は、どれも日本の県です。"


def texts(folder):
    with Corpus(folder) as corpus:
        return [corpus.page(page_id).text for page_id in corpus.in_url_order(corpus.page_ids())]


def history(folder):
    with Store(folder) as store:
        return [(f.url, f.final_url, f.rendered, f.body and f.body.content()) for f in store.history()]


def archive(count, compress):
    generator, file = random.Random(count), io.BytesIO()
    pages = [f"<p>page {n} {generator.randbytes(300).hex()}" for n in range(count)]
    write_warc([fetch_of(f"https://a.example/{n}", page) for n, page in enumerate(pages)], file, compress)
    return file.getvalue(), [page.encode() for page in pages]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.html", PAGE.format("").encode()),
        ("bom.htm", PAGE.format("").encode("utf-8-sig")),
        ("notepad.HTML", PAGE.format("<meta charset=utf-8>").encode("utf-16")),
        ("crlf.html", PAGE.format("").replace("\n", "\r\n").encode()),
        ("labelled.html", PAGE.format("<meta charset=Shift_JIS>").encode("cp932")),
        ("unlabelled sjis.html", PAGE.format("").encode("cp932")),
        ("ラベルなし.html", PAGE.format("").encode("euc-jp")),
        ("saved.html", ("<!-- saved from url=(0018)https://a.example/ -->\n" + PAGE.format("")).encode()),
        ("xml.xhtml", ('<?xml version="1.0" encoding="EUC-JP"?>' + PAGE.format("")).encode("euc-jp")),
        ("entities.html", PAGE.format("").encode("ascii", "xmlcharrefreplace")),
        ("zipped.html.gz", gzip.compress(PAGE.format("").encode())),
        ("lines.jsonl", json.dumps({"html": PAGE.format("<meta charset=Shift_JIS>")}).encode("utf-8-sig")),
        ("lines.jsonl.gz", gzip.compress(json.dumps({"title": "県の一覧", "text": TEXT[5:]}).encode() + b"\r\n\r\n")),
        (
            "single-file.mhtml",
            b"MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n--b\r\n"
            b"Content-Type: text/html\r\nContent-Location: https://a.example/\r\n"
            b"Content-Transfer-Encoding: quoted-printable\r\n\r\n"
            + b"".join(b"=%02X" % byte for byte in PAGE.format("").encode())
            + b"\r\n--b--\r\n",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_reads_the_same_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert add_files([tmp_path / name], tmp_path / "corpus").new == 1
    assert texts(tmp_path / "corpus") == [TEXT]


def test_encoding_overrides_a_wrong_label_even_for_a_page_already_added(tmp_path):
    (tmp_path / "a.html").write_bytes(PAGE.format("<meta charset=latin1>").encode("cp932"))
    add_files([tmp_path / "a.html"], tmp_path / "corpus")
    add_files([tmp_path / "a.html"], tmp_path / "corpus", encoding="cp932")
    assert texts(tmp_path / "corpus") == [TEXT]


def test_adding_twice_changes_nothing(tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    (source / "a.html").write_text("<p>one")
    (source / "b.warc.gz").write_bytes(archive(2, True)[0])
    (source / "c.jsonl").write_text('{"text": "x"}\n{"id": 1, "text": "y"}\n{"id": 1, "text": "z"}\n')
    (source / "logo.png").write_bytes(b"png")
    first = add_files([source], tmp_path / "corpus")
    stored = history(tmp_path / "corpus")
    os.utime(source / "a.html")
    second = add_files([source], tmp_path / "corpus")
    assert (first.new, first.other, second.new, second.unchanged) == (6, 1, 0, 6)
    assert history(tmp_path / "corpus") == stored
    assert {"x", "y", "z"} <= set(texts(tmp_path / "corpus"))


def test_an_edited_file_becomes_the_current_version(tmp_path):
    for text in ("first", "second", "first"):
        (tmp_path / "a.html").write_text(f"<p>{text}")
        os.utime(tmp_path / "a.html", (1, 1))
        add_files([tmp_path / "a.html"], tmp_path / "corpus")
        assert texts(tmp_path / "corpus") == [text]


def test_damage_is_named_and_counted_and_the_rest_goes_in(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(
        b'{"text": "good"}\n{broken\n[1]\n{"id": 3}\n{"text": "\x82\xa0"}\n{"text": "fine"}'
    )
    (tmp_path / "b.html.gz").write_bytes(gzip.compress(b"<p>cut off" * 100)[:-12])
    (tmp_path / "c.html").write_bytes(b"")
    (tmp_path / "d.html").write_text("<!-- a comment -->")
    (tmp_path / "e.html").write_bytes(b" " * limits.PAGE_BYTES + b"x")
    (tmp_path / "f.html").write_text("<div>" * (limits.NESTING + 1) + "deep")
    done = run_module("analysis.corpus", "add", tmp_path, "--corpus", tmp_path / "corpus")
    assert done.returncode == 0
    for expected in (
        "line 2: not valid JSON",
        "line 3: not a JSON object",
        'line 4: has no "text"',
        "line 5: not UTF-8",
        "b.html.gz",
        "c.html: empty",
        "d.html: no visible text",
        "e.html: larger than the limit",
        "nested tags",
        "7 skipped",
    ):
        assert expected in done.stderr
    assert sorted(texts(tmp_path / "corpus")) == ["fine", "good"]


def test_a_wrong_path_is_refused_before_a_corpus_is_made(tmp_path):
    with pytest.raises(YukariError, match="does not exist"):
        add_files([tmp_path / "missing"], tmp_path / "corpus")
    assert not (tmp_path / "corpus").exists()


@pytest.mark.parametrize("name", ["out.warc.gz", "out.warc"])
def test_export_and_add_again_gives_the_same_bytes(tmp_path, name):
    first, second = tmp_path / "first", tmp_path / "second"
    sjis = (("Content-Type", "text/html; charset=Shift_JIS"), ("Content-Encoding", "gzip"))
    store_fetches(
        first,
        Fetch(
            "https://a.example/old",
            "https://a.example/新",
            1.7e9 + 0.1234567,
            200,
            sjis,
            body=Body.of("<p>髙".encode("cp932")),
        ),
        Fetch("https://a.example/app", "https://a.example/app", 1.7e9, 200, (), True, Body.of(b"<p>rendered")),
        fetch_of("https://a.example/gone", "<p>here"),
        fetch_of("https://a.example/gone", None, when=1.8e9, status=410),
    )
    (tmp_path / "a.html").write_bytes(b"<p>local\r\n\r\n")
    (tmp_path / "a.jsonl").write_text('{"id": "a b", "title": "題", "date": "2020-01-02", "text": "本文"}')
    add_files([tmp_path / "a.html", tmp_path / "a.jsonl"], first)
    assert run_module("analysis.corpus", "export", tmp_path / name, "--corpus", first).returncode == 0
    assert not add_files([tmp_path / name], second).rejected
    assert history(second) == history(first)
    assert texts(second) == texts(first) == ["local", "題\n本文", "rendered", "髙"]
    assert add_files([tmp_path / name], first).new == 0


@pytest.mark.parametrize("compress", [True, False])
def test_a_torn_archive_never_yields_a_torn_page(compress):
    whole, pages = archive(3, compress)
    for cut in range(1, len(whole) - 12, 7):
        records = list(read_warc(io.BytesIO(whole[:cut]), "torn"))
        bodies = [record.body.content() for record in records if isinstance(record, Fetch)]
        assert bodies == pages[: len(bodies)]
        # With nothing reported, the cut must lie in the padding that follows a whole record.
        if len(bodies) == len(records):
            assert bodies, cut


@pytest.mark.parametrize("compress", [True, False])
def test_records_after_a_damaged_one_are_read(compress):
    whole, pages = archive(5, compress)
    middle = len(whole) // 2 + 150
    records = list(read_warc(io.BytesIO(whole[:middle] + whole[middle + 40 :]), "damaged"))
    assert [record.body.content() for record in records if isinstance(record, Fetch)] == pages[:2] + pages[3:]
    assert len(records) == 5


@pytest.mark.parametrize("compress", [True, False])
def test_random_damage_raises_nothing_and_alters_no_page(compress):
    whole, pages = archive(4, compress)
    generator = random.Random(2)
    for _ in range(600):
        damaged = bytearray(whole)
        at = generator.randrange(len(damaged))
        damaged[at : at + generator.randrange(20)] = generator.randbytes(generator.randrange(20))
        for record in read_warc(io.BytesIO(damaged), "fuzzed"):
            assert not isinstance(record, Fetch) or record.body.content() in pages


def test_an_archive_gzipped_as_a_whole_is_read(tmp_path):
    (tmp_path / "a.warc.gz").write_bytes(gzip.compress(archive(3, False)[0]))
    added = add_files([tmp_path / "a.warc.gz"], tmp_path / "corpus")
    assert (added.new, added.rejected) == (3, [])


@pytest.mark.parametrize(
    ("coding", "pack"), [("gzip", gzip.compress), ("br", brotli.compress), ("zstd", zstandard.compress)]
)
def test_wire_bytes_in_an_archive_are_decoded(coding, pack):
    packed = pack(b"<p>page")
    reply = (
        b"HTTP/1.1 200 OK\r\nContent-Encoding: %b\r\nTransfer-Encoding: chunked\r\nSet-Cookie: a=b\r\n\r\n"
        % coding.encode()
    )
    reply += b"%x\r\n%b\r\n0\r\n\r\n" % (len(packed), packed)
    record = (
        b"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <https://a.example/>\r\n"
        b"WARC-Date: 2020-01-01T00:00:00Z\r\nContent-Type: application/http;msgtype=response\r\n"
        b"Content-Length: %d\r\n\r\n%b\r\n\r\n" % (len(reply), reply)
    )
    (fetch,) = read_warc(io.BytesIO(record), "wire")
    assert (fetch.url, fetch.body.content(), fetch.headers) == ("https://a.example/", b"<p>page", ())


def test_an_old_dump_does_not_hide_a_later_crawl(tmp_path):
    store_fetches(tmp_path / "corpus", fetch_of("https://a.example/", "crawled"))
    (tmp_path / "a.jsonl").write_text('{"url": "https://a.example/", "date": "2009/1/2", "text": "dumped"}')
    assert add_files([tmp_path / "a.jsonl"], tmp_path / "corpus").new == 1
    assert texts(tmp_path / "corpus") == ["crawled"]
