import ast

import pytest

from tests.support import ROOT


def importers(package, *modules):
    """The files of a package that import any of the modules, at any depth."""
    found = set()
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
            if any(name.partition(".")[0] in modules for name in names):
                found.add(path.relative_to(ROOT).as_posix())
    return found


def test_analysis_imports_neither_the_crawler_nor_scrapy():
    assert importers("crawler", "scrapy")
    assert not importers("analysis", "crawler", "scrapy", "scrapy_playwright", "twisted")


@pytest.mark.parametrize(("package", "expected"), [("analysis", {"analysis/text/words.py"}), ("crawler", set())])
def test_one_module_knows_mecab(package, expected):
    assert importers(package, "MeCab") == expected
