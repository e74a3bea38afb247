"""What moves from one run of a job to the next, starting afresh and starting from the last run."""

import json
import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from analysis.cluster.pipeline import cluster
from analysis.corpus.importing import add_files
from analysis.corpus.reader import Corpus
from analysis.inputs.readers import read_gold_pairs
from analysis.records.given import Pair, PairRow
from benchmarks.harness import cached_corpus, data_parser, print_table

SETS = ("en-reuters-politics", "ja-wikinews-politics", "ja-wiki-places")
WEEKS = 20
STARTS = {"afresh": True, "last run": False}
Gold = Mapping[Pair, str]
Saved = dict[str, Any]


def main(data: Path) -> None:
    rows = []
    for name in SETS:
        gold = read_gold_pairs(data / "relations" / f"{name}.tsv")
        source = cached_corpus(data / "relations" / f"{name}.jsonl.gz")
        columns = (
            _one_sentence(source, gold),
            _another_relation(source, gold),
            _new_pairs(source, gold),
            _new_relation(source, gold),
        )
        rows += [(name, *row) for row in zip(STARTS, *columns, strict=True)]
    header = (
        "One sentence: moved, mean / most",
        "Another relation: followed",
        "New pairs: right",
        "New relation: found / others moved",
    )
    print_table("From one run to the next", ("Set", "Start", *header), rows)


def _run(folder: Path, pairs: Sequence[Pair] | Gold, last: Saved | None = None, fresh: bool = False) -> Saved:
    with Corpus(folder) as corpus:
        return cluster(corpus, [PairRow(*pair) for pair in pairs], last=last, fresh=fresh).to_dict()


def _ids(result: Saved) -> dict[Pair, int]:
    return {(pair["e1"], pair["e2"]): found["id"] for found in result["clusters"] for pair in found["pairs"]}


def _moved(before: Saved, after: Saved) -> int:
    now = _ids(after)
    return sum(now.get(pair, old) != old for pair, old in _ids(before).items())


def _relations(result: Saved, gold: Gold) -> dict[Pair, str]:
    """For each pair, the commonest relation in its cluster."""
    ids = _ids(result)
    held = {id: Counter(gold[pair] for pair in ids if ids[pair] == id) for id in set(ids.values())}
    return {pair: held[id].most_common(1)[0][0] for pair, id in ids.items()}


def _sentences(result: Saved, gold: Gold, relation: str, about: Pair) -> Iterator[str]:
    """The best snippet of each other pair in this relation, with its names replaced."""
    for pair in (pair for found in result["clusters"] for pair in found["pairs"]):
        names, text = (pair["e1"], pair["e2"]), pair["evidence"][0]["snippet"]
        if gold[names] == relation and names != about and all(name in text for name in names):
            yield text.replace(names[0], "\0").replace(names[1], about[1]).replace("\0", about[0])


def _add(folder: Path, week: int, sentences: Sequence[str]) -> None:
    records = ({"url": f"https://news.example/{week}/{n}", "text": text} for n, text in enumerate(sentences))
    path = folder / "news.jsonl"
    path.write_text("\n".join(map(json.dumps, records)))
    add_files([path], str(folder))


def _one_sentence(source: Path, gold: Gold) -> list[str]:
    """Each week one pair gains one sentence of its own relation."""
    chance, moves = random.Random(0), {start: list[int]() for start in STARTS}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(source, f"{scratch}/corpus"))
        first = _run(folder, gold)
        last = dict.fromkeys(STARTS, first)
        for week, pair in enumerate(chance.sample(sorted(_ids(first)), WEEKS)):
            _add(folder, week, [chance.choice(list(_sentences(first, gold, gold[pair], pair)))])
            for start, fresh in STARTS.items():
                before, last[start] = last[start], _run(folder, gold, last[start], fresh)
                moves[start].append(_moved(before, last[start]))
    return [f"{fmean(counts):.1f} / {max(counts)}" for counts in moves.values()]


def _another_relation(source: Path, gold: Gold) -> list[str]:
    """A pair with one or two snippets gains six sentences of another relation."""
    chance, first, followed = random.Random(0), _run(source, gold), Counter[str]()
    thin = [(p["e1"], p["e2"]) for found in first["clusters"] for p in found["pairs"] if len(p["evidence"]) < 3][:WEEKS]
    for pair in thin:
        relation = chance.choice(sorted(set(gold.values()) - {_relations(first, gold)[pair]}))
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(shutil.copytree(source, f"{scratch}/corpus"))
            _add(folder, 0, list(_sentences(first, gold, relation, pair))[:6])
            for start, fresh in STARTS.items():
                followed[start] += _relations(_run(folder, gold, first, fresh), gold)[pair] == relation
    return [f"{followed[start]} of {len(thin)}" for start in STARTS]


def _new_pairs(source: Path, gold: Gold) -> list[str]:
    """Each fifth of the pairs in turn arrives in the second week."""
    pairs, right = random.Random(0).sample(sorted(gold), len(gold)), Counter[str]()
    for late in (pairs[fifth::5] for fifth in range(5)):
        first = _run(source, [pair for pair in gold if pair not in late])
        for start, fresh in STARTS.items():
            relations = _relations(_run(source, gold, first, fresh), gold)
            right[start] += sum(relations.get(pair) == gold[pair] for pair in late)
    return [f"{right[start] / len(gold):.2f}" for start in STARTS]


def _new_relation(source: Path, gold: Gold) -> list[str]:
    """Each relation in turn arrives in the second week. It is found if most of its pairs lie in clusters of its own."""
    relations, found, moved = sorted(set(gold.values())), Counter[str](), Counter[str]()
    for relation in relations:
        first = _run(source, [pair for pair in gold if gold[pair] != relation])
        for start, fresh in STARTS.items():
            second = _run(source, gold, first, fresh)
            found[start] += (
                fmean(r == relation for p, r in _relations(second, gold).items() if gold[p] == relation) > 0.5
            )
            moved[start] += _moved(first, second)
    return [f"{found[start]} of {len(relations)} / {moved[start]}" for start in STARTS]


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
