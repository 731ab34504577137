"""However a pause is sent, play stops, and only that seat's `resume` lifts it."""

import shutil

import pytest

from lorelaw.agents.play import bots
from tests.agents.server.support import WHISPERS, eventually, serving

PAUSE, RESUME = {"events": [{"event": "pause"}]}, {"events": [{"event": "resume"}]}
OWN_PAUSE = """
public state halted: Bool = false
event arrive(who: new Person, name: Text) by gm { create who { name: name } }
"""


@pytest.fixture(scope="module")
def variants(tmp_path_factory):
    """A server with two games in which people arrive. `halting` keeps its pause in a global of its own."""
    home, rules = tmp_path_factory.mktemp("variants"), (WHISPERS / "game.law").read_text() + OWN_PAUSE
    halting = rules.replace("paused_by(actor)", "halted").replace("paused_by", "unused")
    for name, text in (("whispers", rules), ("halting", halting)):
        shutil.copytree(WHISPERS, home / name)
        (home / name / "game.law").write_text(text)
    with serving(home, games={name: str(home / name) for name in ("whispers", "halting")}) as site:
        yield site


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("commit", PAUSE),
        ("choose", {"choice": "pause"}),
        ("choose", {"choice": "pause", "revision": "none"}),
        ("say", {"text": "Pause!", "mood": "urgent"}),
    ],
)
def test_a_game_with_no_pause_takes_one_by_any_route(site, command, fields):
    table = site.table("tall_catch")
    first, second, _ = table.data["seats"]
    table.ok(first, command, **fields)
    assert table.error(second, "commit", request_id="a", events=[{"event": "begin"}])["code"] == "PAUSED"
    assert table.send("public", "commit", **RESUME).status_code != 200
    table.ok(second, "commit", **RESUME)
    assert table.ok(second, "table")["paused_by"] == [first]
    table.ok(first, "commit", **RESUME)
    assert table.play(second, "begin")["turn"] == 1


@pytest.mark.parametrize("game", ["whispers", "tall_catch"])
def test_a_retried_resume_does_not_lift_a_later_pause(site, game):
    table = site.table(game)
    seat = next(iter(table.data["seats"]))
    table.ok(seat, "pause")
    assert not table.ok(seat, "resume", request_id="a")["paused"]
    table.ok(seat, "pause")
    assert table.ok(seat, "resume", request_id="a")["paused"]
    assert not table.ok(seat, "resume", request_id="b")["paused"]


def test_a_player_lifts_their_own_pause_while_the_game_master_keeps_another(site):
    table = site.table()
    for seat in ("ann", "gm"):
        table.ok(seat, "pause")
    assert table.ok("ann", "resume")["paused_by"] == ["gm"]


def test_a_player_whose_arrival_was_undone_can_still_pause(variants):
    table = variants.table()
    table.play("gm", "arrive", who="di", name="Di")
    table.tokens["di"] = variants.ok(f"{table.path}/tokens", {"seat": "di"})["token"]
    table.ok("gm", "undo", request_id="u", revision=1)
    for command, fields in (("pause", {}), ("commit", PAUSE)):
        table.ok("di", command, **fields)
        assert table.error("ann", "commit", request_id="a", events=[{"event": "shout"}])["code"] == "PAUSED"
        assert not table.ok("di", "resume")["paused"]


def test_resume_lifts_a_pause_that_the_game_keeps_in_its_own_way(variants):
    table = variants.table("halting", world="room")
    for command, halted in (("pause", True), ("resume", False)):
        assert table.ok("ann", command)["paused"] is halted
        assert table.ok("ann", "view")["view"]["state"]["halted"] is halted


def test_a_bot_drops_the_move_that_it_was_working_out(site, monkeypatch):
    table, ranked = site.table(bots=["cy"], game_master="nobody"), bots.ranked_moves

    def interrupted(*arguments, **options):
        table.ok("gm", "pause")
        return ranked(*arguments, **options)

    monkeypatch.setattr(bots, "ranked_moves", interrupted)
    table.play("ann", "shout")
    eventually(lambda: table.ok("gm", "table")["paused"] and table.id not in site.parts.automation._running)
    assert table.ok("gm", "status")["turn"] == 1


def test_a_refusal_to_go_back_names_the_way_that_works(site):
    table = site.table()
    table.ok("gm", "save")
    table.play("ann", "shout")
    for seat in ("gm", "ann"):
        assert "`propose`" in table.error(seat, "load", slot="quick")["details"][0]["hint"]
