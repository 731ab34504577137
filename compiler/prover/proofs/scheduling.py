"""Assumptions that the runtime's order of steps justifies, and facts about state that never changes.

This module is trusted. `runtime/turns.py` fires the first reaction that is enabled, for the least `order by`, and goes
on until none is enabled after every hook and every event.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from lorelaw.compiler.prover.dependencies import Dependencies, conjuncts
from lorelaw.compiler.prover.proofs.goals import Goal, for_all
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import rewrite


def scheduling(game: Dependencies, rule: ir.Rule, facts: Sequence[Goal]) -> list[Goal]:
    """What is true just before any step of a rule, of the state and of the step's arguments."""
    if not any(rule is each for each in game.steps):
        return []
    if isinstance(rule, ir.Reaction):
        earlier = game.rules.reactions[: [id(each) for each in game.rules.reactions].index(id(rule))]
        return [*map(disabled, earlier), *_least_order(rule)]
    if _follows_a_hook(game, rule):
        return list(map(disabled, game.rules.reactions))
    if isinstance(rule, ir.Event):
        return [Goal("", "given", fact.test) for fact in facts if fact.form == "rest"]
    return []


def at_rest(game: Dependencies) -> Iterator[Goal]:
    """For each reaction, that between turns it is disabled unless the world is still as it started.

    A world need not start at rest. Nor is it at rest after a safe word whose reactions meet a limit and are left out,
    or after turn state is reset. So these conditions read nothing that a safe word or the reset writes.
    """
    safe_words = (event for event in game.rules.events if event.unblockable)
    unsettling = frozenset(slot.name for slot in game.turn_slots).union(*map(game.writes, safe_words))
    as_started = [part for part in _start_conditions(game) if unsettling.isdisjoint(game.reads(part))]
    started = ir.Logic("and", tuple(as_started)) if as_started[1:] else next(iter(as_started), ir.TRUE)
    for reaction in game.rules.reactions if as_started else ():
        if unsettling.isdisjoint(game.trigger_reads(reaction)):
            test = ir.Logic("or", (disabled(reaction).test, started))
            yield Goal("", "rest", test)


def immutable_facts(game: Dependencies) -> Iterator[Goal]:
    """The parts of `initially` that read only what no rule writes or creates. They hold in every state."""
    written = frozenset[str]().union(*map(game.writes, game.steps))
    return (Goal("", "invariant", part) for part in _start_conditions(game) if written.isdisjoint(game.reads(part)))


def _start_conditions(game: Dependencies) -> Iterator[ir.Expr]:
    return (part for claim in game.claims("initially") for part in conjuncts(claim.test))


def _follows_a_hook(game: Dependencies, rule: ir.Event | ir.Hook) -> bool:
    opens = bool(game.openers) and not game.bare_reset
    in_story = not (rule.meta or rule.by == "admin") if isinstance(rule, ir.Event) else True
    return opens and in_story and rule is not game.openers[0]


def disabled(reaction: ir.Reaction) -> Goal:
    """That no binding enables a reaction."""
    return Goal("", "given", for_all(reaction.params, ir.Not(reaction.test)))


def _least_order(reaction: ir.Reaction) -> Iterator[Goal]:
    names = {param.name: f"other {param.name}" for param in reaction.params}

    def of_other(expr: ir.Expr) -> ir.Expr:
        return rewrite(expr, lambda it: ir.Var(names.get(it.name, it.name)) if isinstance(it, ir.Var) else it)

    if order := reaction.order:
        test = ir.Logic("implies", (of_other(reaction.test), ir.Compare("<=", order, of_other(order))))
        yield Goal("", "given", for_all([replace(it, name=names[it.name]) for it in reaction.params], test))
