"""The games of serve.py. Each is played once beforehand, so that sending its moves takes the benchmark little CPU."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from lorelaw import Service
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.play.bots import play_move

Request = dict[str, Any]

GAMES = ("harbour_nights", "thin_air", "harbour_nights", "tall_catch")
"""With a spectator at each, and a game master at the story game, these have 3, 6, 3 and 4 seats."""
STORY = "harbour_nights"
SEEDS = 3

_NARRATION = (
    "The clerk turns the ledger toward you and runs a finger down the page. Rain ticks on the skylight, and somewhere"
    " below a cart is being unloaded, one crate at a time. The entry is there, in a hand steadier than the rest."
)


class Move(NamedTuple):
    seat: str
    request: Request
    seen_by: list[str]

    def from_a_page(self) -> tuple[str, Request]:
        """The command and the request that a browser sends for it."""
        if self.seat == "gm":
            return "commit", self.request
        (event,) = self.request["events"]
        answers = {name: value for name, value in event.items() if name not in ("event", "as")}
        return "choose", {"choice": event["event"], "answers": answers}


class Script(NamedTuple):
    """A table's request, the seats that follow it, and its moves. The seed makes the same moves legal again."""

    new: Request
    seats: list[str]
    moves: list[Move]


def rehearse(home: Path, turns: int) -> list[Script]:
    with Service(home) as service:
        return [
            _script(service, home, game, 10 * seed + at, turns)
            for seed in range(SEEDS)
            for at, game in enumerate(GAMES)
        ]


def _script(service: Service, home: Path, game: str, seed: int, turns: int) -> Script:
    begun = service.new(game=game, seed=seed)
    client = SessionClient(service, home, begun["session"])
    players = [begun["player"]] if game == STORY else begun["context"]["ids"]["Player"]
    seats = [*players, *["gm"] * (game == STORY), "public"]
    play: Callable[[int], tuple[str, Request]] = partial(_tell, client)
    if game != STORY:
        play = partial(_let_a_bot_move, client, cycle(players), len(players))
    moves = []
    for turn in range(1, turns + 1):
        seat, request = play(turn)
        logs = {name: client.ask("log", **{"as": name})["entries"] for name in seats}
        moves.append(Move(seat, request, [name for name in seats if any(it["turn"] == turn for it in logs[name])]))
    return Script({"game": game, "seed": seed, "game_master": "person" if game == STORY else "nobody"}, seats, moves)


def _tell(client: SessionClient, turn: int) -> tuple[str, Request]:
    """A game master's turn: time passes, the player learns a fact, and their words and the narration are stored."""
    fact = {"event": "establish", "fact": f"entry{turn}", "text": f"Entry {turn} is for rope.", "known_by": ["you"]}
    request = {"minutes": 2, "summary": "The ledger shows a sale.", "events": [fact]}
    request |= {"said": "I ask to see the ledger.", "narration": _NARRATION}
    client.commit(request)
    return "gm", request


def _let_a_bot_move(client: SessionClient, players: Iterator[str], count: int, turn: int) -> tuple[str, Request]:
    for attempt in range(2 * count):
        if play_move(client, seat := next(players), turn, reluctantly=attempt >= count):
            (entry,) = (it for it in client.ask("log")["entries"] if it["turn"] == turn)
            return seat, {"events": entry["events"]}
    raise SystemExit(f"A game ended after {turn - 1} turns. Give more --tables, or fewer --seconds.")
