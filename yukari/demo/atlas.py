"""A part of the example site that no search finds: a list over several pages, and a page for each state."""

from yukari.demo import facts

_STATES_A_PAGE = 10
_PATHS = {f"/states/{state.lower().replace(' ', '-')}": (state, capital) for state, capital in facts.STATES}
_LIST_PATHS = ["/states/", *(f"/states/?page={n + 1}" for n in range(1, len(_PATHS) // _STATES_A_PAGE))]


def atlas_page(path: str) -> str | None:
    """The HTML at a path and query, or None."""
    if path in _PATHS:
        return _state(*_PATHS[path])
    return _list(_LIST_PATHS.index(path)) if path in _LIST_PATHS else None


def _list(index: int) -> str:
    shown = list(_PATHS)[index * _STATES_A_PAGE :][:_STATES_A_PAGE]
    items = "".join(f"<li><a href='{path}'>{_PATHS[path][0]}</a></li>\n" for path in shown)
    following = "".join(f"<a href='{path}' rel=next>Next</a>" for path in _LIST_PATHS[index + 1 :][:1])
    pager = f"<p class=pager>Page {index + 1} of {len(_LIST_PATHS)} {following}</p>"
    return _framed("All states", f"<ul class=states>{items}</ul>{pager}")


def _state(state: str, capital: str) -> str:
    code, year, *city = facts.STATE_DETAILS[state].split(maxsplit=2)
    fields = {"Capital": capital, "Largest city": city[0] if city else capital, "Postal code": code, "Statehood": year}
    rows = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>\n" for label, value in fields.items())
    return _framed(state, f"<table class=facts>{rows}</table><p>{state} joined the Union in {year}.</p>")


def _framed(title: str, body: str) -> str:
    return (
        f"<!doctype html><html lang=en><head><title>{title} | Atlas</title></head><body>"
        f"<nav><a href='/states/'>All states</a></nav>\n<main><h1>{title}</h1>\n{body}</main>\n"
        "<footer>This is an example site.</footer></body></html>"
    )
