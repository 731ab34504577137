"""What is offered at the cursor, `|`, in lines that are not finished."""

import pytest

from lorelaw.compiler.editor.completion import complete
from tests.compiler.frontend.support import PRELUDE

FIELDS = {"name", "is_player", "coins", "friend", "mood"}


def offered(tmp_path, marked):
    text, path = PRELUDE + "action pay(p: Person) { }\n" + marked + "\ninvariant later: true\n", tmp_path / "game.law"
    return {each.text for each in complete(path, {path: text.replace("|", "")}, text.index("|"))}


@pytest.mark.parametrize(
    ("marked", "exactly"),
    [
        ("event e(p: Person) by gm {\n  p.|\n}", FIELDS),
        ("event e(p: Person) by gm {\n  p.friend.co|ins = 1\n}", FIELDS),
        ("event e() by player {\n  require actor.|\n}", FIELDS),
        ('event e(p: Person) by gm { require true else NO "{p.|}" }', FIELDS),
        ("event e(p: Person) by gm {\n  if p.mood == Mood.|\n}", {"calm", "angry"}),
        ("event e(p: new Person) by gm { create p { | } }", FIELDS),
        ("invariant i: all(p in Person: p.|)", FIELDS),
        ("invariant i: all(p in |)", {"Person", "Mood", "Door"}),
        ("state s: |", {"Person", "Mood", "Door", "Bool", "Int", "Text", "set", "new"}),
        ("# about clock.|", set()),
        ('remind r "The clock.|"', set()),
    ],
)
def test_exactly(tmp_path, marked, exactly):
    keywords = {"all", "some", "no", "count", "sum", "true", "false", "none"}
    assert offered(tmp_path, marked) - keywords == exactly


@pytest.mark.parametrize(
    ("marked", "some", "never"),
    [
        ("event e(p: Person) by player {\n  |\n}", {"p", "actor", "clock", "pay", "require", "let"}, {"kind", "q"}),
        ("event e(p: Person) by gm { let n = 1  p.mood = | }", {"calm", "n", "Mood"}, {"actor", "shut", "require"}),
        ("ev|", {"event", "invariant"}, {"clock", "require"}),
        ("event e() |", {"by"}, {"event"}),
        ("use std.|", {"time"}, {"clock"}),
    ],
)
def test_among_others(tmp_path, marked, some, never):
    found = offered(tmp_path, marked)
    assert (some - found, never & found) == (set(), set())
