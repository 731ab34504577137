"""A player who picks only from the menus, in process."""

import random
from typing import NamedTuple

from lorelaw import Service
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.menus.menu import Menu
from lorelaw.agents.menus.script import script_of
from lorelaw.agents.menus.turns import play_choice
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io.data_dir import data_directory
from lorelaw.runtime.visibility.views import Sight, players
from tests.agents.support import ROOT

WORLDS = [(game, path.stem) for game in bundled_games() for path in sorted((ROOT / "world_data" / game).glob("*.*"))]


class Game:
    def __init__(self, game, **wishes):
        self.service = Service()
        self.begun = self.service.new({"seed": 1, **wishes}, game=str(game))
        self.client = SessionClient(self.service, data_directory(), self.begun["session"])
        self.script, self.seat = script_of(self.client), self.begun["player"]

    def position(self):
        return self.service.host_view(self.client.session).position()

    def menu(self, seat=None, **options):
        at = self.position()
        return Menu(self.script, Sight(at.program, at.state, seat or self.seat), at.words, at.turn, **options)

    def offered(self, seat=None):
        return [choice.id for choice in self.menu(seat).choices()]

    def choose(self, choice, seat=None, **answers):
        """Plays a choice that is on the menu, and returns all that the player is told."""
        (found,) = (it for it in self.menu(seat).choices() if it.id == choice)
        outcome = play_choice(self.client, seat or self.seat, choice, found.given | answers, 1, script=self.script)
        return "\n".join([*outcome.story, *outcome.receipt])

    def status(self, depth="brief", seat=None):
        reply = self.client.ask("status", seat or self.seat, depth=depth)
        return [*reply["lines"], reply["footer"]]

    def world(self):
        return self.client.ask("view")["view"]


class Step(NamedTuple):
    """One pick. `shown` is what was on the screen before it, and `told` is `None` if it was refused."""

    seat: str
    choice: str
    shown: list[str]
    told: list[str] | None
    refusal: str = ""


def wander(game, chance: random.Random):
    """Yields picks from the menus until the story ends. Fails if nobody has a move before that."""
    while True:
        at = game.position()
        menus = {seat: game.menu(seat) for seat in players(at.program, at.state)}
        listed = {seat: menu.choices() for seat, menu in menus.items()}
        moves = {seat: [it for it in listed[seat] if it.group in _WEIGHTS and not it.free] for seat in menus}
        if not any(moves.values()):
            assert not game.script.endings or all(menu.ending() for menu in menus.values()), "a dead end"
            return
        seat = chance.choice([seat for seat in moves if moves[seat]])
        menu, (choice,) = menus[seat], chance.choices(moves[seat], [_WEIGHTS[it.group] for it in moves[seat]])
        shown = [text for it in listed[seat] for text in (it.label, it.about, *menu.shown(it.id))]
        answers = dict(choice.given)
        while form := menu.form(choice.id, answers):
            shown += [form[0].text, form[0].help, form[0].default_label, *(it.label for it in form[0].options)]
            answers[form[0].name] = _answer(form[0], chance)
        shown.append(menu.spelt_out(choice.id, answers))
        try:
            outcome = play_choice(game.client, seat, choice.id, answers, 1, script=game.script)
        except LorelawError as error:
            yield Step(seat, choice.id, shown, None, error.message)
        else:
            yield Step(seat, choice.id, shown, [*outcome.story, *outcome.receipt])


_WEIGHTS = {"opening": 20, "story": 8, "more": 1}


def _answer(question, chance):
    values = [option.value for option in question.options]
    if not question.required and (not values or chance.random() < 0.3):
        return question.default
    if question.kind == "several":
        return tuple(chance.sample(values, chance.choice(question.sizes or range(len(values) + 1))))
    if values:
        return chance.choice(values)
    return chance.randint(question.low or 0, (question.low or 0) + 20) if question.kind == "number" else "…"
