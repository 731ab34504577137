"""Every file that the docs name exists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FOLDERS = r"\.ci|agents|benchmarks|cli|compiler|contracts|docs|dsl|editors|examples|rules|runtime|src|tests|tools"
FROM_THE_ROOT = re.compile(rf"(?<![\w./-])(?:{FOLDERS}|world_data|prompts(?=/\w+/))/[\w./-]*\w")
PYTHON_FILE = re.compile(r"`([\w/]+\.py)`")
LINK = re.compile(r"\]\((?!\w+:)([^)#]+)")


def missing(text, folder):
    """Paths from the root, links from `folder`, and Python files, which may be named by the end of their path."""
    paths = [path for path in FROM_THE_ROOT.findall(text) if not (ROOT / path).exists()]
    links = [link for link in LINK.findall(text) if not (folder / link).exists()]
    short = (name for name in PYTHON_FILE.findall(text) if not (ROOT / name).exists())
    modules = [name for name in short if not any(any((ROOT / top).rglob(name)) for top in FOLDERS.split("|"))]
    return sorted({*paths, *links, *modules})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_file_that_a_page_names_exists(page):
    assert missing(page.read_text(encoding="utf-8"), page.parent) == []


def test_each_sort_of_wrong_path_is_noticed():
    text = "`runtime/lost.py`, `runtime/turns.py`, `gone.py`, `turns.py`, [a](nowhere.md#b) and [c](errors.md)."
    assert missing(text, ROOT / "docs") == ["gone.py", "nowhere.md", "runtime/lost.py"]
