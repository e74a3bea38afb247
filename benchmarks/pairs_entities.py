"""How well names are recognised: F1 of exact spans, on Stockmark's Japanese sentences and on WikiGold's English.

Rules and constants were chosen on the articles with an even id. These figures are for those with an odd one.
"""

import gzip
import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from analysis.encoder.models import TAGGER, installed
from analysis.mentions.entities.english import english_names
from analysis.mentions.entities.japanese import japanese_names
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TYPES, TypedSpan
from analysis.mentions.entities.spacy_pipeline import load_pipeline, spacy_entities
from analysis.text.words import dictionary_name, japanese_words
from benchmarks.harness import data_parser, print_table

Recogniser = Callable[[Sequence[str]], Iterable[Iterable[TypedSpan]]]  # from an article's lines to each line's names

GOLD_TYPES = {"人名": PERSON, "PER": PERSON, "地名": PLACE, "LOC": PLACE}
GOLD_TYPES |= dict.fromkeys(("法人名", "政治的組織名", "その他の組織名", "ORG"), ORGANISATION)
TAG_TYPES = {"名詞-固有名詞-人名": PERSON, "名詞-固有名詞-地名": PLACE, "名詞-固有名詞-一般": ORGANISATION}
DEBIAN_UNIDIC = Path("/var/lib/mecab/dic/unidic")


def runs_of_tags(lines: Sequence[str]) -> Iterator[list[TypedSpan]]:
    for line in lines:
        runs = groupby(japanese_words(line), lambda word: TAG_TYPES.get("-".join(word.tag.split("-")[:3])))
        typed = [(kind, list(words)) for kind, words in runs]
        yield [TypedSpan(words[0].start, words[-1].end, kind) for kind, words in typed if kind]


def recognisers_for(language: str, pipelines: Sequence[str]) -> dict[str, Recogniser]:
    recognisers: dict[str, Recogniser] = {}
    if language == "ja":
        recognisers["Plain runs of tags"] = runs_of_tags
        for dictionary in (None, *([str(DEBIAN_UNIDIC)] if DEBIAN_UNIDIC.exists() else [])):
            recognisers[f"Rules, {dictionary_name(dictionary)}"] = partial(japanese_names, dictionary=dictionary)
    elif tagger := installed(TAGGER):
        recognisers[TAGGER] = lambda lines: english_names([lines], tagger)[0]
    named = (name for name in pipelines if load_pipeline(name).lang == language)
    return recognisers | {f"`--spacy {name}`": partial(spacy_entities, name=name) for name in named}


def measure(data: Path, language: str, pipelines: Sequence[str]) -> None:
    articles = defaultdict(list)
    with gzip.open(data / f"{language}-named-entities.json.gz") as file:
        for sentence in json.load(file):
            if int(sentence["curid"]) % 2:
                articles[sentence["curid"]].append(sentence)
    texts = [[sentence["text"] for sentence in article] for article in articles.values()]
    sentences = [sentence for article in articles.values() for sentence in article]
    gold = {
        (number, *entity["span"], GOLD_TYPES.get(entity["type"]))
        for number, sentence in enumerate(sentences)
        for entity in sentence["entities"]
    }
    rows = []
    for name, recognise in recognisers_for(language, pipelines).items():
        list(recognise(texts[0]))  # loading is not timed
        started = time.process_time()
        by_sentence = [names for lines in texts for names in recognise(lines)]
        speed = len(sentences) / (time.process_time() - started)
        found = {(number, *span) for number, names in enumerate(by_sentence) for span in names}
        by_type = [[{span for span in side if span[3] == kind} for side in (gold, found)] for kind in TYPES]
        rows.append([name, *(f"{2 * len(g & f) / (len(g) + len(f)):.3f}" for g, f in by_type), speed])
    title = f"Names in {len(sentences):,} held-out sentences ({language})"
    print_table(title, ["Recogniser", *TYPES, "Sentences a second"], rows)


def main(data: Path, pipelines: Sequence[str] = ()) -> None:
    for language in ("ja", "en"):
        measure(data, language, pipelines)


if __name__ == "__main__":
    parser = data_parser(__doc__)
    parser.add_argument("--spacy", action="append", default=[], metavar="PIPELINE", help="measure this pipeline too")
    arguments = parser.parse_args()
    main(arguments.data, arguments.spacy)
