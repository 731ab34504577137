"""What a long campaign costs, in CPU time: each turn adds a fact, and every thirtieth a character.

usage: python benchmarks/campaign.py [--turns N...] [--games NAME...] [--bulk | --no-bulk]

Each game is played in a process of its own, so that the peak memory is that game's. Times are medians.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from lorelaw import Service
from lorelaw.contracts.errors import Json

Request = dict[str, Json]

LORELAW = str(Path(sys.executable).with_name("lorelaw"))
PLAYER = "you"
TURNS_PER_CHARACTER = 30
COMMITS, HOURS, COLD_COMMITS = 40, 5, 7
TIMED_TURNS = COMMITS + HOURS + COLD_COMMITS
ENTRIES_PER_PAGE = 50
GOODS = ("rope", "salt", "lamp oil", "herring", "timber", "tar", "sailcloth")


class Campaign:
    """One session in a data directory of its own."""

    def __init__(self, home: Path, game: str, world: Json = None) -> None:
        self.home = home
        self.service = Service(home)
        path = home.with_suffix(".json")
        path.write_text(json.dumps(world))
        begun = self.service.new(game=game, world=str(path) if world else None, seed=1)
        self.session, self.turn = begun["session"], 0
        self._context = begun["context"]
        self._places = self._context["ids"]["Place"]

    def request(self, minutes: int) -> Request:
        number = self.turn + 1
        goods, place = GOODS[number % len(GOODS)], self._places[number // TURNS_PER_CHARACTER % len(self._places)]
        text = f"Entry {number} of the ledger is for {goods}."
        events: list[Json] = [{"event": "establish", "fact": f"entry{number}", "text": text, "known_by": [PLAYER]}]
        if number % TURNS_PER_CHARACTER == 1:
            person = {"who": f"clerk{number}", "name": f"Clerk {number}", "age": 30, "gender": "female"}
            events.append({"event": "introduce", **person, "place": place})
        if any("`offscreen`" in line for line in self._context.get("reminders", ())):
            trace = {"cause": f"Cargo {number} was sold.", "consequence": "Prices rise.", "sign": "An empty berth."}
            events.append({"event": "offscreen", "who": "clerk1", "place": place, **trace})
        lead: Request = {"session": self.session, "request_id": f"r{number}", "revision": self.turn}
        return {**lead, "minutes": minutes, "summary": f"The ledger shows a sale of {goods}.", "events": events}

    def commit(self, minutes: int = 1) -> None:
        self._context = self.service.commit(self.request(minutes))["context"]
        self.turn += 1

    def commit_cold(self) -> None:
        body, environment = json.dumps(self.request(1)).encode(), {**os.environ, "LORELAW_HOME": str(self.home)}
        command = [LORELAW, "commit", "--input", "-"]
        done = subprocess.run(command, input=body, capture_output=True, check=True, env=environment)
        self._context = json.loads(done.stdout)["data"]["context"]
        self.turn += 1

    def stored_bytes(self) -> int:
        self.service.close()
        return sum(path.stat().st_size for path in self.home.glob("lorelaw.db*"))


def cpu_ms(action: Callable[[], object], runs: int = 1) -> float:
    """The median CPU time of an action, with that of the processes that it runs."""

    def clock() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    taken = []
    for _ in range(runs):
        began = clock()
        action()
        taken.append(1000 * (clock() - began))
    return median(taken)


def in_rotation(campaigns: Sequence[Campaign], action: Callable[[Campaign], object], runs: int) -> list[float]:
    """The median time of an action in each campaign. They take turns, so that a busy machine slows all alike."""
    rounds = [[cpu_ms(partial(action, campaign)) for campaign in campaigns] for _ in range(runs)]
    return [median(times) for times in zip(*rounds, strict=True)]


def measure(campaigns: Sequence[Campaign], empty: int) -> dict[str, list[float]]:
    """The rows of the table. Each campaign is `TIMED_TURNS` short of the turn that its column is named for."""

    def log(campaign: Campaign, depth: float) -> None:
        page = max(round(depth * campaign.turn / ENTRIES_PER_PAGE), 1)
        campaign.service.acting_as(f"player:{PLAYER}").log(session=campaign.session, page=page)

    def recall(campaign: Campaign) -> None:
        campaign.service.acting_as(f"player:{PLAYER}").recall(session=campaign.session, query="ledger herring")

    rows = {
        "A commit in process, ms": in_rotation(campaigns, Campaign.commit, COMMITS),
        "The same for an hour's turn, ms": in_rotation(campaigns, partial(Campaign.commit, minutes=60), HOURS),
        "A cold `commit`, ms": in_rotation(campaigns, Campaign.commit_cold, COLD_COMMITS),
    }
    pages = [in_rotation(campaigns, partial(log, depth=depth), 1) for depth in (0, 0.5, 1)]
    return rows | {
        "A player's `log`, slowest page, ms": [max(times) for times in zip(*pages, strict=True)],
        "A player's `recall`, ms": in_rotation(campaigns, recall, 1),
        "Store, KB a turn": [(campaign.stored_bytes() - empty) / campaign.turn / 1000 for campaign in campaigns],
    }


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def play(folder: Path, game: str, turns: Sequence[int]) -> None:
    campaigns = [Campaign(folder / f"{game} {each}", game) for each in turns]
    empty = campaigns[0].stored_bytes()
    for campaign, each in zip(campaigns, turns, strict=True):
        while campaign.turn < each - TIMED_TURNS:
            campaign.commit()
    print(f"\n| `{game}` | {' | '.join(f'Turn {each:,}' for each in turns)} |\n{'|---' * (len(turns) + 1)}|")
    for name, figures in measure(campaigns, empty).items():
        print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |")
    print(f"| Peak memory of all columns together, MB {'| ' * len(turns)}{peak_megabytes():.0f} |", flush=True)


def crowded_harbour(people: int, facts: int = 0, deadlines: int = 0) -> Json:
    """A world of `harbour_nights` with six places. Each fact is known to one character, and a fifth of them spread."""
    random = Random(1)
    player = {"name": "Jo", "age": 44, "gender": "female", "is_player": True, "has_vote": True, "place": "l0"}
    cast = {f"p{n}": {"name": f"Clerk {n}", "age": 30, "gender": "male", "place": f"l{n % 6}"} for n in range(people)}
    entities = {
        "Place": {f"l{n}": {"name": f"Quay {n}"} for n in range(6)},
        "Person": {PLAYER: player, **cast},
        "Fact": {f"f{n}": {"text": f"Rumour {n} of the quay.", "spreads": n % 5 == 0} for n in range(facts)},
        "Scheduled": {f"d{n}": {"text": f"Bill {n} is due.", "due_at": 70 + n % 40} for n in range(deadlines)},
    }
    knows = [[f"p{random.randrange(people)}", f"f{n}"] for n in range(facts)]
    knows += [[PLAYER, f"f{n}"] for n in range(0, facts, 3)]
    return {"entities": entities, "state": {"clock": 60, "question": "Sell?", "ballot_at": 99_999, "knows": knows}}


def bulk(folder: Path) -> None:
    """Single turns that do a great deal, each at two sizes to show how the cost grows."""
    print("\n| One turn of `harbour_nights` | A third of the size, ms | Full size, ms |\n|---|---|---|")
    worlds: dict[str, Callable[[int], Json]] = {
        "An hour of gossip among 300 characters and 3,000 facts": lambda size: crowded_harbour(300, facts=size),
        "3,000 reactions": lambda size: crowded_harbour(6, deadlines=size),
    }
    for number, (name, world) in enumerate(worlds.items()):
        times = []
        for size in (1000, 3000):
            campaign = Campaign(folder / f"bulk {number} {size}", "harbour_nights", world(size))
            campaign.commit()
            times.append(cpu_ms(partial(campaign.commit, 60)))
        print(f"| {name} | {times[0]:.0f} | {times[1]:.0f} |", flush=True)
    print(f"| Peak memory, MB | | {peak_megabytes():.0f} |")


def in_own_process(function: Callable[..., None], *args: object) -> None:
    with ProcessPoolExecutor(1) as pool:
        pool.submit(function, *args).result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, nargs="+", default=[100, 1000, 3000], help="where to measure")
    parser.add_argument("--games", nargs="*", default=["harbour_nights", "relic_war"])
    parser.add_argument("--bulk", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.games:
            in_own_process(play, Path(scratch), name, options.turns)
        if options.bulk:
            in_own_process(bulk, Path(scratch))
