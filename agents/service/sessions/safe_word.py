"""Plays a safe word (an unblockable meta event) so that no state of the game can refuse it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend, kind_of, rewrite
from lorelaw.runtime.arguments import Entity, admit_actor, new_entities, sight_for
from lorelaw.runtime.dice import Dice
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal, Turn
from lorelaw.runtime.state import State
from lorelaw.runtime.turns import Played, play_turn
from lorelaw.runtime.visibility.views import Sight

if TYPE_CHECKING:
    from lorelaw.runtime.claims import Watcher


def play_safe_word(
    program: Program, state: State, turn: Turn, dice: Dice, path: str, watcher: Watcher | None = None
) -> Played:
    """Plays an unblockable event. Only a `watcher`, which rules that run unproved have, can refuse it.

    An id that names nothing is left out of a set, and is `none` for an optional parameter. If a required parameter
    names nothing, the event changes nothing. Refusing it instead would tell a player which hidden ids exist.
    """
    (proposal,) = turn.proposals
    admit_actor(program, state, proposal, join(join(path, "events"), 0))
    if lacks_its_subject(program, state, proposal):  # Pending reactions still fire, as they would for a hidden id.
        idle = Proposal(replace(proposal.event, params=(), body=()), {}, proposal.actor)
        return play_turn(program, state, Turn((idle,), {}), dice, watcher, path)._replace(turn=turn)
    args = dict(proposal.args)
    for param, unknown in _unknown(program, state, proposal):
        value = args[param.name]
        args[param.name] = tuple(item for item in value if item not in unknown) if isinstance(value, tuple) else None
    runnable = Proposal(program.once(_without_requires, proposal.event), args, proposal.actor)
    return play_turn(program, state, Turn((runnable,), {}), dice, watcher, path)


def lacks_its_subject(program: Program, state: State, proposal: Proposal) -> bool:
    """Whether a required parameter of a safe word names nothing, so that the event cannot run."""
    return any(isinstance(param.type, ir.KindType) for param, _ in _unknown(program, state, proposal))


def unseen_ids(sight: Sight, proposal: Proposal, param: ir.Param) -> list[str]:
    """The ids in one argument that the participant cannot see, whether or not those entities exist."""
    kind, value = kind_of(param.type), proposal.args[param.name]
    if kind is None or param.new:
        return []
    items = value if isinstance(value, tuple) else (value,)
    return [item for item in items if isinstance(item, str) and not sight.sees_entity(kind, item)]


def with_free_ids(state: State, proposal: Proposal) -> Proposal:
    """The proposal with a number added to each `new` id that is already in use."""
    args, claimed = dict(proposal.args), set[Entity]()
    for name, (kind, wanted) in new_entities(proposal):
        options = (f"{wanted[:40]}_{number}" if number > 1 else wanted for number in count(1))
        args[name] = free = next(it for it in options if not state.exists(kind, it) and (kind, it) not in claimed)
        claimed.add((kind, free))
    return proposal._replace(args=args)


def _unknown(program: Program, state: State, proposal: Proposal) -> Iterator[tuple[ir.Param, set[str]]]:
    for param in proposal.event.params:
        if ids := unseen_ids(sight_for(program, state, proposal, param), proposal, param):
            yield param, set(ids)


def _without_requires(program: Program, event: ir.Event) -> ir.Event:
    """In proved rules no `require` of a safe word can fail, so this matters only to rules that run unproved.

    A `require` that tests for `none` is kept, because the statements after it cannot run without the value.
    """

    def skip(node: ir.Node) -> ir.Node:
        if not isinstance(node, ir.Require):
            return node
        tests_for_none = any(isinstance(it, ir.Lit) and it.value is None for it in descend(node.test))
        return node if tests_for_none else replace(node, test=ir.TRUE)

    return rewrite(event, skip)
