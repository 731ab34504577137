"""A game that release 0.1.0 compiled and proved still plays, though it fails a claim that is newer."""

import json
from pathlib import Path

from tests.agents.service.support import Table, event, lorelaw, ok

FIXTURES = Path(__file__).parents[2] / "fixtures" / "formats"
BUNDLE = FIXTURES / "bundle-1.json"


def claims(reply):
    return [(warning["claim"], warning["verdict"]) for warning in reply["warnings"]]


def test_its_bundle_plays_with_a_warning_and_can_be_exported_again():
    started = ok("new", BUNDLE)
    assert claims(started) == [("secrecy:deal", "broken")]
    assert "warnings" in ok("import", Table(started).ask("export")["file"])


def test_its_export_plays_on():
    imported = ok("import", FIXTURES / "export-1-open-deal.json")
    assert claims(imported) == [("secrecy:deal", "broken")]
    table = Table(imported)
    assert table.state("shown") == 4
    table.play(event("deal", to="bo"))


def test_its_rule_file_gets_no_waiver(tmp_path):
    (rules := tmp_path / "game.law").write_text(json.loads(BUNDLE.read_text())["sources"]["game.law"])
    assert lorelaw("new", rules).code == "UNPROVED"


def test_a_leak_that_the_release_found_is_not_waived(tmp_path):
    leaky = BUNDLE.read_text().replace("shown = drawn", "shown = sum(p in P: p.card)")
    (bundle := tmp_path / "game.json").write_text(leaky)
    assert lorelaw("new", bundle).code == "UNPROVED"
