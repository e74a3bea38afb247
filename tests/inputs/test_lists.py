import pytest

from analysis.inputs.options import ReadOptions
from analysis.inputs.readers import read_gold_set, read_lines, read_names
from analysis.records.errors import YukariError
from analysis.records.given import Name

NAMES = ["森 喜朗", "NA", "Washington, D.C.", "0012"]
LINES = "\n".join(NAMES) + "\n"
QUOTED = LINES.replace("Washington, D.C.", '"Washington, D.C."')

SAME_AS_CLEAN = {
    "plain": LINES,
    "quoted": QUOTED,
    "header": "name\n" + LINES,
    "japanese header": "氏名\n" + QUOTED,
    "header of a kind": "都道府県名\n" + LINES,
    "title and header": "My list\n\nName\n" + LINES,
    "title": "登場する名前の一覧\n\n" + LINES,
    "padded": QUOTED.replace("\n", ",,\n"),
    "ids": "".join(f"{number},{line}\n" for number, line in enumerate(QUOTED.splitlines(), 1)),
    "other columns": "kind;name\n" + "".join(f"thing;{name}\n" for name in NAMES),
    "bullets": "".join(f"- {name}\n" for name in NAMES),
    "numbered": "".join(f"{number}. {name}\n" for number, name in enumerate(NAMES, 1)),
    "a markdown table": "| Name |\n|---|\n" + "".join(f"| {name} |\n" for name in NAMES),
    "one row": ",".join(QUOTED.splitlines()),
    "blank lines and repeats": LINES.replace("\n", " \n\n") + "ＮＡ\n",
    "json": str(NAMES).replace("'", '"'),
}


def names(path, **options):
    return [name.name for name in read_names(path, ReadOptions(**options))]


@pytest.mark.parametrize("file", ["names.csv", "names.txt"])
@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_reads_as_the_clean_list(saved, form, file):
    assert names(saved(SAME_AS_CLEAN[form], file)) == NAMES


@pytest.mark.parametrize(
    "lines",
    [
        ["森 喜朗"],
        ["Washington, D.C."],
        ["海老名", "厚木"],
        ["Target", "Walmart"],
        ["Portland, Oregon", "Portland, Maine"],
        ["10,000 Maniacs", "Crosby, Stills & Nash"],
        ["#MeToo", "C#", "-196℃", "[Alexandros]"],
        ["[Alexandros]", "'N Sync", '"Weird Al" Yankovic'],
        ["1. FC Köln", "Bayern"],
        ["Time", "Life", "People", "Wired"],
        ["People", "Time"],
        ["Team A", "Team B"],
        ["Schindler's List", "Jaws"],
        ["E4", "E5", "N700"],
    ],
)
def test_a_plain_list_is_read_line_for_line(saved, lines):
    assert names(saved("\n".join(lines), "names.txt")) == lines


@pytest.mark.parametrize("text", ["青森県、鳥取県、長崎県", "青森県, 鳥取県, 長崎県", "青森県\t鳥取県\t長崎県\n"])
def test_names_typed_on_one_line(saved, text):
    assert names(saved(text, "names.txt")) == ["青森県", "鳥取県", "長崎県"]


@pytest.mark.parametrize(
    "text", ["米国\tアメリカ\tUSA\n日本\n", "米国,アメリカ,USA\n日本,,\n", "名前,別名\n米国,アメリカ | USA\n日本,\n"]
)
def test_aliases(saved, text):
    assert read_names(saved(text)) == [Name("米国", ("USA", "アメリカ")), Name("日本")]


def test_a_full_second_column_is_another_fact_but_in_a_gold_list(saved, capsys):
    path = saved("東京都,東京\n大阪府,大阪\n")
    assert read_names(path) == [Name("東京都"), Name("大阪府")]
    assert "reading column 1 ('東京都')" in capsys.readouterr().err
    assert read_gold_set(path) == [Name("東京都", ("東京",)), Name("大阪府", ("大阪",))]
    assert read_gold_set(saved("東京都,関東\n千葉県,関東\n")) == [Name("東京都"), Name("千葉県")]


def test_one_choice_of_columns_serves_two_files(saved):
    left, right = saved("政党,議員\n自民党,森\n", "left.csv"), saved("地方,選挙区\n北陸,石川\n", "right.csv")
    assert [names(path, columns=("議員,選挙区",)) for path in (left, right)] == [["森"], ["石川"]]
    with pytest.raises(YukariError, match="no column '党首'"):
        names(left, columns=("党首",))


@pytest.mark.parametrize(
    "lines",
    [
        ["東京都 大阪府 北海道", '"New York" "Los Angeles"', '"New York"', "Togo, Sudan; Libya"],
        ["https://a.example/?ids=1,2", "https://a.example/x,y;z#top"],
        ["cities, by name", "rivers, by country"],
    ],
)
def test_queries_and_addresses_stay_whole(saved, lines):
    assert read_lines(saved("\r\n".join([*lines, "", "# a remark", lines[0]]), "lines.txt")) == lines


@pytest.mark.parametrize(
    "text",
    [
        "title,URL\nA,https://a.example/\nB,https://b.example/\n",
        "A\thttps://a.example/\nB\thttps://b.example/\n",
        "url\nhttps://a.example/\n#https://old.example/\nhttps://b.example/\n",
    ],
)
def test_the_column_of_addresses_is_found(saved, text):
    assert read_lines(saved(text)) == ["https://a.example/", "https://b.example/"]


def test_a_query_has_plain_spaces(saved):
    assert read_lines(saved('query\n東京都\xa0大阪府\n"Togo\nSudan"\n')) == ["東京都 大阪府", "Togo Sudan"]


@pytest.mark.parametrize(
    "form",
    ["- **{}**", "1. ***{}***", "*{}*", "__{}__", "`{}`", "* [{}](https://a.example/x_(y))", "**[{}](/wiki/x)**"]
    + ["<b>{}</b>&nbsp;", '<li><a href="/x">{}</a></li>', "| **{}** | 12 |"],
)
def test_markup_pasted_with_names_is_not_part_of_them(saved, form):
    names = ["New Mexico", "青森県", "St. Louis"]
    assert [found.name for found in read_names(saved("\n".join(map(form.format, names))))] == names


def test_names_that_only_look_like_markup_stay(saved):
    names = ["__init__", "**kwargs", "*args", "<div>", "M*A*S*H", "A*", "a[i](x)", "f**k s**t", "_id"]
    assert [found.name for found in read_names(saved("\n".join(names)))] == names
    assert read_names(saved("name,review,member\n**New**,,true\n"))[0].name == "**New**"
