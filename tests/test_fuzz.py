"""Random tag soup and random JSON Lines, through every parser of pages and every analysis."""

import json
import os
import random

import pytest

from analysis.api import open_corpus

NAMES = ["Ohio", "Utah", "Maine", "Columbus", "青森県", "青森市", "鳥取県", "鳥取市", "小泉純一郎", "states", "県"]
TAGS = "a b br dd div dl dt h2 li nav option p pre rp rt ruby script select span sup table td th title tr ul".split()
ATTRIBUTES = [
    "",
    "",
    " href=''",
    " href=#",
    " href=a",
    " rowspan=3",
    " colspan=999",
    " rowspan=²",
    " hidden",
    " class=x",
]
TEXTS = [
    *(
        " ",
        "\n",
        "、",
        ", ",
        " and ",
        "。",
        ". ",
        ": ",
        "(",
        ")",
        "（",
        "などの",
        " such as ",
        "は",
        "の知事",
        "1.",
        "-",
    ),
    *(
        "\x00",
        "\x01",
        "\x02",
        "\x03",
        "\x06",
        "\x07",
        "\x0e",
        "&#2;",
        "&#10;",
        "&",
        "<",
        "\u3099",
        "ﾞ",
        "㈱",
        "İ",
        "\u200b",
    ),
]
EMBEDDED = [
    '<script type="application/ld+json">{"itemListElement": [{"name": "NAME"}, {"name": ["NAME", null]}]}</script>',
    '<script type="application/json">[[{"a": "NAME"}, 1e999, "\\ud800"]',
    '<script>window.__STATE__ = {"NAME": {"NAME": "NAME"}};</script>',
]


def soup(generator):
    def piece():
        kind, tag = generator.randrange(8), generator.choice(TAGS)
        if not generator.randrange(100):
            return generator.choice(EMBEDDED).replace("NAME", generator.choice(NAMES + TEXTS))
        if kind < 3:
            return f"</{tag}>" if kind == 0 else f"<{tag}{generator.choice(ATTRIBUTES)}>"
        return generator.choice(NAMES if kind < 6 else TEXTS)

    return "".join(piece() for _ in range(generator.randrange(300)))


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_SEEDS", 3))))
def test_nothing_crashes_and_every_snippet_holds_its_names(tmp_path, seed):
    generator = random.Random(seed)
    lines = [json.dumps({generator.choice(["html", "html", "text"]): soup(generator)}) for _ in range(60)]
    for line in lines[:10]:
        at = generator.randrange(len(line))
        lines.append(
            line[:at] + generator.choice(['"', "\\ud800", '","date":"0000-1-1","url":"//[","x":"']) + line[at:]
        )
    (tmp_path / "soup.jsonl").write_text("\n".join(lines), encoding="utf-8")
    corpus = open_corpus(tmp_path / "corpus")
    assert corpus.add(tmp_path / "soup.jsonl").new >= 50

    pairs = [("Ohio", "Columbus"), ("青森県", "青森市"), ("小泉純一郎", "鳥取県")]
    clusterings = [corpus.cluster(pairs, method=method) for method in ("auto", "mori")]
    results = [
        *(corpus.expand(generator.sample(NAMES, 2), method=method) for method in ("auto", "seal", "bayes")),
        *(corpus.expand(category=name) for name in ("states", "県")),
        corpus.pairs(like=pairs[:2]),
        corpus.pairs(NAMES),
        corpus.pairs(types="person,place"),
        found := corpus.pairs(types="person,place,organisation"),
        corpus.cluster(found) if found.pairs else found,
        corpus.pairs(about="小泉純一郎"),
        *(corpus.table(row=row) for row in ("page", "item")),
        *(corpus.table([{"a": a, "b": b} for a, b in pairs], row=row) for row in ("page", "item")),
        corpus.table(names=NAMES),
        *clusterings,
    ]
    for result in results:
        for name in ("out.html", "out.gexf", "out.csv"):
            result.save(tmp_path / name)
    placed = [pair for result in clusterings for cluster in result.clusters for pair in cluster.pairs]
    assert placed
    for pair in placed:
        for found in pair.evidence:
            assert all(found.snippet[start] in pair.e1 + pair.e2 for start, _ in found.spans)
