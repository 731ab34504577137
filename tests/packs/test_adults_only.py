"""Every way into a game that uses `std.consent` is closed to a minor, and to someone of no stated age."""

import json
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.dsl.diagnostics import RulesError
from tests.agents.service.test_transfer import resealed
from tests.packs.support import TOWN, Table, event, game_with, lorelaw, ok

ANN = {"name": "Ann", "gender": "female", "place": "inn", "is_player": True}
EVE = {"who": "eve", "name": "Eve", "gender": "female", "place": "mill"}


def world(**age):
    return {"entities": {"Place": {"inn": {"name": "Inn"}}, "Person": {"ann": ANN | age}}}


def refused_as_a_minor(reply):
    return reply.code == "INVARIANT_VIOLATION" and reply.error["claims"] == ["adults_only"]


def refused_for_no_age(reply):
    return reply.code == "INVALID_INPUT" and "age" in json.dumps(reply.error["details"])


@pytest.fixture
def game(tmp_path):
    """Writes a game with a world of its own."""

    def write(rules, starting):
        (tmp_path / "trial.world.json").write_text(json.dumps(starting))
        (path := tmp_path / "trial.law").write_text(rules)
        return path

    return write


def test_a_games_own_world(game):
    path = game(game_with("consent"), world(age=17))
    assert [it.verdict for it in check(compile_game(path), only=("world:trial",)).findings] == ["broken"]
    assert refused_as_a_minor(lorelaw("new", path, "--unproved"))
    assert refused_for_no_age(lorelaw("new", game(game_with("consent"), world()), "--unproved"))


def test_a_custom_world():
    assert refused_as_a_minor(lorelaw("new", TOWN, "--unproved", body={"world": world(age=17)}))
    assert refused_for_no_age(lorelaw("new", TOWN, "--unproved", body={"world": world()}))
    assert refused_for_no_age(lorelaw("new", TOWN, "--unproved", body={"world": world(age=None)}))
    ok("new", TOWN, "--unproved", body={"world": world(age=18)})


def test_the_players_character():
    assert refused_as_a_minor(lorelaw("new", TOWN, "--unproved", body={"character": {"age": 17}}))
    assert refused_for_no_age(lorelaw("new", TOWN, "--unproved", body={"character": {"age": "young"}}))
    assert Table.new(TOWN, "market_day", character={"age": 18}).person("ann")["age"] == 18


def test_an_event(town):
    assert town.attempt(event("introduce", **EVE, age=17)).code == "ADULTS_ONLY"
    assert refused_for_no_age(town.attempt(event("introduce", **EVE)))
    town.play(event("introduce", **EVE, age=18))


def test_a_games_own_event():
    birth = (
        'event birth(who: new Person, at: Place) by gm {{ create who {{ name: "Baby", gender: male, place: at{} }} }}'
    )
    with pytest.raises(RulesError, match="age"):
        compile_text(game_with("consent", birth.format("")))
    report = check(compile_text(game_with("consent", birth.format(", age: 0"))), only=("adults_only",))
    assert [it.verdict for it in report.findings] == ["broken"]


def test_an_admin_event(town):
    def repair(**age):
        return town.attempt(event("correct_age", who="oda", **age), role="admin", reason="A typo.")

    assert repair(age=17).code == "ADULTS_ONLY"
    assert refused_for_no_age(repair())
    assert repair(age=18).error is None


def test_a_games_own_admin_event_in_an_unproved_session(game):
    rules = game_with("consent", "event rejuvenate(who: Person) by admin { who.age = 12 }")
    table = Table.new(game(rules, world(age=30)), "trial")
    assert refused_as_a_minor(table.attempt(event("rejuvenate", who="ann"), role="admin", reason="A wish."))


def test_an_import(town, tmp_path):
    town.play(event("introduce", **EVE, age=18))
    honest = Path(town.ask("export")["file"]).read_bytes()

    def forged(edit):
        (file := tmp_path / "forged.json").write_bytes(honest)
        return resealed(file, edit)

    assert refused_as_a_minor(forged(lambda it: it["start"]["entities"]["Person"]["oda"].update(age=17)))
    assert refused_for_no_age(forged(lambda it: it["start"]["entities"]["Person"]["oda"].pop("age")))
    assert forged(lambda it: it["log"][0]["proposal"]["events"][0].update(age=17)).code == "ADULTS_ONLY"
    assert forged(lambda it: None).error is None


@pytest.mark.parametrize(
    ("before", "age", "steps", "refused"),
    [
        ("people", 17, "", refused_as_a_minor),
        ("consent", 20, "fill Person.age = 15", refused_as_a_minor),
        ("consent", 20, "drop Person.age", lambda reply: reply.error and "Person.age" in reply.text),
        ("people", 18, "", lambda reply: reply.error is None),
    ],
    ids=["taking the pack on", "rewriting ages", "dropping ages", "an adult passes"],
)
def test_a_migration(game, before, age, steps, refused):
    table = Table.new(game(game_with(before), world(age=age)), "trial")
    newer = game_with("consent").replace("1.0.0", "2.0.0") + f'migrate "1.0.0" -> "2.0.0" {{ {steps} }}'
    assert refused(lorelaw("migrate", table.session, game(newer, world(age=30))))
    assert table.person("ann")["age"] == age


def test_no_setting_or_claim_replaces_the_rule():
    rules = compile_game("std.consent")
    assert "invariant adults_only: all(p in Person: p.age >= 18)" in rules.sources["std.consent"]
    with pytest.raises(RulesError, match="adults_only"):
        compile_text(game_with("consent", "invariant adults_only: true"))
