"""What the store costs with many sessions, beside other work, and in bulk. The campaigns are those of campaign.py.

usage: python benchmarks/store.py [sessions] [bulk] [pauses] [--turns N] [--sessions N]
       python benchmarks/store.py upgrade --old FOLDER

FOLDER is a data directory of release 0.1.0 whose session s1 is a campaign of `harbour_nights`. It is not changed.
Times are CPU time. A pause also has its wall time, which is counted from when it was due.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import median

from campaign import LORELAW, PLAYER, Campaign, cpu_ms, crowded_harbour, in_own_process, peak_megabytes

from lorelaw import LorelawError, Service

_ids = count()


def play_turn(service: Service, session: str, revision: int, minutes: int = 1) -> int:
    number = next(_ids)
    fact = {"event": "establish", "fact": f"note{number}", "text": f"Note {number} is filed.", "known_by": [PLAYER]}
    lead = {"request_id": f"b{number}", "revision": revision, "minutes": minutes}
    return int(service.commit(lead, session=session, events=[fact])["revision"])


def sessions(folder: Path, options: argparse.Namespace) -> None:
    """Each session plays the same number of turns, so that only the number of sessions differs."""
    print("\n| Sessions taking turns | A commit, ms | Peak memory, MB |\n|---|---|---|")
    rounds = 5
    for total, groups in ((1, 20), (options.sessions, 1)):
        service, times = Service(folder / f"{total} sessions"), []
        for _ in range(groups):
            names = [service.new(game="harbour_nights", seed=1)["session"] for _ in range(total)]
            times += [cpu_ms(partial(play_turn, service, name, turn)) for turn in range(rounds) for name in names]
        print(f"| {total:,} | {sum(times) / len(times):.1f} | {peak_megabytes():.0f} |", flush=True)


def long_campaign(folder: Path, turns: int) -> Campaign:
    campaign = Campaign(folder / f"{turns} turns {next(_ids)}", "harbour_nights")
    while campaign.turn < turns:
        campaign.commit()
    return campaign


def bulk(folder: Path, options: argparse.Namespace) -> None:
    campaign, columns, sizes = long_campaign(folder, 0), [], (options.turns // 30, options.turns // 3, options.turns)
    service, environment = campaign.service, {**os.environ, "LORELAW_HOME": str(campaign.home)}
    command = [LORELAW, "play", campaign.session]
    play = partial(subprocess.run, command, input=b"", capture_output=True, check=True, env=environment)

    def undo() -> None:
        fork = max(service.sessions()["sessions"], key=lambda it: int(it["session"][1:]))
        service.undo(session=fork["session"], revision=fork["revision"], request_id="undo")

    for turns in sizes:
        while campaign.turn < turns:
            campaign.commit()
        file = service.export(session=campaign.session)["file"]
        service.save(session=campaign.session, slot=str(turns))
        campaign.commit()
        actions: dict[str, Callable[[], object]] = {
            "`replay`": partial(service.replay, session=campaign.session),
            "`export`": partial(service.export, session=campaign.session),
            "`import`": partial(Service(folder / f"imported {turns}").import_, file=file),
            "`play` opens and leaves": play,
            "`backup`": partial(service.backup, file=str(folder / f"backup {turns}")),
            "`load`": partial(service.load, slot=str(turns)),
            "`undo` in that fork": undo,
        }
        columns.append({name: cpu_ms(action) / 1000 for name, action in actions.items()})
    print(f"\n| Seconds | {' | '.join(f'Turn {turns:,}' for turns in sizes)} |\n|---|---|---|---|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(f'{column[row]:.2f}' for column in columns)} |", flush=True)


def pauses(folder: Path, options: argparse.Namespace) -> None:
    """A player pauses again and again, while another thread of the same service is kept busy."""
    campaign = long_campaign(folder, options.turns // 3)
    service, session = campaign.service, campaign.session
    file, world = service.export(session=session)["file"], folder / "crowd.json"
    world.write_text(json.dumps(crowded_harbour(300, facts=3000)))
    crowd = service.new(game="harbour_nights", world=str(world), seed=1)["session"]
    table = service.new(game="harbour_nights", seed=1)["session"]

    def an_hour() -> None:
        play_turn(service, crowd, service.status(session=crowd)["revision"], 60)

    def delete() -> None:
        service.delete_session(session=service.new(game="harbour_nights", seed=1)["session"], confirm=True)

    loads: dict[str, tuple[str, Callable[[], object]]] = {
        "Nothing": (table, partial(time.sleep, 0.1)),
        "`recall` in the same session": (session, partial(service.recall, session=session, query="ledger herring")),
        "`replay` of the same session": (session, partial(service.replay, session=session)),
        "An hour among 300 characters at another table": (table, an_hour),
        "The same, in the same session": (crowd, an_hour),
        "`import`": (table, partial(service.import_, file=file)),
        "`backup`": (table, lambda: service.backup(file=str(folder / f"backup {next(_ids)}"))),
        "`delete-session`": (table, delete),
    }
    print("\n| A pause, beside | Median, ms | Slowest, ms | Most CPU of all threads, ms | The other work |")
    print("|---|---|---|---|---|")
    for name, (paused, load) in loads.items():
        stop, outcomes = threading.Event(), Counter[str]()
        worker = threading.Thread(target=repeat, args=(load, stop, outcomes))
        worker.start()
        times, cpu = zip(*timed_pauses(service, paused, outcomes), strict=True)
        stop.set()
        worker.join()
        print(f"| {name} | {median(times):.0f} | {max(times):.0f} | {max(cpu):.0f} | {dict(outcomes)} |", flush=True)
    print(f"\nThe store has {campaign.stored_bytes() / 1e6:.0f} MB.")


def repeat(load: Callable[[], object], stop: threading.Event, outcomes: Counter[str]) -> None:
    while not stop.is_set():
        try:
            load()
            outcomes["done"] += 1
        except LorelawError as error:
            outcomes[error.code] += 1


def timed_pauses(service: Service, session: str, outcomes: Counter[str]) -> Iterator[tuple[float, float]]:
    """At least 20 pauses at uneven intervals, and as many as it takes for the other work to end once."""
    for number, wait in enumerate(cycle((0.03, 0.11, 0.07, 0.43))):
        if number >= 20 and outcomes:
            return
        due = time.perf_counter() + wait
        time.sleep(wait)
        began = time.process_time()
        reply = service.commit(session=session, events=[{"event": "pause", "as": PLAYER}])
        yield 1000 * (time.perf_counter() - due), 1000 * (time.process_time() - began)
        lead = {"session": session, "request_id": f"b{next(_ids)}", "revision": reply["revision"]}
        try:
            service.commit(lead, events=[{"event": "resume", "as": PLAYER}])
        except LorelawError as error:
            if error.code != "STALE_REVISION":
                raise


def upgrade(folder: Path, options: argparse.Namespace) -> None:
    old = Service(shutil.copytree(options.old, folder / "upgraded"))
    print(f"\nUpgrading the tables: {cpu_ms(old.sessions) / 1000:.2f} s")
    print(f"Building the index: {cpu_ms(partial(old.status, session='s1')) / 1000:.2f} s")
    print(f"`replay`: {cpu_ms(partial(old.replay, session='s1')) / 1000:.2f} s")
    new = Service(folder / "new")
    new.import_(file=old.export(session="s1")["file"])
    print("\n| ms | Upgraded | The same game in a new store |\n|---|---|---|")
    rows: dict[str, Callable[[Service], Callable[[], object]]] = {
        "A commit": lambda it: partial(play_turn, it, "s1", it.status(session="s1")["revision"]),
        "A player's `log`, page 15": lambda it: partial(it.log, session="s1", as_=PLAYER, page=15),
        "A player's `recall`": lambda it: partial(it.recall, session="s1", as_=PLAYER, query="ledger"),
    }
    for name, action in rows.items():
        times = (median(cpu_ms(action(service)) for _ in range(15)) for service in (old, new))
        print(f"| {name} | {' | '.join(f'{each:.1f}' for each in times)} |")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (sessions, bulk, pauses, upgrade)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["sessions", "bulk", "pauses"], help=", ".join(parts))
    parser.add_argument("--turns", type=int, default=3000)
    parser.add_argument("--sessions", type=int, default=1000)
    parser.add_argument("--old", type=Path, help="a data directory of release 0.1.0")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for chosen in arguments.parts:
            in_own_process(parts[chosen], Path(scratch), arguments)
