import argparse
import json
import random
import subprocess
import sys

import pytest
from lxml import html

from analysis.output.command import add_output_arguments, emit, emit_record, emit_rows
from analysis.output.grid import grid, width_of
from analysis.output.tables import as_html_table, as_table
from analysis.records.results import Candidate, Expansion, Run
from tests.output.samples import MARKUP, clustering, expansion, pairing
from tests.support import ROOT

EMIT = """
import argparse, sys
from analysis.output.command import add_output_arguments, emit
from tests.output.samples import expansion
parser = argparse.ArgumentParser()
add_output_arguments(parser)
emit(expansion(), parser.parse_args())
print(*sys.modules, file=sys.stderr)
"""


def parsed(*words, **options):
    parser = argparse.ArgumentParser()
    add_output_arguments(parser, **options)
    return parser.parse_args(map(str, words))


def test_a_sets_table_shows_the_members_and_counts_the_rest():
    assert as_table(expansion(["青森県", "Iowa"]), 44).splitlines() == [
        "都道府県: 東京都, 大阪府",
        "",
        "#  name    score  sites  reading",
        "-  ------  -----  -----  ------------",
        "1  青森県  1.000      3  あおもりけん",
        "2  Iowa    0.500      2",
        "",
        "2 members besides 2 seeds;",
        "41 more below the line.",
        "Next: 札幌市",
    ]


def test_a_clusters_table_shows_labels_pairs_and_the_skipped():
    lines = as_table(clustering(), 100).splitlines()
    start = lines.index("Cluster 2 (2 pairs): 知事, 就任")
    assert [line.split()[:2] for line in lines[start + 1 : start + 3]] == [["石原", "東京都"], ["松沢", "神奈川県"]]
    assert lines[-4:] == ["Skipped (1 pair)", "  森  米国  no page names both", "", "5 pairs in 2 clusters; 1 skipped."]


def test_widths_count_as_a_terminal_counts_them():
    assert [width_of(text) for text in ("東京", "ﾄｳｷｮｳ", "Ａ1", "e\u0301", "か\u3099")] == [4, 5, 3, 1, 2]


def test_a_grid_is_aligned_and_fits_any_terminal():
    for seed in range(200):
        rng = random.Random(seed)
        rows = [["".join(rng.choices("a東ｶＷ", k=rng.randint(1, 40))) for _ in range(4)] for _ in range(3)]
        width = rng.randint(20, 200)
        _, rule, *lines = grid(list("wxyz"), rows, width, keep=2)
        assert max(map(width_of, [rule, *lines])) <= width
        starts = [
            [width_of(line[:i]) for i in range(1, len(line)) if line[i - 1] == " " != line[i]]
            for line in [rule, *lines]
        ]
        assert starts[0] and all(others == starts[0] for others in starts)


def test_names_are_whole_where_there_is_room():
    name = "グレートブリテン及び北アイルランド連合王国"
    assert name in as_table(expansion([name]), 80)
    assert name in as_table(pairing([(name, "欧州")]), 80)


def test_a_page_cannot_steer_the_terminal():
    table = as_table(expansion(["a\x1b[2Jb", "c\nd", "e\u202ef"]), 80)
    assert "a\ufffd[2Jb" in table and "c d" in table and not {"\x1b", "\u202e"} & set(table)


def test_a_notebook_table_holds_text_only():
    table = html.fromstring(as_html_table(expansion([MARKUP, *map(str, range(300))])))
    assert MARKUP in table.xpath("//td/text()") and not table.xpath("//img | //script")
    assert len(table.xpath("//tbody/tr")) == 200 and "first 200 of 304 rows" in table.text_content()


def test_notes_go_to_standard_error_and_an_empty_result_is_still_json(capsys):
    emit(Expansion(("x",), (), Run(notes=("No page holds x.",))), parsed("--format", "json"))
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["results"], printed.err) == ([], "No page holds x.\n")


def test_files_are_written_and_a_format_is_printed_beside_them(tmp_path, capsys):
    emit(expansion(), parsed("-o", tmp_path / "a.csv", "-o", tmp_path / "new" / "a.ttl"))
    assert capsys.readouterr().out == "" and (tmp_path / "new" / "a.ttl").exists()
    emit(expansion(), parsed("-o", tmp_path / "a.json", "--format", "json"))
    assert capsys.readouterr().out == (tmp_path / "a.json").read_text("utf-8")


def test_a_format_says_what_a_plain_extension_is_for(tmp_path, capsys):
    emit(expansion(), parsed("-o", tmp_path / "patterns.jsonl", "--format", "spacy"))
    assert capsys.readouterr().out == "" and b'"pattern"' in (tmp_path / "patterns.jsonl").read_bytes()


@pytest.mark.parametrize(("file", "plain_rows"), [("a.pdf", False), ("a.gexf", True)])
def test_a_bad_extension_fails_before_any_work(file, plain_rows, capsys):
    with pytest.raises(SystemExit):
        parsed("-o", file, plain_rows=plain_rows)
    assert f"{file} must end in one of" in capsys.readouterr().err


def test_plain_rows_and_records(capsys):
    emit_rows("hits", ["url", "n"], [["=a", 1200]], parsed("--format", "csv"))
    emit_rows("hits", ["url", "n"], [["=a", 1200]], parsed("--format", "json"))
    emit_record({"pages": 1200, "by": {"ja": 2}}, parsed())
    wanted = ["url,n", "'=a,1200", '{"hits": [{"url": "=a", "n": 1200}]}', "pages  1,200", "by     ja: 2"]
    assert capsys.readouterr().out.splitlines() == wanted


def test_redirected_csv_is_marked_for_excel_but_piped_csv_is_not(tmp_path):
    command = [sys.executable, "-c", EMIT, "--format", "csv"]
    piped = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    with (tmp_path / "a.csv").open("wb") as file:
        subprocess.run(command, cwd=ROOT, stdout=file, stderr=subprocess.DEVNULL, check=True)
    assert piped.startswith(b"name,") and (tmp_path / "a.csv").read_bytes() == b"\xef\xbb\xbf" + piped


@pytest.mark.parametrize("format", ["table", "json"])
def test_printing_imports_nothing_heavy(format):
    modules = subprocess.run(
        [sys.executable, "-c", EMIT, "--format", format], cwd=ROOT, capture_output=True, text=True
    ).stderr
    assert "analysis.output.command" in modules
    assert not {"numpy", "lxml", "xlsxwriter", "w3lib", "MeCab", "analysis.inputs.loading"} & set(modules.split())


def test_a_result_cut_short_by_top_does_not_pass_for_the_whole_set():
    result = Expansion(("a",), (Candidate("b", 1.0, True, ()),), Run({"top": 1}), below=3)
    assert "The top 1 member" in as_table(result) and "below the line" not in as_table(result)


@pytest.mark.parametrize("format", ["text", "gexf", "turtle", "mecab", "spacy"])
def test_a_format_with_no_place_for_skipped_pairs_mentions_them(format, capsys):
    emit(clustering(skipped=()), parsed("--format", format))
    emit(clustering(), parsed("--format", format))
    assert capsys.readouterr().err.startswith("1 pair skipped, such as 森 - 米国 (no page names both)")
