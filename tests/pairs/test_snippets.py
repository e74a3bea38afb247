import random

import pytest

from analysis.page.model import Page
from analysis.page.packing import PackedText, packed_text
from analysis.page.snippets import snippet_of
from analysis.text.fold import fold_text


def document_of(text):
    packed = PackedText.of(packed_text(text, fold_text(text), ()))
    return Page(1, "https://a.example/", "a.example", "A", "2020-01-02", b"", packed)


@pytest.mark.parametrize(
    "text, names, passage",
    [
        ("雨だった。京都市長の門川大作が来た。晴れた。", ["門川大作", "京都"], "京都市長の門川大作が来た。"),
        (
            "It rained. Mr. Ito left the U.S. for Peru. He came back.",
            ["Ito", "Peru"],
            "Mr. Ito left the U.S. for Peru.",
        ),
        ("見出し\n青森県\n青森市\n次", ["青森県", "青森市"], "青森県 青森市"),
        ("あ" * 99 + "森と林" + "い" * 99, ["森", "林"], "…" + "あ" * 40 + "森と林" + "い" * 40 + "…"),
        ("words " * 40 + "Ito, Peru" + " words" * 40, ["Ito", "Peru"], f"…{'words ' * 13}Ito, Peru{' words' * 13}…"),
    ],
)
def test_a_snippet_is_the_sentence_that_holds_the_names(text, names, passage):
    spans = [(text.index(name), text.index(name) + len(name)) for name in names]
    assert snippet_of(document_of(text), spans).snippet == passage


def test_spans_point_at_the_names_whatever_stands_around_them():
    chance = random.Random(1)
    for _ in range(300):
        before, between, after = (
            "".join(
                chance.choices(["word ", "あ", "。", "\n", "done. Then "], [30, 30, 1, 1, 1], k=chance.randrange(60))
            )
            for _ in range(3)
        )
        text = f"{before}Peru{between}森{after}"
        spans = [(text.index("森"), text.index("森") + 1), (len(before), len(before) + 4)]
        found = snippet_of(document_of(text), spans)
        assert [found.snippet[start:end] for start, end in found.spans] == ["Peru", "森"]
        assert "\n" not in found.snippet
