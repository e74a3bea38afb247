import json

import pytest

from analysis.api import YukariError, open_corpus
from analysis.corpus.sites import Sites
from tests.support import run_module, store_pages


@pytest.mark.parametrize(
    ("site", "inside", "outside"),
    [
        ("a.example", "https://www.a.example/x", "https://a.example.test/"),
        ("https://A.example:443/", "http://a.example/", "http://a.example:81/"),
        ("https://a.example/people", "https://a.example/people?page=2", "https://a.example/peoples"),
        ("https://a.example/people/", "https://a.example/people", "https://b.a.example/people/"),
        ("https://a.example/3.11/index.html", "https://a.example/3.11/os.html", "https://a.example/3.12/"),
        ("https://a.example/3.11", "https://a.example/3.11/os.html", "https://a.example/"),
        ("https://a.example/en/list?page=1", "https://a.example/en/item/1", "https://a.example/ja/"),
        ("https://例え.example/駅/", "https://xn--r8jz45g.example/%E9%A7%85/1", "https://xn--r8jz45g.example/"),
        ("/saved/a.org", "file:///saved/a.org/1.html", "file:///saved/b.org/1.html"),
    ],
)
def test_what_lies_under_an_address(site, inside, outside):
    assert inside in Sites([site]) and outside not in Sites([site])


@pytest.mark.parametrize("site", ["", "two words", "ftp://a.example/", "http://a:b/", "http://["])
def test_a_site_must_be_an_address(site):
    with pytest.raises(YukariError, match="a site is a web address"):
        Sites([site])


def test_every_analysis_reads_only_the_site(tmp_path):
    def page(last):
        return f"<ul><li>Ohio<li>Utah<li>Iowa<li>{last}</ul><p>Ann Lee was the governor of {last}.</p>"

    pages = {"https://a.example/us/1": page("Maine"), "https://a.example/other": page("Texas")}
    corpus, site = open_corpus(store_pages(tmp_path, pages)), "a.example/us"
    assert {row.name for row in corpus.expand(["Ohio", "Utah"], site=site).results} == {"Iowa", "Maine"}
    assert [pair.e2 for pair in corpus.pairs(["Ann Lee"], ["Maine", "Texas"], site=site).pairs] == ["Maine"]
    assert [hit.url for hit in corpus.search("Ohio", site=site)] == ["https://a.example/us/1"]
    pairs = [("Ann Lee", "Maine"), ("Ann Lee", "Texas")]
    assert len(corpus.cluster(pairs).run.sources) == 2  # and this study is cached
    assert corpus.cluster(pairs, site=site).run.sources == {"https://a.example/us/1"}

    done = run_module("analysis.expand", "Ohio", "--corpus", tmp_path, "--site", "b.example", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["results"]) == (0, []) and "no page under b.example" in done.stderr
