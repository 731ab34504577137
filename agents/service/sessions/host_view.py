"""A session as lorelaw's own hosts read it, to work out a turn before they commit it."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.sessions.cache import RequestContext
from lorelaw.agents.service.sessions.create import about_of
from lorelaw.contracts.world import About
from lorelaw.runtime.dice import Dice, Draw, SeededDice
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

    def fresh_ids(self) -> Iterator[str]:
        """Unused ids for the next turn's entities. Players read ids, so these hold no kind, count or turn."""
        drawn = set[str]()
        for serial in count():
            least = 10 ** (4 + serial // 1000)
            entity = f"n{self.dice.roll(Draw('(host)', 'ids', None, (self.turn,), serial), least, 10 * least - 1)}"
            if entity not in drawn and not any(self.state.exists(kind, entity) for kind in self.program.kinds):
                drawn.add(entity)
                yield entity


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
