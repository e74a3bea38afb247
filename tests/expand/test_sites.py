import pytest

from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand

PEOPLE = [
    f"{first} {last}" for last in "Brandt Keel Marsh Rowan".split() for first in "Alma Boris Cora Dylan Edith".split()
]
TOWNS = [f"{start}{end}" for end in "ford ley more wick".split() for start in "Ash Brim Cal Dun Elm".split()]
ROWS = list(zip(PEOPLE, TOWNS, strict=True))
SITE = "https://club.example"


def page(title, body):
    menu = "<nav><a href=/>Home</a> <a href=/about>About</a></nav>"
    return f"<title>{title} | The Club</title>{menu}<h1>{title}</h1>{body}<footer>Since 1901</footer>"


def profiles():
    box = "<table><tr><th>Joined</th><td>{}</td></tr><tr><th>Town</th><td>{}</td></tr></table>"
    pages = {f"{SITE}/people/{n}": page(name, box.format(1950 + n, town)) for n, (name, town) in enumerate(ROWS)}
    return pages | {f"{SITE}/about": page("About Us", "<p>We meet weekly.</p>")}


def rosters(titles):
    def table(rows):
        return "<table><tr><th>Name<th>Town" + "".join(f"<tr><td>{a}<td>{b}" for a, b in rows) + "</table>"

    return {f"{SITE}/list/{n}": page(title, table(ROWS[5 * n : 5 * n + 5])) for n, title in enumerate(titles)}


TEAMS = rosters(["Red Team", "Blue Team", "Green Team", "Gold Team"])


def members(result):
    return {row.name for row in result.results if row.member} | set(result.seeds)


@pytest.mark.parametrize("names", [PEOPLE, TOWNS], ids=["subjects", "a field"])
def test_three_detail_pages_give_every_pages_value_with_its_own_page(corpus_of, names):
    found = expand(corpus_of(profiles()), names[0:18:6])
    assert members(found) == set(names)
    assert all(
        [page.url for page in row.evidence] == [f"{SITE}/people/{names.index(row.name)}"] for row in found.results
    )
    assert found.run.sources == profiles().keys() - {f"{SITE}/about"}
    assert "20 pages" in found.run.notes[0] and "--scope list" in found.run.notes[0]


@pytest.mark.parametrize("seeds", [(0, 5, 10), (1, 2, 8), (3, 19)])
def test_seeds_on_different_pages_give_the_roster(corpus_of, seeds):
    assert members(expand(corpus_of(TEAMS), [PEOPLE[n] for n in seeds])) == set(PEOPLE)


@pytest.mark.parametrize("title", ["{} Team", "Line {}"])
def test_seeds_that_share_a_list_get_it_unless_the_site_is_asked_for(corpus_of, title):
    corpus = corpus_of(rosters(map(title.format, (1, 2, 3, 4))))
    found = expand(corpus, PEOPLE[:3])
    assert members(found) == set(PEOPLE[:5])
    assert "--scope site" in found.run.notes[0]
    assert members(expand(corpus, PEOPLE[:3], ExpandOptions(scope="site"))) == set(PEOPLE)


@pytest.mark.parametrize(
    "titles",
    [
        ["Members", "Members, page 2", "Members, page 3", "Members, page 4"],
        [f"会員一覧 {kana}行" for kana in "あかさた"],
    ],
)
def test_a_list_goes_on_over_its_next_pages(corpus_of, titles):
    corpus = corpus_of(rosters(titles))
    assert members(expand(corpus, PEOPLE[:3])) == set(PEOPLE)
    assert members(expand(corpus, PEOPLE[:3], ExpandOptions(scope="list"))) == set(PEOPLE[:5])


def test_a_seed_is_taken_where_it_stands_as_the_others_do(corpus_of):
    news = {f"{SITE}/a-note": page(f"A prize for {PEOPLE[5]}", f"<p><b>{PEOPLE[5]}</b> has won.</p>")}
    assert members(expand(corpus_of(TEAMS | news), PEOPLE[0:15:5])) == set(PEOPLE)


def test_a_short_page_with_an_address_like_the_seeds_pages_is_read(corpus_of):
    stub = {f"{SITE}/people/99": page("Felix Tarn", "")}
    assert members(expand(corpus_of(profiles() | stub), PEOPLE[:3])) == {*PEOPLE, "Felix Tarn"}


def test_an_unwanted_name_stays_out(corpus_of):
    found = expand(corpus_of(profiles()), PEOPLE[:3], ExpandOptions(unwanted=(PEOPLE[9],)))
    assert members(found) == set(PEOPLE) - {PEOPLE[9]}


@pytest.mark.parametrize("space", ["", " "])
def test_japanese_names_are_spaced_as_the_seeds_are(corpus_of, space):
    lists = [[f"{family} {given}" for given in ("太一", "花江", "健吾")] for family in ("青野", "加納", "佐伯")]
    pages = {
        f"{SITE}/{n}": page("議員一覧", "<ul>" + "".join(f"<li>{name}君" for name in names) + "</ul>")
        for n, names in enumerate(lists)
    }
    found = expand(corpus_of(pages), [names[n].replace(" ", space) for n, names in enumerate(lists)])
    assert members(found) == {name.replace(" ", space) for names in lists for name in names}


def test_breadcrumbs_that_end_in_the_subject_are_no_listing(corpus_of):
    films = [f"{first} {last}" for first in ("Amber", "Quiet", "Lost", "Paper") for last in ("Road", "Tide", "Moon")]
    trail = "".join(f"<div class=step><a href=/>{step}</a></div>" for step in ("Top", "Films", "{0}"))
    page = "<title>{0} - Reel</title><h1>{0}</h1>" + trail + "<p>Rated {1} by our readers.</p>"
    corpus = corpus_of({f"https://reel.example/film/{n}": page.format(film, n) for n, film in enumerate(films)})
    assert members(expand(corpus, films[::4])) == set(films)


def test_no_template_is_learnt_from_links_in_running_text_unless_asked(corpus_of, monkeypatch):
    story = "<p>The club met again. After a long debate that went on into the night, <a href=/who>{}</a> spoke at last"
    pages = {f"{SITE}/news/{n}": page("News", story.format(name) + ", and well" * 5) for n, name in enumerate(PEOPLE)}
    corpus, learnt = corpus_of(pages), []
    monkeypatch.setattr("analysis.templates.sets.extractor_for", lambda _, examples: learnt.append(examples))
    expand(corpus, PEOPLE[:3])
    assert not learnt
    expand(corpus, PEOPLE[:3], ExpandOptions(scope="site"))
    assert learnt


def site_with_results(articles):
    """Twelve pages with a table of results, each of which has one of the first, eighth and fifteenth people."""
    cells = [[name for name in PEOPLE[n % 3 * 7 :][:7] if name != PEOPLE[n % 3 * 7 + 1 + n // 3]] for n in range(12)]
    tables = ["<table><tr><th>Runner<th>Laps" + "".join(f"<tr><td>{n}<td>3" for n in names) for names in cells]
    pages = {f"{SITE}/race/{n}": page(f"Race {n}", f"{table}</table>") for n, table in enumerate(tables)}
    return pages | {f"{SITE}/wiki/{n}": page(f"Note {n}", "<p>We met.</p>") for n in range(articles)}


@pytest.mark.parametrize("articles, scope, is_read", [(0, "auto", True), (60, "auto", False), (60, "site", True)])
def test_widely_listed_seeds_lead_to_a_template_only_if_it_is_much_of_the_site(corpus_of, articles, scope, is_read):
    found = expand(corpus_of(site_with_results(articles)), PEOPLE[::7], ExpandOptions(scope=scope))
    assert any("same place" in note for note in found.run.notes) == is_read
    assert {row.name for row in found.results} == set(PEOPLE) - set(found.seeds)


def test_a_roster_is_read_however_small_a_part_of_its_site(corpus_of):
    news = {f"{SITE}/news/{n}": page(f"Note {n}", "<p>We met.</p>") for n in range(60)}
    assert members(expand(corpus_of(TEAMS | news), PEOPLE[0:15:5])) == set(PEOPLE)


def test_seeds_on_one_page_give_only_that_page_though_it_takes_a_template_to_read_it(corpus_of):
    def statute(title, names):
        dates = [f"{month}月{day}日" for month, day in zip("一二三四五六七八九十", "十九八七六五四三二一", strict=True)]
        lines = "".join(f"<br>{name}　{date}　これを祝う。" for name, date in zip(names, dates, strict=False))
        return page(title, f"<div class=item><b>第二条</b>　次のように定める。{lines}</div>")

    days = "元日 成人の日 春分の日 昭和の日 憲法記念日 海の日 敬老の日 秋分の日 文化の日 天皇誕生日".split()
    offices = "総務課 会計課 人事課 企画課 調整課 防災課 計画課 整備課".split()
    corpus = corpus_of({f"{SITE}/law/1": statute("祝日法", days), f"{SITE}/law/2": statute("組織規則", offices)})
    assert members(expand(corpus, days[::4])) == set(days)
    assert len(expand(corpus, days[::4], ExpandOptions(scope="site")).run.sources) == 2
