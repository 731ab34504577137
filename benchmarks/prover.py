"""What `check` costs, as whole processes.

usage: python benchmarks/prover.py [--runs N] [PATTERN...]

Each figure is the median wall time of runs with an empty data directory, unless its name says otherwise.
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

from lorelaw.compiler.sources import bundled_games

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "fixtures" / "cases"

Measure = Callable[[Path], float]
"""Prepares a scratch folder, and times one command in it."""


def timed(scratch: Path, *words: object, statuses: tuple[int, ...] = (0,)) -> float:
    command = [sys.executable, "-m", "lorelaw", *map(str, words)]
    began = time.perf_counter()
    done = subprocess.run(command, env={**os.environ, "LORELAW_HOME": str(scratch / "home")}, capture_output=True)
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stdout.decode()[-2000:]}")
    return time.perf_counter() - began


def check(text: str, scratch: Path, status: int = 0) -> float:
    (scratch / "game.law").write_text(text, encoding="utf-8")
    return timed(scratch, "check", scratch / "game.law", statuses=(status,))


def cached(text: str, scratch: Path) -> float:
    check(text, scratch)
    return check(text, scratch)


def after_an_edit(game: str, scratch: Path) -> float:
    """A copy of a bundled game is checked, and then again with one more statement in one of its own events."""
    folder = scratch / game
    shutil.copytree(ROOT / "rules" / game, folder)
    shutil.copytree(ROOT / "world_data" / game, folder / "worlds", ignore=shutil.ignore_patterns("lore"))
    timed(scratch, "check", folder)
    event = re.compile(r"^event [^{]*\{", re.MULTILINE)
    path = next(each for each in sorted(folder.rglob("*.law")) if event.search(each.read_text(encoding="utf-8")))
    path.write_text(event.sub(r"\g<0> let edited = 1 ", path.read_text(encoding="utf-8"), 1), encoding="utf-8")
    return timed(scratch, "check", folder)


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
            yield name, lambda scratch, words=words: timed(scratch, *words)
        elif "invalid" not in case:
            yield name, partial(check, text, status=1 if "broken" in case else 0)
    for path in sorted((ROOT / "examples" / "classics").glob("*.law")):
        yield f"classic {path.stem}", partial(check, path.read_text(encoding="utf-8"))
    yield "masquerade, cached", partial(cached, with_more_events(1))
    for times in (10, 100):
        yield f"masquerade, {times} times the events", partial(check, with_more_events(times))
    for game in bundled_games():
        yield f"game {game}", lambda scratch, game=game: timed(scratch, "check", game)
        yield f"game {game}, after an edit", partial(after_an_edit, game)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("patterns", nargs="*", default=["*"])
    options = parser.parse_args()
    for name, measure in measures():
        if any(fnmatchcase(name, pattern) for pattern in options.patterns):
            times = []
            for _ in range(options.runs):
                with tempfile.TemporaryDirectory() as scratch:
                    times.append(measure(Path(scratch)))
            print(f"{name:44} {median(times):6.2f} s", flush=True)


if __name__ == "__main__":
    main()
