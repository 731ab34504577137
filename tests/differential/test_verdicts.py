"""`check` against `explore`: in random small games, nothing that is `proved` is ever seen to be false."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.smt.solver import Solver
from lorelaw.compiler.simulation.explore import explore
from lorelaw.runtime import turns
from lorelaw.runtime.claims import broken_claims
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import dump_world
from tests.differential.games import random_game, seeds
from tests.differential.haste import hurry
from tests.differential.samples import random_state
from tests.differential.secrets import find_leaks
from tests.differential.tabletop import TabletopWriter

STATES = 40


@pytest.fixture(autouse=True)
def _impatience(monkeypatch):
    monkeypatch.setattr(turns, "MAX_FIRINGS", 50)


def starting(seed, writer=None):
    """A random game and a world for it, without the invariants that are false there."""
    random, bundle = Random(seed), random_game(seed, small=True, writer=writer)[1]
    program = Program(bundle.rules)
    starts = [random_state(random, program, most=2, density=0.15) for _ in range(3)]
    start = max(starts, key=lambda state: len(state.ids("P")) * len(state.ids("T")))
    untrue = broken_claims(program, start, [claim for claim in bundle.rules.claims if claim.form == "invariant"])
    rules = replace(bundle.rules, claims=tuple(claim for claim in bundle.rules.claims if claim not in untrue))
    return replace(bundle, rules=rules, worlds={"random": dump_world(program, start)}), start


def judge(seed, writer=None):
    """How many verdicts of each sort the game got. It fails on one that play contradicts."""
    bundle, start = starting(seed, writer)
    program, text = Program(bundle.rules), f"seed {seed}:\n{bundle.sources['game.law']}"
    report = check(bundle, cache=False)
    verdicts = {finding.id: finding.verdict for finding in report.findings}
    found = explore(program, start, STATES)
    claims = [claim for claim in bundle.rules.claims if claim.form == "invariant" and verdicts[claim.id] == "proved"]
    invariants = [*claims, *(helper.claim for helper in report.helpers)]
    tally = Counter()
    leaks = find_leaks(Random(seed), bundle, found.states, invariants, tally)

    # Reactions that come to rest may still take more firings than a turn allows.
    false = {**{name: way for name, way in found.broken.items() if name != "settles"}, **leaks}
    assert {name: why for name, why in false.items() if verdicts[name] == "proved"} == {}, text
    assert not any(broken_claims(program, state, invariants) for state in found.states), text
    happened = {f"fires:{name}" for name in found.happened} | {
        n for n, p in found.possible.items() if p.way is not None
    }
    assert {name for name in happened if verdicts.get(name) == "broken"} == set(), text

    tally.update(states=len(found.states), violated=len(found.broken), leaks=len(leaks))
    tally.update(f"{verdicts[claim.id]} claims" for claim in bundle.rules.claims if claim.form != "possible")
    tally.update(f"{verdict} secrecy" for name, verdict in verdicts.items() if name.startswith("secrecy:"))
    return tally


def test_nothing_proved_is_violated_and_no_look_alikes_diverge():
    tally = sum(map(judge, seeds(2)), Counter())
    assert min(tally[name] for name in ("proved claims", "proved secrecy", "violated", "leaks")) > 0, tally


def test_nor_is_anything_proved_of_dice_picks_and_sequential_loops(monkeypatch):
    hurry(monkeypatch)
    tally = sum((judge(seed, TabletopWriter) for seed in seeds(1)), Counter())
    assert min(tally["proved claims"], tally["proved secrecy"]) > 0, tally


def test_a_solver_that_proves_anything_is_caught(monkeypatch):
    monkeypatch.setattr(Solver, "check_apart", lambda *_, **__: "unsat")
    with pytest.raises(AssertionError, match="seed 0"):
        judge(0)
