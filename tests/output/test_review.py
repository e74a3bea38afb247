"""A sheet goes out, is marked, and comes back."""

from dataclasses import replace

import pytest

from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_names, read_pairs, read_review
from analysis.output.formats import save
from analysis.records.errors import YukariError
from analysis.records.given import NO_REVIEW, Review, ReviewedCluster
from tests.output.samples import GROUPS, RUN, clustering, edit_sheet, expansion, pairing

KOIZUMI, BLAIR, HASHIMOTO = GROUPS["首相"]
ISHIHARA, MATSUZAWA = GROUPS["知事"]
RIGHT, WRONG = {"review": "right"}, {"review": "wrong"}


@pytest.fixture(params=[".csv", ".xlsx"])
def marked(request, tmp_path):
    def export_and_edit(result, name="sheet", **changes):
        path = tmp_path / (name + request.param)
        save(result, path)
        edit_sheet(path, **changes)
        return path

    return export_and_edit


def under(review):
    return replace(RUN, review=review)


def decisions(review):
    return {(cluster.right, cluster.wrong, cluster.name) for cluster in review.clusters}


@pytest.mark.parametrize("result", [expansion(), pairing(), clustering()])
def test_an_unmarked_sheet_decides_nothing_and_says_so(marked, result, capsys):
    assert read_review(marked(result)) == NO_REVIEW
    assert "nothing is marked" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("yes", "no"), [("Right ", "WRONG"), ("○", "×"), ("ＯＫ", "ng"), (1, 0), (True, False), ("o", "x")]
)
def test_marks_as_people_write_them(marked, yes, no):
    sheet = marked(expansion(), 札幌市={"review": yes}, 鳥取県={"review": no}, 青森県={"review": "?"})
    assert read_review(sheet) == Review(("札幌市",), ("鳥取県",))
    assert [name.name for name in read_names(sheet)] == ["東京都", "大阪府", "青森県", "札幌市"]


def test_marks_on_found_pairs(marked):
    sheet = marked(pairing(), 森=RIGHT, 小泉=WRONG)
    assert read_review(sheet) == Review(right_pairs=(("森", "米国"),), wrong_pairs=(KOIZUMI,))
    assert [pair.e1 for pair in read_pairs(sheet)] == ["石原", "森"]


def test_marks_and_names_on_clusters(marked):
    review = read_review(marked(clustering(), 小泉=RIGHT, 橋下=WRONG, 松沢={"rename": "都道府県知事"}))
    assert review.clusters == (
        ReviewedCluster((BLAIR, KOIZUMI, HASHIMOTO), (KOIZUMI,), (HASHIMOTO,)),
        ReviewedCluster((MATSUZAWA, ISHIHARA), name="都道府県知事"),
    )


def test_typing_over_a_label_renames_the_cluster(marked):
    assert decisions(read_review(marked(clustering(), 小泉={"label": "総理"}))) == {((), (), "総理")}


@pytest.mark.parametrize("edit", [{"cluster": 2}, {"label": "知事"}, {"cluster": 2, "label": "知事", **WRONG}])
def test_typing_another_cluster_moves_the_pair(marked, edit):
    assert decisions(read_review(marked(clustering(), 橋下=edit))) == {((), (HASHIMOTO,), ""), ((HASHIMOTO,), (), "")}


def test_a_review_may_be_typed_from_nothing(tmp_path):
    (tmp_path / "mine.txt").write_text("名前\t判定\n沖縄県\t○\n横浜市\t×\n", "utf-8")
    assert read_review(tmp_path / "mine.txt") == Review(("沖縄県",), ("横浜市",))


@pytest.mark.parametrize(
    ("result", "changes", "message"),
    [
        (expansion(), {"鳥取県": {"review": "rihgt"}}, "5: 'rihgt' under 'review' is not understood; write right or"),
        (
            expansion(),
            {"青森県": RIGHT, "鳥取県": {"name": "青森県", **WRONG}},
            "5: '青森県' is marked the other way at .* 4",
        ),
        (clustering(), {"小泉": {"rename": "A"}, "橋下": {"rename": "B"}}, "4: cluster 1 is renamed both 'A' and 'B'"),
        (
            clustering({"Mayor": [KOIZUMI], "mayor": [BLAIR], "知事": [ISHIHARA]}),
            {"石原": {"label": "Mayor"}},
            "4: 'Mayor' is the label of clusters 1 and 2; type the number",
        ),
    ],
)
def test_a_mark_that_cannot_be_followed_is_named(marked, result, changes, message):
    with pytest.raises(YukariError, match=message):
        read_review(marked(result, **changes))


def test_garbled_marks_point_to_the_encoding(tmp_path):
    (tmp_path / "a.csv").write_text("name,review\nBoise,○\nReno,×\n", "cp932")
    with pytest.raises(YukariError, match="line 2.*--encoding shift_jis"):
        read_review(tmp_path / "a.csv", ReadOptions(encoding="windows-1252"))
    assert read_review(tmp_path / "a.csv", ReadOptions(encoding="shift_jis")) == Review(("Boise",), ("Reno",))


def test_a_file_that_is_no_review_is_refused(tmp_path):
    (tmp_path / "pairs.csv").write_text("e1,e2\nAnn,Rome\n")
    with pytest.raises(YukariError, match="is not a review"):
        read_review(tmp_path / "pairs.csv")


def test_the_later_sheet_holds(marked):
    first, second = marked(expansion(), "a", 青森県=RIGHT, 鳥取県=WRONG), marked(expansion(), "b", 鳥取県=RIGHT)
    assert read_review([first, second]) == Review(("青森県", "鳥取県"))
    assert read_review([second, first]) == read_review(first)
    first = marked(clustering(), "c", 小泉={"rename": "総理", **RIGHT}, 橋下=RIGHT)
    second = marked(clustering(), "d", ブレア={"rename": "宰相"}, 橋下=WRONG)
    assert decisions(read_review([first, second])) == {((KOIZUMI,), (), ""), ((), (HASHIMOTO,), "宰相")}
    assert read_review([first, first]) == read_review(first)


def test_the_next_sheet_keeps_decisions_on_rows_that_are_gone(marked):
    review = Review(("沖縄県", "青森県"), ("鳥取県",))
    assert read_review(marked(expansion(["青森県"], run=under(review)), "a")) == review
    review = Review(right_pairs=(BLAIR,), wrong_pairs=(("森", "米国"),))
    assert read_review(marked(pairing(others=(), run=under(review)), "b")) == review


@pytest.mark.parametrize(
    "groups",
    [
        {"知事": [ISHIHARA, MATSUZAWA, HASHIMOTO], "総理": [KOIZUMI, BLAIR]},
        {"総理": [BLAIR], "知事": [ISHIHARA]},
        {"知事": [ISHIHARA, HASHIMOTO]},
    ],
    ids=["renumbered", "the marked pairs are missing", "the cluster is missing"],
)
def test_the_next_sheet_keeps_decisions_on_clusters(marked, groups):
    review = read_review(marked(clustering(), "a", 小泉={"rename": "総理", **RIGHT}, 橋下=WRONG, 森=WRONG))
    again = read_review(marked(clustering(groups, run=under(review)), "b"))
    assert decisions(again) == decisions(review) == {((KOIZUMI,), (HASHIMOTO,), "総理")}
    assert again.wrong_pairs == (("森", "米国"),)


def test_a_kept_decision_can_be_changed(marked):
    review = read_review(marked(clustering(), "a", 小泉={"rename": "総理"}, 橋下=WRONG))
    result = clustering({"総理": [KOIZUMI, BLAIR], "知事": [ISHIHARA, HASHIMOTO]}, run=under(review))
    again = read_review(marked(result, "b", ブレア={"rename": "宰相"}, 橋下={"cluster": 1}))
    assert decisions(again) == {((HASHIMOTO,), (), "宰相"), ((), (HASHIMOTO,), "")}


@pytest.mark.parametrize("mark", ["wrong", "rihgt"])
def test_marks_that_the_run_has_not_read_are_never_overwritten(marked, mark):
    sheet = marked(expansion(), 鳥取県={"review": mark})
    before = sheet.read_bytes()
    for run in (RUN, under(Review(("青森県",)))):
        with pytest.raises(YukariError, match="holds review marks that would be lost.*--review"):
            save(expansion(run=run), sheet)
    assert sheet.read_bytes() == before


def test_a_sheet_that_needs_an_encoding_is_replaced_only_once_it_is_read(tmp_path):
    sheet = tmp_path / "a.csv"
    sheet.write_text("name,review\nBoise,○\nReno,×\n", "cp932")
    with pytest.raises(YukariError, match="would be lost"):
        save(expansion(), sheet)
    save(expansion(run=under(read_review(sheet, ReadOptions(encoding="shift_jis")))), sheet)
    assert read_review(sheet) == Review(("Boise",), ("Reno",))


@pytest.mark.parametrize(("make", "changes"), [(expansion, {"鳥取県": WRONG}), (clustering, {"橋下": WRONG})])
def test_a_review_can_be_exported_over_itself(marked, make, changes, capsys):
    sheet = marked(make(), **changes)
    before, review = sheet.read_bytes(), read_review(sheet)
    save(make(run=under(review)), sheet)
    assert read_review(sheet) == review
    save(make(run=under(review)), sheet)
    assert [copy.read_bytes() for copy in sheet.parent.glob("sheet.previous-*")] == [before]
    assert "is kept as" in capsys.readouterr().err


def test_a_mark_holds_for_every_spelling_of_its_name(marked):
    sheet = marked(expansion(["St. Louis", "St Louis", "Zürich"]), **{"St. Louis": RIGHT, "St Louis": WRONG})
    assert read_review(sheet) == Review(("St. Louis",))
    assert len(read_names(marked(expansion(["St. Louis", "St Louis"], ()), "b"))) == 3
    assert read_review(marked(expansion(["St Louis"], run=under(read_review(sheet))), "c")) == Review(("St Louis",))
