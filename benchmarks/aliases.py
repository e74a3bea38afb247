"""How well spellings are merged into entities, against the coreference in Re-DocRED's Wikipedia introductions.

It counts pairs of different spellings in one document, of those that were recognised with the annotators' span.
"""

import gzip
import json
from itertools import combinations
from pathlib import Path

from analysis.corpus.reader import Corpus
from analysis.mentions.entities.pipeline import find_entities
from analysis.text.names import key_of
from benchmarks.harness import SCRATCH, cached_corpus, data_parser, print_table


def main(data: Path) -> None:
    with gzip.open(data / "en-docred.json.gz") as file:
        documents = {f"http://docred.example/{number}": document for number, document in enumerate(json.load(file))}
    source = SCRATCH / "docred-introductions.jsonl"
    if not source.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        lines = (json.dumps({"url": url, "text": document["text"]}) for url, document in documents.items())
        source.write_text("\n".join(lines), encoding="utf-8")
    gold, merged = set(), set()
    with Corpus(cached_corpus(source)) as corpus:
        entities = find_entities(corpus, sorted(corpus.page_ids()))
        for page in map(corpus.page, corpus.page_ids()):
            truth = {
                key_of(mention["name"]): number
                for number, entity in enumerate(documents[page.url]["entities"])
                for mention in entity["mentions"]
                if entity["type"] in ("PER", "LOC", "ORG")
            }
            found = {key_of(page.text[start:end]): key for key, start, end in entities.mentions(page.id)}
            # The annotators keep a demonym apart from its country, and so does an entity's list of aliases.
            shown = [name for name in sorted(found.keys() & truth.keys()) if entities.keys_for(name)]
            gold |= {(page.url, a, b) for a, b in combinations(shown, 2) if truth[a] == truth[b]}
            merged |= {(page.url, a, b) for a, b in combinations(shown, 2) if found[a] == found[b]}
    right = len(gold & merged)
    row = [len(merged), len(gold), f"{right / max(1, len(merged)):.2f}", f"{right / max(1, len(gold)):.2f}"]
    print_table("Pairs of spellings", ["Merged", "Coreferent", "Precision", "Recall"], [row])


if __name__ == "__main__":
    main(data_parser(__doc__).parse_args().data)
