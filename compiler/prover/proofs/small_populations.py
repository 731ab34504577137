"""Kinds of which an invariant allows only a few entities, such as the two to four players of a board game.

This module is trusted. A step that creates none of them can be proved in a universe with just that much room for them,
where their counts and sums are written out and need no theorems.
"""

from collections.abc import Iterable, Iterator

from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts, loops_in_order
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.symbolic.aggregates import counted_kinds
from lorelaw.compiler.prover.symbolic.universe import Room
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import kinds_of

_MOST_ENTITIES = 6


def room_for(game: Dependencies, rule: ir.Rule, facts: Iterable[Goal]) -> Room:
    """The most entities of each such kind before and after a step from a state that meets `facts`."""
    invariants = [fact.test for fact in facts if fact.form == "invariant"]
    counted = counted_kinds(game, rule, *invariants)
    counted -= game.writes(rule).union(kinds_of(param for param in rule.params if param.new))
    limits = sorted(limit for test in invariants for limit in _limits(game, test))
    room = {kind: most for kind, most in reversed(limits) if kind in counted and 0 < most <= _MOST_ENTITIES}
    return () if loops_in_order(rule) else tuple(sorted(room.items()))


def _limits(game: Dependencies, test: ir.Expr) -> Iterator[tuple[str, int]]:
    for part in conjuncts(test):
        match part:
            case ir.Compare("<=" | "==" | "<" as op, count, ir.Lit(int(limit))) | ir.Compare(
                ">=" | "==" | ">" as op, ir.Lit(int(limit)), count
            ) if kind := _whole_kind(game, count):
                yield kind, limit - (op in ("<", ">"))
            case _:
                pass


def _whole_kind(game: Dependencies, count: ir.Expr) -> str | None:
    """The kind whose every entity an expression counts."""
    match count:
        case ir.Call(name, ()):
            return _whole_kind(game, game.defs[name].body)
        case ir.Quant("count", (ir.Binder(type=ir.KindType(kind), within=None),), ir.TRUE, None):
            return kind
        case _:
            return None
