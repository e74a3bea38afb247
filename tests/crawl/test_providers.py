"""The hosted providers, against stand-ins built from their documented replies, and the `html` provider."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from scrapy.http import Response

from analysis.records.errors import YukariError
from crawler.options import PROVIDERS, CrawlOptions
from crawler.providers import provider_for
from crawler.providers.base import Failure, SearchError
from tests.crawl.sites import Reply, in_turn, numbered_pages, redirect

KEY = "k3y-0123456789abcdef"
KEYS = {"SERPER_API_KEY": KEY, "SERPAPI_API_KEY": KEY, "BRAVE_API_KEY": KEY}


def serper(seen, urls):
    assert seen.headers["X-API-KEY"] == KEY and (seen.parameters["hl"], seen.parameters["gl"]) == ("ja", "jp")
    start = 10 * (seen.parameters["page"] - 1)
    return {"searchParameters": seen.parameters, "organic": [{"link": url} for url in urls[start : start + 10]]}


def serpapi(seen, urls):
    assert seen.parameters["api_key"] == KEY and (seen.parameters["hl"], seen.parameters["gl"]) == ("ja", "jp")
    start = int(seen.parameters["start"])
    return {
        "search_metadata": {"status": "Success"},
        "search_information": {"total_results": 4200},
        "organic_results": [{"link": url} for url in ["/goto?url=x", *urls[start : start + 10]]],
        "serpapi_pagination": {"next": seen.target} if urls[start + 10 :] else {},
    }


def brave(seen, urls):
    assert seen.headers["X-Subscription-Token"] == KEY and seen.parameters["search_lang"] == "jp"
    page, size = int(seen.parameters["offset"]), int(seen.parameters["count"])
    assert page <= 9 and size <= 20
    results = [{"url": url} for url in urls[page * size : (page + 1) * size]]
    return {"query": {"more_results_available": True}, "web": {"results": results}}


def everything_written(crawls, done):
    files = (path.read_bytes() for path in crawls.folder.rglob("*") if path.is_file())
    return b"".join(files) + (done.stdout + done.stderr).encode()


@pytest.mark.parametrize("service, found, hit_count", [(serper, 205, None), (serpapi, 205, 4200), (brave, 200, None)])
def test_a_hosted_provider_pages_to_its_cap_and_keeps_the_key_to_itself(serve, crawls, service, found, hit_count):
    site = serve(numbered_pages(205))
    api = serve({"/search": lambda seen: service(seen, site.urls())})
    flags = ("-L", "DEBUG", "-s", f"JOBDIR={crawls.folder / 'job'}", "-o", crawls.folder / "items.jsonl")
    pairs = crawls.file("pairs.csv", ["森 喜朗,日本"])
    done = crawls.serp(
        f"{api.url}/search", *flags, provider=service.__name__, pairs=pairs, pages=300, allow=site.host, env=KEYS
    )

    assert done.returncode == 0, done.stderr
    (search,) = crawls.searches()
    assert (search.urls, search.hit_count) == (tuple(site.urls()[:found]), hit_count)
    assert {seen.parameters["q"] for seen in api.seen} == {'"森 喜朗" "日本"'}
    assert len(crawls.pages()) == found
    assert KEY.encode() not in everything_written(crawls, done)
    assert not any(KEY in f"{seen.target}{seen.headers}" for seen in site.seen)


def test_a_key_that_the_service_echoes_goes_no_further(serve, crawls):
    other = serve()
    echoes = [
        lambda seen: Reply({"error": f"Invalid API key {KEY}"}, 401),
        lambda seen: redirect(other.url + seen.target),
    ]
    for echo in echoes:
        api = serve({"/": echo})
        done = crawls.serp(api.url, "-L", "DEBUG", provider="serpapi", allow=other.host, env=KEYS)
        assert (done.returncode, len(api.seen), other.seen) == (1, 1, [])
        assert KEY.encode() not in everything_written(crawls, done)


def test_a_password_in_the_endpoint_is_sent_there_alone(serve, crawls):
    site = serve(numbered_pages(1))
    site.search_finds(site.urls())
    done = crawls.serp(f"http://me:open-sesame@{site.host}", "-L", "DEBUG")
    assert site.asked("/search")[0].headers["Authorization"] == "Basic bWU6b3Blbi1zZXNhbWU="
    assert site.asked("/page")[0].headers["Authorization"] is None
    assert b"open-sesame" not in everything_written(crawls, done)


def test_throttling_is_waited_out_but_a_spent_quota_stops_the_searches(serve, crawls):
    site = serve(numbered_pages(1))
    found = {"search_metadata": {"status": "Success"}, "organic_results": [{"link": site.urls()[0]}]}
    throttled = Reply({"error": "Your account has exceeded the hourly throughput limit."}, 429)
    site.routes["/search"] = in_turn(throttled, found, Reply({"error": "Your account has run out of searches."}, 429))
    queries = crawls.file("queries.txt", ["one", "two", "three"])
    done = crawls.serp(f"{site.url}/search", provider="serpapi", queries=queries, env=KEYS)

    assert [seen.parameters["q"] for seen in site.asked("/search")] == ["one", "one", "two"]
    assert (done.returncode, "1 made, 2 failed" in done.stderr, "quota spent" in done.stderr) == (1, True, True)
    assert ([search.query for search in crawls.searches()], len(crawls.pages())) == (["one"], 1)


def test_any_result_page_serves_as_a_provider(serve, crawls):
    site = serve(numbered_pages(4))

    def results(seen):
        start = int(seen.parameters["from"])
        links = "".join(f'<h3><a href="page/{n}">{n}</a></h3>' for n in range(start, min(start + 3, 4)))
        return f'<a href="/about">about</a>{links}'

    site.routes["/find"] = results
    done = crawls.serp(site.url + "/find?w={query}&from={offset}", provider="html", selector="h3", query="R&D 日本")
    assert done.returncode == 0, done.stderr
    assert {seen.parameters["w"] for seen in site.asked("/find")} == {"R&D 日本"}
    assert crawls.searches()[0].urls == tuple(site.urls()[:4])

    site.routes["/robots.txt"] = "User-agent: *\nDisallow: /find"
    done = crawls.serp(site.url + "/find?w={query}", provider="html", selector="//h3/a/@href")
    assert (done.returncode, "barred by robots.txt" in done.stderr) == (1, True)


def provider(name, **options):
    return provider_for(CrawlOptions(name, **{"endpoint": "http://127.0.0.1:1/?q={query}", "selector": "a", **options}))


def read(name, status, reply, headers=None):
    body = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
    return provider(name).read(Response("http://127.0.0.1:1/", status, headers, body), {})


def brave_error(code):
    return {"type": "ErrorResponse", "error": {"code": code, "detail": "..."}}


@pytest.mark.parametrize(
    "name, status, reply, failure",
    [
        ("wikipedia", 200, {"error": {"code": "cirrussearch-too-busy-error", "info": "..."}}, Failure.DOWN),
        ("wikipedia", 200, {"error": {"code": "cirrussearch-query-too-long", "info": "..."}}, Failure.BAD_QUERY),
        ("wikipedia", 429, b"Too many requests", Failure.THROTTLED),
        ("wikipedia", 200, b"<html>a main page</html>", Failure.UNUSABLE),
        ("wikipedia", 200, {"results": []}, Failure.UNUSABLE),
        ("searxng", 403, b"Forbidden", Failure.UNUSABLE),
        ("searxng", 429, b"Too Many Requests", Failure.THROTTLED),
        ("searxng", 200, {"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]}, Failure.BLOCKED),
        ("searxng", 200, {"results": [1]}, Failure.UNUSABLE),
        ("serper", 403, {"message": "Unauthorized.", "statusCode": 403}, Failure.BAD_KEY),
        ("serper", 400, {"message": "Not enough credits", "statusCode": 400}, Failure.QUOTA),
        ("serper", 400, {"message": "Query pattern not allowed for free accounts"}, Failure.BAD_QUERY),
        ("serper", 429, b"", Failure.THROTTLED),
        ("serpapi", 401, {"error": "Invalid API key."}, Failure.BAD_KEY),
        ("serpapi", 429, {"error": "Your account has run out of searches."}, Failure.QUOTA),
        ("serpapi", 429, {"error": "Your account has exceeded the hourly limit."}, Failure.THROTTLED),
        ("serpapi", 200, {"search_metadata": {"status": "Error"}, "error": "..."}, Failure.DOWN),
        ("brave", 422, brave_error("SUBSCRIPTION_TOKEN_INVALID"), Failure.BAD_KEY),
        ("brave", 422, brave_error("VALIDATION"), Failure.BAD_QUERY),
        ("brave", 429, brave_error("RATE_LIMITED"), Failure.THROTTLED),
        ("brave", 429, brave_error("QUOTA_LIMITED"), Failure.QUOTA),
        ("html", 503, b"", Failure.DOWN),
    ],
)
def test_failures_are_kept_apart(name, status, reply, failure):
    with pytest.raises(SearchError) as raised:
        read(name, status, reply)
    assert raised.value.failure is failure


@pytest.mark.parametrize("limit, failure", [("1, 2000", Failure.QUOTA), ("50, 0", Failure.THROTTLED)])
def test_braves_month_is_spent_only_where_it_has_a_limit(limit, failure):
    with pytest.raises(SearchError) as raised:
        read("brave", 429, brave_error("RATE_LIMITED"), {"X-RateLimit-Limit": limit, "X-RateLimit-Remaining": "0, 0"})
    assert raised.value.failure is failure


@pytest.mark.parametrize(
    "name, reply",
    [
        ("wikipedia", {"batchcomplete": True}),
        ("searxng", {"results": [], "unresponsive_engines": []}),
        ("serper", {"searchParameters": {}}),
        ("serpapi", {"search_metadata": {"status": "Success"}, "error": "Google hasn't returned any results."}),
        ("brave", {"type": "search", "query": {}}),
        ("html", b"<p>Nothing found</p>"),
    ],
)
def test_no_results_is_no_failure(name, reply):
    assert read(name, 200, reply).urls == []


@pytest.mark.parametrize("name", PROVIDERS)
def test_a_name_cannot_leave_its_quotes(name):
    assert provider(name).query_for(['Dwayne "Rock" Johnson', "-OR\\"]) == '"Dwayne Rock Johnson" "-OR"'


def test_searxng_gets_no_command_and_keeps_the_endpoints_parameters():
    searxng = provider("searxng", endpoint="http://127.0.0.1:1/searx/search?engines=a")
    address = urlsplit(searxng.request(searxng.query_for(["Yahoo! !g :fr x"]), "en", {}).url)
    assert address.path == "/searx/search"
    assert {"q": ['"Yahoo! g fr x"'], "engines": ["a"]}.items() <= parse_qs(address.query).items()


def test_wikipedias_host_follows_the_language():
    wikipedia = provider("wikipedia", endpoint=None)
    assert [urlsplit(wikipedia.endpoint(lang)).hostname[:3] for lang in ("ja", "en-GB")] == ["ja.", "en."]


@pytest.mark.parametrize(
    "name, options, message",
    [
        ("searxng", {"endpoint": None}, "needs an endpoint"),
        ("searxng", {"endpoint": "localhost:8888"}, "whole http or https URL"),
        ("html", {"selector": None}, "a selector"),
        ("html", {"selector": "a[["}, "neither CSS nor XPath"),
        ("html", {"endpoint": "http://127.0.0.1:1/{query}/{p}"}, "endpoint has {p}"),
    ],
)
def test_a_provider_refuses_what_it_cannot_use(name, options, message):
    with pytest.raises(YukariError, match=message):
        provider(name, **options)
