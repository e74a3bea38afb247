import json
import random
from dataclasses import replace

import pytest

from analysis.corpus import losses
from analysis.corpus.exporting import export
from analysis.corpus.importing import add_files
from analysis.corpus.maintenance import prune
from analysis.corpus.reader import Corpus
from tests.support import fetch_of, run_module, store_fetches

URL, WEEK = "https://a.example/towns", 7 * 86_400
TOWNS = """Albany Boston Camden Dayton Eugene Fresno Gary Helena Irvine Joliet Kent Laredo Macon Newark Odessa Provo
Quincy""".split()
MENU = "".join(f"<li><a href=/{n}>Section {n}</a></li>" for n in range(40))
CAPTCHA = """<html><head><title>少々お待ちください</title></head><body><div><h1>a.example</h1>
<p>あなたが人間であることを確認しています。これには数秒かかる場合があります。</p><form><button>確認</button></form>
<p>ID: 8f3a9c</p></div></body></html>"""
ERROR = "<h2>Fehler</h2><p>Die Verbindung zur Datenbank ist fehlgeschlagen.</p>"
LOGIN = "<h1>Connexion</h1><form><p>Courriel</p><p>Mot de passe</p></form><ul><li>Aide</li></ul>"


def in_template(content):
    return (
        f"<html><head><title>Towns</title></head><body><div><ul>{MENU}</ul></div><div>{content}</div>"
        "<footer><p>All about towns, since 1999.</p></footer></body></html>"
    )


def listing(towns=TOWNS, item="<li>{}</li>", box="ul"):
    return in_template(f"<h1>Towns</h1><{box}>{''.join(map(item.format, towns))}</{box}>")


def reply(content, week, lands_on=None, url=URL, status=200):
    return replace(fetch_of(url, content, 1e9 + week * WEEK, status), final_url=lands_on or url)


def read(*folders):
    """The bodies in use, and the reasons for those held back."""
    with Corpus(folders) as corpus:
        bodies = [corpus.fetch(page).body.content().decode() for page in corpus.in_url_order(corpus.page_ids())]
        return bodies, [page.reason for page in corpus.held_back()]


GOOD, LINKS = listing(), listing(item="<li><a href=/t>{}</a></li>")
PROSE = in_template("".join(f"<p>{town} is a town that lies on a river, far from the sea.</p>" for town in TOWNS))
PLAIN = "\n".join(TOWNS) + "\n"
LOST, CUT, STRAYED = "has lost its content", "is cut short", "redirects to a page without its content"
FAILURES = {
    "captcha": (GOOD, reply(CAPTCHA, 1), LOST),
    "bare error": (GOOD, reply(ERROR, 1), LOST),
    "error in the template": (GOOD, reply(in_template(ERROR), 1), LOST),
    "error in place of links": (LINKS, reply(in_template(ERROR), 1), LOST),
    "error in place of prose": (PROSE, reply(in_template(ERROR), 1), LOST),
    "script alone": (GOOD, reply("<html><body><script>challenge()</script></body></html>", 1), LOST),
    "login": (GOOD, reply(in_template(LOGIN), 1, "https://a.example/login?next=towns"), STRAYED),
    "long consent page": (GOOD, reply("<p>Wij gebruiken cookies.</p>" * 90, 1, "https://consent.example/"), STRAYED),
    "missing maintenance page": (
        GOOD,
        reply(None, 1, "https://a.example/maintenance", status=404),
        "redirects to a missing page",
    ),
    "cut in a name": (GOOD, reply(GOOD[: GOOD.index("Laredo") + 3], 1), CUT),
    "cut between items": (GOOD, reply(GOOD[: GOOD.index("<li>Laredo")], 1), CUT),
    "cut in a new item": (GOOD, reply(GOOD[: GOOD.index("</ul></div><footer")] + "<li>Springfiel", 1), CUT),
    "cut text": (PLAIN, reply(PLAIN[:-23], 1), CUT),
}
CHANGES = {
    "shorter": reply(listing(TOWNS[:12]), 1),
    "one left": reply(listing(TOWNS[:1]), 1),
    "two left and a note": reply(listing(TOWNS[:2]).replace("</h1>", "</h1><p>Most have merged.</p>"), 1),
    "fewer and all new": reply(listing(["Reno", "Salem"]), 1),
    "redesign": reply(f"<main><table>{''.join(f'<tr><td>{town} (US)<td>1' for town in TOWNS)}</table></main>", 1),
    "redesign and shorter": reply(listing(TOWNS[:4], "<div><p>{}</p></div>", "section"), 1),
    "move": reply(GOOD, 1, "https://b.example/places"),
    "move and shorter": reply(listing(TOWNS[:3]), 1, "https://b.example/places"),
    "move and redesign": reply(listing(TOWNS, "<p>{}</p>", "main"), 1, "https://b.example/places"),
    "gone": reply(None, 1, status=404),
    "gone under its usual address": reply(None, 1, "http://www.a.example/towns/", status=404),
}


@pytest.mark.parametrize(("good", "bad", "reason"), FAILURES.values(), ids=FAILURES)
def test_a_failure_is_held_back_until_it_has_lasted(tmp_path, good, bad, reason):
    store_fetches(tmp_path, reply(good, 0))
    for week in (1, 2):
        store_fetches(tmp_path, replace(bad, time=1e9 + week * WEEK))
        assert read(tmp_path) == ([good], [reason])
        assert prune(tmp_path, 0) == (0, 0)
    store_fetches(tmp_path, replace(bad, time=1e9 + 3 * WEEK))
    bodies, reasons = read(tmp_path)
    assert good not in bodies and not reasons
    store_fetches(tmp_path, reply(good, 4))
    assert read(tmp_path) == ([good], [])
    assert prune(tmp_path, 0) == (4, 0)


@pytest.mark.parametrize("new", CHANGES.values(), ids=CHANGES)
def test_a_real_change_is_taken_at_once(tmp_path, new):
    store_fetches(tmp_path, reply(GOOD, 0), new)
    assert read(tmp_path) == ([new.body.content().decode()] if new.body else [], [])


@pytest.mark.parametrize(
    "item",
    ["{}<br>", "<a href=/t>{}</a>, ", "<div><h3>{}</h3><p>A town</p></div>", "{} (a town on a river), "],
    ids=["lines", "links on one line", "cards", "one sentence"],
)
def test_a_list_of_any_markup_may_shrink_but_not_give_way_to_an_error(tmp_path, item):
    shorter = listing(TOWNS[-2:], item, "section")
    store_fetches(tmp_path, reply(listing(TOWNS, item, "section"), 0), reply(in_template(ERROR), 1))
    assert read(tmp_path)[1] == [LOST]
    assert read(store_fetches(tmp_path, reply(shorter, 2))) == ([shorter], [])


def test_a_section_may_go_while_the_date_and_another_list_change(tmp_path):
    table = f"<table>{''.join(f'<tr><td>Old {town}' for town in TOWNS)}</table>"
    old = listing().replace("</h1>", f"</h1><p>Updated on 30 March</p>{table}")
    new = listing([*TOWNS, "Reno"]).replace("</h1>", "</h1><p>Updated on 6 April</p>")
    assert read(store_fetches(tmp_path, reply(old, 0), reply(new, 1))) == ([new], [])


def test_different_failures_do_not_add_up_and_nor_do_retries(tmp_path):
    failures = [CAPTCHA, ERROR, in_template(ERROR), GOOD[:900], CAPTCHA]
    store_fetches(tmp_path, *(reply(page, week) for week, page in enumerate([GOOD, *failures])))
    store_fetches(tmp_path, *(reply(CAPTCHA.replace("8f3a", str(n)), 5 + n / 100) for n in range(1, 30)))
    assert read(tmp_path) == ([GOOD], [LOST])
    store_fetches(tmp_path, reply(CAPTCHA.replace("8f3a", "77"), 7))
    assert read(tmp_path)[1] == []


def test_one_notice_in_place_of_several_small_pages_is_held_back(tmp_path):
    pages = {f"{URL}/{town}": f"<p>{town} elected a mayor.</p>" for town in TOWNS[:3]}
    store_fetches(tmp_path, *(reply(page, 0, url=url) for url, page in pages.items()))
    store_fetches(tmp_path, *(reply(CAPTCHA.replace("8f3a", str(n)), 1, url=url) for n, url in enumerate(pages)))
    assert read(tmp_path) == (list(pages.values()), [LOST] * 3)


def test_an_address_may_lead_to_a_new_issue_but_not_many_to_one_front_page(tmp_path):
    front = listing([f"News {town[::-1]}" for town in TOWNS])
    store_fetches(tmp_path, reply(listing(TOWNS[:9]), 0), reply(front, 1, "https://a.example/"))
    assert read(tmp_path) == ([front], [])
    other = f"{URL}/more"
    store_fetches(tmp_path, reply(listing(TOWNS[9:]), 0, url=other), reply(front, 1, "https://a.example/", other))
    assert read(tmp_path) == ([listing(TOWNS[:9]), listing(TOWNS[9:])], [STRAYED] * 2)


def test_a_file_of_the_user_is_never_held_back(tmp_path):
    for page in (GOOD, ERROR):
        (tmp_path / "a.html").write_text(page)
        add_files([tmp_path / "a.html"], tmp_path / "corpus")
        assert read(tmp_path / "corpus") == ([page], [])


def test_the_choice_is_the_same_however_the_history_is_split_exported_or_pruned(tmp_path):
    generator = random.Random(4)
    pool = [reply(GOOD, 0), CHANGES["shorter"], *(bad for good, bad, _ in FAILURES.values() if good == GOOD)]
    for trial in range(12):
        whole, one, two, again = (tmp_path / f"{name}{trial}" for name in ("whole", "one", "two", "again"))
        later = generator.choices(generator.sample(pool, 3), k=generator.randint(1, 6))
        history = [replace(fetch, time=1e9 + week * WEEK) for week, fetch in enumerate([pool[0], *later])]
        expected = read(store_fetches(whole, *generator.sample(history, len(history))))
        export(whole, tmp_path / "out.warc.gz")
        add_files([tmp_path / "out.warc.gz"], again)
        assert read(again) == expected
        store_fetches(one, *history[:-1])
        store_fetches(two, history[-1])
        assert read(one, two) == read(two, one) == expected
        prune(whole, 0)
        assert read(whole) == expected


def test_two_bodies_are_compared_once_and_unchanged_ones_never(tmp_path, monkeypatch):
    compared, compare = [], losses.compare
    monkeypatch.setattr(losses, "compare", lambda old, new: compared.append(new.time) or compare(old, new))
    for week, page in enumerate([GOOD, GOOD, CAPTCHA, CAPTCHA]):
        read(store_fetches(tmp_path, reply(page, week)))
    assert compared == [1e9 + 2 * WEEK]


def test_info_names_what_is_held_back(tmp_path):
    store_fetches(tmp_path, reply(GOOD, 0), reply(CAPTCHA, 1))
    done = run_module("analysis.corpus", "info", "--corpus", tmp_path, "--format", "json")
    assert json.loads(done.stdout)["held_back"] == 1 and URL in done.stderr and LOST in done.stderr
    with Corpus(tmp_path) as corpus:
        assert corpus.held_back_notes()[0].startswith(f"Kept the last good version of {URL}: ")
