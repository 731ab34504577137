"""Two `serve` processes share one PostgreSQL under load, while one of them, or PostgreSQL, is killed and restarted.

It runs only if `LORELAW_KILLS` says how many times. Each player numbers their requests, sends each to either process,
and sends it again if the connection breaks.
"""

import asyncio
import os
import random
import re
from collections import Counter
from contextlib import aclosing, suppress
from functools import partial

import pytest

from lorelaw import LorelawError, Service
from lorelaw.runtime.store.postgres import PostgresStore
from tests.serve_process import LOST, ServeProcess

KILLS = int(os.environ.get("LORELAW_KILLS", 0))
TABLES, PLAYERS = 4, ("ann", "bo")
RULES = """game tally version "1"
public kind Player { public last: Int = 0  public moves: Int = 0 }
viewer Player
event move(number: Int) by player { actor.last = number  actor.moves += 1 }
"""

pytestmark = pytest.mark.skipif(not KILLS, reason="set LORELAW_KILLS to a number of kills")


class Load:
    def __init__(self, survivor, victim, store):
        self.survivor, self.victim, self.store = survivor, victim, store
        self.chance, self.counts = random.Random(0), Counter()
        self.victim_is_ready, self.turn_stored, self.ended = asyncio.Event(), asyncio.Event(), False

    def either(self):
        return self.victim if self.victim_is_ready.is_set() and self.chance.random() < 0.7 else self.survivor

    def has(self, table, player, body):
        with suppress(LorelawError), self.store.read() as reader:
            return bool(reader.replies(table["session"], f"player:{player}", body["request_id"]))
        return False

    async def send(self, table, player, command, body):
        """Sends a request until it is accepted."""
        while True:
            try:
                reply = await self.either().post(f"tables/{table['table']}/{command}", table["seats"][player], body)
            except LOST:
                reply = None
            if reply is None or (reply["error"] and reply["error"]["code"] == "STORAGE_FAILED"):
                self.counts["requests cut off"] += 1
                self.counts["turns stored but unanswered"] += await asyncio.to_thread(self.has, table, player, body)
                continue
            if reply["ok"]:
                return reply["data"]
            assert reply["error"]["code"] == "STALE_REVISION", reply
            body = {**body, "revision": reply["error"]["revision"]}

    async def play(self, table, player):
        """Returns what the player was told had been stored."""
        stored, revision = [], 0
        while not self.ended:
            number = len(stored) + 1
            if self.chance.random() < 0.2:
                await self.send(table, player, "say", {"request_id": f"r{number}", "text": str(number), "to": "table"})
                stored.append(("message", number))
            else:
                body = {
                    "request_id": f"r{number}",
                    "revision": revision,
                    "events": [{"event": "move", "number": number}],
                }
                revision = (await self.send(table, player, "commit", body))["revision"]
                stored.append(("change", number))
            with suppress(TimeoutError):  # Play slows down while the victim starts, to leave it the CPU.
                await asyncio.wait_for(self.victim_is_ready.wait(), 2)
        return stored

    async def follow(self, table, token, choose, heard):
        """Reads a stream for good, through the process that `choose` gives each time that it connects."""
        while True:
            last = heard[-1][0] if heard else None
            with suppress(*LOST):
                async with aclosing((await choose()).events(table["table"], token, last)) as events:
                    async for event in events:
                        heard.append(event)
            self.counts["streams cut off"] += 1

    async def the_victim(self):
        await self.victim_is_ready.wait()
        return self.victim

    async def the_survivor(self):
        return self.survivor

    async def any_process(self):
        return self.either()

    def hear(self, loop, topics):
        if any(re.match("s[0-9]+ ", topic) for topic in topics or ()):
            loop.call_soon_threadsafe(self.turn_stored.set)

    async def kill_server(self):
        self.victim_is_ready.clear()
        await self.victim.kill()
        await self.restart()

    async def restart(self):
        await self.victim.start()
        await self.victim.post("qr", self.victim.host_token, {"text": "ready"})
        self.victim_is_ready.set()


def told(heard, player):
    """What a stream has said of one player, in the form of `Load.play`."""
    found = []
    for _, kind, data in heard:
        if kind == "message" and data["from"] == player:
            found.append((kind, int(data["text"])))
        if kind == "change":
            found += [(kind, it["to"]) for it in data["changes"] if it["place"] == f"{player}.last"]
    return found


async def until(test):
    async with asyncio.timeout(60):
        while not test():
            await asyncio.sleep(0.05)


async def run(load, kill, kills):
    """Returns each table, with what each player stored and what each stream heard."""
    await load.survivor.start()
    await load.restart()
    request = {"game": "tally", "world": {"entities": {"Player": {name: {} for name in PLAYERS}}}}
    tables = [(await load.survivor.post("tables", load.survivor.host_token, request))["data"] for _ in range(TABLES)]
    async with asyncio.TaskGroup() as tasks:
        followers, streams = [], []
        for table in tables:
            tokens = [*table["seats"].values(), table["gm"], table["spectator"]]
            ways = [load.the_victim, load.the_survivor, load.any_process, load.the_victim]
            streams.append(logs := [[] for _ in tokens])
            followers += [tasks.create_task(load.follow(table, *it)) for it in zip(tokens, ways, logs, strict=True)]
        await until(lambda: all(map(all, streams)))
        players = [{name: tasks.create_task(load.play(table, name)) for name in PLAYERS} for table in tables]
        for number in range(kills):
            await asyncio.sleep(load.chance.uniform(0.3, 0.8))
            if number % 2 == 0:  # The worst moment: a turn is stored, but neither answered nor sent to the streams.
                load.turn_stored.clear()
                await asyncio.wait_for(load.turn_stored.wait(), 60)
            await kill()
        load.ended = True
        stored = [{name: await task for name, task in seats.items()} for seats in players]
        for seats, logs in zip(stored, streams, strict=True):
            for name, acts in seats.items():
                with suppress(TimeoutError):  # The comparison then shows what is missing.
                    await until(lambda: all(acts[-1] in told(it, name) for it in logs))  # noqa: B023
        for follower in followers:
            follower.cancel()
    return zip(tables, stored, streams, strict=True)


@pytest.mark.parametrize("killed", ["server", "database"])
def test_no_turn_is_lost_or_doubled_and_every_stream_catches_up(killed, cluster, database_url, tmp_path):
    (game := tmp_path / "tally.law").write_text(RULES)
    servers = [ServeProcess(tmp_path / name, database_url, game, "--unproved", "--rate", 1e6) for name in "ab"]
    load = Load(*servers, store := PostgresStore(database_url))

    async def kill_database():
        await asyncio.to_thread(cluster.stop)
        await asyncio.to_thread(cluster.start)

    kill, kills = (load.kill_server, KILLS) if killed == "server" else (kill_database, min(KILLS, 10))

    async def run_and_stop():
        try:
            with store.listen(partial(load.hear, asyncio.get_running_loop())):
                return await run(load, kill, kills)
        finally:
            await asyncio.gather(*(server.kill() for server in servers))

    with Service(store=store) as service:
        for table, stored, streams in asyncio.run(run_and_stop()):
            assert service.replay(session=table["session"])["matches"]
            state = service.view(session=table["session"])["view"]["entities"]["Player"]
            for name, acts in stored.items():
                moves = [number for kind, number in acts if kind == "change"]
                assert state[name] == {"last": moves[-1], "moves": len(moves)}
                assert [told(heard, name) for heard in streams] == [acts] * len(streams)
                load.counts.update(turns=len(moves), messages=len(acts) - len(moves))
            for heard in streams:
                ids = [number for number, _, _ in heard]
                assert ids == list(range(ids[0], ids[0] + len(ids)))
    print(f"{kills} kills of the {killed}: {dict(load.counts)}")
    assert load.counts["requests cut off"] > 0
    assert killed == "database" or load.counts["streams cut off"] >= kills
