from tests.support import run_module


def test_scrapy_fetch_works_in_the_project_but_reads_no_local_file(serve, tmp_path):
    site = serve({"/a": "<p>東京"})
    assert run_module("scrapy", "fetch", site.url + "/a").stdout.strip() == "<p>東京"
    (tmp_path / "local.html").write_text("private")
    assert "private" not in run_module("scrapy", "fetch", (tmp_path / "local.html").as_uri()).stdout
