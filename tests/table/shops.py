"""Generated sites whose true table is known."""

import random

WORDS = "amber birch cedar delta ember flint grove heath iris juniper kestrel linden maple nettle olive pine".split()
MENU = "<ul class=nav>" + "".join(f"<li><a href=/{w}>{w}</a>" for w in ("Home", "Shop", "Help", "Blog")) + "</ul>"


def things(count, seed=0):
    """The first three have every field. After them, one in four lacks its maker, and one in four its phone."""
    draw = random.Random(seed)

    def words(size):
        return " ".join(draw.sample(WORDS, size)).title()

    return [
        {
            "name": [f"{words(2)} {number + 100}"],
            "maker": [] if number > 2 and number % 4 == 0 else [f"{words(2)} Works"],
            "town": [f"{words(1)}ton"],
            "phone": [] if number > 2 and number % 4 == 1 else [f"03-{draw.randrange(1000, 9999)}"],
            "price": [f"${draw.randrange(10, 999)}.50"],
            "tags": draw.sample(WORDS, 1 + (number + 1) % 3),
        }
        for number in range(count)
    ]


def page(title, body):
    return f"<title>{title} - Shop</title>{MENU}<div id=main>{body}</div><div class=foot><p>All rights kept.</p></div>"


def fields(thing):
    links = {"tags": [f"<a href=/t/{tag}>{tag}</a>" for tag in thing["tags"]]}
    return [(key.title(), ", ".join(values)) for key, values in (thing | links).items() if values and key != "name"]


def in_each(pattern, thing):
    return "".join(pattern.format(*field, field[0].lower()) for field in fields(thing))


DETAILS = {
    "table": lambda t: f"<h1>{t['name'][0]}</h1><table>{in_each('<tr><th>{0}<td>{1}', t)}</table>",
    "plain cells": lambda t: f"<h2>{t['name'][0]}</h2><table>{in_each('<tr><td>{0}<td>{1}', t)}</table>",
    "dl": lambda t: f"<div class=head>{t['name'][0]}</div><dl>{in_each('<dt>{0}<dd>{1}', t)}</dl>",
    "bold": lambda t: f"<h1>{t['name'][0]}</h1><p>{in_each('<b>{0}:</b> {1}<br>', t)}</p>",
    "typed": lambda t: f"<h1>{t['name'][0]}</h1><ul>{in_each('<li>{0}: {1}', t)}</ul>",
    "classes": lambda t: f"<h1>{t['name'][0]}</h1>{in_each('<div class={2}>{1}</div>', t)}",
}


def details(rows, *layouts):
    """A page for each row, in the layouts by turns, among pages of other kinds."""
    pages = {
        f"https://shop.example/item/{number:06}": page(row["name"][0], DETAILS[layouts[number % len(layouts)]](row))
        for number, row in enumerate(rows)
    }
    links = "".join(f"<li><a href=/item/{number:06}>{row['name'][0]}</a>" for number, row in enumerate(rows[:20]))
    about = "<h1>About us</h1><div class=story><p>We began long ago.</p><blockquote>A fine shop</blockquote></div>"
    others = {"about": page("About us", about), "": page("Welcome", f"<h1>Welcome</h1><ol class=new>{links}</ol>")}
    return pages | {f"https://shop.example/{path}": html for path, html in others.items()}


def cells(thing):
    found = dict(fields(thing))
    return f"<td><a href=/x>{thing['name'][0]}</a>" + "".join(
        f"<td>{found.get(k.title(), '')}" for k in list(thing)[1:]
    )


LISTINGS = {
    "table": lambda ts: (
        "<table><tr><th>Name<th>Maker<th>Town<th>Phone<th>Price<th>Tags"
        + "".join(f"<tr class={'odd' if n % 2 else 'even'}>{cells(t)}" for n, t in enumerate(ts))
        + "</table>"
    ),
    "cards": lambda ts: "".join(
        f"<div class=card><h3>{t['name'][0]}</h3>{in_each('<p class={2}>{1}</p>', t)}</div>" for t in ts
    ),
    "flat": lambda ts: "".join(f"<h3>{t['name'][0]}</h3>{in_each('<p><b>{0}:</b> {1}</p>', t)}" for t in ts),
    "spans": lambda ts: (
        "<ul class=found>"
        + "".join(f"<li><a href=/x>{t['name'][0]}</a> {in_each('<span class={2}>{1}</span> ', t)}" for t in ts)
        + "</ul>"
    ),
}


def listing(rows, layout, size=10):
    return {
        f"https://shop.example/list?page={start // size:03}": page(
            "All things", "<h1>All things</h1>" + LISTINGS[layout](rows[start : start + size])
        )
        for start in range(0, len(rows), size)
    }


def filled(rows):
    return [{column: values for column, values in row.items() if values} for row in rows]


def values_of(table):
    return [{column: list(row.values(column)) for column in row.cells} for row in table.rows]
