"""Picks, shuffles, numeric keys and revealed messages in a stored session."""

import json

import pytest

from lorelaw import Service, compile_game
from lorelaw.agents.menus.usable import is_usable
from lorelaw.runtime.program import Program
from lorelaw.runtime.visibility.views import Sight
from lorelaw.runtime.worlds import read_world
from tests.runtime.game import error_of

RULES = """game den version "1.0.0"
viewer Player
enum Role { wolf, sheep }
public kind Player { public name: Text  role: Role = sheep visible if viewer == self }
kind Card { position: Int = 0 }
public state wall(x: Int in 0..29): Bool = false
public state pot: Int = 0
event deal() by gm {
  shuffle(c in Card) into c.position
  let luck = secret roll 3d1000
  let p = pick(q in Player)
  if p != none {
    p.role = wolf
    reveal "{p.name} is a {p.role}." to p
  }
}
event confess() by player { actor.role = wolf  reveal "{actor.name} is a {actor.role}." to actor }
event climb(x: Int in 0..29) by player { require wall(x) else NO_WALL "No wall."  wall(x) = false }
event split(ways: Int) by player { pot = 60 / ways }
event call() by player { let p = pick(q in Player where q.name == "")  require p != none else NOBODY "Nobody." }
event draw() by player { let c = pick(d in Card)  require c != none else EMPTY "No cards." }
"""
WORLD = {
    "entities": {"Player": {"ann": {"name": "Ann"}, "bo": {"name": "Bo"}}, "Card": {f"card{n}": {} for n in range(9)}},
    "state": {"wall": [[20], ["3"]]},
}


@pytest.fixture
def den(tmp_path):
    (tmp_path / "den/translations").mkdir(parents=True)
    (tmp_path / "den/game.law").write_text(RULES, encoding="utf-8")
    chinese = {"{actor.name} is a {actor.role}.": "{actor.name}是{actor.role}。", "Role.wolf": "狼"}
    (tmp_path / "den/translations/zh.json").write_text(json.dumps(chinese), encoding="utf-8")
    with Service() as service:
        service.new(game=str(tmp_path / "den"), world=WORLD, seed=1, unproved=True, language="zh")
        yield service


def commit(service, request_id, revision, **event):
    return service.commit(session="s1", request_id=request_id, revision=revision, events=[event])


def test_a_retry_and_an_undo_draw_the_same_and_the_next_deal_does_not(den):
    first = commit(den, "a", 0, event="deal")["turns"][0]["rolls"]
    assert len(first) == 9 + 3 + 1
    assert commit(den, "a", 0, event="deal")["turns"][0]["rolls"] == first
    den.undo(session="s1", request_id="b", revision=1)
    assert commit(den, "c", 2, event="deal")["turns"][0]["rolls"] == first
    assert commit(den, "d", 3, event="deal")["turns"][0]["rolls"] != first


def test_only_its_audience_hears_a_message_and_no_player_sees_a_draw(den):
    wolf = commit(den, "a", 0, event="deal")["turns"][0]["rolls"][-1]["result"]
    for who in ("ann", "bo"):
        with Service(role=f"player:{who}") as own:
            seen = json.dumps([own.log(session="s1"), own.context(session="s1")], ensure_ascii=False)
        assert (f"{wolf.title()} is a wolf." in seen, "card" in seen, "rolls" in seen) == (who == wolf, False, False)


def test_a_receipt_translates_a_message_and_the_members_in_it(den):
    with Service(role="player:ann") as own:
        assert commit(own, "a", 0, event="confess")["receipt"][0] == "Ann是狼。"


def test_a_failed_bound_is_named_only_to_the_game_master(den):
    assert error_of(commit, den, "a", 0, event="split", ways=0, **{"as": "ann"}).extra["claims"] == ["bounds:split"]
    with Service(role="player:ann") as own:
        assert "bounds" not in json.dumps(error_of(commit, own, "a", 0, event="split", ways=0).to_json())


def test_numeric_keys_and_picks_survive_an_export(den, tmp_path):
    commit(den, "a", 0, event="deal")
    commit(den, "b", 1, event="climb", x=3, **{"as": "ann"})
    view = den.view(session="s1")["view"]
    assert view["state"]["wall"] == [[20]]
    file = den.export(session="s1", output=str(tmp_path / "den.json"))["file"]
    with Service(tmp_path / "elsewhere") as other:
        other.import_(file=file, request_id="i", unproved=True)
    with Service(tmp_path / "elsewhere") as reopened:
        assert reopened.view(session="s1")["view"] == view


def test_a_migration_refuses_a_row_whose_key_is_out_of_the_new_range(den, tmp_path):
    def migrate(last):
        newer = RULES.replace("1.0.0", "2.0.0").replace("0..29", f"0..{last}") + 'migrate "1.0.0" -> "2.0.0" {}'
        (tmp_path / "newer.law").write_text(newer, encoding="utf-8")
        den.migrate(session="s1", game=str(tmp_path / "newer.law"), request_id=f"m{last}", revision=0)

    assert "`x` must be a whole number from 0 to 19." in error_of(migrate, 19).details[0].hint
    migrate(20)
    assert den.view(session="s1")["view"]["state"]["wall"] == [[3], [20]]


def test_a_menu_tries_every_square_and_knows_when_a_pick_must_fail(den, tmp_path):
    program = Program(compile_game(tmp_path / "den").rules)
    sight = Sight(program, read_world(program, WORLD | {"state": {"wall": [[20]]}}), "ann")
    usable = [event.name for event in program.rules.events if event.by == "player" and is_usable(sight, event)]
    assert usable == ["confess", "climb", "split", "draw"]
