"""Small pages for the tests of expansion."""

from analysis.expand.options import ExpandOptions
from analysis.expand.pipeline import expand
from analysis.records.given import NO_REVIEW

PLANETS = "Mercury Venus Earth Mars Jupiter Saturn Uranus Neptune".split()
TOHOKU = "青森県 岩手県 宮城県 秋田県 山形県 福島県".split()
CAPITALS = "Albany Boise Denver Austin Salem Helena Topeka Dover".split()
CITIES = "Chicago Houston Seattle Miami Dallas Detroit Portland Tampa Oakland Buffalo".split()


def listing(names, item="<li>{}</li>", box="<ul>{}</ul>", heading=""):
    return f"<h2>{heading}</h2>" + box.format("\n".join(item.format(name, number=n) for n, name in enumerate(names, 1)))


def expanded(corpus, seeds, review=NO_REVIEW, **options):
    return expand(corpus, seeds, ExpandOptions(**options), review)


def members(result):
    return {row.name for row in result.results if row.member}


def row_of(result, name):
    return next(row for row in result.results if row.name == name)
