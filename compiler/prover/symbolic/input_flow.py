"""Flow-insensitive taint analysis, for the inputs that meet a sequential loop whose passes are not unrolled.

This module is trusted. It over-approximates where an input is stored, so it may take an input for secret that is not.
"""

from collections.abc import Iterator
from typing import assert_never

from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.contracts import ir
from lorelaw.contracts.effects import operands
from lorelaw.contracts.ir_walk import descend


class InputFlow:
    """The variables and slots that may hold a value computed from one input of a rule."""

    def __init__(self, game: Dependencies, rule: ir.Rule, name: str) -> None:
        self._game = game
        self._variables = {name}
        self._slots: set[str] = set()
        nodes = list(descend(rule.body))
        size = 0
        while size < (size := len(self._variables) + len(self._slots)):
            for node in nodes:
                self._follow(node)
        self.hidden_slots = [slot for node in nodes for slot in self._stores(node) if not game.is_open(slot)]
        """The slots that it may be stored in and that someone may not see."""
        self._mutable = {node.name for node in nodes if isinstance(node, ir.Update)}
        self._read = game.effects.reads(ir.If(ir.TRUE, rule.body, (), rule.at))

    def meets(self, loop: ir.ForInOrder) -> bool:
        """Whether a loop draws the input, or reads or writes anything that may hold it."""
        names = (node.name for node in descend(loop) if isinstance(node, ir.Var | ir.Update | ir.Chance))
        return not (self._variables.isdisjoint(names) and self._slots.isdisjoint(self._game.reads(loop)))

    @property
    def stays_in_its_pass(self) -> bool:
        """For a roll in a loop: whether nothing can carry it to a later pass, or past the end of the loop."""
        return self._variables.isdisjoint(self._mutable) and self._slots.isdisjoint(self._read)

    def _taints(self, node: ir.Node) -> bool:
        mentioned = (each.name for each in descend(node) if isinstance(each, ir.Var))
        return not (self._variables.isdisjoint(mentioned) and self._slots.isdisjoint(self._game.effects.reads(node)))

    def _follow(self, node: ir.Node) -> None:
        if not isinstance(node, ir.Stmt):
            return
        match node:
            case ir.Let() | ir.Update() | ir.Roll() | ir.Dice() | ir.Pick() | ir.Shuffle():
                self._variables.update([node.name] if any(map(self._taints, operands(node))) else ())
            case ir.For(binders) | ir.ForInOrder(binders):
                self._variables.update(binder.name for binder in binders if self._taints(binder))
            case ir.Assign(place, value):
                self._slots.update([place.slot] if self._taints(value) else ())
            case ir.Create(fields=fields):
                self._slots.update(slot for slot, value in fields if self._taints(value))
            case ir.Require() | ir.Bound() | ir.If() | ir.Reveal() | ir.Uncover():
                pass
            case _:
                assert_never(node)

    def _stores(self, node: ir.Node) -> Iterator[str]:
        if isinstance(node, ir.Assign) and self._taints(node.value) and node.place not in _always_read(node.value):
            yield node.place.slot
        elif isinstance(node, ir.Create):
            yield from (slot for slot, value in node.fields if self._taints(value))


def _always_read(expr: ir.Expr) -> Iterator[ir.Expr]:
    """The operands of some arithmetic."""
    if isinstance(expr, ir.Arith):
        yield from (*_always_read(expr.left), *_always_read(expr.right))
    else:
        yield expr
