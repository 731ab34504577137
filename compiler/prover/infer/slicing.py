"""Cone-of-influence reduction: the places and rules that bear on some goals."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.induction import Failures
from lorelaw.compiler.prover.proofs.secrecy import Exposure, places_at_stake
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend

_MOST_SLOTS = 24


class Slice(NamedTuple):
    """Goals that are worked on together, the places that helpers for them may read, and the rules that matter."""

    goals: Sequence[Goal]
    places: frozenset[str]
    rules: Sequence[ir.Rule]
    exposures: Mapping[Goal, Exposure]
    """The goals that stand for the absence of a leak."""
    failed: Failures
    """The rules at which each goal's proof fails."""


def slices(game: Dependencies, failed: Failures, exposures: Mapping[Goal, Exposure]) -> list[Slice]:
    """Goals about the same places share a slice, since they may need each other."""
    groups: list[tuple[list[Goal], frozenset[str]]] = []
    for goal, rules in failed.items():
        goals, places = [goal], game.reads(goal.test).union(*map(game.guard_reads, rules))
        # Global values are few, and often carry a result from one rule to the next.
        places |= {
            it for rule in rules for it in game.effects.reads(rule) if it in game.slots and not game.slots[it].keys
        }
        if exposure := exposures.get(goal):
            places |= places_at_stake(game, exposure.rule, exposure.watched)
        if goal.form == "bounds":
            places = places.union(*(game.reads(node) for node in descend(rules) if isinstance(node, ir.Bound)))
        places = _cone(game, places, rules)
        for group in list(groups):
            shared = (group[1] & places).difference(game.kinds)
            if shared and len((group[1] | places).difference(game.kinds)) <= _MOST_SLOTS:
                groups.remove(group)
                goals, places = [*group[0], *goals], group[1] | places
        groups.append((goals, places))
    return [Slice(goals, places, _rules(game, goals, places), exposures, failed) for goals, places in groups]


def _rules(game: Dependencies, goals: Sequence[Goal], places: frozenset[str]) -> list[ir.Rule]:
    named = {name for goal in goals for name in goal.on}
    return [rule for rule in game.steps if game.writes(rule) & places or rule.name in named]


def _cone(game: Dependencies, places: frozenset[str], rules: Sequence[ir.Rule]) -> frozenset[str]:
    """Some places, what `rules` and the rules that write to those places read, and so on, up to a limit."""
    written = [(rule, game.writes(rule).difference(game.kinds) | _computed_fields(rule)) for rule in game.steps]
    while True:
        writers = [rule for rule, slots in written if slots & places]
        for reads in (game.guard_reads, game.effects.reads):
            wider = places.union(*map(reads, [*rules, *writers]))
            if wider != places and len(wider.difference(game.kinds)) <= _MOST_SLOTS:
                break
        else:
            return places
        places = wider


def _computed_fields(rule: ir.Rule) -> set[str]:
    """The fields that a rule computes for new entities. Among its writes they count only as their kind."""
    births = (node for node in descend(rule.body) if isinstance(node, ir.Create))
    return {slot for birth in births for slot, value in birth.fields if not isinstance(value, ir.Lit)}
