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
        ("enum Blade { knife(reach: 1, cost: 2) }\ndef f(b: Blade): Int = b.|", {"reach", "cost"}),
        ("event e() by gm {\n  let p = pick(q in Person where q.|\n}", FIELDS),
        ("event e() by gm {\n  shuffle(q in Person) into q.|\n}", FIELDS),
        ("event e() by gm {\n  let q = first(p in Person order by p.|)\n}", FIELDS),
        ("event e(p: Person) by gm {\n  let x = roll 2 d p.|\n}", FIELDS),
        ("event e() by gm {\n  let x = roll 4d6 keep |\n}", {"highest", "lowest"}),
        ("# about clock.|", set()),
        ('remind r "The clock.|"', set()),
    ],
)
def test_exactly(tmp_path, marked, exactly):
    keywords = {"all", "some", "no", "count", "sum", "true", "false", "none", "match"}
    assert offered(tmp_path, marked) - keywords == exactly


@pytest.mark.parametrize(
    ("marked", "some", "never"),
    [
        ("event e(p: Person) by player {\n  |\n}", {"p", "actor", "clock", "pay", "require", "let"}, {"kind", "q"}),
        ("event e(p: Person) by gm { let n = 1  p.mood = | }", {"calm", "n", "Mood"}, {"actor", "shut", "require"}),
        ("event e(p: Person) by gm {\n  clock = match p.mood { | }\n}", {"calm", "angry", "else"}, {"shut"}),
        (
            "action cost(): Int { return 1 }\nevent e() by gm {\n  let x = |\n}",
            {"cost", "roll", "pick", "first"},
            {"pay"},
        ),
        ("event e() by gm {\n  var rest = 1\n  |\n}", {"rest", "repeat", "shuffle", "var"}, {"pick"}),
        ("ev|", {"event", "invariant"}, {"clock", "require"}),
        ("event e() |", {"by"}, {"event"}),
        ("use std.|", {"time"}, {"clock"}),
    ],
)
def test_among_others(tmp_path, marked, some, never):
    found = offered(tmp_path, marked)
    assert (some - found, never & found) == (set(), set())
