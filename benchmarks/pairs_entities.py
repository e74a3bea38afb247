"""How well Japanese names are recognised: F1 of exact spans, on Stockmark's Wikipedia sentences.

The rules were written against the articles with an even id. These figures are for those with an odd one.
"""

import gzip
import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from analysis.mentions.entities.japanese import japanese_entities
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TYPES, TypedSpan
from analysis.mentions.entities.spacy_pipeline import spacy_entities
from analysis.text.words import dictionary_name, japanese_words
from benchmarks.harness import data_parser, print_table

Recogniser = Callable[[Sequence[str]], Iterable[Iterable[TypedSpan]]]

GOLD_TYPES = {"人名": PERSON, "地名": PLACE} | dict.fromkeys(("法人名", "政治的組織名", "その他の組織名"), ORGANISATION)
TAG_TYPES = {"名詞-固有名詞-人名": PERSON, "名詞-固有名詞-地名": PLACE, "名詞-固有名詞-一般": ORGANISATION}
DEBIAN_UNIDIC = Path("/var/lib/mecab/dic/unidic")


def runs_of_tags(lines: Sequence[str]) -> Iterator[list[TypedSpan]]:
    for line in lines:
        runs = groupby(japanese_words(line), lambda word: TAG_TYPES.get("-".join(word.tag.split("-")[:3])))
        typed = [(kind, list(words)) for kind, words in runs]
        yield [TypedSpan(words[0].start, words[-1].end, kind) for kind, words in typed if kind]


def rules(dictionary: str | None, lines: Sequence[str]) -> Iterator[Iterable[TypedSpan]]:
    return (japanese_entities(line, dictionary) for line in lines)


def main(data: Path, pipelines: Sequence[str] = ()) -> None:
    with gzip.open(data / "ja-named-entities.json.gz") as file:
        sentences = [sentence for sentence in json.load(file) if int(sentence["curid"]) % 2]
    lines = [sentence["text"] for sentence in sentences]
    gold = {
        (number, *entity["span"], GOLD_TYPES.get(entity["type"]))
        for number, sentence in enumerate(sentences)
        for entity in sentence["entities"]
    }
    recognisers: dict[str, Recogniser] = {"Plain runs of tags": runs_of_tags}
    for dictionary in (None, *([str(DEBIAN_UNIDIC)] if DEBIAN_UNIDIC.exists() else [])):
        recognisers[f"Rules, {dictionary_name(dictionary)}"] = partial(rules, dictionary)
    recognisers |= {f"`--spacy {name}`": partial(spacy_entities, name=name) for name in pipelines}
    rows = []
    for name, recognise in recognisers.items():
        [list(entities) for entities in recognise(lines[:1])]  # loading is not timed
        started = time.process_time()
        found = {(number, *entity) for number, entities in enumerate(recognise(lines)) for entity in entities}
        speed = len(lines) / (time.process_time() - started)
        by_type = [[{entity for entity in side if entity[3] == kind} for side in (gold, found)] for kind in TYPES]
        rows.append([name, *(f"{2 * len(g & f) / (len(g) + len(f)):.2f}" for g, f in by_type), speed])
    print_table(f"Names in {len(lines):,} held-out sentences", ["Recogniser", *TYPES, "Sentences a second"], rows)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--spacy", action="append", default=[], metavar="PIPELINE", help="measure this pipeline too")
    arguments = parser.parse_args()
    main(arguments.data, arguments.spacy)
