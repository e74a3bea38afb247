"""Clustering at the paper's size beside the plain recipe, and at 50,000 pairs."""

import gzip
import json
import random
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path

from analysis.cluster.pipeline import cluster
from analysis.corpus.reader import Corpus
from analysis.corpus.store import TREES_FOLDER
from analysis.inputs.readers import read_gold_pairs
from analysis.records.given import Pair, PairRow
from analysis.records.results import Snippet
from analysis.text.decode import decode
from benchmarks.harness import SCRATCH, Timing, cached_corpus, data_parser, module, print_table, timed

PAIRS, PAGES_A_PAIR, SENTENCES_A_PAGE = 143, 100, 3
MANY_PAIRS = 50_000
_KANA = "アイウエオカキクケコサシスセソタチツテトナニヌネノ"


def main(data: Path) -> None:
    gold = read_gold_pairs(data / "relations" / "ja-wikinews-politics.tsv")
    articles = data / "relations" / "ja-wikinews-politics.jsonl.gz"
    rows = []
    for name, carriers in (("news articles", _articles(articles)), ("web pages", _japanese_pages(data / "pages"))):
        pages, pairs = _job(name.replace(" ", "-"), lambda c=carriers: _paper_size(articles, gold, list(c)))  # type: ignore[misc]
        plain = timed(module("benchmarks.cluster_plain", pages, pairs, 5))
        ours, again = _first_and_second_cut(pages, pairs, 5)
        ratio = plain.seconds / ours.seconds
        rows.append((name, plain.seconds, ours.seconds, ratio, again.seconds, plain.megabytes, ours.megabytes))
    columns = ("Pages", "Plain recipe, s", "auto, s", "Times faster", "Another cut, s", "Plain, MB", "auto, MB")
    print_table(f"Clustering {PAIRS} pairs on {PAIRS * PAGES_A_PAIR:,} pages", columns, rows)

    rows = []
    for count in (MANY_PAIRS // 10, MANY_PAIRS):
        pages, pairs = _job(f"{count}-pairs", lambda n=count: _many_pairs(data / "relations", n))  # type: ignore[misc]
        ours, again = _first_and_second_cut(pages, pairs, 16)
        rows.append((f"{count:,}", ours.seconds, again.seconds, ours.megabytes))  # type: ignore[arg-type]
    print_table("Clustering many pairs", ("Pairs", "auto, s", "Another cut, s", "MB, workers included"), rows)


def _first_and_second_cut(pages: Path, pairs: Path, clusters: int) -> tuple[Timing, Timing]:
    corpus = cached_corpus(pages)
    shutil.rmtree(corpus / TREES_FOLDER, ignore_errors=True)
    command = module("analysis.cluster", pairs, "--corpus", corpus, "--format", "json", "--clusters")
    return timed([*command, str(clusters)]), timed([*command, str(clusters - 1)])


def _job(name: str, make: Callable[[], Iterable[tuple[Pair, dict[str, str]]]]) -> tuple[Path, Path]:
    """A file of pages and a file of pairs, written on first use."""
    pages, pairs = SCRATCH / f"cluster-{name}.jsonl.gz", SCRATCH / f"cluster-{name}.tsv"
    if not pairs.exists():
        SCRATCH.mkdir(exist_ok=True)
        named = {}
        with gzip.open(pages, "wt", compresslevel=1, encoding="utf-8") as file:
            for number, (pair, record) in enumerate(make()):
                named[pair] = None
                print(json.dumps({"url": f"https://s{number}.example/", **record}, ensure_ascii=False), file=file)
        pairs.write_text("".join(f"{one}\t{other}\n" for one, other in [("e1", "e2"), *named]), encoding="utf-8")
    return pages, pairs


def _texts(source: Path) -> list[str]:
    with gzip.open(source, "rt", encoding="utf-8") as file:
        return [json.loads(line)["text"] for line in file]


def _articles(source: Path) -> Iterator[str]:
    for text in _texts(source):
        yield "<html><body>" + "".join(f"<p>{escape(line)}</p>" for line in text.splitlines()) + "</body></html>"


def _japanese_pages(folder: Path) -> Iterator[str]:
    for path in sorted(path for path in folder.rglob("*") if path.is_file() and path.stat().st_size < 100_000):
        html = decode(path.read_bytes())
        if html.count("の") > 20 and "</body>" in html:
            yield html


def _sentences(source: Path, gold: dict[Pair, str]) -> Iterator[tuple[Pair, Snippet]]:
    with Corpus(cached_corpus(source)) as corpus:
        found = cluster(corpus, [PairRow(*pair) for pair in gold])
    return (((p.e1, p.e2), snippet) for group in found.clusters for p in group.pairs for snippet in p.evidence)


def _renamed(snippet: Snippet, old: Pair, new: Pair) -> str:
    text = snippet.snippet
    for start, end in reversed(snippet.spans):
        name = new[0] if text[start:end] in old[0] else new[1]
        text = text[:start] + name + text[end:]
    return text


def _paper_size(source: Path, gold: dict[Pair, str], carriers: list[str]) -> Iterator[tuple[Pair, dict[str, str]]]:
    """Real pages, each with a few real sentences about one relation, in which the names are invented."""
    by_relation = defaultdict(list)
    for pair, snippet in _sentences(source, gold):
        by_relation[gold[pair]].append((pair, snippet))
    chance = random.Random(0)
    for number in range(PAIRS):
        person, place = ("".join(chance.choices(_KANA, k=5)) for _ in range(2))
        sentences = by_relation[sorted(by_relation)[number % len(by_relation)]]
        for page in range(PAGES_A_PAIR):
            # The number keeps a sentence from passing for a copy of itself on another page.
            chosen = chance.sample(sentences, SENTENCES_A_PAGE)
            added = "".join(f"<p>{escape(_renamed(s, old, (f'{page}{person}', place)))}</p>" for old, s in chosen)
            yield (person, place), {"html": chance.choice(carriers).replace("</body>", added + "</body>", 1)}


def _many_pairs(folder: Path, count: int) -> Iterator[tuple[Pair, dict[str, str]]]:
    """The sentences of the largest set, again and again under new names."""
    gold = read_gold_pairs(folder / "en-fewrel-wiki.tsv")
    sentences = list(dict(_sentences(folder / "en-fewrel-wiki.jsonl.gz", gold)).items())
    random.Random(0).shuffle(sentences)
    for number in range(count):
        old, snippet = sentences[number % len(sentences)]
        new = (f"Q{number} {old[0]}", f"{old[1]} X{number}")
        yield new, {"text": _renamed(snippet, old, new)}


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
