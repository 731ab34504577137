"""The events that a caller can send now, written as briefly as a model can use them."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lorelaw.agents.service.memo import remembered
from lorelaw.agents.service.roles import Role
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.walk import descend, free_variables
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import is_required
from lorelaw.runtime.state import OLD, State
from lorelaw.runtime.views import GM, Sight


class Offer(NamedTuple):
    """An event, and what stands in its way whatever its arguments."""

    event: ir.Event
    signature: str
    obstacle: str | None


def offers(sight: Sight, role: Role) -> list[Offer]:
    """The events that `role` may send. For a player, an obstacle is only ever a lack of things in sight."""
    program, found = sight.program, []
    empty = {kind for kind in program.kinds if not sight.ids(kind)}
    for event, written, needs in program.once(_events, program.rules):
        if event.by in role.sends:
            lacking = next((kind for kind in needs if kind in empty), None)
            obstacle = f"needs a {lacking}" if lacking else None
            if sight.who == GM and not lacking:
                obstacle = program.once(_gate, event)(sight.state)
            found.append(Offer(event, written[role.name == "host"], obstacle))
    return found


def signature(program: Program, event: ir.Event, *, with_actor: bool) -> str:
    """Such as `elapse(minutes: 1..600 = 3)`."""
    viewer = program.rules.viewer
    actor = [f"as: {viewer.kind}"] if with_actor and viewer and event.by == "player" else []
    marks = "unblockable " if event.unblockable else "meta " if event.meta else ""
    return f"{marks}{event.name}({', '.join([*actor, *(parameter(program, param) for param in event.params)])})"


def parameter(program: Program, param: ir.Param) -> str:
    written = f"{param.name}: {'new ' if param.new else ''}{_type(program, param.type)}"
    return f"{written} = {json.dumps(default_of(param.default), ensure_ascii=False)}" if param.default else written


def default_of(default: ir.Lit | ir.SetOf) -> Json:
    return (
        default.value if isinstance(default, ir.Lit) else [it.value for it in default.items if isinstance(it, ir.Lit)]
    )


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


def _events(program: Program, rules: ir.Rules) -> list[tuple[ir.Event, tuple[str, str], list[str]]]:
    return [
        (
            event,
            (signature(program, event, with_actor=False), signature(program, event, with_actor=True)),
            [p.type.name for p in event.params if isinstance(p.type, ir.KindType) and is_required(p) and not p.new],
        )
        for event in rules.events
    ]


def _gate(program: Program, event: ir.Event) -> Callable[[State], str | None]:
    """The code of the first `require` that refuses `event` before anything about a request can matter."""
    fixed = [
        require
        for require in _opening_requires(event.body)
        if not free_variables(require.test)
        and program.reads(require.test).isdisjoint(program.once(_set_by_each_turn, program.rules))
    ]
    if not fixed:
        return lambda state: None
    return remembered(
        program.stamp(*(require.test for require in fixed)),
        lambda state: next((it.code for it in fixed if not program.compile(it.test)(state, {OLD: state})), None),
    )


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
    starts = descend([hook for hook in rules.hooks if hook.phase == "turn_start"])
    return {slot.name for slot in rules.slots if slot.turn} | {n.place.slot for n in starts if isinstance(n, ir.Assign)}
