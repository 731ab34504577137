"""The record of the bundled games' proofs covers what a game means, and not how it is laid out."""

import pytest
from msgspec.structs import replace

from lorelaw.compiler.build import compile_game, compile_text, rebuild
from lorelaw.compiler.prover import api, bundled_proofs
from lorelaw.compiler.sources import bundled_games

TILL = """game till version "1"
## The money.
state cash: Int = 0
state doc: Int = 0
event pay(n: Int in 1..5) by gm { require cash < 9 else FULL "Full."  cash += n }
invariant solvent: cash >= 0
scenario once { world { doc = 1 } turn { pay(n: 1) } expect cash == 1 }
"""


def test_the_record_of_proofs_is_up_to_date():
    stale = [name for name in bundled_games() if not bundled_proofs.is_proved(compile_game(name))]
    assert stale == [], "Run: python tools/record_proofs.py"


def test_comments_on_every_line_of_a_game_and_its_packs_keep_its_digest():
    bundle = compile_game("sunken_vault")
    commented = {
        name: "# A comment.\n" + text.replace("## ", "## Reworded. ").replace("\n", "  # More.\n ")
        for name, text in bundle.sources.items()
    }
    moved = rebuild(replace(bundle, sources=commented))
    assert moved.rules != bundle.rules
    assert bundled_proofs.digest(moved) == bundled_proofs.digest(bundle)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("cash += n", "cash -= n"),
        ("1..5", "-1..5"),
        ("cash: Int = 0", "cash: Int = 1"),
        ("state cash", "public state cash"),
        ("by gm", "by admin"),
        ('"Full."', '"Full at {cash}."'),
        ("invariant", "possible"),
        ("doc = 1", "doc = 2"),
        ("state doc", 'migrate "0" -> "1" { } state doc'),
        ("pay(n: 1)", "pay(n: 2)"),
    ],
)
def test_a_change_of_meaning_changes_the_digest(old, new):
    assert bundled_proofs.digest(compile_text(TILL.replace(old, new))) != bundled_proofs.digest(compile_text(TILL))


def test_the_record_does_not_cover_an_edited_game():
    bundle = compile_game("masquerade")
    assert not bundled_proofs.is_proved(replace(bundle, rules=replace(bundle.rules, events=bundle.rules.events[1:])))
    assert not bundled_proofs.is_proved(replace(bundle, worlds={"ball": {}}))


def test_a_game_on_record_starts_with_its_inferred_helpers_and_no_proof(monkeypatch, tmp_path):
    bundle = compile_text(
        """game steps version "1"
        state a: Int = 0
        state b: Int = 0
        event go() by gm { b += a  a += 1 }
        initially zero: a == 0 and b == 0
        invariant never_negative: b >= 0"""
    )
    proved = api.proved_bundle(bundle)
    monkeypatch.setattr(bundled_proofs, "PATH", tmp_path / "proved.json")
    bundled_proofs.write({"steps": bundled_proofs.entry(proved)})
    monkeypatch.delattr(api, "check")
    assert proved.helpers
    assert api.proved_bundle(bundle) == proved
