"""Reading and exporting, on generated tables; and what a user dictionary does to real text."""

import gzip
import json
import os
import random
import shlex
import shutil
import statistics
import subprocess
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from analysis.output.formats import EXTENSIONS, save
from analysis.output.sheets import as_rows
from analysis.records.clusters import Cluster, ClusteredPair, Clustering, Tree
from analysis.records.results import Candidate, Expansion, Listing, Run, Snippet
from analysis.text.words import find_dictionary
from benchmarks.harness import SCRATCH, data_parser, print_table, python, timed

FOLDER = SCRATCH / "output"
ROWS = 10_000
_KANJI = "山川田中村本小林高橋井上木下東西南北大原野松島石藤"
_OURS = "import sys; from analysis.inputs.readers import read_pairs; read_pairs(sys.argv[1])"
_PANDAS = """import sys, pandas
read = pandas.read_excel if sys.argv[1].endswith("xlsx") else pandas.read_csv
read(sys.argv[1], dtype=str, keep_default_na=False).drop_duplicates().to_dict("records")"""


def _name(rng: random.Random, length: int) -> str:
    return "".join(rng.choices(_KANJI, k=length))


def generated_set(rows: int) -> Expansion:
    rng = random.Random(0)
    pages = [Listing(f"https://site{n}.example/list", _name(rng, 12), (("<li><a>", "</a></li>"),)) for n in range(500)]
    found = (Candidate(_name(rng, 5), 1 / n, n <= rows / 2, tuple(rng.sample(pages, 3)), 3) for n in range(1, rows + 1))
    return Expansion(("東京都", "大阪府"), tuple(found), Run())


def generated_clusters(rows: int) -> Clustering:
    rng, clusters = random.Random(0), []
    for id in range(1, 21):
        x, y, pairs = rng.random(), rng.random(), []
        for _ in range(rows // 20):
            e1, e2 = _name(rng, 5), _name(rng, 2)
            texts = (f"{e1}は{e2}の{_name(rng, 70)}" for _ in range(3))
            urls = (f"https://news.example/{rng.randrange(rows)}" for _ in range(3))
            found = tuple(
                Snippet(u, "記事", "2024-05-01", t, ((0, 5), (6, 8))) for u, t in zip(urls, texts, strict=True)
            )
            at = rng.gauss(x, 0.04), rng.gauss(y, 0.04)
            pairs.append(ClusteredPair(e1, e2, found, (_name(rng, 2),), rng.random(), id % 20 + 1, at))
        clusters.append(Cluster(id, tuple(_name(rng, 3) for _ in range(5)), tuple(pairs)))
    leaves = tuple(((pair.e1, pair.e2),) for cluster in clusters for pair in cluster.pairs)
    merges = tuple((2 * n, 2 * n + 1, n / rows) for n in range(rows - 1))
    return Clustering(tuple(clusters), (), Run(), Tree(leaves, merges))


def _seconds(function: Callable[..., object], *arguments: object) -> float:
    """The median of five runs, since the small ones take milliseconds."""
    return statistics.median(timeit.repeat(partial(function, *arguments), "gc.enable()", number=1, repeat=5))


def reading() -> None:
    import pandas

    rng, rows = random.Random(0), []
    for count, extension in ((100, "csv"), (ROWS, "csv"), (10 * ROWS, "csv"), (100, "xlsx"), (ROWS, "xlsx")):
        pairs = [(f"{n:06}", _name(rng, 4), _name(rng, 2)) for n in range(count)]
        frame, path = pandas.DataFrame(pairs, columns=["id", "e1", "e2"]), FOLDER / f"pairs.{extension}"
        getattr(frame, "to_csv" if extension == "csv" else "to_excel")(path, index=False)
        ours, peer = timed(python(_OURS, path), 3), timed(python(_PANDAS, path), 3)
        rows.append(
            (f"{count:,} pairs, {extension}", ours.seconds, peer.seconds, peer.seconds / ours.seconds, ours.megabytes)
        )
    print_table("Reading a file, start-up included", ("file", "Yukari s", "pandas s", "times faster", "MB"), rows)


def exporting() -> None:
    import pandas

    result, tenth, rows = generated_clusters(ROWS), generated_clusters(ROWS // 10), []
    columns, cells = as_rows(result)
    peers = {
        ".csv": lambda path: pandas.DataFrame(cells, columns=columns).to_csv(path),
        ".xlsx": lambda path: pandas.DataFrame(cells, columns=columns).to_excel(path),
    }
    for extension in EXTENSIONS:
        small, large = FOLDER / f"small{extension}", FOLDER / f"large{extension}"
        save(generated_clusters(20), FOLDER / f"warm{extension}")
        times = _seconds(save, tenth, small), _seconds(save, result, large)
        peer = _seconds(peers[extension], FOLDER / f"peer{extension}") if extension in peers else ""
        rows.append((extension, *times, times[1] / times[0], peer, large.stat().st_size / 2**20))
    titles = ("format", f"{ROWS // 10:,} pairs s", f"{ROWS:,} pairs s", "growth", "pandas s", "file MB")
    print_table("Exporting clusters, three snippets a pair", titles, rows)


Spans = Callable[[str], set[tuple[int, int]]]


def user_dictionary(data: Path) -> None:
    """Labelled names become the dictionary, and are then looked for in the sentences that they came from."""
    import MeCab
    import sudachidict_small
    import sudachipy

    with gzip.open(data / "ja-named-entities.json.gz", "rt", encoding="utf-8") as file:
        sentences = json.load(file)
    names = {entity["name"] for sentence in sentences for entity in sentence["entities"]}
    source, compiled, system = FOLDER / "names.mecab.csv", str(FOLDER / "names.dic"), str(find_dictionary())
    save(result := Expansion(tuple(sorted(names)), (), Run()), source)
    build = python("from fugashi.cli import build_dict; build_dict()", "-d", system, "-u", compiled)
    subprocess.run([*build, "-f", "utf8", "-t", "utf8", str(source)], check=True, capture_output=True)

    def spans(tagger: MeCab.Tagger, text: str) -> set[tuple[int, int]]:
        node, end, found = tagger.parseToNode(text).next, 0, set()
        while node.next:
            start = text.index(node.surface, end)
            found.add((start, end := start + len(node.surface)))
            node = node.next
        return found

    def sudachi_spans(tokenizer: sudachipy.Tokenizer, text: str) -> set[tuple[int, int]]:
        return {(word.begin(), word.end()) for word in tokenizer.tokenize(text)}

    def measured(plain: Spans, ours: Spans) -> tuple[float, float, str]:
        mentions = words = cut = whole_before = whole_after = 0
        for sentence in sentences:
            labelled = {tuple(entity["span"]) for entity in sentence["entities"]}
            before, after = plain(sentence["text"]), ours(sentence["text"])
            others = [(a, b) for a, b in before if not any(a < end and start < b for start, end in labelled)]
            mentions, words = mentions + len(labelled), words + len(others)
            whole_before, whole_after = whole_before + len(labelled & before), whole_after + len(labelled & after)
            cut += sum(any(a < start < b for start, _ in after) for a, b in others)
        return 100 * whole_before / mentions, 100 * whole_after / mentions, f"{cut} of {words:,}"

    taggers = [MeCab.Tagger(shlex.join(["-r", os.devnull, "-d", system, *more])) for more in ([], ["-u", compiled])]
    rows = [("MeCab", *measured(*(partial(spans, tagger) for tagger in taggers)))]
    save(result, source := FOLDER / "names.sudachi.csv")
    system, compiled = str(Path(sudachidict_small.__file__).parent / "resources" / "system.dic"), f"{source}.dic"
    Path(compiled).unlink(missing_ok=True)
    build = python("from sudachipy.command_line import main; main()", "ubuild", "-s", system, "-o", compiled, source)
    subprocess.run(build, check=True, capture_output=True)
    loaded = [sudachipy.Dictionary(sudachipy.Config(system=system, user=user)) for user in ([], [compiled])]
    rows.append(("Sudachi", *measured(*(partial(sudachi_spans, each.tokenizer()) for each in loaded))))
    title = f"A user dictionary of {len(names):,} names"
    print_table(
        title, ("analyser", "mentions that are one word without it, %", "with it, %", "other words cut apart"), rows
    )


def main(data: Path) -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    reading()
    exporting()
    user_dictionary(data)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
