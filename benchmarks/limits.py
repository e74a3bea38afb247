"""Input just below each stated limit works, and input past it is refused, under a cap on memory and CPU time."""

import gzip
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from analysis import limits
from benchmarks.harness import SCRATCH, module, print_table, served_folder, timed

_MEMORY_CAP = 4 * 2**30
_CPU_SECONDS_CAP = 120
_FOLDER = SCRATCH / "limits"
_PARAGRAPH = b"<p>Ohio, Utah and <b>Maine</b> are states, and this paragraph is one of very many like it.</p>\n"


def _file(name: str, content: bytes) -> Path:
    (_FOLDER / name).write_bytes(gzip.compress(content, 1) if name.endswith(".gz") else content)
    return _FOLDER / name


def _add(name: str, content: bytes) -> list[str]:
    shutil.rmtree(_FOLDER / "added", ignore_errors=True)
    return module("analysis.corpus", "add", _file(name, content), "--corpus", _FOLDER / "added")


def _archive(block: bytes) -> bytes:
    about = b"WARC-Type: resource\r\nWARC-Target-URI: https://a.example/\r\nWARC-Date: 2020-01-01T00:00:00Z"
    return b"WARC/1.1\r\n%b\r\nContent-Length: %d\r\n\r\n%b\r\n\r\n" % (about, len(block), block)


def _cases(size: float, site: str) -> Iterator[tuple[str, list[str]]]:
    """Each limit's command, on input of `size` times the limit."""
    corpus = ("--corpus", _FOLDER / "corpus", "--format", "json")
    page = _PARAGRAPH * int(size * limits.PAGE_BYTES / len(_PARAGRAPH))
    yield "page size", _add("page.html.gz", page)
    yield "nesting", _add("deep.html", b"<div>text" * int(size * limits.NESTING))
    yield "archive record", _add("a.warc.gz", _archive(page * (2 if size > 1 else 1)))
    line = json.dumps({"text": "A document.", "other": "x" * int(size * limits.RECORD_BYTES)}).encode()
    yield "JSON Lines record", _add("a.jsonl.gz", line)
    yield (
        "name length",
        module("analysis.expand", "Name 1", "Name 2", "x" * int(size * limits.NAME_CHARACTERS), *corpus),
    )
    yield "seeds", module("analysis.expand", *(f"Name {n}" for n in range(int(size * limits.SEEDS))), *corpus)
    rows = "".join(f"Name {n},Place {n}\n" for n in range(int(size * limits.EXAMPLE_ROWS)))
    yield (
        "example rows",
        module("analysis.table", "--examples", _file("rows.csv", f"name,place\n{rows}".encode()), *corpus),
    )
    extractor = (_FOLDER / "saved.json").read_bytes().ljust(int(size * limits.TABLE_BYTES))
    yield "extractor, padded", module("analysis.table", "--extractor", _file("large.json", extractor), *corpus)
    shutil.rmtree(_FOLDER / "added", ignore_errors=True)
    entry = b"<url><loc>%b/site/%%07d</loc></url>" % site.encode()
    entries = b"".join(entry % n for n in range(int(size * limits.SITEMAP_BYTES / len(entry % 0))))
    _file("site/sitemap.xml", b"<urlset>%b</urlset>" % entries)
    yield "sitemap", module("yukari", "crawl", f"{site}/site/", "--pages", 10, "--corpus", _FOLDER / "added")
    pairs = "".join(f"Name {n},Place {n}\n" for n in range(int(size * limits.PAIRS)))
    yield "pairs", module("analysis.cluster", _file("pairs.csv", pairs.encode()), *corpus)


def _rows(site: str) -> Iterator[tuple[object, ...]]:
    for size in (0.99, 1.01):
        for name, command in _cases(size, site):
            capped = ["prlimit", f"--data={_MEMORY_CAP}", f"--cpu={_CPU_SECONDS_CAP}", *command]
            timing = timed(capped, may_fail=True)
            said = timing.errors.replace(str(_FOLDER), "").strip().split("\n")[0][:110]
            yield name, "below" if size < 1 else "past", timing.seconds, timing.megabytes, timing.code, said


def main(data: Path | None = None) -> None:
    shutil.rmtree(_FOLDER, ignore_errors=True)
    (_FOLDER / "site").mkdir(parents=True)
    names = "".join(f"<li>Name {n}</li>" for n in range(2 * limits.SEEDS))
    told = "".join(f"<p>Name {n} is the {('mayor', 'governor')[n % 2]} of Place {n}.</p>" for n in range(2000))
    table = "".join(f"<tr><td>Name {n}<td>Place {n}" for n in range(2 * limits.EXAMPLE_ROWS))
    page = _file("names.html", f"<ul>{names}</ul>{told}<table>{table}</table>".encode())
    timed(module("analysis.corpus", "add", page, "--corpus", _FOLDER / "corpus"))
    examples = _file("rows.csv", b"name,place\nName 0,Place 0\nName 1,Place 1\nName 2,Place 2\n")
    saving = ("--save-extractor", _FOLDER / "saved.json", "--corpus", _FOLDER / "corpus")
    timed(module("analysis.table", "--examples", examples, *saving))
    _file("site/index.html", b"<p>The front page.")
    with served_folder(_FOLDER) as site:
        print_table("Limits", ("limit", "input", "seconds", "MB", "exit", "first message"), _rows(site))


if __name__ == "__main__":
    main()
