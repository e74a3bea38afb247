"""A job's second run, after 1% of its pages have changed, beside its first. Both include storing and indexing."""

import gzip
import json
import shutil
from pathlib import Path

from benchmarks.harness import SCRATCH, data_parser, module, print_table, timed
from benchmarks.tenfold import html_files

_FOLDER = SCRATCH / "second-run"
_ARTICLES = 1000
_CHANGED_EVERY = 100


def _run(pages: Path, job: str) -> float:
    (_FOLDER / "jobs.toml").write_text(f"[jobs.weekly]\noffline = true\n{job}\n", encoding="utf-8")
    adding = timed(module("yukari", "add", pages, "--corpus", _FOLDER / "corpus"))
    return adding.seconds + timed(module("yukari", "run", _FOLDER / "jobs.toml")).seconds


def _both_runs(records: list[dict[str, str]], job: str) -> tuple[int, float, float, float]:
    shutil.rmtree(_FOLDER, ignore_errors=True)
    _FOLDER.mkdir(parents=True)
    field = "html" if "html" in records[0] else "text"
    changed = [one | {field: one[field] + "\nThis page was checked again."} for one in records[::_CHANGED_EVERY]]
    seconds = []
    for week, some in enumerate((records, changed), 1):
        file = _FOLDER / f"week-{week}.jsonl"
        file.write_text("".join(json.dumps(one | {"date": f"2024-01-0{week}"}) + "\n" for one in some))
        seconds.append(_run(file, job))
    return len(records), seconds[0], seconds[1], seconds[1] / seconds[0]


def _documents(data: Path, name: str, most: int | None = None) -> list[dict[str, str]]:
    with gzip.open(data / "relations" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines][:most]
    return [{"url": f"https://news.example/{number}", "text": text} for number, text in enumerate(texts)]


def main(data: Path) -> None:
    pages = [
        {"url": f"https://{path.parent.name}.example/{path.name}", "html": path.read_text("utf-8", "replace")}
        for path in html_files(data / "pages")
    ]

    def clustering(name: str) -> tuple[list[dict[str, str]], str]:
        return _documents(data, name), f"cluster = {json.dumps(str((data / 'relations' / name).resolve()) + '.tsv')}"

    jobs = {
        "A set": (pages, 'expand = ["Ohio", "Utah", "Maine"]'),
        "Clusters, ja-wiki-places": clustering("ja-wiki-places"),
        "Clusters, en-conll04": clustering("en-conll04"),
        "A network, Reuters": (_documents(data, "en-reuters-politics", _ARTICLES), "network = {}"),
        "A network, Wikipedia's people": (_documents(data, "ja-wiki-people", _ARTICLES), "network = {}"),
    }
    rows = ((name, *_both_runs(*job)) for name, job in jobs.items())
    print_table("Whole commands, with the installed models", ("Job", "Pages", "First, s", "Second, s", "Share"), rows)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
