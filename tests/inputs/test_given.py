import pandas
import pytest

from analysis.inputs.given import names_given, pairs_given
from analysis.inputs.options import AS_FOUND
from analysis.records.errors import YukariError


def test_a_dataframe_reads_as_its_csv_does(tmp_path):
    frame = pandas.DataFrame(
        {"id": ["0012", "0013"], "e1": ["オバマ", "森 喜朗"], "e2": ["アメリカ", "日本"], "e2_aliases": ["米国", None]}
    )
    frame.to_csv(tmp_path / "pairs.csv", index=False)
    rows = pairs_given(frame, AS_FOUND)
    assert rows == pairs_given(tmp_path / "pairs.csv", AS_FOUND)
    assert (rows[0].e2_aliases, rows[0].extra["id"]) == (("米国",), "0012")


@pytest.mark.parametrize(("read", "value"), [(pairs_given, ["ab"]), (pairs_given, [("a", 1)]), (names_given, [None])])
def test_what_is_no_name_is_refused(read, value):
    with pytest.raises(YukariError):
        read(value, AS_FOUND)
