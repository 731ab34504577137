"""What an agent reads and writes to run each story game as the skill says, in bytes of UTF-8.

usage: python benchmarks/agent_turn.py [--games NAME...] [--show]

The turns are in agent_turns.yaml. The agent knows an event only once it has read its signature, in the prompt or in a
context, or has seen it in `skip`. For any other event it first calls `schema`, and that turn counts both calls. What it
writes includes the command line. Prose is the player's words, the narration, the summary and the events' texts.
"""

import argparse
import json
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import yaml

from lorelaw import LorelawError, Service
from lorelaw.agents.prompts.briefing import Briefing, briefing
from lorelaw.agents.prompts.skill import write_skill
from lorelaw.contracts import ir
from lorelaw.contracts.errors import envelope
from lorelaw.contracts.ir_walk import plain

Data = dict[str, Any]

SCRIPTS: dict[str, Data] = yaml.safe_load(Path(__file__).with_name("agent_turns.yaml").read_text("utf-8"))
READ, WRITTEN = 1500, 300
COMMIT = "lorelaw commit --input - <<'JSON'\n{}\nJSON"
PROSE = ("said", "narration", "last_narration", "summary")


class Cost(NamedTuple):
    """Of one turn."""

    calls: int
    read: int
    written: int


class Agent:
    """A game master who follows the skill, and remembers all that it has read."""

    def __init__(self, home: Path, script: Data, game: str, *, show: bool = False) -> None:
        self.service, self.show = Service(home), show
        self.memory = ""
        self.note(Path(str(write_skill(home / "skill")["folder"]), "SKILL.md").read_text("utf-8"))
        self.call("guide", {})
        self.last = self.call("new", {"game": game, "lean": True, "seed": 1, **script.get("new", {})})
        self.session = self.last["session"]
        self.note(briefing(self.service, home, Briefing(subject=self.session, lean=True))["text"])
        for query in script.get("lookups", ()):  # Those that the game's prompt asks for.
            self.call("lookup", {"session": self.session, "query": query, "kind": "lore"})
        self.events = {event.name: event for event in self.service.rules(self.session).events}

    @property
    def read(self) -> int:
        return len(self.memory.encode())

    def note(self, text: str) -> None:
        self.memory += text + "\n"

    def call(self, command: str, request: Data) -> Data:
        try:
            data = self.service.call(command, request)
        except LorelawError as error:
            raise SystemExit(f"{compact(request)} was refused:\n{error.render()}") from None
        self.note(compact(envelope(data, None)))
        if self.show:
            print(f"> {command} {compact(request)}\n{compact(data)}\n")
        return data

    def play(self, turn: Data) -> Cost:
        before, typed = self.read, []
        names = dict.fromkeys(event["event"] for event in turn["events"])
        if unknown := [name for name in names if not re.search(rf'\b{name}\(|"event":"{name}"', self.memory)]:
            self.call("schema", {"subject": self.session, "lean": True, "events": unknown})
            typed.append(f"lorelaw schema {self.session} --lean" + "".join(f" --events {name}" for name in unknown))
        revision = self.last["revision"]
        lead = {"session": self.session, "request_id": self.last["next_request_id"], "revision": revision}
        self.last = self.call("commit", {**lead, "since": revision, **turn})
        typed.append(COMMIT.format(compact({**lead, "since": revision, **self.without_prose(turn)})))
        return Cost(len(typed), self.read - before, sum(len(text.encode()) for text in typed))

    def without_prose(self, turn: Data) -> Data:
        def emptied(fields: Data, names: Sequence[str]) -> Data:
            return {key: blank(value) if key in names else value for key, value in fields.items()}

        def texts(event: Data) -> list[str]:
            return [param.name for param in self.events[event["event"]].params if plain(param.type) == ir.TEXT]

        return {**emptied(turn, PROSE), "events": [emptied(event, texts(event)) for event in turn["events"]]}


def blank(prose: object) -> object:
    return dict.fromkeys(prose, "") if isinstance(prose, Mapping) else ""


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def measure(home: Path, game: str, *, show: bool = False) -> tuple[int, list[Cost]]:
    """The bytes read before the first turn, and the cost of each turn."""
    agent = Agent(home, SCRIPTS[game], game, show=show)
    with agent.service:
        return agent.read, [agent.play(turn) for turn in SCRIPTS[game]["turns"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", nargs="+", choices=SCRIPTS, default=list(SCRIPTS))
    parser.add_argument("--show", action="store_true", help="Print every request and reply.")
    options = parser.parse_args()
    print(
        "| Game | Read at the start | Turns of one call | Read: median, most | Written: median, most | Within goals |"
    )
    print("|---|---|---|---|---|---|")
    for game in options.games:
        with tempfile.TemporaryDirectory() as home:
            start, costs = measure(Path(home), game, show=options.show)
        read, written = ([cost.read for cost in costs], [cost.written for cost in costs])
        single = sum(cost.calls == 1 for cost in costs)
        within = sum(cost.calls == 1 and cost.read <= READ and cost.written <= WRITTEN for cost in costs)
        sizes = " | ".join(f"{median(it):,.0f}, {max(it):,}" for it in (read, written))
        print(f"| `{game}` | {start:,} | {single} of {len(costs)} | {sizes} | {within} of {len(costs)} |")


if __name__ == "__main__":
    main()
