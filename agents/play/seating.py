"""Who sits where in `play`, and when the bots move."""

from collections.abc import Callable, Sequence

from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.menus.usable import events_of, is_usable
from lorelaw.agents.play import bots
from lorelaw.runtime.visibility.views import GM

MOST_BOT_MOVES = 300
"""The bots stop after so many moves in a row, in case they would never stop."""


class Seating:
    """The seats of the `people` at the keyboard. If `with_bots`, a bot plays each of the others."""

    def __init__(self, client: SessionClient, people: Sequence[str], *, with_bots: bool) -> None:
        self._client = client
        self.people = people
        self.with_bots = with_bots

    def bots(self) -> list[str]:
        return [seat for seat in self._client.players() if seat not in self.people] if self.with_bots else []

    def can_move(self, seat: str, seen_by: str | None = None) -> bool:
        """Whether a seat has a move in the story, as far as it can tell, or as far as `seen_by` can."""
        sight = self._client.sight(seen_by or seat)
        return any(not it.meta and is_usable(sight, it, actor=seat) for it in events_of(sight.program, seat))

    def next_person(self, seat: str) -> str:
        """Whom `seat` passes the keyboard to. Beside bots, it goes first to one who seems to `seat` to have a move."""
        after = self.people.index(seat) + 1 if seat in self.people else 0
        others = [it for it in (*self.people[after:], *self.people[:after]) if it != seat]
        waiting = (it for it in others if self.with_bots and it != GM and self.can_move(it, seat))
        return next(waiting, others[0])

    def move_bots(self, seed: int, *, in_reply: bool, between: Callable[[], None]) -> bool:
        """Lets bots move until a person can, and says whether they came to such an end.

        `in_reply` to a person's move, each bot may first move once. `between` is called before each move.
        """
        seats = self.bots()
        owed = list(seats) if in_reply else []
        for _ in range(MOST_BOT_MOVES if seats else 0):
            between()
            stalled = not any(map(self.can_move, self.people))
            tries = [(seat, False) for seat in (seats if stalled else owed)] + [(it, True) for it in seats if stalled]
            mover = next((it for it, must in tries if bots.play_move(self._client, it, seed, reluctantly=must)), None)
            if mover is None:
                return True
            owed = [seat for seat in owed if seat != mover]
            seats = [*(seat for seat in seats if seat != mover), mover]
        return not seats
