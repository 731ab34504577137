"""Transition feasibility: which rules may take each edge of each machine."""

from collections.abc import Sequence

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.dependencies import is_admin
from lorelaw.compiler.prover.proofs.goals import Goal, for_all
from lorelaw.compiler.prover.proofs.induction import not_preserved
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.report import Transition
from lorelaw.contracts import ir
from lorelaw.contracts.effects import Write, writes_in
from lorelaw.contracts.ir_walk import plain, row_of
from lorelaw.runtime.steps import Step

Edge = tuple[str, str]


def transitions(context: CheckContext, facts: Sequence[Goal], steps: Sequence[Step]) -> list[Transition]:
    """A rule is listed unless it is proved never to take the edge. `steps` are known to be possible."""
    game, premises = context.game, Premises(context, facts)
    seen = {(step.rule.name, change.slot, change.before, change.after) for step in steps for change in step.changes}
    machines = [
        (slot, enum)
        for slot in game.rules.slots
        if isinstance(type_ := plain(slot.type), ir.EnumType) and (enum := game.enums[type_.name]).edges
    ]

    def taken(rule: ir.Rule) -> set[tuple[str, Edge]]:
        written = list(writes_in(rule.body))
        options = [
            (slot, edge) for slot, enum in machines for edge in enum.edges or () if _may_write(written, slot, edge[1])
        ]
        goals = {
            _never(slot, edge): (slot.name, edge) for slot, edge in options if (rule.name, slot.name, *edge) not in seen
        }
        never = set(goals).difference(not_preserved(context, premises, rule, list(goals), False))
        return {(slot.name, edge) for slot, edge in options} - {goals[goal] for goal in never}

    rules = [rule for rule in game.steps if machines and not is_admin(rule)]
    moves = list(zip(rules, context.map("following machines", taken, rules), strict=True))
    return [
        Transition(enum.name, slot.name, *edge, tuple(rule.name for rule, made in moves if (slot.name, edge) in made))
        for slot, enum in machines
        for edge in enum.edges or ()
    ]


def _may_write(written: Sequence[Write], slot: ir.Slot, member: str) -> bool:
    stored = (write.value for write in written if write.place == slot.name)
    values = (each.operand if isinstance(each, ir.Wrap) else each for each in stored)
    return any(not isinstance(value, ir.Lit) or value.value == member for value in values)


def _never(slot: ir.Slot, edge: Edge) -> Goal:
    row = row_of(slot)
    was, now = (ir.Compare("==", row, ir.Lit(member, slot.type)) for member in edge)
    return Goal("", "step", for_all(slot.keys, ir.Not(ir.Logic("and", (ir.Old(was), now)))))
