"""Two groups of pairs whose sentences differ by a word or two: only the first has the relation."""

import pytest

from analysis.cluster.options import ClusterOptions
from analysis.cluster.pipeline import cluster
from analysis.inputs.readers import read_pairs
from analysis.output.tables import as_table
from analysis.records.given import PairRow
from tests.cluster.test_statements import people_and_places, stated
from tests.cluster.world import rows_of

MAYOR = "{p} is the mayor of {c}.|{p}, the mayor of {c}, spoke."
GOVERNOR = "{p}氏は{c}の知事だ。|{c}の{p}知事が話した。"
CONTRASTS = [
    (MAYOR, "{p} was the mayor of {c}."),
    (MAYOR, "{p} was pipped for mayor of {c}."),
    (MAYOR, "{p} is the make-believe mayor of {c}."),
    (MAYOR, "{p} and the mayor of {c} spoke."),
    (MAYOR, "{p} is the acting mayor of {c}."),
    (MAYOR, "Some say that {p} is the mayor of {c}."),
    (MAYOR, "{p} is the mayor of {c} if the court agrees."),
    (MAYOR, "Until 2010, {p} was mayor in {c}."),
    ("{p} plays for {c}.", "{p} plays against {c}."),
    ("{p} lives in {c}.", "{p} lived in {c}."),
    (GOVERNOR, "{c}知事の長男の{p}氏が来た。"),
    (GOVERNOR, "{c}の知事は{p}氏と会談した。"),
    (GOVERNOR, "{p}氏は{c}の知事だった。"),
    (GOVERNOR, "{p}氏は{c}の知事だそうだ。"),
    (GOVERNOR, "{p}氏は{c}の副知事だ。|{c}の{p}副知事が話した。"),
    ("{p}氏は{c}に住んでいる。", "{p}氏は{c}に住んでいた。"),
]


def result_of(corpus_of, plain, other, holding):
    pairs = people_and_places("en" if plain.isascii() else "ja")[:10]
    ways = [plain] * holding + [other] * (len(pairs) - holding)
    lines = [line.format(p=p, c=c) for (p, c), way in zip(pairs, ways, strict=True) for line in way.split("|")]
    return pairs, stated(cluster(corpus_of([f"<p>{line}</p>" for line in lines]), rows_of(pairs)))


@pytest.mark.parametrize("holding", [4, 8])
@pytest.mark.parametrize(("plain", "other"), CONTRASTS)
def test_only_the_plain_wording_states_the_relation(corpus_of, plain, other, holding):
    pairs, found = result_of(corpus_of, plain, other, holding)
    labels = [label if pair.member else "" for label, pair in map(found.get, pairs)]
    assert labels[0]
    assert [label == labels[0] for label in labels] == [number < holding for number in range(len(pairs))]


def test_a_label_is_not_cut_from_the_phrase_that_gives_it_its_meaning(corpus_of):
    pairs, found = result_of(corpus_of, MAYOR, "{p} is the wife of the mayor of {c}.", 5)
    assert found[pairs[-1]][0] == "wife of the mayor"


def typed(e1, one, e2, other):
    return PairRow(e1, e2, extra={"e1_type": one, "e2_type": other})


def test_found_pairs_are_read_as_they_were_found(corpus_of):
    pages = [
        "<p>The Pasteur Institute and the Cancer Institute, of Bethesda, Maryland, Acme, Bolt and Corvex agreed.</p>",
        "<p>Canadian trade minister Pat Carney agreed.</p><p>One</p><p>Two</p><p>Three</p><p>Canada is cold.</p>",
        "<p>秋田県知事の妻、田中良子さんが来た。</p>",
    ]
    rows = [
        typed("Bethesda", "place", "Maryland", "place"),
        typed("Pat Carney", "person", "Canada", "place"),
        typed("田中良子", "person", "秋田県", "place"),
    ]
    result = cluster(corpus_of(pages), rows)
    assert not result.skipped
    labels = {names[0]: label for names, (label, pair) in stated(result).items() if pair.member}
    assert labels == {"Bethesda": "located in", "Pat Carney": "trade minister"}


def test_a_denial_of_something_else_does_not_outvote_a_title(corpus_of):
    lines = [
        "豪州のハワード首相が来た。",
        "ハワード首相は「豪州は参加しない」と述べた。",
        "ハワード首相は、豪州は急がないと語った。",
    ]
    found = stated(cluster(corpus_of([f"<p>{line}</p>" for line in lines]), rows_of([("ハワード", "豪州")])))
    label, pair = found["ハワード", "豪州"]
    assert (label, pair.member, pair.qualifier) == ("首相", True, "")


def test_the_terminal_keeps_the_words_that_reverse_a_sentence(corpus_of):
    corpus = corpus_of(["<p>The paper wrote on Monday that neither Ann Lee nor Bo Kim is the mayor of Reno.</p>"])
    assert "…Monday that neither Ann Lee" in as_table(cluster(corpus, rows_of([("Ann Lee", "Reno")])), 200)


def test_a_cluster_of_dates_is_named_so(corpus_of):
    pairs = [(person, f"{1900 + n}年") for n, (person, _) in enumerate(people_and_places("ja")[:6])]
    callings = "作家 画家 医師 歌手 棋士 俳優".split()
    pages = [f"<p>{p}（{year} - ）は{calling}。</p>" for (p, year), calling in zip(pairs, callings, strict=True)]
    result = cluster(corpus_of(pages), rows_of(pairs), ClusterOptions(clusters=1))
    assert result.clusters[0].label == "日付"


def test_found_pairs_do_not_carry_their_aliases_twice(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("rank,e1,e2,score,member,e1_type,e2_type,e2_aliases\n1,Lee,Fed,0.9,true,person,organisation,FRB\n")
    (row,) = read_pairs(path)
    assert (row.e2_aliases, set(row.extra)) == (("FRB",), {"e1_type", "e2_type"})
