"""The one source of a screen: a seat's sight, with the words to describe it."""

from contextlib import suppress
from functools import cached_property

from lorelaw.agents.menus.menu import Menu
from lorelaw.agents.server.seats import Seat
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.visibility.views import GM, PUBLIC


class Viewpoint:
    """A seat at one revision. Its `revision` and `turn` are the seat's own, which count only what it saw."""

    def __init__(self, seat: Seat, language: str | None) -> None:
        opened = seat.opened
        if opened.session.revision > seat.record.revision:
            seat.refresh()
        self.seat = seat
        self.sight = opened.sight(seat.name)
        self.program = opened.program
        self.revision = seat.held.revisions.own(opened.session.revision)
        self.turn = seat.held.turns.own(opened.session.turn)
        self.hosted = seat.record.game_master != "nobody"
        self.is_player = seat.name not in (GM, PUBLIC)
        self._script, self.about = seat.client.script, seat.client.about
        self.words = opened.words()
        with suppress(LorelawError):  # A page's language need not be one of the game's.
            self.words = opened.words(language)

    @cached_property
    def menu(self) -> Menu:
        return Menu(self._script, self.sight, self.words, self.turn, hosted=self.hosted)
