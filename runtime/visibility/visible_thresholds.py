"""The thresholds of a refusal that its caller may be told.

A player's are worked out afresh from their own arguments, their view before the turn, and public state that the turn's
opening changed without chance or a secret. No value is taken from the step that was refused, so none can leak.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NoReturn

from lorelaw.contracts import ir
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import descend, statements_in
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Proposal
from lorelaw.runtime.sparse_map import Columns, Keys, SparseMap, Unseen
from lorelaw.runtime.state import OLD, Env, State
from lorelaw.runtime.steps import Refused
from lorelaw.runtime.thresholds import Threshold, missed, value_in
from lorelaw.runtime.visibility.masked_state import masked_state
from lorelaw.runtime.visibility.refusal_taint import Taint
from lorelaw.runtime.visibility.views import Sight


def for_game_master(program: Program, refusal: Refused) -> list[Threshold]:
    """All of them, unless an event of the turn has rolled: the values would show dice that have not yet fallen."""
    if refusal.scope is None or any(step.rolls and isinstance(step.rule, ir.Event) for step in refusal.earlier):
        return []
    return missed(program, refusal.require.test, *refusal.scope)


def for_player(program: Program, refusal: Refused, before: State, proposal: Proposal) -> list[Threshold]:
    """Those that the sender of `proposal` could work out. `before` is the state before the turn."""
    event, args, actor = proposal
    require = refusal.require
    alike = [it for it in statements_in(event.body) if isinstance(it, ir.Require) and _could_say(it, refusal)]
    # Of two checks that read alike, which one failed may be a secret.
    if actor is None or len(alike) != 1 or alike[0] is not require:
        return []
    known = masked_state(Sight(program, before, actor), strict=True)
    if not event.meta:
        _follow_opening(program, known, refusal.earlier[-1].after if refusal.earlier else None)
    env: Env = {**args, ir.ACTOR: actor, OLD: known}
    for statement in _leading_to(event.body, require):
        _follow(program, statement, known, env)
    return [it._replace(term="") for it in missed(program, require.test, known, env)]


def _could_say(require: ir.Require, refusal: Refused) -> bool:
    """Whether `require` could have given this code and this text."""
    return require.code == refusal.code and all(
        part in refusal.said.text for part in require.message.parts if isinstance(part, str)
    )


def _follow_opening(program: Program, known: State, opened: State | None) -> None:
    """Updates `known` for the reset, the opening hooks and their reactions. The rest becomes unreadable."""
    rules, taint = program.rules, Taint(program)
    hooks = [hook for hook in rules.hooks if hook.phase == "turn_start"]
    for hook in hooks:
        taint.add(hook)
    changed = {slot.name for slot in rules.slots if slot.turn}
    opening: list[ir.Rule] = [*hooks, *rules.reactions] if hooks else []
    changed = changed.union(*(write_set(rule.body) for rule in opening))
    for name in changed:
        if opened is not None and program.is_open(name) and not taint.reaches([name]):
            known.tables[name] = opened.tables[name]
        else:
            known.tables[name] = _Unreadable()


def _leading_to(body: Sequence[ir.Stmt], require: ir.Require) -> Iterator[ir.Stmt]:
    """The statements that may run before `require`. A loop around it is among them."""
    for statement in body:
        if not any(it is require for it in statements_in([statement])):
            yield statement
            continue
        if isinstance(statement, ir.If):
            in_then = any(it is require for it in statements_in(statement.then))
            yield from _leading_to(statement.then if in_then else statement.otherwise, require)
        elif isinstance(statement, ir.For | ir.ForInOrder):
            yield statement
        return


def _follow(program: Program, statement: ir.Stmt, known: State, env: Env) -> None:
    """Works out a `let` from what is known. Whatever another statement may bind or write becomes unknown."""
    if isinstance(statement, ir.Let):
        scope = dict(env)
        env.pop(statement.name, None)
        with suppress(Unseen, LorelawError):
            if not any(isinstance(node, ir.Openly) for node in descend(statement.value)):
                env[statement.name] = value_in(program, statement.value, known, scope)
        return
    for node in descend(statement):
        if isinstance(node, ir.Update | ir.Chance | ir.Create):
            env.pop(node.name, None)
    if isinstance(statement, ir.For | ir.ForInOrder):
        for node in descend(statement):
            if isinstance(node, ir.Binder | ir.Let):
                env.pop(node.name, None)
    for name in write_set([statement]):
        known.tables[name] = _Unreadable()


class _Unreadable(SparseMap):
    """A table whose present values the player cannot know."""

    def __init__(self) -> None:
        super().__init__(None, {})
        self.get = self._get

    def _get(self, keys: Keys, default: Scalar) -> NoReturn:
        raise Unseen

    def ids(self) -> NoReturn:
        raise Unseen

    def find(self, columns: Columns, wanted: tuple[Scalar, ...]) -> NoReturn:
        raise Unseen

    def at_default(self, kind: SparseMap) -> NoReturn:
        raise Unseen
