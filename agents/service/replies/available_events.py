"""Which events a caller can send now, and their compact signatures for a model."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from lorelaw.agents.service.replies.memo import remembered
from lorelaw.agents.service.roles import Role
from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.ir_walk import binders_of, descend, plain, statements_in, value_of
from lorelaw.contracts.type_formats import signature_type
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, State
from lorelaw.runtime.visibility.views import GM, Sight

_MOST_MEMOS = 256


class Offers(NamedTuple):
    """The events that a role may send: the usable ones, and the blocked ones by obstacle."""

    usable: list[ir.Event]
    blocked: dict[str, list[ir.Event]]


def offers(sight: Sight, role: Role) -> Offers:
    """The events that `role` may send, grouped by their `obstacle`."""
    program = sight.program
    if sight.who == GM:
        return program.once(_for_game_masters, program.rules)(role, frozenset(_empty_kinds(sight)))(sight.state)
    return _grouped(sight, role)


def obstacle(sight: Sight, event: ir.Event) -> str | None:
    """Why `event` would be refused whatever its arguments, or `None` if it is usable.

    This is the one test of usability: `context` lists the events that pass it, and the menus of `play` then narrow
    those by searching for arguments. A player's only obstacle is a kind with no entity in sight, so the answer
    reveals nothing hidden.
    """
    kinds, _ = sight.program.once(_preconditions, event)
    return _obstacle(sight, event, {kind for kind in kinds if not sight.ids(kind)})


def signatures(program: Program, *, with_actor: bool) -> Callable[[ir.Event], str]:
    """`signature`, worked out once for each event."""
    return partial(program.once, _WRITERS[with_actor])


def signature(program: Program, event: ir.Event, *, with_actor: bool) -> str:
    """Such as `elapse(minutes: 1..600 = 3)`."""
    viewer = program.rules.viewer
    actor = [f"as: {viewer.kind}"] if with_actor and viewer and event.by == "player" else []
    marks = "unblockable " if event.unblockable else "meta " if event.meta else ""
    return f"{marks}{event.name}({', '.join([*actor, *(parameter(program, param) for param in event.params)])})"


def explained(program: Program, event: ir.Event, *, with_actor: bool) -> str:
    """An event's signature, its documentation and that of its parameters, on one line."""
    rolls = any(isinstance(it, ir.Roll | ir.Dice | ir.Pick | ir.Shuffle) for it in statements_in(event.body))
    notes = [event.doc, "Only on the player's explicit yes." * event.confirmed, "May roll." * rolls]
    notes += [f"`{param.name}`: {param.doc}" for param in event.params if param.doc]
    return " ".join([signature(program, event, with_actor=with_actor), *" ".join(notes).split()])


_WRITERS = {flag: partial(signature, with_actor=flag) for flag in (False, True)}


def parameter(program: Program, param: ir.Param) -> str:
    """Such as `minutes: 1..600 = 3`. A default of null is not shown."""
    written = f"{param.name}: {'new ' if param.new else ''}{signature_type(program, param.type)}"
    if param.default is None or (default := value_of(param.default)) is None:
        return written
    bare = isinstance(default, str) and isinstance(plain(param.type), ir.EnumType)
    return f"{written} = {default if bare else json.dumps(default, ensure_ascii=False)}"


def _grouped(sight: Sight, role: Role) -> Offers:
    found, sends, empty = Offers([], {}), role.sends, _empty_kinds(sight)
    for event in sight.program.rules.events:
        if event.by in sends:
            reason = _obstacle(sight, event, empty)
            (found.blocked.setdefault(reason, []) if reason else found.usable).append(event)
    return found


def _empty_kinds(sight: Sight) -> set[str]:
    return {kind for kind in sight.program.kinds if not sight.ids(kind)}


def _obstacle(sight: Sight, event: ir.Event, empty: set[str]) -> str | None:
    program, state = sight.program, sight.state
    kinds, requires = program.once(_preconditions, event)
    if not empty.isdisjoint(kinds):
        return f"no {min(empty.intersection(kinds))} yet"
    if sight.who == GM:
        for require in requires:
            if not program.compile(require.test)(state, {OLD: state}):
                return require.code
    return None


def _for_game_masters(program: Program, rules: ir.Rules) -> Callable[[Role, frozenset[str]], Callable[[State], Offers]]:
    """The offers, memoised for each role and each set of the kinds that have no entity."""
    reads = [require.test for event in rules.events for require in program.once(_preconditions, event)[1]]

    @lru_cache(_MOST_MEMOS)
    def memo(role: Role, empty: frozenset[str]) -> Callable[[State], Offers]:
        return remembered(program, reads, lambda state: _grouped(Sight(program, state, GM), role))

    return memo


def _preconditions(program: Program, event: ir.Event) -> tuple[list[str], list[ir.Require]]:
    """The kinds of which the event needs an entity, and its `require`s whose outcome no request can change."""
    kinds = [param.type.name for param in event.params if isinstance(param.type, ir.KindType) and not param.new]
    return kinds, [
        require
        for require in _opening_requires(event.body)
        if _is_closed(require.test)
        and program.reads(require.test).isdisjoint(program.once(_set_by_each_turn, program.rules))
    ]


def _is_closed(test: ir.Expr) -> bool:
    """Whether `test` has no free variable. Most tests have one, so this stops at the first."""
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
    """The state that may change between the start of a turn and its first event."""
    changed = {slot.name for slot in rules.slots if slot.turn}
    changed = changed.union(*(write_set(hook.body) for hook in rules.hooks if hook.phase == "turn_start"))
    waiting = list(rules.reactions) if changed else []
    while woken := [it for it in waiting if program.reads(it.test, *binders_of(it.params)) & changed]:
        changed = changed.union(*(write_set(it.body) for it in woken))
        waiting = [it for it in waiting if not any(it is other for other in woken)]
    return changed
