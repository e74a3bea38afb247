"""HTML, or plain text, to the text that a reader sees: one block a line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from analysis.page.blocks import NOTE, NOTE_END, Blocks, Place
from analysis.page.outline import BREAK, LINK, LINK_END, READING, READING_END, RUBY, Outline, Run, unmarked

_MENU_LINK_SHARE = 0.7
_HEADINGS = frozenset(("caption", "h1", "h2", "h3", "h4", "h5", "h6", "legend", "summary"))
_LONGEST_HEADING = 100
_LINK_TEXT = re.compile(f"{LINK}([^{LINK}{LINK_END}]*)")
_NOTES = re.compile(f"{NOTE}[^{NOTE}{NOTE_END}]*{NOTE_END}|[{NOTE}{NOTE_END}]")
_READINGS = re.compile(f"{READING}[^{READING}{READING_END}]*{READING_END}|[{RUBY}{READING}{READING_END}]")
# A long line that stops in mid-sentence was wrapped by its writer's editor.
_HARD_WRAP = re.compile(r"^([^\n]{39,}[^\n.。!?！？」:])\n(?=[^\s*•・-])", re.MULTILINE)
_NO_OUTLINE = Outline.of([])


@dataclass(frozen=True, slots=True)
class Visible:
    text: str
    title: str = ""
    published: str = ""  # YYYY-MM-DD, where the page states it
    canonical: str = ""  # the address that the page gives as its own
    menus: tuple[tuple[int, int], ...] = ()  # spans of `text` that are navigation, or little but links
    outline: Outline = _NO_OUTLINE


def visible_html(html: str, url: str = "") -> Visible:
    page = Blocks(html)
    ruby: list[str] = []
    lines = list(_lines(page, ruby))
    menus: list[tuple[int, int]] = []
    position = 0
    for line, marked, place in lines:
        end = position + len(line)
        if place[-1] or (LINK in marked and _is_mostly_links(line, marked)):
            menus.append((menus.pop()[0] if menus and menus[-1][1] == position - 1 else position, end))
        position = end + 1
    title = next((line for line, _, place in lines if place[1] == "title"), "")
    links = ((" ".join(unmarked(name).split()), target) for name, target in _targets(page.links, url))
    outline = Outline.of(_runs(lines), [line[2][5] for line in lines], page.spans, links, ruby)
    return Visible("\n".join([line[0] for line in lines]), title, page.published, page.canonical, tuple(menus), outline)


def _targets(links: list[tuple[str, str]], url: str) -> Iterator[tuple[str, str]]:
    """Addresses that are equal only if they lead to one place on this site. `urljoin` is too slow for this."""
    folder = url[: url.rfind("/") + 1]
    for name, address in links:
        if address[0] == "/" or address.startswith("http"):
            yield name, address
        elif address != "#" and not address.lower().startswith("javascript:"):
            yield name, (url if address[0] in "#?" else folder) + address


def _lines(page: Blocks, ruby: list[str]) -> Iterator[tuple[str, str, Place]]:
    """Each block as it is seen and in simplified markup. Those with readings are added to `ruby` too."""
    for block, place in page.found:
        for text in block.split("\n") if "pre" in place[0].tags else (block,):
            line = marked = " ".join(text.split())
            if not marked.isprintable():
                if READING in marked or RUBY in marked:
                    ruby.append(unmarked(marked))
                    line = marked = _READINGS.sub("", marked)
                if NOTE in marked or NOTE_END in marked:
                    line, marked = marked.replace(NOTE, "").replace(NOTE_END, ""), _NOTES.sub("", marked)
                line = unmarked(line).strip()
                if "  " in line:
                    line = " ".join(line.split())
            if line:
                yield line, marked, place


def _is_mostly_links(line: str, marked: str) -> bool:
    if marked[0] == LINK and marked.find(LINK_END) == len(marked) - 1:
        return True
    return len(unmarked("".join(_LINK_TEXT.findall(marked)))) >= _MENU_LINK_SHARE * len(line)


def _runs(lines: list[tuple[str, str, Place]]) -> list[tuple[Run, list[str], list[int]]]:
    runs: dict[object, tuple[Run, list[str], list[int]]] = {}
    paths: dict[tuple[int, str], int] = {}
    column_titles: dict[tuple[int, int], str] = {}
    heading = row_title = ""
    titled_row = 0
    previous = None
    for order, (line, marked, place) in enumerate(lines):
        path, tag, kind, box, column, row, _ = place
        if tag in _HEADINGS:
            heading = ""
        elif row == box.first_row:
            column_titles.setdefault((box.number, column), line[:_LONGEST_HEADING])
        elif tag == "th":
            row_title, titled_row = line[:_LONGEST_HEADING], row
        key = (path.number, kind, box.number, column, heading)
        run = runs.get(key)
        if run is None:
            label = column_titles.get((box.number, column), "") if box.first_row else row_title * (row == titled_row)
            number = paths.setdefault((path.number, kind), len(paths))
            about = Run(number, column, box.number, box.outer, f"<{'><'.join(path.tags)}>", heading, label)
            run = runs[key] = (about, [], [])
        run[1].append(BREAK + marked if place is previous else marked)
        previous = place
        run[2].append(order)
        if tag in _HEADINGS:
            heading = line[:_LONGEST_HEADING]
    return list(runs.values())


def visible_plain(text: str, title: str = "") -> Visible:
    """A plain document, under its title, with hard-wrapped lines joined again."""
    unwrapped = _HARD_WRAP.sub(r"\1 ", "\n".join(line.rstrip() for line in text.splitlines()))
    title = " ".join(title.split())
    lines = list(filter(None, (" ".join(line.split()) for line in (title, *unwrapped.split("\n")))))
    body = lines[bool(title) :]
    runs = [(Run(0, 0, 0, 0, "", title, ""), body, list(range(len(body))))] if body else []
    outline = Outline.of(runs, [0] * len(body))
    return Visible("\n".join(lines), title, outline=outline)
