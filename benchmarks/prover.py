"""What `check` costs, as whole processes.

usage: python benchmarks/prover.py [--runs N] [--against PYTHON] [PATTERN...]

Each figure is the median of runs with an empty data directory, unless its name says otherwise: the wall time, and the
CPU time of Python and z3 together. `--against` names the interpreter of another release, and the two take turns.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from lorelaw.compiler.sources import bundled_games

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "fixtures" / "cases"


class Timing(NamedTuple):
    """Seconds. `first` is the wait for the first line of output."""

    wall: float
    cpu: float
    first: float


class Bench(NamedTuple):
    """An interpreter that has lorelaw, and a scratch folder."""

    python: str
    scratch: Path


Measure = Callable[[Bench], Timing | None]
"""Times one command, unless it ends with a status that is not expected."""


def timed(bench: Bench, *words: object, status: int = 0) -> Timing | None:
    command = [bench.python, "-m", "lorelaw", *map(str, words)]
    env = {**os.environ, "LORELAW_HOME": str(bench.scratch / "home")}
    began, before = time.perf_counter(), os.times()
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        first = time.perf_counter() - began
        process.stdout.read()
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Timing(time.perf_counter() - began, cpu, first) if process.returncode == status else None


def check(text: str, bench: Bench, status: int = 0) -> Timing | None:
    (bench.scratch / "game.law").write_text(text, encoding="utf-8")
    return timed(bench, "check", bench.scratch / "game.law", status=status)


def cached(text: str, bench: Bench) -> Timing | None:
    check(text, bench)
    return check(text, bench)


def after_an_edit(game: str, bench: Bench) -> Timing | None:
    """A copy of a bundled game is checked, and then again with one more statement in one of its own events."""
    where = "import lorelaw.rules as it; print(it.__path__[0])"
    rules = Path(subprocess.check_output([bench.python, "-c", where], text=True).strip())
    if not (rules / game).is_dir():
        return None
    folder = bench.scratch / game
    shutil.copytree(rules / game, folder)
    shutil.copytree(rules.parent / "world_data" / game, folder / "worlds", ignore=shutil.ignore_patterns("lore"))
    timed(bench, "check", folder)
    event = re.compile(r"^event [^{]*\{", re.MULTILINE)
    path = next(each for each in sorted(folder.rglob("*.law")) if event.search(each.read_text(encoding="utf-8")))
    path.write_text(event.sub(r"\g<0> let edited = 1 ", path.read_text(encoding="utf-8"), 1), encoding="utf-8")
    return timed(bench, "check", folder)


def with_more_events(times: int) -> str:
    """`masquerade`, with each event written this many times under different names."""
    text = (CASES / "masquerade.law").read_text(encoding="utf-8")
    events = re.findall(r"^(?:meta |unblockable )*event .*?\}$(?=\n\n)", text, re.MULTILINE | re.DOTALL)
    copies = (re.sub(r"event (\w+)", rf"event \1_{copy}", each, count=1) for copy in range(1, times) for each in events)
    return "\n\n".join([text, *copies])


def measures() -> Iterator[tuple[str, Measure]]:
    for name, case in tomllib.loads((CASES / "cases.toml").read_text(encoding="utf-8")).items():
        text = (CASES / case["file"]).read_text(encoding="utf-8")
        text = text.split("# helpers")[0] if case.get("infer") else text
        text = text.replace(*case["edit"]) if "edit" in case else text
        if "explore" in case:
            words = ("explore", CASES / case["file"], "--world", CASES / case["world"])
            yield name, lambda bench, words=words: timed(bench, *words)
        elif "invalid" not in case:
            yield name, partial(check, text, status=1 if "broken" in case or "unproven" in case else 0)
    for path in sorted((ROOT / "examples" / "classics").glob("*.law")):
        yield f"classic {path.stem}", partial(check, path.read_text(encoding="utf-8"))
    for folder in sorted((ROOT / "tests" / "fixtures" / "games").iterdir()):
        status = int(folder.name != "tricks")  # The others have a claim that is not proved.
        yield f"fixture {folder.name}", lambda bench, it=folder, status=status: timed(bench, "check", it, status=status)
    yield "masquerade, cached", partial(cached, with_more_events(1))
    for times in (10, 100):
        yield f"masquerade, {times} times the events", partial(check, with_more_events(times))
    for game in bundled_games():
        yield f"game {game}", lambda bench, game=game: timed(bench, "check", game)
        yield f"game {game}, after an edit", partial(after_an_edit, game)


def summary(timings: list[Timing | None]) -> str:
    if None in timings:
        return f"{'does not pass':36}"
    wall, cpu, first = map(median, zip(*timings, strict=True))
    return f"{wall:6.2f} s, CPU {cpu:6.2f}, first {first:5.2f}  "


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--against", metavar="PYTHON")
    parser.add_argument("patterns", nargs="*", default=["*"])
    options = parser.parse_args()
    for name, measure in measures():
        if any(fnmatchcase(name, pattern) for pattern in options.patterns):
            timings = {python: [] for python in filter(None, [sys.executable, options.against])}
            for python in [*timings] * options.runs:
                with tempfile.TemporaryDirectory() as scratch:
                    timings[python].append(measure(Bench(python, Path(scratch))))
            print(f"{name:44}", " | ".join(map(summary, timings.values())), flush=True)


if __name__ == "__main__":
    main()
