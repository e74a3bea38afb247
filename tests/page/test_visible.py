import pytest

from analysis import limits
from analysis.page.visible import visible_html, visible_plain
from analysis.records.errors import YukariError
from analysis.text.decode import as_utf8, decode, labelled

LONG = "After a long count on Thursday the clerk said that"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<?xml version="1.0" encoding="Shift_JIS"?><html><p>東京', "東京"),
        ("<p>before</p></body></html><p>after", "before\nafter"),
        ("<table><tr><td>東</td><td>京都</td></tr></table>", "東\n京都"),
        ("<p><b>東</b><a href=x>京</a><span>都</span>", "東京都"),
        ("<p>one<br>two", "one\ntwo"),
        ("<p><ruby>小泉<rp>(</rp><rt>こいずみ</rt><rp>)</rp></ruby>首相", "小泉首相"),
        ("<p><ruby>小泉<rt>こいずみ</ruby>首相", "小泉首相"),
        ("<p>a <script>if (1 < 2) x()</script>b<style>p {}</style> c", "a b c"),
        ("<p>AT&amp;T&nbsp;&#39;s &lt;b&gt;", "AT&T 's <b>"),
        ("<p>wrapped\r\n   in the\tsource", "wrapped in the source"),
        ("<pre>one\ntwo</pre>", "one\ntwo"),
        ('<td><span style="display: none">Adams, John</span>John Adams', "John Adams"),
        ("<P CLASS=x>Upper<LI>case", "Upper\ncase"),
        ("<a href=/1>python</a><a href=/2>ru</a><a href=/2>st</a>", "python rust"),
        ("<span class=org>NASA</span><span class=org>ESA</span>", "NASA ESA"),
        ("<p>Ann Oak<span class=badge>New</span>", "Ann Oak New"),
        ("<p><span class=c1>青野</span><span class=c2>太一</span>", "青野太一"),
        (f"<pre>{LONG} Ann\nOak won.</pre>", f"{LONG} Ann Oak won."),
        (f"<pre>{LONG} Ash-\nford is safe.</pre>", f"{LONG} Ashford is safe."),
        (f"<pre>{LONG} Guinea-\nBissau won.</pre>", f"{LONG} Guinea-Bissau won."),
        (f"<pre>{LONG}\n{LONG}</pre>", f"{LONG}\n{LONG}"),
        ("", ""),
        ("<!-- nothing -->", ""),
    ],
)
def test_visible_text(html, text):
    assert visible_html(html).text == text


def test_text_below_thousands_of_unclosed_tags_is_kept():
    assert visible_html("<div><font>" * 4000 + "deep").text == "deep"


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(YukariError, match="nested tags"):
        visible_html("<div>" * (limits.NESTING + 10))


def test_title_date_and_menus():
    page = visible_html(
        '<title> A  title </title><meta property="article:published_time" content="2020-05-06T01:00Z">'
        "<nav>Home<br>About</nav><p>Some prose with <a href=x>a link</a> in it.<li><a href=y>Only a link</a>"
    )
    assert (page.title, page.published) == ("A title", "2020-05-06")
    assert [page.text[start:end] for start, end in page.asides] == ["Home\nAbout", "Only a link"]


@pytest.mark.parametrize(
    ("html", "asides"),
    [
        ("<p>Prices rose. (Reporting by Ann Oak in Lima)", ["(Reporting by Ann Oak in Lima)"]),
        (
            "<p>【パリ＝青野太一】物価が上がった。<p>（青森支局・石森花江）",
            ["【パリ＝青野太一】", "（青森支局・石森花江）"],
        ),
        ("<h2>Sources</h2><p>It rises in Peru.<p>Oak, A. (2001). Rivers.", ["Oak, A. (2001). Rivers."]),
    ],
)
def test_credits_and_citations_are_not_prose(html, asides):
    page = visible_html(html)
    assert [page.text[start:end] for start, end in page.asides] == asides


def test_plain_text_joins_wrapped_lines_but_not_list_items():
    text = "The finance minister of the country, Michael\r\nWilson, spoke.\r\n  Tokyo\nOsaka"
    assert visible_plain(text, "News").text.split("\n") == [
        "News",
        "The finance minister of the country, Michael Wilson, spoke.",
        "Tokyo",
        "Osaka",
    ]


@pytest.mark.parametrize("ending, between", [("the U.S.", " "), ("the USA.", "\n")])
def test_the_stop_of_initials_does_not_end_a_wrapped_paragraph(ending, between):
    line = f"The finance minister of the country has written to {ending}"
    assert visible_plain(f"{line}\nTreasury officials.").text == f"{line}{between}Treasury officials."


@pytest.mark.parametrize("indent, between", [("    ", " "), ("", "\n")])
def test_a_short_first_line_is_a_title_unless_paragraphs_are_indented(indent, between):
    rest = f"Baldrige predicted that Congress will pass a\nreasonable trade bill.\n{indent}He spoke on Monday."
    assert visible_plain(f"Commerce Secretary Malcolm\n{rest}").text.startswith(f"Commerce Secretary Malcolm{between}B")


def test_cp932_under_a_shift_jis_label():
    assert visible_html(decode("<meta charset=Shift_JIS><p>前①髙橋後".encode("cp932"))).text == "前①髙橋後"


@pytest.mark.parametrize("label", [None, "text/html; charset=utf-8", "text/html; charset=euc-jp"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "euc-jp"])
@pytest.mark.parametrize("tail", [b"", b"\xe6\x9d"])
def test_a_page_in_utf8_is_the_page_as_decoded(label, encoding, tail):
    body = "<p>東京と京都".encode(encoding) + tail
    assert as_utf8(body, label) == decode(body, label).encode()


def test_an_unknown_encoding_is_named():
    with pytest.raises(YukariError, match="klingon"):
        labelled("text/html", "klingon")
