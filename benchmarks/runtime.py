"""What a commit costs: from a cold start, in process, late in a campaign, in a large world, and on disk.

usage: python benchmarks/runtime.py [--turns N] [--runs N] [--games NAME...]

Each ratio compares the medians of interleaved runs, so that a busy machine slows both sides alike.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, count, repeat
from pathlib import Path
from statistics import mean, median

from lorelaw import Service
from lorelaw.compiler.build import compile_text
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts.errors import Json
from lorelaw.runtime.claims import Watcher
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.worlds import start_world

Request = dict[str, Json]

EMPTY_TURN: Request = {"events": [], "minutes": 1}  # A longer wait would give the game master duties.
ONE_EVENT: Request = {"events": [{"event": "elapse", "minutes": 1}]}
DECK = """game deck version "1.0.0"
viewer Player
public kind Player { public seat: Int }
public kind Card {
  position: Int = 0
  holder: Player? = none visible if viewer == self.holder
}
event deal() by gm {
  shuffle(c in Card) into c.position
  for c in Card { c.holder = first(p in Player where p.seat == c.position % 4) }
}
step thirteen_each on deal: all(p in Player: count(c in Card where c.holder == p) == 13)
"""


def ball(entities: int) -> Json:
    """A world of `masquerade` with that many guests and rumours, and five rooms."""
    guests = {
        f"g{n}": {"alias": f"Guest {n}", "age": 30, "room": "r0", "true_name": f"Person No {n}x", "is_player": n == 0}
        for n in range(entities // 2)
    }
    rumours = {f"old{n}": {"text": f"Old news, number {n}.", "is_true": True} for n in range(entities // 2 - 5)}
    knows = [[f"g{n}", rumour] for n, rumour in enumerate(rumours)]
    rooms = {f"r{n}": {"name": f"Room {n}"} for n in range(5)}
    return {"entities": {"Room": rooms, "Guest": guests, "Rumour": rumours}, "state": {"knows": knows, "clock": 0}}


def evening() -> Iterator[list[Json]]:
    """Turns that move, tell, agree, roll and create, in rotation."""
    for n in count():
        guest = f"g{1 + n % 20}"
        rumour = {"what": f"new{n}", "text": f"Rumour number {n}.", "is_true": False, "heard_by": [guest]}
        yield [{"event": "walk", "who": guest, "into": "r1"}]
        yield [{"event": "walk", "who": guest, "into": "r0"}, {"event": "elapse", "minutes": 1}]
        yield [{"event": "npc_agrees", "who": guest, "partner": "g0"}, {"event": "agree", "as": "g0", "partner": guest}]
        yield [{"event": "start_rumour", **rumour}]
        yield [{"event": "whisper", "speaker": guest, "listener": f"g{21 + n % 20}", "what": f"new{n}"}]
        yield [{"event": "ponder", "as": "g0", "what": "old0"}]


class Campaign:
    """One session in a data directory of its own."""

    def __init__(
        self, home: Path, game: str = "masquerade", entities: int | None = 100, turn: Request | None = None
    ) -> None:
        self.home = home
        self.service = Service(home)
        world = None
        if entities:
            world = str(home.with_suffix(".json"))
            Path(world).write_text(json.dumps(ball(entities)))
        self._session = self.service.new(game=game, world=world, seed=1)["session"]
        self._revisions = count()
        self._turns: Iterator[Request] = repeat(turn) if turn else ({"events": events} for events in evening())

    def request(self) -> Request:
        revision = next(self._revisions)
        lead: Request = {"session": self._session, "request_id": f"r{revision}", "revision": revision}
        return {**lead, "summary": f"What happened at revision {revision}, in a sentence.", **next(self._turns)}

    def commit(self) -> None:
        self.service.commit(self.request())

    def commit_cold(self) -> None:
        command = [str(Path(sys.executable).with_name("lorelaw")), "commit", "--input", "-"]
        environment = {**os.environ, "LORELAW_HOME": str(self.home)}
        body = json.dumps(self.request()).encode()
        subprocess.run(command, input=body, stdout=subprocess.DEVNULL, check=True, env=environment)

    def play(self, turns: int) -> int:
        """Plays on, and returns the size of the database."""
        for _ in range(turns):
            self.commit()
        self.service.close()
        return (self.home / "lorelaw.db").stat().st_size


def timings(actions: Sequence[Callable[[], object]], runs: int) -> list[list[float]]:
    """The milliseconds that each action takes, run in rotation."""
    taken: list[list[float]] = [[] for _ in actions]
    for _ in range(runs):
        for action, times in zip(actions, taken, strict=True):
            began = time.perf_counter()
            action()
            times.append(1000 * (time.perf_counter() - began))
    return taken


def report(name: str, figure: float, unit: str, goal: float, detail: str) -> None:
    print(
        f"{name:52}{figure:6.2f} {unit:3} goal {goal:<4} {'met   ' if figure <= goal else 'MISSED'}  {detail}",
        flush=True,
    )


def compare(name: str, actions: Sequence[Callable[[], object]], runs: int, goal: float) -> None:
    slow, quick = timings(actions, runs)
    detail = f"{median(slow):.2f} ms against {median(quick):.2f}; by means {mean(slow) / mean(quick):.2f} x"
    report(name, median(slow) / median(quick), "x", goal, detail)


def in_process(folder: Path, starts: Mapping[str, Callable[[Path], Campaign]], rounds: int = 20) -> None:
    """Measures each campaign repeatedly, in rotation, because a shared machine has long slow spells."""
    taken: dict[str, list[list[float]]] = {name: [] for name in starts}
    for number, (name, start) in enumerate([*starts.items()] * rounds):
        campaign = start(folder / f"round {number}")
        timings([campaign.commit], 12)
        taken[name] += timings([campaign.commit], 90)
        campaign.service.close()
    for name, found in taken.items():
        times, medians = sorted(chain(*found)), sorted(map(median, found))
        spread = f"rounds {medians[0]:.2f} to {medians[-1]:.2f} ms"
        detail = f"{spread}, mean {mean(times):.2f}, 99th percentile {times[len(times) * 99 // 100]:.2f}"
        report(name, median(times), "ms", 2, detail)


def deal_a_deck(runs: int = 300) -> None:
    """One event that shuffles 52 cards and deals them to four players, with every claim tested."""
    program = Program(compile_text(DECK).rules)
    cards: Json = {f"c{n}": {} for n in range(52)}
    players: Json = {f"p{n}": {"seat": n} for n in range(4)}
    state = start_world(program, {"entities": {"Card": cards, "Player": players}})
    turn, seeds = read_turn(program, {"events": [{"event": "deal"}]}), count()
    (times,) = timings([lambda: play_turn(program, state, turn, SeededDice(next(seeds)), Watcher(program))], runs)
    report("shuffle and deal 52 cards in one event", median(times), "ms", 10, f"slowest {max(times):.2f}")


def main(folder: Path, turns: int, runs: int, games: Sequence[str]) -> None:
    def bare() -> None:
        subprocess.run([sys.executable, "-c", "import json, sqlite3"], check=True)

    deal_a_deck()
    small, large = Campaign(folder / "small"), Campaign(folder / "large", entities=10_000)
    for campaign in (small, large):
        campaign.play(12)
    compare("cold commit / importing json and sqlite3", [small.commit_cold, bare], runs, 4)
    others = [game for game in games if game != "masquerade"]
    for game in others:
        other = Campaign(folder / game, game, entities=None, turn=EMPTY_TURN)
        other.play(1)
        compare(f"  an empty turn of {game}", [other.commit_cold, bare], runs, 4)
    compare("cold commit, 10,000 entities / 100", [large.commit_cold, small.commit_cold], runs, 3)

    starts: dict[str, Callable[[Path], Campaign]] = {
        "durable commit in process": Campaign,
        "  one event in the bundled world": partial(Campaign, entities=None, turn=ONE_EVENT),
        **{f"  an empty turn of {it}": partial(Campaign, game=it, entities=None, turn=EMPTY_TURN) for it in others},
    }
    in_process(folder, starts)
    compare("in process, 10,000 entities / 100", [large.commit, Campaign(folder / "fresh").commit], 1200, 3)

    long = Campaign(folder / "long")
    sizes = [long.play(0), *(long.play(turns // 5) for _ in range(5))]
    first, last = ((later - earlier) / (turns // 5) for earlier, later in (sizes[:2], sizes[-2:]))
    report("storage of the last fifth of the turns / the first", last / first, "x", 1.3, f"{last:,.0f} bytes a turn")
    for name, act, times_each in (("in process", Campaign.commit, 60), ("cold", Campaign.commit_cold, runs)):
        young = Campaign(folder / f"young {name}")
        young.play(10)
        compare(f"turn {turns:,} / turn 10, {name}", [partial(act, long), partial(act, young)], times_each, 1.3)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=5000)
    parser.add_argument("--runs", type=int, default=30, help="cold starts on each side of a ratio")
    parser.add_argument("--games", nargs="*", default=bundled_games(), help="measured besides masquerade")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), options.turns, options.runs, options.games)
