"""The runtime and z3 give every step the same meaning."""

import operator
from collections import Counter
from typing import get_args

import pytest

from lorelaw.compiler.prover.smt.process import Processes
from lorelaw.compiler.prover.symbolic import chance, evaluate, execute, loops
from lorelaw.compiler.prover.symbolic.loop_registry import LoopRegistry
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from lorelaw.runtime import chance_statements, expressions, queries
from lorelaw.runtime.step_context import StepContext
from lorelaw.runtime.visibility import views
from tests.differential.agreement import Disagreement, compare_game
from tests.differential.games import random_game, seeds
from tests.differential.tabletop import TabletopWriter

GAMES = 10
TABLETOP_GAMES = 8


@pytest.fixture(autouse=True)
def _every_pass_is_followed():
    """A search leaves out steps of many passes, but here they are compared too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(execute, "_MOST_SEARCHED", 10_000)
        patch.setattr(execute, "_MOST_SORTED", 10_000)
        yield


@pytest.fixture
def compare(monkeypatch):
    monkeypatch.setattr(queries, "FEW", 0)  # These worlds are too small to use indexes otherwise.
    processes, tally = Processes(), Counter()

    def games(numbers, writer=None):
        for seed in numbers:
            text, bundle = random_game(seed, writer=writer)
            try:
                compare_game(processes, bundle.rules, seed, tally)
            except Disagreement as problem:
                problem.seed = seed
                problem.add_note(f"seed {seed}:\n{text}")
                raise
        return tally

    yield games
    processes.stop()


def test_the_games_have_every_construct():
    games = [random_game(seed, writer=None) for seed in range(GAMES)]
    games += [random_game(seed, writer=TabletopWriter) for seed in range(TABLETOP_GAMES)]
    nodes = [node for _, bundle in games for node in descend(bundle.rules)]
    wanted = {*get_args(ir.Expr), *get_args(ir.Stmt), *get_args(ir.Type), *get_args(ir.Rule)}
    assert wanted - set(map(type, nodes)) == set()
    operators = {*get_args(ir.CompareOp), *get_args(ir.ArithOp), *get_args(ir.QuantOp), "and", "or", "implies"}
    assert {node.op for node in nodes if hasattr(node, "op")} == operators
    assert {node.by for node in nodes if isinstance(node, ir.Event)} == {"gm", "player", "admin"}
    assert {node.spawn for node in nodes if isinstance(node, ir.Create)} == {True, False}
    assert {node.within is None for node in nodes if isinstance(node, ir.Binder)} == {True, False}
    in_loops = {type(inner) for node in nodes if isinstance(node, ir.For) for inner in descend(node.body)}
    assert in_loops >= {ir.For, ir.If, ir.Let, ir.Roll, ir.Require, ir.Reveal}


def test_they_agree_on_acceptance_next_state_claims_and_views(compare):
    tally = compare(seeds(GAMES))
    assert min(tally["accepted"], tally["refused"], tally["not offered"]) > 0
    assert tally["undecided"] * 20 < tally["same"]


def test_they_agree_on_dice_picks_and_sequential_loops(compare):
    tally = compare(seeds(TABLETOP_GAMES), TabletopWriter)
    assert min(tally["accepted"], tally["out of bounds"], tally["admitted"]) > 0
    assert tally["undecided"] * 4 < tally["same"]


def writes_at_once(monkeypatch):
    write = StepContext.write
    monkeypatch.setattr(StepContext, "write", lambda run, *args: (write(run, *args), run.flush()))


def hides_nothing_by_its_keys(monkeypatch):
    def sees(program, state, viewer, slot, keys):
        env = {param.name: key for param, key in zip(slot.keys, keys, strict=True)}
        return expressions.grants(program, slot.visible, state, viewer, env)

    monkeypatch.setattr(views, "sees_place", sees)


def confuses_two_comparisons(monkeypatch):
    monkeypatch.setitem(expressions._OPERATORS, "<=", operator.lt)


def counts_newcomers_as_old(monkeypatch):
    furnished = execute.furnished
    monkeypatch.setattr(execute, "furnished", lambda *args, present: furnished(*args, present=True))


def ranges_over_the_unborn(monkeypatch):
    ranges_over = evaluate.Evaluator.ranges_over
    monkeypatch.setattr(
        evaluate.Evaluator,
        "ranges_over",
        lambda self, binder, *args: ranges_over(self, binder, *args) if binder.within else evaluate.t.TRUE,
    )


def forgets_to_reset_turn_state(monkeypatch):
    monkeypatch.setattr(execute, "reset", lambda universe, state: state)


def runs_passes_backwards(monkeypatch):
    monkeypatch.setattr(execute, "in_order", lambda *args: reversed(list(loops.in_order(*args))))


def never_rolls_the_highest_total(monkeypatch):
    def dice(statement, blank, evaluator, env, face):
        return whole(statement, blank, evaluator, env, lambda low, high, *more: face(low, low, *more))

    whole = chance._dice
    monkeypatch.setattr(chance, "_dice", dice)


def trusts_loop_invariants(monkeypatch):
    monkeypatch.setattr(LoopRegistry, "add", lambda *_: evaluate.t.FALSE)


def picks_from_everything(monkeypatch):
    query = chance_statements.compile_query
    monkeypatch.setattr(
        chance_statements, "compile_query", lambda program, binders, _: query(program, binders, ir.TRUE)
    )


@pytest.mark.parametrize(
    ("plant", "seed"),
    [
        pytest.param(runs_passes_backwards, 18, marks=pytest.mark.slow),
        (never_rolls_the_highest_total, 2),
        pytest.param(trusts_loop_invariants, 2, marks=pytest.mark.slow),
        (picks_from_everything, 0),
    ],
)
def test_a_bug_planted_in_a_draw_or_a_sequential_loop_is_caught(compare, monkeypatch, plant, seed):
    plant(monkeypatch)
    with pytest.raises(Disagreement) as caught:
        compare(range(seed, seed + 300), TabletopWriter)
    monkeypatch.undo()
    compare([caught.value.seed], TabletopWriter)


@pytest.mark.parametrize(
    ("plant", "seed"),
    [
        (writes_at_once, 30),
        (hides_nothing_by_its_keys, 1),
        (confuses_two_comparisons, 0),
        (counts_newcomers_as_old, 0),
        pytest.param(ranges_over_the_unborn, 0, marks=pytest.mark.slow),
        (forgets_to_reset_turn_state, 4),
    ],
)
def test_a_bug_planted_in_either_is_caught(compare, monkeypatch, plant, seed):
    """The search starts at a seed known to be near a game that shows the bug, to save time."""
    plant(monkeypatch)
    with pytest.raises(Disagreement) as caught:
        compare(range(seed, seed + 300))
    monkeypatch.undo()
    compare([caught.value.seed])
