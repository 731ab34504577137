"""The one source of a screen: a seat's sight, with the words to describe it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.menus.entries import Script
from lorelaw.agents.menus.menu import Menu
from lorelaw.agents.server.screens.memo import Memo
from lorelaw.agents.server.seats import Seat
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight

_T = TypeVar("_T")


class Viewpoint:
    """All that a part of a screen may read. `turn` is the seat's own, which counts only what it saw."""

    def __init__(self, sight: Sight, script: Script, words: Translator, turn: int, *, hosted: bool) -> None:
        self.sight, self.script, self.words, self.turn, self.hosted = sight, script, words, turn, hosted
        self.program = sight.program
        self.is_player = sight.who not in (GM, PUBLIC)

    @cached_property
    def menu(self) -> Menu:
        return Menu(self.script, self.sight, self.words, self.turn, hosted=self.hosted)


class SeatViewpoint(Viewpoint):
    """A seat at one `revision`, which is its own."""

    def __init__(self, seat: Seat, language: str | None) -> None:
        opened = seat.opened
        if opened.session.revision > seat.record.revision:
            seat.refresh()
        sight, words = opened.sight(seat.name), opened.words()
        with suppress(LorelawError):  # A page's language need not be one of the game's.
            words = opened.words(language)
        turn, hosted = seat.held.turns.own(opened.session.turn), seat.record.game_master != "nobody"
        super().__init__(sight, seat.client.script, words, turn, hosted=hosted)
        self.seat, self.about = seat, seat.client.about
        self.revision = seat.held.revisions.own(opened.session.revision)

    def part(self, compute: Callable[..., _T], *arguments: Hashable) -> _T:
        """`compute(viewpoint, *arguments)`, or what it gave before if nothing that it read has changed.

        The result must not depend on the turn.
        """

        def traced(sight: Sight) -> _T:
            return compute(Viewpoint(sight, self.script, self.words, self.turn, hosted=self.hosted), *arguments)

        return self._memo.get((compute, *arguments), traced)

    @cached_property
    def _memo(self) -> Memo:
        return Memo(self.sight, self.script, (self.words, self.hosted), self.revision)
