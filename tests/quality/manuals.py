"""Debian's HTML manuals, and gold read from their file names, anchors and indexes, by other means than Yukari's."""

from functools import cache
from pathlib import Path

import lxml.html
import pytest

# Each package, with the pages of it that are read.
_PAGES = {
    "apache2-doc": ["doc/apache2-doc/manual/ja/**/*.html"],
    "debian-reference-ja": ["debian-reference/*.ja.html"],
    "postgresql-doc": ["doc/postgresql-doc-*/html/*.html"],
    "python3-doc": ["doc/python3-doc/html/py-modindex.html", "doc/python3-doc/html/library/*.html"],
}


@cache
def files(package, name="*"):
    """The package's pages whose paths end as `name` does; or skip, saying how to install them."""
    found = sorted(path for pattern in _PAGES[package] for path in Path("/usr/share").glob(pattern))
    if not found:
        pytest.skip(f"needs the HTML manual in /usr/share: apt-get install {package}")
    return [path for path in found if path.match(name)]


def all_files():
    return [path for package in _PAGES for path in files(package)]


def _elements(package, name, xpath):
    return [element for path in files(package, name) for element in lxml.html.parse(path).xpath(xpath)]


def _text(element):
    return " ".join(element.xpath("string()").split())


def _from_file_names(package, prefix):
    return [path.stem.removeprefix(prefix).replace("-", "_") for path in files(package, f"{prefix}*")]


def apache_modules():
    return [path.stem for path in files("apache2-doc", "mod/mod_*")]


def apache_directives_and_modules():
    """Each directive, with the module on whose page it is defined."""
    return [
        (_text(heading).split()[0], path.stem)
        for path in files("apache2-doc", "mod/mod_*")
        for heading in lxml.html.parse(path).xpath("//div[@class='directive-section']/h2")
    ]


def apache_directive_rows():
    """Of the English pages: each directive, its module, and the fields of the table under its heading."""
    rows = []
    for path in files("apache2-doc", "mod/mod_*"):
        for section in lxml.html.parse(path).xpath("/html[@lang='en']//div[@class='directive-section']"):
            fields = {_text(line[0]).rstrip(":"): _text(line[1]) for line in section.xpath("table[1]/tr")}
            row = {"name": _text(section.find("h2")).split()[0], "module": path.stem}
            rows.append(row | {title: fields.get(title, "") for title in ("Description", "Context", "Status")})
    return rows


def sql_command_rows():
    lines = (
        _text(line).partition(" — ") for line in _elements("postgresql-doc", "sql-*", "//div[@class='refnamediv']/p")
    )
    return [{"command": command, "purpose": purpose} for command, _, purpose in lines]


def setting_rows():
    return [{"setting": name, "type": kind} for name, kind in settings_and_types()]


def error_code_rows():
    return [{"code": code, "condition": condition} for code, condition in error_codes_and_conditions()]


def apache_directives():
    return [_text(link) for link in _elements("apache2-doc", "mod/directives.html", "//*[@id='directive-list']//li/a")]


def debian_chapters():
    """Titles such as `第2章 Debian パッケージ管理`, without the number."""
    return [_text(title).partition(" ")[2] for title in _elements("debian-reference-ja", "ch*", "//title")]


def debian_shells():
    rows = _elements("debian-reference-ja", "ch01*", "//table[thead//th[contains(., 'POSIX')]]/tbody/tr")
    return [_text(row[0]) for row in rows]


def apache_modules_and_summaries():
    terms = _elements("apache2-doc", "mod/index.html", "//dt[starts-with(a, 'mod_')]")
    return [(_text(term), _text(term.getnext())) for term in terms]


def sql_commands():
    return [_text(title) for title in _elements("postgresql-doc", "sql-*", "/html[.//div[@class='refentry']]//title")]


def commands_and_their_undoing():
    commands = sql_commands()
    pairs = [(command, command.replace("CREATE", "DROP")) for command in commands if command.startswith("CREATE")]
    return [(create, drop) for create, drop in pairs if drop in commands]


def system_catalogs():
    return _from_file_names("postgresql-doc", "catalog-")


def system_views():
    return _from_file_names("postgresql-doc", "view-")


def spi_functions():
    return [name for name in _from_file_names("postgresql-doc", "spi-") if name.startswith("spi_")]


def server_settings():
    return [
        _text(name) for name in _elements("postgresql-doc", "runtime-config-*", "//dt[@id]//code[@class='varname']")
    ]


def settings_and_types():
    terms = _elements("postgresql-doc", "runtime-config-*", "//dt[@id][count(.//code) = 2][.//code[@class='type']]")
    return [tuple(map(_text, term.iter("code"))) for term in terms]


def error_codes_and_conditions():
    rows = _elements("postgresql-doc", "errcodes-appendix.html", "//tr[td/code[@class='symbol']]")
    return [(_text(row[0]), _text(row[1])) for row in rows]


def error_conditions():
    return sorted({condition for _, condition in error_codes_and_conditions()})


def _python_anchors(page, kind):
    return [str(anchor) for anchor in _elements("python3-doc", f"library/{page}.html", f"//dl[{kind}]/dt/@id")]


def python_exceptions():
    return _python_anchors("exceptions", "@class='py exception'")


def python_functions():
    return _python_anchors("functions", "@class='py function' or @class='py class'")


def python_error_numbers_and_exceptions():
    """Such as (`ENOENT`, `FileNotFoundError`), which the manual states in sentences."""
    entries = _elements(
        "python3-doc", "library/errno.html", "//dl[@class='py data'][dd//code[contains(@class, 'py-exc')]]"
    )
    return [(entry[0].get("id").removeprefix("errno."), _text(entry.find_class("py-exc")[0])) for entry in entries]


def python_modules():
    return [_text(name) for name in _elements("python3-doc", "py-modindex.html", "//code[@class='xref']")]
