import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from analysis.mentions.short_forms import SurnameFinder
from analysis.records.errors import YukariError
from analysis.text.fold import fold_text
from analysis.text.terms import Kind, nouns_of, term_key, terms_of
from analysis.text.words import dictionary_name, english_words, find_dictionary, japanese_words
from tests.support import require_program

FULL_UNIDIC = "/var/lib/mecab/dic/unidic"


@pytest.fixture(params=["installed", "full"])
def dictionary(request):
    if request.param == "full":
        require_program(f"{FULL_UNIDIC}/sys.dic", "unidic-mecab")
        return FULL_UNIDIC
    return None


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("京都市長が来た", ["京都", "市長"]),
        ("衆議院の解散", ["衆議院", "解散"]),
        ("副大統領の訪問", ["副大統領", "訪問"]),
        ("子会社の社長", ["子会社", "社長"]),
        ("元首相らの会談", ["首相", "会談"]),
        ("東京の大学", ["東京", "大学"]),
        ("妻と父と党", ["妻", "父", "党"]),
        ("3人の議員", ["議員"]),
    ],
)
def test_nouns_are_whole_and_as_written(text, nouns, dictionary):
    assert list(nouns_of(terms_of(japanese_words(text, dictionary)))) == nouns


def test_verbs_keep_their_endings(dictionary):
    terms = terms_of(japanese_words("彼が選ばれた。彼女は務めている。", dictionary))
    assert [term.text for term in terms if term.kind is Kind.VERB] == ["選ばれた", "務めている"]


@pytest.mark.parametrize(
    "forms",
    [
        ("marry", "Married", "marries"),
        ("found", "founded", "founding"),
        ("star", "starred", "stars"),
        ("write", "wrote", "written"),
        ("wife", "wives"),
        ("finance minister", "Finance  Ministers"),
        ("務めた", "務めている"),
    ],
)
def test_inflections_share_a_key(forms):
    assert len(set(map(term_key, forms))) == 1


def test_different_words_keep_different_keys():
    words = ["founder", "founded", "boss", "bos", "king", "kin", "大統領", "副大統領"]
    assert len(set(map(term_key, words))) == len(words)


def test_english_splits_the_possessive_only():
    words = english_words("O'Brien’s AT&T co-founder, U.S.")
    assert [word.text for word in words] == ["O'Brien", "’s", "AT&T", "co-founder", ",", "U.S", "."]


def test_nul_and_long_unbroken_text_lose_nothing():
    text = "前\0後" + "市長" * 100_000
    assert "".join(word.text for word in japanese_words(text)) == text.replace("\0", "")


def test_each_word_stands_where_it_says():
    chance = random.Random(0)
    for _ in range(200):
        text = "".join(chance.choices('市長東京はを \u3000\n\t\0,"aZ9ｶﾞ𠮷😀?。', k=chance.randrange(30)))
        words = japanese_words(text)
        assert all(text[word.start : word.end] == word.text for word in words)
        assert "".join("".join(word.text for word in words).split()) == "".join(text.replace("\0", "").split())


def test_words_outlive_the_next_parse_and_can_be_sent_to_a_worker():
    words = japanese_words("東京の知事")
    japanese_words("大阪の市長")
    assert [word.text for word in pickle.loads(pickle.dumps(words))] == ["東京", "の", "知事"]


def test_threads_get_their_own_words():
    texts = [f"{number}人の知事と市長" * 20 for number in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert ["".join(word.text for word in words) for words in pool.map(japanese_words, texts)] == texts


def test_unidic_without_its_download_does_not_hide_the_lite_one(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "unidic", SimpleNamespace(DICDIR=str(tmp_path)))
    assert find_dictionary.__wrapped__().parent.name == "unidic_lite"


def test_a_dictionary_may_be_in_a_folder_with_spaces(tmp_path):
    folder = tmp_path / "my 辞書's copy"
    folder.mkdir()
    for file in find_dictionary().iterdir():
        (folder / file.name).symlink_to(file)
    assert [word.text for word in japanese_words("東京の知事", str(folder))] == ["東京", "の", "知事"]
    assert dictionary_name(str(folder)) == folder.name


def test_a_folder_without_a_dictionary_is_named(tmp_path):
    with pytest.raises(YukariError, match="has no sys.dic"):
        japanese_words("東京", str(tmp_path))


@pytest.mark.parametrize(
    ("names", "text", "found"),
    [
        (["小泉純一郎"], "小泉純一郎が来た。小泉首相は語った。", ["小泉純一郎", "小泉"]),
        (["小泉純一郎"], "小泉首相は語った。小泉純一郎が来た。", ["小泉純一郎"]),
        (["小泉純一郎"], "小泉純一郎の次男は小泉進次郎だ。", ["小泉純一郎"]),
        (["森 喜朗"], "森喜朗が来た。森氏は深い森を歩いた。", ["森喜朗", "森"]),
        (["宮崎駿"], "宮崎駿が宮崎県に来た。", ["宮崎駿"]),
        (["バラク・オバマ"], "バラク・オバマとミシェル・オバマ。オバマ氏は", ["バラク・オバマ", "オバマ"]),
        (["Barack Obama"], "Barack Obama and Michelle Obama came. President Obama spoke.", ["Barack Obama", "Obama"]),
        (["Barack Obama"], "Barack Obama went to Paris. Obama saw Mr. Obama.", ["Barack Obama", "Obama", "Obama"]),
        (["New Mexico", "Ohio River"], "New Mexico, Mexico, the Ohio River, the River.", ["New Mexico", "Ohio River"]),
    ],
)
def test_a_surname_stands_for_an_earlier_full_name(names, text, found):
    mentions = SurnameFinder(names).mentions(text, fold_text(text))
    assert [text[start:end] for _, start, end in mentions] == found


def test_a_surname_stands_for_its_last_bearer():
    text = "福田赳夫の子は福田康夫だ。福田氏は語った。"
    mentions = SurnameFinder(["福田赳夫", "福田康夫"]).mentions(text, fold_text(text))
    assert [mention.key for mention in mentions] == ["福田赳夫", "福田康夫", "福田康夫"]
