import json
import random

import numpy as np
import pytest

from analysis.corpus.maintenance import remove
from analysis.corpus.reader import Corpus
from analysis.encoder import models
from analysis.encoder.models import choose_model, named_model
from analysis.encoder.runtime import Marked, load, tokens_of
from analysis.encoder.vectors import CACHE_FILE, encode
from analysis.records.errors import YukariError
from analysis.terminal import Progress, listening

PAGES = ["<p>One page.", "<p>Another page."]
TEXTS = [Marked("Ann met Bo.", ((0, 3), (8, 10))), Marked("Cy met Dee.", ((0, 2),), ((3, 6),)), Marked("No span.")]


def encoded(corpus, model, texts):
    """The vectors as lists, and how many texts went through the model."""
    events = []
    with listening(events.append):
        arrays = encode(corpus, model, texts)
    return [array.tolist() for array in arrays], [event.done for event in events if isinstance(event, Progress)][-1]


def test_a_text_is_encoded_once_and_alike_in_any_company(source, corpus_of):
    model, corpus = named_model(str(source)), corpus_of(PAGES)
    vectors, count = encoded(corpus, model, TEXTS * 2)
    assert (list(map(len, vectors)), count) == ([2, 2, 0] * 2, 3)
    assert encoded(corpus, model, [TEXTS[1], Marked("New.", ((0, 3),))])[1] == 1
    assert encoded(corpus, model, TEXTS[:2]) == (vectors[:2], 0)
    assert encoded(corpus_of(PAGES), model, TEXTS[1:2]) == (vectors[1:2], 1)


def test_a_changed_folder_is_another_model(source, corpus_of):
    corpus, before = corpus_of(PAGES), named_model(str(source))
    encoded(corpus, before, TEXTS[:2])
    config = json.loads((source / "config.json").read_text())
    (source / "config.json").write_text(json.dumps(config | {"num_attention_heads": 4}))
    after = named_model(str(source))
    assert str(after) != str(before) and models.installed_models() == [after]
    assert encoded(corpus, after, TEXTS[:2])[1] == 2


def test_the_cache_may_be_damaged_or_unwritable_and_goes_with_a_removed_page(source, corpus_of):
    model, corpus = named_model(str(source)), corpus_of(PAGES)
    cache = corpus.stores[0].folder / CACHE_FILE
    cache.parent.touch()
    vectors, _ = encoded(corpus, model, TEXTS[:2])
    cache.parent.unlink()
    cache.parent.mkdir()
    cache.write_bytes(b"not a database" * 100)
    assert [encoded(corpus, model, TEXTS[:2]) for _ in range(2)] == [(vectors, 2), (vectors, 0)]
    corpus.close()
    remove(corpus.folders[0], ["https://site0.example/"], [])
    assert not cache.exists()


def test_dask_gives_the_same_vectors(source, corpus_of):
    from distributed import LocalCluster

    model = named_model(str(source))
    with (
        LocalCluster(n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None) as dask,
        Corpus(corpus_of(PAGES).folders, dask.scheduler_address) as corpus,
    ):
        assert encoded(corpus, model, TEXTS) == encoded(corpus_of(PAGES), model, TEXTS)


def test_places_follow_their_words_around_masks(source):
    model, chance = named_model(str(source)), random.Random(0)
    for _ in range(100):
        words = ["".join(chance.choices("abc", k=chance.randint(1, 5))) for _ in range(6)]
        spans = [(start := len(" ".join([*words[:n], ""])), start + len(word)) for n, word in enumerate(words)]
        order = chance.sample(range(6), 6)
        shown, hidden = (tuple(spans[n] for n in part) for part in (order[:3], order[3:]))
        ids, places = tokens_of(model, Marked(" ".join(words), shown, hidden))
        alone = [tokens_of(model, Marked(words[n])).ids[1:-1] for n in order[:3]]
        assert [ids[start:end] for start, end in places] == [*alone, [3], [3], [3]]


def test_a_mask_on_a_page_is_text_and_a_long_text_is_cut(source, corpus_of):
    model = named_model(str(source))
    assert 3 not in tokens_of(model, Marked("a [MASK] b")).ids
    (vectors,) = encode(corpus_of(PAGES), model, [Marked("ab " * 400, ((0, 2), (1197, 1199)))])
    assert vectors.shape == (2, 16) and np.isfinite(vectors).all()


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.safetensors", None, "lacks model.safetensors"),
        ("model.safetensors", "torn", "cannot be read"),
        ("tokenizer.json", "{}", "cannot be read"),
        ("config.json", '{"model_type": "gpt2"}', "its type is gpt2"),
    ],
)
def test_a_bad_folder_is_named_and_leaves_nothing(source, file, content, message):
    (source / file).unlink()
    if content:
        (source / file).write_text(content)
    with pytest.raises(YukariError, match=message):
        named_model(str(source))
    assert not [path for path in models.models_home().glob("*") if path.is_dir()]


def test_a_damaged_model_says_how_to_mend_it(source, corpus_of):
    model = named_model(str(source))
    load.cache_clear()
    (model.folder / "model.bin").write_bytes(b"")
    with pytest.raises(YukariError, match="yukari models remove tiny"):
        encode(corpus_of(PAGES), model, TEXTS)


def test_without_a_model_one_note_says_what_it_would_gain():
    note = "A pretrained encoder would help; `yukari models get ja` downloads one."
    assert choose_model(None, {"en", "ja"}, "help") == (None, (note,))
    assert choose_model("none", {"en"}, "help") == (None, ())
    with pytest.raises(YukariError, match="yukari models get some/model"):
        choose_model("some/model", {"en"}, "help")


@pytest.mark.parametrize(
    ("language", "frame", "names"),
    [
        ("en", "She wrote about {} last year.", ["Portugal", "Hungary", "Charles Darwin", "Isaac Newton"]),
        ("ja", "彼女は昨年、{}について書いた。", ["ポルトガル", "ハンガリー", "夏目漱石", "芥川龍之介"]),
    ],
)
def test_the_real_models_put_names_of_a_kind_together(real_models, corpus_of, language, frame, names):
    model, notes = choose_model(None, {language}, "help")
    assert (model.name, notes) == (models.DEFAULTS[language], ())
    start = frame.index("{")
    texts = [Marked(frame.format(name), ((start, start + len(name)),)) for name in names]
    vectors = np.concatenate(encode(corpus_of(PAGES), model, texts)).astype(float)
    distances = np.linalg.norm(vectors[:, None] - vectors, axis=2)
    assert distances.argsort()[:, 1].tolist() == [1, 0, 3, 2]
