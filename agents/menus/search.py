"""Searches for the arguments with which a choice is open, reading only one participant's view."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import count, takewhile

from lorelaw.agents.menus.entries import Offer, holds
from lorelaw.agents.menus.usable import MOST_TRIES, lenient_guards, samples, values_of
from lorelaw.agents.service.replies.available_events import obstacle
from lorelaw.compiler.simulation.guards import Check, Guards
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import conjoined, free_variables, kind_of
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, Env, State, Value
from lorelaw.runtime.visibility.masked_state import masked_state
from lorelaw.runtime.visibility.views import GM, Sight


class Search:
    """`known` has, for some kinds, the condition on which the participant has heard of an entity."""

    def __init__(self, sight: Sight, known: Mapping[str, ir.Expr]) -> None:
        self.sight = sight
        self.state = view_of(sight)
        self._known = {} if sight.who == GM else known
        self._heard_of: dict[tuple[str, Value], bool] = {}

    @cached_property
    def _next(self) -> State:
        return view_of(self.sight.between_turns())

    def env(self, args: Mapping[str, Value] | None = None) -> Env:
        return {OLD: self.state, ir.ACTOR: self.sight.who, **(args or {})}

    def has_heard_of(self, kind: str | None, entity: Value) -> bool:
        if kind is None or kind not in self._known or not isinstance(entity, str):
            return True
        if (kind, entity) not in self._heard_of:
            env = self.env({ir.SELF: entity})
            self._heard_of[kind, entity] = holds(self.sight.program, self._known[kind], self.state, env)
        return self._heard_of[kind, entity]

    def values(self, of: ir.PlainType) -> Sequence[ir.Scalar] | None:
        """What can be picked of a type, or `None` for a type that is typed."""
        values = values_of(self.sight, of)
        return values and [value for value in values if self.has_heard_of(kind_of(of), value)]

    def is_usable(self, offer: Offer, given: Mapping[str, Value]) -> bool:
        """Whether some arguments, besides those `given`, meet the choice's `if` and seem to pass the rules."""
        if offer.event and self.sight.who == GM and obstacle(self.sight, offer.event):
            return False
        tries = count()

        def choices(param: ir.Param) -> Iterable[Value]:
            values = [given[param.name]] if param.name in given else self._samples(param)
            return takewhile(lambda _: next(tries) < MOST_TRIES, values)

        guards, state = self.sight.program.once(_guards, offer), self.state if offer.form.meta else self._next
        found = next(guards.solutions(state, {ir.ACTOR: self.sight.who}, choices), None)
        return found is not None or next(tries) >= MOST_TRIES

    def meets_condition(self, offer: Offer, args: Mapping[str, Value]) -> bool:
        """Whether a choice's own `if` holds for a whole set of arguments."""
        state = self.state if offer.form.meta else self._next
        return holds(self.sight.program, offer.test, state, self.env(args))

    def _samples(self, param: ir.Param) -> Iterable[Value]:
        kind, values = None if param.new else kind_of(param.type), samples(self.sight, param)
        return (value for value in values if self.has_heard_of(kind, value)) if kind in self._known else values


def view_of(sight: Sight) -> State:
    """The state as a participant knows it."""
    return sight.state if sight.who == GM else masked_state(sight)


def _guards(program: Program, offer: Offer) -> Guards:
    """The event's guards, with each part of the choice's `if` at the first stage that has its variables.

    It comes first there, since it tends to be cheaper than the guards and to rule out more.
    """
    guards = lenient_guards(program, offer.form)
    ready = {param.name: depth for depth, param in enumerate(guards.params, start=1)}
    own, depth = [list[Check]() for _ in guards.stages], 0
    for part in conjoined(offer.test):  # A part may rely on an earlier one, so none is tested before it.
        depth = max([depth, *(ready.get(name, 0) for name in free_variables(part))])
        own[depth].append(Check(None, partial(holds, program, part), program.reads(part)))
    return guards._replace(stages=tuple((*first, *rest) for first, rest in zip(own, guards.stages, strict=True)))
