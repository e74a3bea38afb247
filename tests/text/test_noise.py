import pytest

from analysis.mentions.noise import copy_key, in_name_list


def span_of(name, text):
    return text.index(name), text.index(name) + len(name)


@pytest.mark.parametrize(
    "text, first, second, listed",
    [
        ("参加したのは日本、中国、韓国、タイ、ペルーの五か国だ。", "中国", "韓国", True),
        ("森（日本）、ブッシュ（米国）、ブレア（英国）、シラク（フランス）", "日本", "ブッシュ", True),
        ("森（日本）、ブッシュ（米国）、ブレア（英国）、シラク（フランス）", "ブッシュ", "米国", False),
        ("森は昨日、東京、大阪、京都、奈良を訪れた。", "森", "大阪", False),
        ("首脳は日本、中国の順に訪れた。", "日本", "中国", False),
        ("Members are Chile, Peru, Republic of Korea, Japan and Laos.", "Peru", "Japan", True),
        ("He met Ito, the envoy of Peru, in Lima, on Monday.", "Ito", "Peru", False),
        ("日本・中国・韓国・タイ・ペルー・チリが参加した。", "中国", "韓国", True),
        ("青森市 盛岡市 仙台市 秋田市 山形市 福島市", "盛岡市", "秋田市", True),
        ("竹原・阿久根市長、橋下・大阪市長、門川・京都市長、林・横浜市長", "橋下", "大阪", False),
        ("Japan Prime Minister Ito Visits Peru And Chile", "Japan", "Ito", False),
        ("Members: Chile, Peru, el Salvador, Japan, Laos, Fiji", "Japan", "Laos", True),
        ("Alma Brandt, 40, of Ashford, Conn., was elected.", "Alma Brandt", "Ashford", False),
        ("Alma Brandt, 40, Ashford, Conn., was elected.", "Alma Brandt", "Ashford", False),
        ("Brandt, Mayor of Ashford, Keel, Mayor of Brimley", "Brandt", "Ashford", False),
        ("Brandt, Mayor of Ashford, Keel, Mayor of Brimley", "Ashford", "Keel", True),
        ("当選は山田太郎、40歳、横浜市、会社員。", "山田太郎", "横浜市", False),
        ("Home | Japan | Peru | Chile | About", "Japan", "Chile", True),
    ],
)
def test_items_of_a_list_are_told_from_names_that_go_together(text, first, second, listed):
    assert in_name_list(text, span_of(first, text), span_of(second, text)) is listed


def test_copies_of_a_passage_share_a_key():
    def key(text):
        return copy_key(text, text.index("日本"), text.index("森") + 1)

    original = key("昨日、日本の森首相が5人と会った。")
    assert key("転載です。昨日 日本の森首相が５人と会った\n広告") == original
    assert key("昨日、日本の森首相が辞任した。") != original


def test_a_menu_is_told_from_the_text_beside_it(corpus_of):
    corpus = corpus_of(["<p>Before</p><nav>Japan Peru</nav><p>After</p>"])
    document = corpus.page(*corpus.page_ids())
    found = [not document.is_prose(document.text.index(word)) for word in ("Before", "Japan", "Peru", "After")]
    assert found == [False, True, True, False]
