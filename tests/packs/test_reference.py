"""The packs' documentation and translations are whole and current."""

import re
import runpy
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.frontend.translations import translatable
from lorelaw.compiler.prover.api import check
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from tests.packs.support import PARLOUR, PROPOSAL, TOWN, Table, event

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
FERRY = re.search(r"```law\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_reference_is_current():
    tool = runpy.run_path(str(ROOT / "tools" / "pack_reference.py"))
    assert tool["page"]() == PAGE, "Run `python tools/pack_reference.py`."


@pytest.mark.parametrize("game", [TOWN, "std.cards", "std.ballots"], ids=["story", "cards", "ballots"])
def test_every_event_and_claim_is_documented(game):
    rules = compile_game(game).rules
    written = [claim for claim in rules.claims if claim.slot is None]
    assert [each for each in (*rules.events, *rules.reactions, *written, *rules.kinds) if not each.doc] == []


def test_the_example_plays(tmp_path):
    (game := tmp_path / "ferry.law").write_text(FERRY)
    (tmp_path / "ferry.world.yaml").write_text(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1])
    reply = Table.new(game, "ferry").play(event("take_the_ferry", "lin", purse="wallet", to="west_bank"))
    assert reply["footer"] == "The west bank · Day 1, 17:10 · Turn 1"
    assert "Wallet now holds 10." in reply["receipt"]


@pytest.mark.parametrize(
    ("right", "wrong", "claim"),
    [
        ("require_choice()", "", "players_move_themselves"),
        ("pay_out(purse, none, FARE)", "purse.coins -= FARE", "money_is_conserved"),
    ],
)
def test_the_example_breaks_as_the_page_says(right, wrong, claim):
    reports = (check(compile_text(text), only=(claim,)) for text in (FERRY, FERRY.replace(right, wrong)))
    assert [it.verdict for report in reports for it in report.findings] == ["proved", "broken"]


@pytest.mark.parametrize("game", [TOWN, "std.cards", "std.ballots"], ids=["story", "cards", "ballots"])
def test_whatever_a_player_or_the_game_master_may_read_is_in_chinese(game):
    bundle = compile_game(game)
    rules = bundle.rules
    parts = descend((*rules.events, *rules.reactions, *rules.hooks, *rules.notices))
    commands = [each for each in rules.events if each.by == "player"]
    wanted = {
        *(part.source for part in parts if isinstance(part, ir.Message)),
        *(each.name for each in (*rules.kinds, *rules.slots) if each.visible != ir.HIDDEN),
        *(f"{enum.name}.{member}" for enum in rules.enums for member in enum.members),
        *(text for command in commands for text in (command.name, command.doc)),
        *(key for key in bundle.translations["en"]),
    }
    assert wanted - bundle.translations["zh"].keys() == set()


def test_no_translation_outlives_its_original():
    known = translatable(compile_game(TOWN).rules) | translatable(compile_game(PARLOUR).rules)
    files = sorted(ROOT.glob("rules/std/translations/*/*.yaml"))
    assert files
    keys = [key for file in files for key in YAML(typ="safe").load(file)]
    # Text that a `reveal` spells out is known by its quoted form.
    assert [key for key in keys if known.keys().isdisjoint({key, f'"{key}"'})] == []


def test_receipts_say_that_something_is_over(town):
    def receipt(*events):
        return town.play(*events, role="player:ann")["receipt"]

    town.play(event("owe", "ann", creditor="mira_ash", amount=4), PROPOSAL)
    assert receipt(event("withdraw")) == ["The intimate scene has ended."]
    assert "Ann no longer owes Mira anything." in receipt(
        event("pay", purse="wallet", amount=4, to="till", repays=True)
    )


def test_a_receipt_for_text_that_is_emptied():
    table = Table.new(TOWN, "market_day")
    table.play(event("gain_leverage", holder="ann", over="oda", what="His debts."))
    table.play(event("release_leverage", holder="ann", over="oda"))
    assert "Ann no longer has a hold over Oda." in str(table.ask("log", "--as", "ann"))


def test_a_refusal_a_receipt_and_the_footer_in_chinese():
    table = Table.new(TOWN, "market_day", language="zh")
    assert table.play(event("pause", "ann"))["receipt"] == ["Ann暂停了游戏。"]
    assert table.attempt(tags=["violence"]).error["message"] == "游戏已暂停，不能出现暴力。请继续一些平静的内容。"
    assert table.ask("status", "--as", "ann")["footer"] == "The square · 第 1 天 8:00 · 已暂停 · 第 0 回合"
