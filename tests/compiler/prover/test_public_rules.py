"""The shortcut for rules without secrets agrees with the self-composition."""

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.public_rules import is_public

GAME = """game table version "1"
viewer Player
public kind Player { public gold: Int = 0  card: Int = 0 visible if lit }
public state pot: Int = 0
public state lit: Bool = false
state hoard: Int = 0
def rich(): Bool = hoard > 0
event stir(n: Int in 0..1) by gm { hoard = n  for p in Player { p.card = n } uncover Player.card }
"""


@pytest.mark.parametrize(
    ("event", "public"),
    [
        ("(n: Int) by player { let die = roll 1d6  actor.gold = die + n }", True),
        ("() by gm { let p = openly pick(p in Player)  if p != none { p.gold = 1 } }", True),
        ("() by gm { let p = pick(p in Player)  if p != none { p.gold = 1 } }", False),
        ("() by gm { shuffle(p in Player) into p.gold }", False),
        ("() by gm { let die = secret roll 1d6  pot = die }", False),
        ("() by gm { let die = roll 1d6  pot = die  hoard = die }", False),
        ("(secret n: Int) by gm { pot = n }", False),
        ("() by gm { if rich { pot = 1 } }", False),
        ('() by player { require rich else POOR "No." }', False),
        ("() by gm { lit = true }", False),
    ],
)
def test_a_rule_is_public_only_if_the_full_proof_finds_no_leak(event, public, monkeypatch):
    bundle = compile_text(f"{GAME} event act{event}")
    assert is_public(Dependencies(bundle.rules), bundle.rules.events[-1]) == public
    monkeypatch.setattr("lorelaw.compiler.prover.verdicts.secrecy.is_public", lambda game, rule: False)
    (finding,) = check(bundle, cache=False, only=["secrecy:act"]).findings
    assert finding.verdict == ("proved" if public else "broken")
