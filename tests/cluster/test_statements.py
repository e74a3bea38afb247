"""What is stated of a pair, from sentences as a reader would take them."""

import random

import pytest

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.records.given import PairRow, Review, ReviewedCluster
from tests.cluster.world import ENGLISH, JAPANESE, rows_of, some, world

ENGLISH_WAYS = {
    "": """{p} is the mayor of {c}.
        Mayor {p} of {c} did not come.
        {p}, a former teacher, is the mayor of {c}.
        Former judge {p} is the mayor of {c}.
        If {c} mayor {p} signs, the work can begin.
        {p} is not a doctor but the mayor of {c}.
        Did anyone see {p}, the mayor of {c}?""",
    "former": """{p}, the former mayor of {c}, spoke.
        Ex-mayor {p} of {c} spoke.
        Former {c} mayor {p} spoke.
        {c}'s ex-mayor, {p}, spoke.
        {p} is no longer the mayor of {c}.
        {p} used to be the mayor of {c}.
        {p} was the mayor of {c} until 2009.
        {p} served as mayor of {c} from 1990 to 1998.
        {p} resigned as mayor of {c}.
        {p} was voted out as mayor of {c}.
        {p} was mayor of {c} years ago.
        {p} was once mayor of {c}.
        The then mayor of {c}, {p}, spoke.""",
    "denied": """{p} is not the mayor of {c}.
        {p} isn't the mayor of {c}.
        {p} has never been the mayor of {c}.
        {p} denied that she is the mayor of {c}.
        Officials denied that {p} is the mayor of {c}.
        It is not true that {p} is the mayor of {c}.
        Reports that {p} is the mayor of {c} are false.
        The mayor of {c} is not {p}.
        {p} was wrongly described as the mayor of {c}.
        {p} declined to become mayor of {c}.""",
    "would-be": """{p} ran for mayor of {c}.
        {p} is a candidate for mayor of {c}.
        {p} hopes to become the mayor of {c}.
        {p} wants to be mayor of {c}.
        {p} will be the next mayor of {c}.
        {p} may become mayor of {c}.
        If {p} is the mayor of {c}, I am a king.
        If {p} were mayor of {c}, taxes would fall.
        Were {p} the mayor of {c}, taxes would fall.
        Is {p} the mayor of {c}?
        Nobody knows whether {p} is the mayor of {c}.
        {p}, the mayor-elect of {c}, spoke.
        {c} mayoral candidate {p} spoke.
        {p} lost the election for mayor of {c}.
        Rumours say that {p} is the mayor of {c}.""",
}
JAPANESE_WAYS = {
    "": """{p}氏は{c}の知事だ。
        {c}の{p}知事は出席しなかった。
        {c}の{p}知事が辞任を否定した。
        元教師の{p}氏は{c}の知事だ。
        3年前、{p}氏は{c}の知事に就任した。
        {p}氏は{c}の知事として予算を認めなかった。
        地元{c}の{p}知事が来た。
        新聞によれば、{p}氏は{c}の知事だ。
        {c}知事選で{p}氏が再選
        {p}氏が{c}知事選で初当選した。""",
    "former": """{c}の{p}前知事が来た。
        {c}の{p}元知事が来た。
        {p}・元{c}知事が来た。
        前{c}知事の{p}氏が来た。
        {p}氏は{c}の元知事だ。
        {c}の前の知事は{p}氏だ。
        {c}の知事だった{p}氏が来た。
        {p}氏はかつて{c}の知事だった。
        {p}氏は{c}の知事を辞任した。
        {p}氏は2009年まで{c}の知事を務めた。
        {p}氏はもう{c}の知事ではなくなった。
        {c}の{p}知事（当時）が来た。""",
    "denied": """{p}氏は{c}の知事ではない。
        {p}氏は{c}の知事ではありません。
        {c}の知事は{p}氏ではなかった。
        {c}の知事ではない{p}氏が来た。
        {p}氏は{c}の知事ではなく、医師だ。
        {p}氏は、{c}の知事であることを否定した。
        {p}氏が{c}の知事だというのは、事実ではない。
        {p}氏は{c}の知事になれなかった。""",
    "would-be": """{c}の{p}知事候補が来た。
        {p}氏は{c}の次期知事だ。
        次期{c}知事の{p}氏が来た。
        {p}氏は{c}知事選に立候補した。
        {p}氏は{c}の知事を目指している。
        {p}氏は{c}の知事に就任する予定だ。
        もし{p}氏が{c}の知事なら、話は早い。
        {p}氏は{c}の知事ですか。
        {p}氏が{c}の知事？
        {p}氏は{c}の知事かもしれない。""",
}


def stated(result):
    return {(pair.e1, pair.e2): (found.label, pair) for found in result.clusters for pair in found.pairs}


def people_and_places(language):
    gold, _ = world(some(ENGLISH, "mayor") if language == "en" else some(JAPANESE, "知事"), size=60)
    return list(gold)


@pytest.mark.parametrize(("language", "ways"), [("en", ENGLISH_WAYS), ("ja", JAPANESE_WAYS)])
def test_a_former_denied_or_would_be_relation_is_not_the_plain_one(corpus_of, language, ways):
    lines = [(qualifier, line.strip()) for qualifier, text in ways.items() for line in text.splitlines()]
    pairs = people_and_places(language)[: len(lines)]
    pages = [f"<p>{line.format(p=p, c=c)}</p>" for (_, line), (p, c) in zip(lines, pairs, strict=True)]
    found = stated(cluster(corpus_of(pages), rows_of(pairs)))
    read = [(found[pair][1].qualifier, line) for (_, line), pair in zip(lines, pairs, strict=True)]
    assert [item for item in read if item not in lines] == []
    assert not any(pair.member for _, pair in found.values() if pair.qualifier)
    label, plain = found[pairs[0]]
    assert plain.member and label.lower() == plain.phrase == ("mayor" if language == "en" else "知事")


def dated(date, sentence):
    return f'<meta property="article:published_time" content="{date}"><p>{sentence}</p>'


def test_the_newest_passage_says_whether_an_office_has_ended(corpus_of):
    pages = [
        dated("2001-01-05", "Ann Lee is the mayor of Reno."),
        dated("2002-01-05", "Ann Lee, the mayor of Reno, spoke."),
        dated("2010-01-05", "Ann Lee, the former mayor of Reno, has written a book."),
        dated("2001-01-05", "Bo Kim is running for mayor of Tulsa."),
        dated("2001-02-05", "Bo Kim hopes to be mayor of Tulsa."),
        dated("2002-01-05", "Tulsa mayor Bo Kim opened a bridge."),
    ]
    found = stated(cluster(corpus_of(pages), rows_of([("Ann Lee", "Reno"), ("Bo Kim", "Tulsa")])))
    said = [(pair.member, pair.qualifier, pair.date[:4]) for _, (_, pair) in sorted(found.items())]
    assert said == [(False, "former", "2010"), (True, "", "2002")]


STRAYS = {
    ("Ivy Nash", "Reno"): "Ivy Nash lives in Reno.",
    ("Jo Oman", "Tulsa"): "Jo Oman is the deputy mayor of Tulsa.",
    ("Kit Pell", "Omaha"): "Kit Pell met the mayor of Omaha.",
    ("Lou Rudd", "Boise"): "Lou Rudd is the brother of the mayor of Boise.",
}


@pytest.fixture
def mayors(corpus_of):
    gold, pages = world(some(ENGLISH, "mayor"))
    return gold, corpus_of([*pages, *(f"<p>{sentence}</p>" for sentence in STRAYS.values())])


def test_a_pair_whose_passage_says_something_else_is_merely_related(mayors):
    gold, corpus = mayors
    found = stated(cluster(corpus, rows_of([*gold, *STRAYS]), ClusterOptions(clusters=1)))
    assert {key for key, (label, pair) in found.items() if pair.member and label == "mayor"} == set(gold)


def test_a_pair_marked_right_is_a_member_and_the_next_run_keeps_the_marks(mayors):
    gold, corpus = mayors
    rows, options, stray = rows_of([*gold, *STRAYS]), ClusterOptions(clusters=1), ("Ivy Nash", "Reno")
    review = Review(clusters=(ReviewedCluster((*gold, *STRAYS), right=(stray,)),))
    reviewed = cluster(corpus, rows, options, review)
    assert {key for key, (_, pair) in stated(reviewed).items() if pair.member} == {*gold, stray}
    assert not stated(cluster(corpus, rows, options, last=reviewed.to_dict()))[stray][1].member


FOUND = [
    ("Ann Lee:person", "Acme:organisation", "Ann Lee, chairman of Acme, spoke.", "chairman", "forward"),
    ("Bolt:organisation", "Bo Kim:person", "Bolt Chairman Bo Kim spoke.", "chairman", "backward"),
    ("Cy Orr:person", "Peru:place", "Deputy Peru trade minister Cy Orr left.", "Deputy trade minister", "forward"),
    ("Corvex:organisation", "Dyna:organisation", "Dyna acquired Corvex in May.", "acquired", "backward"),
    ("Elco:organisation", "Fenn:organisation", "Elco was acquired by Fenn.", "acquired by", "forward"),
    ("Di Poe:person", "Gant:organisation", "Di Poe of Gant said that rates would fall.", "affiliated with", "forward"),
    ("Lima:place", "Peru:place", "They met in Lima, Peru, on Monday.", "located in", "forward"),
    ("Ed Roy:person", "Helio:organisation", "Ed Roy, echoing comments from Helio, left.", "", ""),
    ("庄子賢一:person", "公明党:organisation", "公明党の庄子賢一です。", "所属", "forward"),
    ("小泉太郎:person", "自民党:organisation", "自民党の小泉太郎元首相が話した。", "所属", "forward"),
    ("石井直:person", "電通:organisation", "電通の石井直社長が謝罪した。", "社長", "forward"),
    ("高橋花子:person", "電通:organisation", "電通の社員の高橋花子さんが話した。", "社員", "forward"),
    ("林文子:person", "横浜市:place", "林文子横浜市長が話した。", "市長", "forward"),
    ("東芝:organisation", "山田電機:organisation", "山田電機は東芝を買収した。", "買収", "backward"),
    ("Flo Sato:person", "Reno:place", "Flo Sato met the mayor of Reno.", "", ""),
    ("Chad:place", "Mali:place", "They held talks with Chad in Mali.", "", ""),
    ("星一夫:person", "大阪市:place", "星一夫氏が大阪市で会見した。", "", ""),
    ("若田光:person", "日本:place", "日本人宇宙飛行士の若田光さんが話した。", "宇宙飛行士", "forward"),
    ("Togo:place", "Niger:place", "He would close the Togo bases in Niger.", "", ""),
    ("Gil Uhl:person", "Ionic:organisation", "Gil Uhl, together with Ionic, deserves credit.", "", ""),
    ("Hal Voss:person", "Oslo:place", "Hal Voss, manager of Oslo and Bergen Banking Corp, spoke.", "", ""),
    ("森一郎:person", "青森県:place", "森一郎氏は青森県の知事を批判した。", "", ""),
    ("岡健二:person", "岩手県:place", "岡健二氏は岩手県の知事に就任した。", "知事", "forward"),
    ("Cuba:place", "Haiti:place", "Envoys came from Cuba, Haiti, and elsewhere.", "", ""),
    ("Ian Wu:person", "Jexon:organisation", "Ian Wu led Jexon-backed talks.", "", ""),
    ("盧武鉉:person", "韓国:place", "韓国の盧武鉉（ノ・ムヒョン）大統領は語った。", "大統領", "forward"),
    ("Bern:place", "Laos:place", "At the talks held in Bern, Laos promised more.", "", ""),
    ("中谷元:person", "衆議院:organisation", "衆議院の審議で中谷元大臣は答えた。", "", ""),
]


def found_rows():
    names = [(*e1.split(":"), *e2.split(":")) for e1, e2, *_ in FOUND]
    return [PairRow(e1, e2, extra={"e1_type": one, "e2_type": other}) for e1, one, e2, other in names]


def test_a_found_pair_is_labelled_by_its_own_phrase_in_any_order(corpus_of):
    rows, pages = found_rows(), [f"<p>{sentence}</p>" for _, _, sentence, *_ in FOUND]
    result = cluster(corpus_of(pages), rows)
    found = [stated(result)[row.e1, row.e2] for row in rows]
    said = [(label.lower() if pair.member else "", pair.direction) for label, pair in found]
    assert said == [(label.lower(), direction) for *_, label, direction in FOUND]
    assert result.run.parameters["method"] == "phrases"
    chance = random.Random(0)
    for _ in range(3):
        assert cluster(corpus_of(pages), chance.sample(rows, len(rows))) == result


def test_a_review_moves_and_rejects_found_pairs(corpus_of):
    corpus = corpus_of([f"<p>{sentence}</p>" for _, _, sentence, *_ in FOUND])
    ann, bo, ed = ("Ann Lee", "Acme"), ("Bolt", "Bo Kim"), ("Ed Roy", "Helio")
    review = Review(clusters=(ReviewedCluster((ann, bo, ed), right=(ann, ed), wrong=(bo,), name="chairs"),))
    found = stated(cluster(corpus, found_rows(), review=review))
    assert {key for key, (label, pair) in found.items() if pair.member and label == "chairs"} == {ann, ed}
    assert not found[bo][1].member


RESIDENTS = """[Alma Brandt], 40, of [Tulsa], was hurt in the crash.
    Police arrested [Boris Keel], who lives in [Reno].
    [Cora Whitlow] of [Omaha] won the lottery.
    "It was loud," said [Dylan Marsh], a plumber from [Boise].
    [Edith Rowan] keeps bees at her home in [Akron].
    The prize went to [Felix Tarn] of [Fresno].
    [Greta Holm] has a small flat in [Tampa].
    [Hugo Penn], a retiree in [Austin], saw the fire.
    [Iris Caldwell] does not live in [Denver].
    [Jonas Pike] used to live in [Miami]."""


def test_the_encoder_gives_a_label_that_overstates_no_member(real_models, corpus_of):
    lines = RESIDENTS.splitlines()
    pairs = [tuple(part.partition("]")[0] for part in line.split("[")[1:]) for line in lines]
    pages = [f"<p>{line.replace('[', '').replace(']', '')}</p>" for line in lines]
    result = cluster(corpus_of(pages), rows_of(pairs), ClusterOptions(clusters=1))
    assert result.run.encoder and result.clusters[0].label == "resident"
    said = [(stated(result)[pair][1].member, stated(result)[pair][1].qualifier) for pair in pairs[-2:]]
    assert said == [(False, "denied"), (False, "former")]
