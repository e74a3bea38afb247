"""The plain recipe, as a user would write it: lxml's text, MeCab over whole pages, and scikit-learn.

It is told which pages to read for each pair by a substring test, so each page is tokenised once.
"""

import gzip
import json
import sys
from collections import defaultdict
from pathlib import Path

import lxml.html
import MeCab
import unidic_lite
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

BETWEEN, AROUND = 30, 10


def cluster_plainly(pages: str, pairs_file: str, clusters: int) -> None:
    pairs = [tuple(line.split("\t")) for line in Path(pairs_file).read_text(encoding="utf-8").splitlines()[1:]]
    tagger = MeCab.Tagger(f'-r /dev/null -d "{unidic_lite.DICDIR}"')
    contexts: dict[tuple[str, ...], list[str]] = defaultdict(list)
    with gzip.open(pages, "rt", encoding="utf-8") as file:
        for line in file:
            root = lxml.html.fromstring(
                json.loads(line)["html"].encode(), parser=lxml.html.HTMLParser(encoding="utf-8")
            )
            lxml.html.etree.strip_elements(root, "script", "style", with_tail=False)
            text = "".join(root.text_content().split())
            words, is_noun, word_at = [], [], []
            node = tagger.parseToNode(text)
            while node:
                surface = node.surface
                word_at += [len(words)] * len(surface)
                words.append(surface)
                is_noun.append(node.feature.startswith("名詞"))
                node = node.next
            for pair in pairs:
                if pair[0] in text and pair[1] in text:
                    for one, other in ((a, b) for a in _places(text, pair[0]) for b in _places(text, pair[1])):
                        first, last = sorted((word_at[one], word_at[other]))
                        if last - first <= BETWEEN:
                            window = range(max(0, first - AROUND), min(len(words), last + AROUND + 1))
                            contexts[pair] += [words[number] for number in window if is_noun[number]]
    vectors = TfidfVectorizer(analyzer=list).fit_transform(contexts.values())
    print(AgglomerativeClustering(clusters, metric="cosine", linkage="complete").fit_predict(vectors.toarray()))


def _places(text: str, name: str) -> list[int]:
    places = [text.find(name)]
    while places[-1] >= 0:
        places.append(text.find(name, places[-1] + 1))
    return places[:-1]


if __name__ == "__main__":
    cluster_plainly(sys.argv[1], sys.argv[2], int(sys.argv[3]))
