"""What a `reveal` in a loop tells each viewer: no more than the proof of secrecy assumes that they learn.

In a parallel loop, the proof assumes that a viewer learns the set of the values. If the viewer can tell for which
bindings the line ran, it also assumes that they learn the value at each binding. So where the bindings are public, each
binding's value is told, in order. Where they are not, the order and the repeats would leak them, so each viewer is told
each value once, in sorted order.

Each pass of a sequential loop tells its own values, in the order of the passes.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, assert_never

from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import descend, free_variables, kind_of
from lorelaw.runtime.program import Program


class Revealed(NamedTuple):
    """A value told to some viewers or, if `audience` is `None`, to everyone."""

    rule: str
    statement: ir.Reveal
    value: Scalar
    audience: tuple[str, ...] | None
    holes: tuple[Scalar, ...] | None = None
    """Of a message: the values of its holes. `value` is then the message filled in."""

    @property
    def disclosed(self) -> tuple[Scalar, ...]:
        """The values that the audience learns."""
        return (self.value,) if self.holes is None else self.holes


def without_bindings(reveals: Iterable[Revealed]) -> Iterator[Revealed]:
    """What one statement told, sorted by value, and with no value told twice to the same viewer."""
    heard: dict[tuple[Scalar, ...], set[str]] = {}
    for reveal in sorted(reveals, key=lambda each: [(value is not None, value) for value in each.disclosed]):
        first_time, hearers = reveal.disclosed not in heard, heard.setdefault(reveal.disclosed, set())
        if fresh := tuple(who for who in reveal.audience or () if who not in hearers):
            hearers.update(fresh)
            yield reveal._replace(audience=fresh)
        elif first_time:
            yield reveal


def with_secret_bindings(program: Program, rule: ir.Rule) -> set[int]:
    """The `id` of each `reveal` in a rule's loops whose audience may be unable to tell for which bindings it ran."""

    def given(params: Iterable[ir.Param]) -> list[ir.Reveal]:
        analysis = _Analysis(program, {ir.ACTOR, *(each.name for each in params)})
        analysis.block(rule.body, local=None, public=True)
        return analysis.secret

    unmarked = [] if isinstance(rule, ir.Reaction) else [each for each in rule.params if not each.secret]
    if not (isinstance(rule, ir.Event) and rule.by == "player"):
        return set(map(id, given(unmarked)))
    # A player knows their own arguments. From others, any of them may be secret once the event writes a hidden place.
    to_others = given(unmarked if _everyone_sees(program, write_set(rule.body, new_fields=True)) else ())
    return set(map(id, [*given(rule.params), *(each for each in to_others if each.audience != ir.Var(ir.ACTOR))]))


class _Analysis:
    """Follows a rule's statements in order. An expression is *public* if it has one value in all look-alike runs."""

    def __init__(self, program: Program, public_names: set[str]) -> None:
        self.secret: list[ir.Reveal] = []
        self._program = program
        self._public_names = public_names
        self._written: set[str] = set()
        """In the middle of a step, even a public place may hold a secret."""

    def block(self, statements: Sequence[ir.Stmt], *, local: frozenset[str] | None, public: bool) -> None:
        """`local` has the names bound in the outermost parallel loop. `public` says if the bindings here are public."""
        for statement in statements:
            match statement:
                case ir.Reveal(audience=audience):
                    if local and not (public and self._is_public_or_uniform(audience, local)):
                        self.secret.append(statement)
                case ir.Let(name, value, _, mutable):
                    self._name(name, not mutable and self._is_public(value))
                case ir.Roll(name) | ir.Dice(name) | ir.Pick(name) | ir.Shuffle(name) | ir.Create(name):
                    self._name(name, False)
                case ir.ForInOrder(binders, body=body):
                    for binder in binders:
                        self._name(binder.name, False)
                    self._written |= write_set(body, new_fields=True)
                    self.block(body, local=None, public=public)
                case ir.If(test, then, otherwise):
                    self.block(then + otherwise, local=local, public=public and self._is_public_or_uniform(test, local))
                case ir.For(binders, where, body):
                    ranges = True
                    for binder in binders:
                        ranges &= self._is_public(binder.within) and self._reads_public_state(binder)
                        self._name(binder.name, True)
                    bound = {
                        node.name for node in descend(statement) if isinstance(node, ir.Binder | ir.Let | ir.Chance)
                    }
                    self.block(
                        body, local=local or frozenset(bound), public=public and ranges and self._is_public(where)
                    )
                case ir.Require() | ir.Bound() | ir.Update() | ir.Assign() | ir.Uncover():
                    pass
                case _:
                    assert_never(statement)
            if not local:  # A loop reads the state before it.
                self._written |= write_set([statement], new_fields=True)

    def _name(self, name: str, public: bool) -> None:
        (self._public_names.add if public else self._public_names.discard)(name)

    def _is_public_or_uniform(self, expr: ir.Expr | None, local: frozenset[str] | None) -> bool:
        """Whether a test or an audience is public, or else the same for every binding."""
        return expr is None or not local or local.isdisjoint(free_variables(expr)) or self._is_public(expr)

    def _is_public(self, expr: ir.Expr | None) -> bool:
        return expr is None or (self._public_names.issuperset(free_variables(expr)) and self._reads_public_state(expr))

    def _reads_public_state(self, node: ir.Node) -> bool:
        places = self._program.reads(node)
        return self._written.isdisjoint(places) and _everyone_sees(self._program, places)


def _everyone_sees(program: Program, places: Collection[str]) -> bool:
    """Whether everyone sees these slots and kinds in full, with no reference masked."""
    slots = [program.slots[place] for place in places if place in program.slots]
    kinds = {*places, *(kind_of(each.type) for slot in slots for each in slot.keys)}
    kinds.update(kind_of(slot.type) for slot in slots)
    declared: list[ir.Slot | ir.Kind] = [*slots, *(kind for kind in program.rules.kinds if kind.name in kinds)]
    return all(each.visible == ir.PUBLIC for each in declared)
