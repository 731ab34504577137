"""The events that a caller can send now, written as briefly as a model can use them."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from lorelaw.agents.service.replies.memo import remembered
from lorelaw.agents.service.roles import Role
from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.ir_walk import binders_of, descend, plain, value_of
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, State
from lorelaw.runtime.visibility.views import GM, Sight


class Offers(NamedTuple):
    """The events that a role may send: those worth trying, and the rest by what stands in their way."""

    usable: list[ir.Event]
    blocked: dict[str, list[ir.Event]]


def offers(sight: Sight, role: Role) -> Offers:
    """For a player, an obstacle is only ever a lack of things in sight."""
    program = sight.program
    if sight.who == GM:
        return program.once(_for_game_masters, program.rules)(role)(sight.state)
    return _sorted_out(sight, role)


def signatures(program: Program, *, with_actor: bool) -> Callable[[ir.Event], str]:
    """`signature`, worked out once for each event."""
    return partial(program.once, _WRITERS[with_actor])


def signature(program: Program, event: ir.Event, *, with_actor: bool) -> str:
    """Such as `elapse(minutes: 1..600 = 3)`."""
    viewer = program.rules.viewer
    actor = [f"as: {viewer.kind}"] if with_actor and viewer and event.by == "player" else []
    marks = "unblockable " if event.unblockable else "meta " if event.meta else ""
    return f"{marks}{event.name}({', '.join([*actor, *(parameter(program, param) for param in event.params)])})"


_WRITERS = {flag: partial(signature, with_actor=flag) for flag in (False, True)}


def parameter(program: Program, param: ir.Param) -> str:
    """Such as `minutes: 1..600 = 3`. An optional one that is left out is null."""
    written = f"{param.name}: {'new ' if param.new else ''}{_type(program, param.type)}"
    if param.default is None or (default := value_of(param.default)) is None:
        return written
    bare = isinstance(default, str) and isinstance(plain(param.type), ir.EnumType)
    return f"{written} = {default if bare else json.dumps(default, ensure_ascii=False)}"


def _type(program: Program, of: ir.Type) -> str:
    match of:
        case ir.BoolType():
            return "Bool"
        case ir.IntType(None, None):
            return "Int"
        case ir.IntType(low, high):
            return f"{'' if low is None else low}..{'' if high is None else high}"
        case ir.TextType():
            return "Text"
        case ir.EnumType(name):
            return "|".join(program.enums[name].members)
        case ir.KindType(name):
            return name
        case ir.OptionalType(inner):
            return f"{_type(program, inner)}?"
        case ir.SetType(inner):
            return f"[{_type(program, inner)}]"


def _sorted_out(sight: Sight, role: Role) -> Offers:
    program, state, found, sends = sight.program, sight.state, Offers([], {}), role.sends
    empty = {kind for kind in program.kinds if not sight.ids(kind)}
    for event, needs, gates in program.once(_events, program.rules):
        if event.by not in sends:
            continue
        shut = (gate.code for gate in gates if not program.compile(gate.test)(state, {OLD: state}))
        if not empty.isdisjoint(needs):
            found.blocked.setdefault(f"no {min(empty.intersection(needs))} yet", []).append(event)
        elif gates and sight.who == GM and (code := next(shut, None)):
            found.blocked.setdefault(code, []).append(event)
        else:
            found.usable.append(event)
    return found


def _for_game_masters(program: Program, rules: ir.Rules) -> Callable[[Role], Callable[[State], Offers]]:
    reads: list[ir.Node] = [ir.Binder(ir.SELF, ir.KindType(kind)) for kind in program.kinds]
    reads += [gate.test for _, _, gates in program.once(_events, rules) for gate in gates]
    return cache(lambda role: remembered(program, reads, lambda state: _sorted_out(Sight(program, state, GM), role)))


def _events(program: Program, rules: ir.Rules) -> list[tuple[ir.Event, list[str], list[ir.Require]]]:
    """Each event, the kinds that it needs one of, and what can refuse it before anything about a request matters."""
    return [
        (
            event,
            [p.type.name for p in event.params if isinstance(p.type, ir.KindType) and not p.new],
            [
                require
                for require in _opening_requires(event.body)
                if _is_closed(require.test)
                and program.reads(require.test).isdisjoint(program.once(_set_by_each_turn, rules))
            ],
        )
        for event in rules.events
    ]


def _is_closed(test: ir.Expr) -> bool:
    """Whether `test` has no free variable. Most have one, and this stops at the first."""
    bound: set[str] = set()
    for node in descend(test):
        if isinstance(node, ir.Binder):
            bound.add(node.name)
        elif isinstance(node, ir.Var) and node.name not in bound:
            return False
    return True


def _opening_requires(body: Sequence[ir.Stmt]) -> Iterator[ir.Require]:
    for statement in body:
        if isinstance(statement, ir.Require):
            yield statement
        elif isinstance(statement, ir.If) and statement.test == ir.TRUE:
            yield from _opening_requires(statement.then)
            if not all(isinstance(inner, ir.Require | ir.Let) for inner in statement.then):
                return
        elif not isinstance(statement, ir.Let):
            return


def _set_by_each_turn(program: Program, rules: ir.Rules) -> set[str]:
    """What may have changed by the time that a turn's first event is played."""
    changed = {slot.name for slot in rules.slots if slot.turn}
    changed = changed.union(*(write_set(hook.body) for hook in rules.hooks if hook.phase == "turn_start"))
    waiting = list(rules.reactions) if changed else []
    while woken := [it for it in waiting if program.reads(it.test, *binders_of(it.params)) & changed]:
        changed = changed.union(*(write_set(it.body) for it in woken))
        waiting = [it for it in waiting if not any(it is other for other in woken)]
    return changed
