"""Hover and go to definition at the cursor, `|`."""

import pytest

from lorelaw.compiler.editor.navigation import definition, meaning
from lorelaw.compiler.editor.project import open_project

GAME = """game g version "1"
use std.time
enum Blade { knife(reach: 1), pike(reach: 3) }
action cost(): Int { return 1 }
event e() by gm {
  let pool = dice 2d6
  let blade = pick(b in Blade)
  var total = cost()
  total += sum(f in pool: f)
  if blade != none { total = blade.reach + pike.reach + clock }
}
"""


def at(tmp_path, marked):
    path = tmp_path / "game.law"
    return open_project(path, {path: GAME}), "game.law", GAME.index(marked.replace("|", "")) + marked.index("|")


@pytest.mark.parametrize(
    ("marked", "shown", "declared"),
    [
        ("in po|ol", "let pool = dice 2d6", "pool = dice"),
        ("if bla|de", "let blade = pick(b in Blade)", "blade = pick"),
        ("tot|al +=", "var total = cost()", "total = cost"),
        ("= co|st", "action cost(): Int", "cost(): Int"),
        ("blade.re|ach", "reach: 1", "reach: 1"),
        ("+ pi|ke", "Blade.pike(reach: 3)", "pike(reach"),
    ],
)
def test_a_name(tmp_path, marked, shown, declared):
    cursor = at(tmp_path, marked)
    assert meaning(*cursor)[1:] == (shown, "")
    assert definition(*cursor).start == GAME.index(declared)


def test_a_name_from_a_pack_says_which(tmp_path):
    assert meaning(*at(tmp_path, "+ cl|ock")).doc.endswith("From the pack `std.time`.")


def test_a_keyword_shows_its_forms(tmp_path):
    assert "pick 2 of" in meaning(*at(tmp_path, "pi|ck(")).code
