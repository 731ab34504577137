"""`serve` under a steady load, on each store: delays as players would see them, CPU time and memory.

usage: python benchmarks/serve.py [sqlite] [postgres] [--tables N] [--rate N] [--seconds N] [--phases NAME...]
                                  [--processes N]

The load is an open loop: each commit is sent when it is due, whatever has been answered, and delays count from then.
In the phase `streams` the seats only read their streams, as programs do. In `pages` they do as browsers do: players
move with `choose`, each stream also sends its seat's `page` after every change, and a seat asks for its `page` after
every reply. `fewer-pages` is the same at two fifths of the rate. With several processes on one store, each table's
requests go to one of them, as from a proxy that routes by the table's id. PostgreSQL is a throwaway server that syncs
its commits. Linux only.
"""

import argparse
import asyncio
import gc
import os
import resource
import shutil
import sys
import tempfile
from collections import defaultdict, deque
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, aclosing
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic, process_time
from typing import Any

from serve_games import Script, rehearse

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.postgres_cluster import find_programs, running_cluster
from tests.serve_process import ServeProcess

PHASES = {"streams": (1, 1), "fewer-pages": (0.4, 0.5), "pages": (1, 0.5)}
"""Each phase's share of the rate and of the seconds."""
COMMITS_PER_PAUSE = 25
PATIENCE_SECONDS = 15
"""How long a phase waits for what is still on its way."""


class Seat:
    """One open stream, and what it is still to be told: the time at which each turn or pause was due."""

    def __init__(self, run: "Run", server: ServeProcess, table: str, token: str) -> None:
        self.run, self.server, self.table, self.token = run, server, table, token
        self.revision, self.paused = -1, False
        self.turns: deque[float | None] = deque()
        """`None` stands for the seat's own turn."""
        self.pauses: deque[float] = deque()
        self.screens: deque[tuple[int, float]] = deque()
        """The revision that each awaited screen must have, and when its turn was due."""
        self.has_screen = False
        self._turn = 0
        self._last_event: int | None = None
        self._stream: asyncio.Task[None] | None = None

    async def post(self, command: str, **body: object) -> Any:
        while not (reply := await self.server.post(f"tables/{self.table}/{command}", self.token, body))["ok"]:
            assert reply["error"]["code"] == "RATE_LIMITED", reply["error"]
            await asyncio.sleep(reply["error"]["retry_after"])
        if command != "page" and self.run.with_screens:
            self.run.start(self.post("page"))
        return reply["data"]

    def connect(self) -> None:
        """Opens the stream, in place of any earlier one."""
        if self._stream:
            self._stream.cancel()
        self._stream, self.has_screen = self.run.tasks.create_task(self._follow()), False

    async def _follow(self) -> None:
        stream = self.server.events(self.table, self.token, self._last_event, screens=self.run.with_screens)
        async with aclosing(stream) as events:
            async for number, kind, data in events:
                if kind == "page":
                    self.has_screen = True
                    while self.screens and self.screens[0][0] <= data["revision"]:
                        self.run.note("screen", self.screens.popleft()[1])
                else:
                    self._last_event = number
                    self._hear(kind, data)
        raise ConnectionError("the server ended a stream")

    def _hear(self, kind: str, data: dict[str, Any]) -> None:
        self.revision = data.get("revision", self.revision)
        if kind == "change" and data["turn"] > self._turn:
            self._turn = data["turn"]
            if due := self.turns.popleft():
                self.run.note("stream", due)
                if self.run.with_screens:
                    self.screens.append((self.revision, due))
        if kind == "table":
            if data["paused"] and not self.paused and self.pauses:
                self.run.note("pause", self.pauses.popleft())
            self.paused = data["paused"]


class Table:
    def __init__(self, run: "Run", server: ServeProcess, script: Script, made: dict[str, Any]) -> None:
        tokens = {**made["seats"], "gm": made["gm"], "public": made["spectator"]}
        self.run, self.script, self.moves = run, script, enumerate(script.moves)
        self.seats = {name: Seat(run, server, made["table"], tokens[name]) for name in script.seats}
        self._in_order = asyncio.Lock()

    async def commit(self, due: float) -> None:
        async with self._in_order:
            number, move = next(self.moves)
            for name in move.seen_by:
                self.seats[name].turns.append(None if name == move.seat else due)
            seat = self.seats[move.seat]
            command, request = move.from_a_page() if self.run.with_screens else ("commit", move.request)
            await seat.post(command, request_id=f"r{number}", revision=seat.revision, **request)
            self.run.note("reply", due)

    async def pause(self, due: float) -> None:
        async with self._in_order:
            player, *others = self.seats.values()
            for other in others:
                other.pauses.append(due)
            await player.post("pause")
            await asyncio.sleep(0.5)
            await player.post("resume")
            while any(seat.paused for seat in self.seats.values()):
                await asyncio.sleep(0.05)


class Run:
    """The measurement of the processes on one store."""

    def __init__(self, servers: list[ServeProcess], database: int | None, tasks: asyncio.TaskGroup) -> None:
        self.servers, self._database, self.tasks = servers, database, tasks
        self.tables: list[Table] = []
        self._routing = Random(0)
        self.with_screens, self._sent = False, 0
        self.delays: defaultdict[str, list[float]] = defaultdict(list)
        self._requests: set[asyncio.Task[Any]] = set()

    def note(self, what: str, due: float) -> None:
        self.delays[what].append(1000 * (monotonic() - due))

    def start(self, request: Coroutine[Any, Any, Any]) -> None:
        self._requests.add(task := self.tasks.create_task(request))
        task.add_done_callback(self._requests.discard)

    @property
    def seats(self) -> list[Seat]:
        return [seat for table in self.tables for seat in table.seats.values()]

    async def seat_tables(self, scripts: list[Script], count: int) -> None:
        for number in range(count):
            script = scripts[number % len(scripts)]
            server = self._routing.choice(self.servers)
            reply = await server.post("tables", server.host_token, script.new)
            assert reply["ok"], reply["error"]
            self.tables.append(table := Table(self, server, script, reply["data"]))
            for seat in table.seats.values():
                seat.connect()
        while any(seat.revision < 0 for seat in self.seats):
            await asyncio.sleep(0.05)

    async def phase(self, rate: float, seconds: float, *, with_screens: bool) -> dict[str, str]:
        await self._connect_again(with_screens=with_screens)
        self.delays, commits = defaultdict(list), round(rate * seconds)
        began, before, count = monotonic(), self._cpu_seconds(), len(self.tables)
        for number in range(commits):
            await asyncio.sleep((due := began + number / rate) - monotonic())
            self.start(self.tables[self._sent % count].commit(due))
            self._sent += 1
            if number % COMMITS_PER_PAUSE == 0:  # At the table that is furthest from its turns.
                self.start(self.tables[(self._sent + count // 2) % count].pause(due))
        deadline, seats = monotonic() + PATIENCE_SECONDS, self.seats
        while (
            late := len(self._requests) + sum(len(it.turns) + len(it.pauses) + len(it.screens) for it in seats)
        ) and monotonic() < deadline:
            await asyncio.sleep(0.1)
        answered = max(len(self.delays["reply"]), 1)
        server, database, load = (1000 * (b - a) / answered for a, b in zip(before, self._cpu_seconds(), strict=True))
        return {
            "Tables; streams; commits a second": f"{count}; {len(seats)}; {rate:g}",
            f"Unanswered after {PATIENCE_SECONDS} s": str(late),
            "Commit to its reply": _spread(self.delays["reply"]),
            "Commit to other seats' streams (goal 250)": _spread(self.delays["stream"]),
            "Commit to their new `page` (goal 250)": _spread(self.delays["screen"]),
            "Pause to other seats' streams (goal 100)": _spread(self.delays["pause"]),
            "CPU ms for a commit: server; PostgreSQL; load": f"{server:.1f}; {database:.1f}; {load:.1f}",
            "Server's peak memory, MB (goal 1,000)": str(sum(_peak_megabytes(it.process.pid) for it in self.servers)),
        }

    async def _connect_again(self, *, with_screens: bool) -> None:
        if with_screens != self.with_screens:
            self.with_screens = with_screens
            for seat in self.seats:
                seat.connect()
            while with_screens and not all(seat.has_screen for seat in self.seats):
                await asyncio.sleep(0.05)
            await asyncio.sleep(1)  # The server closes the earlier streams.

    def _cpu_seconds(self) -> tuple[float, float, float]:
        return sum(_cpu_seconds(it.process.pid) for it in self.servers), _cpu_seconds(self._database), process_time()


def _spread(delays: list[float]) -> str:
    ordered = sorted(delays)
    return f"{median(ordered):.0f}; {ordered[int(0.99 * len(ordered))]:.0f}; {ordered[-1]:.0f}" if ordered else ""


def _cpu_seconds(pid: int | None) -> float:
    """Of a process with its children, living or not."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(_cpu_seconds(int(it)) for it in children)


def _peak_megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 // 10**6


async def measure(
    store: str, home: Path, scripts: list[Script], options: argparse.Namespace
) -> dict[str, dict[str, str]]:
    with ExitStack() as stack:
        url, database = "", None
        if store == "postgres":
            programs = find_programs() or sys.exit("PostgreSQL is not installed.")
            cluster = stack.enter_context(running_cluster(programs, durable=True))
            url, database = cluster.url(), cluster.process.pid
        servers = [ServeProcess(home, url, "--max-tables", options.tables) for _ in range(options.processes)]
        columns = {}
        try:
            for server in servers:
                await server.start()
            async with asyncio.TaskGroup() as tasks:
                began, run = monotonic(), Run(servers, database, tasks)
                await run.seat_tables(scripts, options.tables)
                ids = ", ".join(str(it.process.pid) for it in servers)
                print(f"{store}: process {ids} seated in {monotonic() - began:.0f} s", file=sys.stderr)
                gc.freeze()  # A collection in this process would count as the server's delay.
                for name, rate, seconds in _phases(options):
                    columns[f"{store}, {name}"] = await run.phase(rate, seconds, with_screens=name != "streams")
                for task in asyncio.all_tasks() - {asyncio.current_task()}:
                    task.cancel()
        finally:
            for server in servers:
                await server.kill()
    return columns


def _phases(options: argparse.Namespace) -> list[tuple[str, float, float]]:
    return [(name, PHASES[name][0] * options.rate, PHASES[name][1] * options.seconds) for name in options.phases]


def markdown(columns: dict[str, dict[str, str]]) -> Iterator[str]:
    yield f"| Delays in ms: median; 99th percentile; slowest | {' | '.join(columns)} |"
    yield "|---" * (len(columns) + 1) + "|"
    for row in next(iter(columns.values())):
        yield f"| {row} | {' | '.join(column[row] for column in columns.values())} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("stores", nargs="*", default=["sqlite", "postgres"])
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--rate", type=float, default=50, help="commits a second")
    parser.add_argument("--seconds", type=int, default=24, help="of the phase `streams`")
    parser.add_argument("--phases", nargs="+", choices=PHASES, default=list(PHASES))
    parser.add_argument("--processes", type=int, default=1, help="of `serve`, on each store")
    options = parser.parse_args()
    if unknown := set(options.stores) - {"sqlite", "postgres"}:
        parser.error(f"there is no store {unknown.pop()}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LORELAW_HOME"] = str(rehearsal := Path(folder, "rehearsal"))
        turns = 1 + sum(round(rate * seconds) for _, rate, seconds in _phases(options)) // options.tables
        scripts, columns = rehearse(rehearsal, turns), {}
        for store in options.stores:
            home = shutil.copytree(rehearsal, Path(folder, store), ignore=shutil.ignore_patterns("lorelaw.db*"))
            columns |= asyncio.run(measure(store, home, scripts, options))
    print(*markdown(columns), sep="\n")


if __name__ == "__main__":
    main()
