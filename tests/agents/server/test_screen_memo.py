"""A screen made of kept parts is the screen that computing every part gives."""

import os
from contextlib import suppress
from random import Random

import pytest

from lorelaw.agents.menus.menu import Menu
from lorelaw.agents.server import routes, tokens
from lorelaw.agents.server.screens.viewpoint import SeatViewpoint
from lorelaw.agents.server.seats import Seat
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts.errors import LorelawError

TURNS = 120 if os.environ.get("LORELAW_LONG_MENUS") else 10


def seat_at(table, name):
    tables = table.site.parts.tables
    return Seat(tables, *tables.open(table.id, tokens.digest(table.tokens[name])))


def checked_screen(table, name, monkeypatch, **fields):
    kept = routes.run(seat_at(table, name), "page", fields)
    with monkeypatch.context() as patch:
        patch.setattr(SeatViewpoint, "part", lambda at, compute, *arguments: compute(at, *arguments))
        assert kept == routes.run(seat_at(table, name), "page", fields)
    return kept


def play_at_random(table, screens, chance):
    moves = [
        (name, it)
        for name in table.data["seats"]
        for it in screens[name]["choices"]
        if "shown" not in it and it["group"] not in ("safe_word", "meta")
    ]
    for name, choice in chance.sample(moves, len(moves)):
        answers = dict(choice["given"])
        for question in (it for it in choice.get("questions", ()) if it["required"]):
            values = [it["value"] for it in question["options"]] or [question["low"] or "Well now."]
            size = min(chance.choice(question["sizes"] or [1]), len(values))
            several = question["kind"] == "several"
            answers[question["name"]] = chance.sample(values, size) if several else chance.choice(values)
        with suppress(LorelawError):
            return routes.run(seat_at(table, name), "choose", {"choice": choice["id"], "answers": answers})
    return None


@pytest.mark.parametrize("game", bundled_games())
def test_kept_parts_are_right_throughout_a_game(site, game, monkeypatch):
    table, chance, screens = site.table(game, game_master="nobody"), Random(game), {}
    for turn in range(TURNS):
        for name in table.tokens:
            if name in table.data["seats"] or chance.random() < 0.6:  # Some miss a few turns.
                screens[name] = checked_screen(table, name, monkeypatch)
        checked_screen(table, "gm", monkeypatch, language="zh", **{"as": chance.choice([*table.tokens])})
        if turn % 7 == 5:
            site.parts.tables.service.undo(session=seat_at(table, "gm").record.session, **at_revision(table, turn))
        else:
            play_at_random(table, screens, chance)
    assert seat_at(table, "gm").record.turn > 2


def at_revision(table, turn):
    return {"revision": seat_at(table, "gm").revision, "request_id": f"undo{turn}"}


@pytest.mark.parametrize("game_master", ["nobody", "person"])
def test_a_screen_lists_the_menus_choices_in_order(site, game_master):
    table = site.table("harbour_nights", game_master=game_master)
    for _ in range(2):
        seat, screen = seat_at(table, "you"), table.ok("you", "page")
        sight, words, hosted = seat.opened.sight("you"), seat.opened.words(), game_master != "nobody"
        menu = Menu(seat.client.script, sight, words, seat.record.turn, hosted=hosted)
        listed = [(it.id, menu.shown(it.id)) for it in menu.choices() if it.id not in ("pause", "resume")]
        assert [(it["id"], it.get("shown", [])) for it in screen["choices"]] == listed
        table.ok("gm", "commit", minutes=1, summary="Time passes.", events=[], **at_revision(table, seat.revision))


def test_a_private_turn_makes_no_outsider_compute_anything_again(site):
    table, computed = site.table(), []

    def overhears(at):
        computed.append(at.sight.who)
        return at.sight.places("Person.heard")

    for _ in range(2):
        computed.clear()
        heard = {name: SeatViewpoint(seat_at(table, name), None).part(overhears) for name in table.tokens}
        table.play("ann", "whisper", to="bob", words="under the clock")
    assert computed == ["ann", "bob", "gm"]
    assert [name for name in heard if "under the clock" in heard[name].values()] == ["bob", "gm"]
