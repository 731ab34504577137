"""The bots' turns as the people at the keyboard meet them: played after their own, shown, and taken back."""

from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.play.journal import Journal
from lorelaw.agents.play.player_input import PlayerInput
from lorelaw.agents.play.seating import Seating


class BotTurns:
    """Remembers how far the bots have answered, so that they move once after each turn."""

    def __init__(self, player_input: PlayerInput, journal: Journal, seating: Seating) -> None:
        self._player_input, self._client = player_input, player_input.client
        self._journal, self._seating = journal, seating
        self._answered: int | None = None
        """The last turn that the bots have seen."""
        self.unfinished = False
        """Whether the bots were stopped while they still had moves."""

    def play(self) -> None:
        """Lets the bots move if the story has moved. A safe word or an undo gives them no turn."""
        if self._seating.with_bots:
            turn, answered = self._turn(), self._answered
            self._answered = turn
            if answered is None or turn > answered:
                self.go_on(in_reply=answered is not None)

    def go_on(self, *, in_reply: bool = False) -> None:
        """Plays the bots' moves, and shows each as the seated player sees it."""
        player_input, self.unfinished = self._player_input, True
        shown = self._turn()

        def show() -> None:
            nonlocal shown
            if (turn := self._turn()) > shown:
                player_input.screen.facts(self._journal.news(player_input.seat, shown))
            shown = self._answered = turn

        def show_and_listen() -> None:
            show()
            if player_input.vocabulary.safe_words:
                player_input.listen()

        finished = self._seating.move_bots(self._journal.seed(), in_reply=in_reply, between=show_and_listen)
        show()
        self.unfinished = not finished

    def take_back(self) -> None:
        """Undoes the bots' moves since the last that a person made, if a person has made one."""
        turns = self._journal.turns_by(self._seating.bots())
        if turns == self._turn():
            self._answered = None  # `undo` takes back a bot's move, so they may have to move again.
            return
        for _ in range(turns):
            self._client.ask("undo", request_id=fresh_id(), revision=self._client.revision())

    def _turn(self) -> int:
        turn: int = self._client.ask("status")["turn"]
        return turn
