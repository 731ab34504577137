"""A static information-flow analysis of a turn that is refused, and so never happens.

Its steps may have rolled dice, or declassified secrets with `reveal`, `uncover`, `openly` or `order by`. A place is
*tainted* if what a player knows of it may depend on that. The analysis is by slot and ignores the order of statements,
so it errs towards tainting too much. Once a secret has been declassified, every place that is not open is tainted: an
invariant may tie it to that secret.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from lorelaw.contracts import ir
from lorelaw.contracts.effects import operands
from lorelaw.contracts.ir_walk import binders_of, descend, free_variables
from lorelaw.runtime.program import Program


class Guard(NamedTuple):
    """A `require`, and whether its outcome and its message may depend on something tainted."""

    require: ir.Require
    outcome_tainted: bool
    message_tainted: bool


def discloses(program: Program, rule: ir.Rule) -> bool:
    """Whether a step can show a viewer anything that does not follow from their view before it."""
    drawn = (isinstance(n, ir.Chance) or (isinstance(n, ir.Create) and n.spawn) for n in descend(rule.body))
    return any(drawn) or _declassifies(program, rule)


def _declassifies(program: Program, rule: ir.Rule) -> bool:
    called = (program.defs[use.name] for use in program.effects.uses(rule) if use.how == "call")
    ordered = isinstance(rule, ir.Reaction) and rule.order is not None
    return ordered or any(
        isinstance(node, ir.Reveal | ir.Uncover | ir.Openly) or (isinstance(node, ir.Pick | ir.Shuffle) and node.open)
        for node in descend([rule, *called])
    )


class Taint:
    """The tainted places, which grow as the steps of a turn are added."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._places: set[str] = set()

    def add(self, step: ir.Rule) -> None:
        """Adds what a step, and any reactions after it, may disclose."""
        rules, known = (step, *self._program.rules.reactions), -1
        program = self._program
        if any(program.once(_declassifies, rule) for rule in rules):
            self._places.update(place for place in (*program.kinds, *program.slots) if not program.is_open(place))
        while known < len(self._places):
            known = len(self._places)
            for rule in rules:
                _Flow(program, rule, self._places, own_chance=True).guards()

    def guards(self, step: ir.Rule) -> list[Guard]:
        """The `require`s of the next step. What that step itself discloses is covered by its proof of secrecy."""
        places, known, found = set(self._places), -1, []
        while known < len(places):
            known, found = len(places), _Flow(self._program, step, places, own_chance=False).guards()
        return found

    def reaches(self, places: Sequence[str]) -> bool:
        """Whether the way that any of these places appears in a view is tainted."""
        return any(self._places & self._program.effects.appearance_reads(place) for place in places)


class _Flow:
    """One pass over a rule, which adds to `places`."""

    def __init__(self, program: Program, rule: ir.Rule, places: set[str], *, own_chance: bool) -> None:
        self._program, self._rule, self._places, self._own = program, rule, places, own_chance
        self._variables: set[str] = set()

    def guards(self) -> list[Guard]:
        rule = self._rule
        trigger = [rule.test, rule.order, *binders_of(rule.params)] if isinstance(rule, ir.Reaction) else []
        known, found = -1, []
        while known < len(self._variables):  # A later pass of a loop reads what an earlier one updated.
            known, found = len(self._variables), list(self._block(rule.body, self._tainted(*trigger)))
        return found

    def _tainted(self, *nodes: ir.Node | None) -> bool:
        effects = self._program.effects
        for node in filter(None, nodes):
            expr = node.within if isinstance(node, ir.Binder) else node
            if isinstance(expr, ir.Expr) and not self._variables.isdisjoint(free_variables(expr)):
                return True
            for place in (use.name for use in effects.uses(node) if use.how in ("read", "sight")):
                if self._places & effects.appearance_reads(place):
                    return True
        return False

    def _block(self, statements: Sequence[ir.Stmt], controlled: bool) -> Iterator[Guard]:
        for statement in statements:
            match statement:
                case ir.Require(test, _, message):
                    holes = (part.value for part in message.parts if isinstance(part, ir.Hole))
                    yield Guard(statement, controlled or self._tainted(test), self._tainted(*holes))
                case ir.Let(name, value):
                    self._variables.update([name] if self._tainted(value) else ())
                case ir.Update(name, value):
                    self._variables.update([name] if controlled or self._tainted(value) else ())
                case ir.Roll(name) | ir.Dice(name) | ir.Pick(name) | ir.Shuffle(name):
                    self._variables.update([name] if self._own or self._tainted(*operands(statement)) else ())
                case ir.Assign(place, value):
                    if controlled or self._tainted(value, *place.keys):
                        self._places.add(place.slot)
                case ir.Create(name, kind, fields, _, spawn):
                    self._variables.update([name] if spawn and self._own else ())
                    self._places.update(slot for slot, value in fields if self._tainted(value))
                    self._places.update([kind] if controlled or (spawn and self._own) else ())
                case ir.If(test, then, otherwise):
                    yield from self._block(then + otherwise, controlled or self._tainted(test))
                case ir.For(binders, where, body):
                    yield from self._block(body, controlled or self._tainted(where, *binders))
                case ir.ForInOrder(binders, where, order, body):
                    guards = list(self._block(body, controlled or self._tainted(where, order, *binders)))
                    # A check that fails in one pass shows that every check held in the passes before it.
                    tainted = any(guard.outcome_tainted for guard in guards)
                    yield from (guard._replace(outcome_tainted=tainted) for guard in guards)
                case ir.Bound() | ir.Reveal() | ir.Uncover():
                    pass
                case _:
                    assert_never(statement)
