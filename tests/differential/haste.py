"""A prover that gives up early, so that a test can judge many games. It proves by the same means, only less."""

from lorelaw.compiler.prover.counterexamples import bmc, leaks, reachable_leaks
from lorelaw.compiler.prover.infer import helpers, metered_solver, reachable_states
from lorelaw.compiler.prover.proofs import obligations
from lorelaw.compiler.prover.proofs.small_counterexamples import SmallCounterexamples
from lorelaw.compiler.prover.verdicts import findings, reachability, strategy
from lorelaw.runtime import turns

_LIMITS = (
    (obligations, {"_QUICK": 30_000, "_FIRM": 60_000, "_PATIENT": 30_000, "_OTHER_WAYS": ()}),
    (helpers, {"_WORK": 300_000, "_LESS_WORK": 200_000}),
    (reachable_states, {"_FIRST_WALKS": 3, "_WALK": 20}),
    (metered_solver, {"_EFFORT": 200_000}),
    (bmc, {"_EFFORT": 300_000, "_MINIMISING": 100_000, "_LARGEST": 150_000, "_MOST_FIRINGS": 2}),
    (leaks, {"_EFFORT": 300_000, "_MINIMISING": 20_000}),
    (reachable_leaks, {"_SHALLOW": (1,), "_DEEP": (), "_HUNTS": 1, "_HUNT_STEPS": 50, "_MOST_PAIRS": 1}),
    (strategy, {"DEEP": 2, "_DEEPEST": 2, "_RANDOM_STEPS": 100}),
    (reachability, {"DEEP": 2, "_SHALLOW": 1, "_STEPS_PER_GOAL": 10, "_LONG_HUNT": 50}),
    (findings, {"DEEP": 2, "_BRIEF_SHRINKING": 10, "_SHRINKING": 10}),
    (turns, {"MAX_FIRINGS": 50}),
)


def hurry(monkeypatch):
    # A small counterexample would end the attempt before a mistake in the proof could show.
    monkeypatch.setattr(SmallCounterexamples, "at_a_glance", lambda *_: False)
    monkeypatch.setattr(strategy, "not_inductive", lambda *_: [])
    for module, limits in _LIMITS:
        for name, limit in limits.items():
            monkeypatch.setattr(module, name, limit)
