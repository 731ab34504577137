"""Warnings about legal statements."""

import pytest

from lorelaw.compiler.build import compile_text
from tests.cli_runner import run_cli
from tests.compiler.frontend.support import PRELUDE, event


def lints(body):
    return compile_text(PRELUDE + event(body)).lints


@pytest.mark.parametrize(
    ("body", "code", "offered"),
    [
        ("let x = roll 1..6 + 2", "roll_range", "`roll 1d6 + 2`"),
        ("let x = roll 1..20 - clock + 1", "roll_range", "`roll 1d20 - clock + 1`"),
        ("let x = roll 1..p.coins + 2", "roll_range", "`roll 1 d p.coins + 2`"),
        ("let bonus = 0  if p.is_player { let bonus = 2 }  clock = bonus", "unused_let", "`var bonus = …`"),
        ("let sum = 0  repeat 3 { let sum = sum + 1 }", "unused_let", "`var sum = …`"),
        ("if p.is_player { } else { let clock = 2 }", "unused_let", "`clock = …`"),
    ],
)
def test_it_warns(body, code, offered):
    (found,) = lints(body)
    assert found.code == code
    assert offered in found.help


@pytest.mark.parametrize(
    "body",
    [
        "let x = roll 1..(6 + 2)",
        "let x = roll 0..clock + 1  let y = roll 1..clock - 1  let z = roll 1..2 * 3",
        "let x = roll 1d6 + 2",
        'let bonus = 0  if p.is_player { let bonus = 2  reveal "{bonus}" to p }',
        "let bonus = 0  let bonus = 1  if p.is_player { let other = 2 }",
    ],
)
def test_it_is_silent(body):
    assert lints(body) == ()


def test_check_shows_them(tmp_path):
    (tmp_path / "game.law").write_text('game g version "1" event e() by gm { let x = roll 1..6 + 2 }')
    status, shown = run_cli("check", tmp_path)
    assert status == 0
    assert "roll 1d6 + 2" in shown
