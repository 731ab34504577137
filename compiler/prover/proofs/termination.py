"""Termination of reactions, by ranking functions.

A reaction can fire only finitely often if each firing uses up a measure: a natural number for each of its bindings.
Other reactions may refill that measure, provided that they are themselves known to be finite. The simplest measure is
whether the reaction is enabled, and then "refills" is the graph of which reaction can enable which.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.goals import Goal, for_all
from lorelaw.compiler.prover.proofs.induction import not_preserved
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import conjoined, descend, free_variables, kind_of

_ZERO, _ONE = ir.Lit(0, ir.INT), ir.Lit(1, ir.INT)


def nonterminating(context: CheckContext, facts: Sequence[Goal]) -> list[ir.Reaction]:
    """The reactions that are not shown to stop firing."""
    premises = Premises(context, facts)
    left = list(context.game.rules.reactions)
    # Other measures cost more, so they are tried only when the simplest gets no further.
    for every_measure in (False, True):
        while left:
            finite = context.map(
                "proving that reactions settle", partial(_finite, context, premises, left, every_measure), left
            )
            if not any(finite):
                break
            left = [reaction for reaction, ends in zip(left, finite, strict=True) if not ends]
    return left


def enables(context: CheckContext, premises: Premises, rule: ir.Rule, reaction: ir.Reaction) -> bool:
    """Whether a step of `rule` may enable a binding of `reaction` that was not enabled."""
    return _refills(context, premises, rule, reaction, _indicator(reaction.test))


def _finite(
    context: CheckContext,
    premises: Premises,
    unknown: Sequence[ir.Reaction],
    every_measure: bool,
    reaction: ir.Reaction,
) -> bool:
    for measure in [_indicator(reaction.test), *(_measures(context.game, reaction) if every_measure else ())]:
        falls = Goal("settles", "step", ir.Compare("<", measure, ir.Old(measure)))
        if not not_preserved(context, premises, reaction, [falls], False) and not any(
            _refills(context, premises, other, reaction, measure) for other in unknown
        ):
            return True
    return False


def _refills(context: CheckContext, premises: Premises, rule: ir.Rule, reaction: ir.Reaction, measure: ir.Expr) -> bool:
    existed = [
        ir.Quant("some", (ir.Binder(" ", ir.KindType(kind)),), ir.Compare("==", ir.Var(" "), ir.Var(param.name)))
        for param in reaction.params
        if (kind := kind_of(param.type))
    ]
    before = ir.Old(ir.Cond(ir.Logic("and", (ir.TRUE, *existed)), measure, _ZERO))
    goal = Goal("settles", "step", for_all(reaction.params, ir.Compare("<=", measure, before)))
    return goal.touched_by(context.game, rule) and bool(not_preserved(context, premises, rule, [goal], False))


def _indicator(test: ir.Expr) -> ir.Expr:
    return ir.Cond(test, _ONE, _ZERO)


def _measures(game: Dependencies, reaction: ir.Reaction) -> Iterator[ir.Expr]:
    """Each part of a reaction's condition, the gaps that it compares, and the places that it writes, both ways."""
    names = {param.name for param in reaction.params}
    parts = list(conjoined(reaction.test))
    found = [_indicator(part) for part in parts if parts[1:]]
    for node in descend([reaction.test, *reaction.body]):
        match node:
            case ir.Compare("<" | "<=" | ">" | ">=", left, right):
                found += [ir.Arith("+", ir.Arith("-", *pair), _ONE) for pair in ((left, right), (right, left))]
            case ir.Assign(place):
                found += _either_way(game, place)
            case _:
                pass
    for measure in dict.fromkeys(found):
        # A measure must be a function of the binding and the state, and have a value in every state.
        partial_or_past = any(isinstance(node, ir.Unwrap | ir.Old) for node in descend(measure))
        if names.issuperset(free_variables(measure)) and not partial_or_past:
            yield ir.Arith("max", measure, _ZERO)


def _either_way(game: Dependencies, place: ir.Read) -> list[ir.Expr]:
    match game.slots[place.slot].type:
        case ir.BoolType():
            return [_indicator(place), _indicator(ir.Not(place))]
        case ir.EnumType(name):
            position = ir.Ordinal(place, name)
            return [position, ir.Arith("-", ir.Lit(len(game.enums[name].members), ir.INT), position)]
        case ir.IntType(low, high):
            return [ir.Arith("-", place, ir.Lit(low or 0, ir.INT)), ir.Arith("-", ir.Lit(high or 0, ir.INT), place)]
        case _:
            return []
