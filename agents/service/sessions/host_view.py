"""A session as lorelaw's own hosts read it, to work out a turn before they commit it."""

from typing import NamedTuple

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.sessions.cache import RequestContext
from lorelaw.agents.service.sessions.create import about_of
from lorelaw.contracts.world import About
from lorelaw.runtime.dice import Dice, SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State


class Position(NamedTuple):
    """A session at one revision. Its `dice` are the real ones, so no model or person may see what they roll."""

    program: Program
    state: State
    words: Translator
    dice: Dice
    turn: int
    revision: int


class HostView:
    def __init__(self, caller: RequestContext, session: str) -> None:
        self._caller, self._session = caller, session

    def position(self) -> Position:
        with self._caller.session(self._session) as live:
            session = live.session
            dice = SeededDice(session.seed)
            return Position(live.program, live.state, live.words(), dice, session.turn, session.revision)

    def about(self) -> About:
        """What the session keeps of its world's `about`. Its one opening is the one that was told."""
        with self._caller.session(self._session) as live:
            return about_of(self._caller, live)
