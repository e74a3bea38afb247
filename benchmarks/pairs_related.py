"""How many of the pairs found with no lists are related, on Re-DocRED's Wikipedia introductions."""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analysis.corpus.reader import Corpus
from analysis.pairs.options import PairsOptions
from analysis.pairs.related import pairs_of_types
from benchmarks.harness import SCRATCH, cached_corpus, data_parser, print_table


def letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def measured(label: str, documents: Sequence[dict[str, Any]]) -> list[object]:
    """A pair is right if the gold has any relation between the two entities, and no earlier pair has found it."""
    gold, bearers = set(), defaultdict(set)
    for number, document in enumerate(documents):
        named = {i for i, entity in enumerate(document["entities"]) if entity["type"] in ("PER", "ORG", "LOC")}
        for entity in named:
            for mention in document["entities"][entity]["mentions"]:
                bearers[letters(mention["name"])].add((number, entity))
        related = ({relation["head"], relation["tail"]} for relation in document["relations"])
        gold |= {frozenset((number, entity) for entity in two) for two in related if len(two) == 2 and two <= named}
    SCRATCH.mkdir(exist_ok=True)
    source = SCRATCH / f"docred-{label}.jsonl"
    source.write_text("".join(json.dumps({"text": document["text"]}) + "\n" for document in documents))
    with Corpus(cached_corpus(source)) as corpus:
        pairs = pairs_of_types(corpus, PairsOptions()).pairs
    found, right = set[frozenset[tuple[int, int]]](), 0
    for pair in pairs:
        facts = gold & {frozenset((a, b)) for a in bearers[letters(pair.e1)] for b in bearers[letters(pair.e2)]}
        right += not facts <= found
        found |= facts
    return [label, len(pairs), f"{right / max(1, len(pairs)):.2f}", f"{len(found) / len(gold):.2f}"]


def main(data: Path) -> None:
    documents = json.loads(gzip.decompress((data / "en-docred.json.gz").read_bytes()))
    tuning = [document for number, document in enumerate(documents) if number % 4 < 3]
    rows = [measured("tuning", tuning), measured("held-out", documents[3::4])]
    print_table("Related pairs from documents alone", ["Documents", "Pairs", "Precision", "Recall"], rows)


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
