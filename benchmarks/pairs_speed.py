"""What pair finding costs as the lists grow, through the command, start-up included."""

import random
import re
import shutil
from functools import partial
from pathlib import Path

from analysis.corpus.store import TREES_FOLDER
from analysis.inputs.readers import read_gold_pairs
from benchmarks.harness import SCRATCH, cached_corpus, data_parser, module, print_table, timed

KATAKANA = [chr(code) for code in range(ord("ア"), ord("ン"))]
LONG = 10_000


def list_arguments(label: str, columns: list[list[str]]) -> list[object]:
    arguments: list[object] = []
    for side, names in zip(("left", "right"), columns, strict=True):
        path = SCRATCH / f"{re.sub(r'[^a-z0-9]', '', label)}-{side}.txt"
        path.write_text("\n".join(names), encoding="utf-8")
        arguments += [f"--{side}", path]
    return arguments


def main(data: Path) -> None:
    chance = random.Random(1)
    corpus = cached_corpus(data / "pages")

    def columns(pattern: str) -> list[list[str]]:
        pairs = [pair for table in (data / "relations").glob(pattern) for pair in read_gold_pairs(table)]
        return [sorted(set(column)) for column in zip(*pairs, strict=True)]

    def padded(names: list[str], size: int) -> list[str]:
        made_up = ["".join(chance.choices(KATAKANA, k=6)) for _ in range(size - len(names))]
        return chance.sample(names + made_up, size)

    short = [padded(names, 100) for names in columns("*-politics.tsv")]
    lists = {
        "100 by 100 politicians and places": short,
        "10,000 by 10,000: the same, and names that no page holds": [padded(names, LONG) for names in short],
        "10,000 by 10,000 from all the gold tables, common words too": [padded(n, LONG) for n in columns("*.tsv")],
    }
    jobs = {label: list_arguments(label, names) for label, names in lists.items()}
    jobs["`--types person,place --lang ja`"] = ["--types", "person,place", "--lang", "ja"]
    no_cache = partial(shutil.rmtree, corpus / TREES_FOLDER, ignore_errors=True)
    commands = {
        label: module("analysis.pairs", *words, "--corpus", corpus, "--format", "json") for label, words in jobs.items()
    }
    timings = {label: (timed(command, 3, no_cache), timed(command)) for label, command in commands.items()}
    floor = next(iter(timings.values()))[0].seconds
    rows = [
        [label, first.seconds, first.seconds / floor, first.megabytes, again.seconds]
        for label, (first, again) in timings.items()
    ]
    print_table("Finding pairs in the real pages", ["Names", "Seconds", "Times the first", "MB", "Again, s"], rows)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
