"""A model's turns in the terminal, for whoever is at the keyboard."""

from collections.abc import Callable, Sequence
from concurrent.futures import wait
from typing import TypeVar

from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.host.llm_client import Model, in_background
from lorelaw.agents.play.frontend import Frontend
from lorelaw.agents.play.llm_turn import LlmTurn
from lorelaw.agents.play.player_input import PlayerInput
from lorelaw.agents.service.service import Reply
from lorelaw.runtime.proposals import Proposal

_T = TypeVar("_T")


class KeyboardTurn:
    """`LlmTurn` for the seated player."""

    def __init__(self, player_input: PlayerInput, model: Model, worker: Worker | None) -> None:
        self._input = player_input
        self._turn = LlmTurn(player_input.client, model, _Keyboard(player_input), worker)

    def unfinished(self) -> bool:
        return self._turn.unfinished(self._input.seat)

    def hear(self, words: str) -> Proposal | None:
        return self._turn.hear(self._input.seat, words)

    def resume(self) -> Proposal | None:
        return self._turn.resume(self._input.seat)

    def narrate_menu_turn(self, reply: Reply, words: str) -> None:
        self._turn.narrate_menu_turn(self._input.seat, reply, words)

    def harvest_runs(self) -> None:
        self._turn.harvest_runs(self._input.seat)


class _Keyboard(Frontend):
    def __init__(self, player_input: PlayerInput) -> None:
        self._input, self._screen = player_input, player_input.screen

    def confirm(self, seat: str, proposal: Proposal) -> bool:
        what = self._input.spelt_out(proposal.event, proposal.args)
        return self._input.confirm(self._input.say("Is this your choice: {what}?", what=what))

    def wait_for(self, activity: str, work: Callable[[], _T]) -> _T:
        if activity:
            return self._input.wait_for(activity, work)
        future = in_background(work)
        while not wait([future], timeout=0.05).done:
            self._input.listen()
        self._input.listen()
        return future.result()

    def story(self, seat: str, piece: str) -> None:
        self._screen.story_piece(piece)

    def story_ends(self, seat: str, kept: bool) -> None:
        self._screen.story_piece(None)

    def facts(self, seat: str, lines: Sequence[str]) -> None:
        self._screen.facts(lines)

    def note(self, seat: str, text: str) -> None:
        self._screen.note(text)

    def warn(self, seat: str, text: str) -> None:
        self._screen.warn(text)
