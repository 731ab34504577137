"""The caches across edits: a game is edited again and again, and what they say is compared with a fresh check."""

import json
import re
from collections import Counter
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from random import Random

import msgspec
import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.counterexamples import bounds
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proof_cache import ProofCache
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import dump_world
from tests.differential.audit import Audit, ask_everything, grant_everything
from tests.differential.edits import EDITS
from tests.differential.expressions import Stuck
from tests.differential.games import seeds
from tests.differential.haste import hurry
from tests.differential.near_truths import nearly_true_game

ROOT = Path(__file__).parents[2]
WRITTEN = sorted([*ROOT.glob("tests/fixtures/cases/*.law"), *ROOT.glob("examples/*/*.law")])
WRITTEN.remove(ROOT / "examples/gannet_point/scenarios.law")
WITH_A_PACK = """game wake version "1.0.0"
use std.time
public state rested: Int = 0
event nap() by gm { rested = HOUR }
invariant short_naps: rested <= 60
turn short_turns: clock <= old(clock) + 43200
"""
LEANING = """game leaning version "1.0.0"
state n: Int = 0
state m: Int = 0
def source(): Int = m
event copy() by gm { n = source() }
invariant small: n <= 5
invariant limit: m <= 5
"""


def first_version(seed):
    """The files of a random game or, for one seed in three, of one that somebody wrote."""
    if seed % 3 != 2:
        text, start = nearly_true_game(seed + seed // 3 % 2, nearly=0)
        world = dump_world(Program(compile_text(text).rules), start)
        return {"game.law": text} | ({"worlds/random.json": json.dumps(world)} if seed % 2 else {})
    if not (index := seed // 3 % (len(WRITTEN) + 1)):
        return {"game.law": WITH_A_PACK}
    path = WRITTEN[index - 1]
    # Scenarios would keep most edits from compiling, and comments would soak them up.
    text = re.split(r"^scenario ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[0]
    worlds = [*path.parent.glob(f"{path.stem}.world.json"), *path.parent.glob("worlds/*")]
    files = {f"worlds/own{each.suffix}": each.read_text(encoding="utf-8") for each in worlds}
    return files | {"game.law": re.sub(r'^(?: *#|use ").*\n', "", text, flags=re.MULTILINE)}


def compiled(folder, files, *, cache):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return compile_game(folder, cache=cache)


def edited(random, folder, files):
    """The kind of an edit that compiles, the files after it, and their bundle."""
    while True:
        kind = random.choice(list(EDITS))
        for _ in range(8):
            with suppress(Stuck, LorelawError):
                if (after := EDITS[kind](random, files)) != files:
                    return kind, after, compiled(folder, after, cache=False)


def versions(seed, folder, files, edits):
    """Bundles from the cache, for a game and after each edit, with the kind of edit and a way to show it."""
    random, history = Random(seed), [files]
    yield compiled(folder, files, cache=True), "first", f"seed {seed}:\n{files['game.law']}"
    for _ in range(edits):
        # Going back undoes some edits while it makes another.
        kind, files, fresh = edited(random, folder, random.choice([history[0], history[-1], history[-1]]))
        before, after = ("".join(each.values()).splitlines(keepends=True) for each in (history[-1], files))
        story = f"seed {seed}, {kind}:\n{''.join(unified_diff(before, after, n=1000))}"
        bundle = compile_game(folder)
        assert bundle == fresh, f"stale bundle, {story}"
        yield bundle, kind, story
        history.append(files)


def verdicts(bundle, **options):
    return {finding.id: finding.verdict for finding in check(bundle, **options).findings}


def compare_verdicts(seed, scratch, monkeypatch, edits, files=None):
    """Counts pairs of a cached verdict and a fresh one. It fails if they contradict each other."""
    random, audit, tally = Random(seed), Audit(monkeypatch), Counter(games=1)
    monkeypatch.setenv("LORELAW_HOME", str(scratch / "home"))
    hurry(monkeypatch)
    # Only the check of a large game takes stories and helpers from the cache.
    monkeypatch.setattr(bounds, "MOST_EVENTS", random.choice([0, 30]))
    for bundle, kind, story in versions(seed, scratch / "game", files or first_version(seed), edits):
        # A check of some claims forgets nothing, so the proofs of older versions pile up.
        cached = verdicts(bundle, only=random.choice([["*"], ()]))
        if kind != "first":
            # A broken invariant comes with a story that was just played. A broken `possible` rests on a proof.
            played = {c.id for c in bundle.rules.claims if c.form != "possible" and cached.get(c.id) == "broken"}
            fresh = verdicts(bundle, cache=False, only=[n for n in cached.keys() - played if cached[n] != "unproved"])
            wrong = [name for name in fresh if {cached[name], fresh[name]} == {"proved", "broken"}]
            assert wrong == [], f"wrong verdicts, {story}"
            tally.update(["edits", f"edit: {kind}", *(f"{cached[name]}, {fresh[name]} afresh" for name in fresh)])
        assert audit.stale == [], f"stale proofs, {story}"
    return tally + Counter(reused=audit.reused)


def compare_formulas(seed, scratch, monkeypatch, edits, files=None):
    """Counts the proofs that are used again. It fails on one whose formula has changed."""
    monkeypatch.setenv("LORELAW_HOME", str(scratch / "home"))
    hurry(monkeypatch)
    grant_everything(monkeypatch)
    audit, tally = Audit(monkeypatch), Counter(games=1)
    for bundle, kind, story in versions(seed, scratch / "game", files or first_version(seed), edits):
        ask_everything(bundle.rules)
        assert audit.stale == [], f"stale proofs, {story}"
        tally.update(["edits", f"edit: {kind}"] if kind != "first" else [])
    return tally + Counter(reused=audit.reused)


@pytest.mark.parametrize("seed", seeds(1))
def test_a_remembered_proof_is_of_the_same_formula(seed, tmp_path, monkeypatch):
    assert compare_formulas(seed, tmp_path, monkeypatch, edits=4)["reused"] > 0


@pytest.mark.parametrize("seed", seeds(1))
def test_no_fresh_check_contradicts_a_cached_one(seed, tmp_path, monkeypatch):
    # The written games come first here, since a check of a random one takes seconds.
    assert compare_verdicts(seed + 2, tmp_path, monkeypatch, edits=2)["proved, proved afresh"] > 0


def test_a_key_that_leaves_out_what_a_rule_uses_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(Dependencies, "_spelled_out", lambda _, node: msgspec.json.encode(node))
    with pytest.raises(AssertionError, match="stale proofs"):
        compare_formulas(0, tmp_path, monkeypatch, edits=4, files={"game.law": LEANING})


def test_a_proof_that_outlives_its_facts_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(
        ProofCache, "recall", lambda proof_cache, question, _: (question, True) in proof_cache._earlier or None
    )
    monkeypatch.setattr(Audit, "_see", lambda *_: None)
    with pytest.raises(AssertionError, match="wrong verdicts"):
        compare_verdicts(5, tmp_path, monkeypatch, edits=2, files={"game.law": LEANING})
