"""The entries of `menus` once they are compiled, and the search for the bindings that meet their conditions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lorelaw.agents.menus.templates import Template
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.ir_walk import binders_of
from lorelaw.contracts.menus import Group
from lorelaw.contracts.world import Text
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import Query, compile_query
from lorelaw.runtime.sparse_map import Unseen
from lorelaw.runtime.state import Env, State, Value

WAIT, OPENING = "wait", "opening"
"""The choices that every game has. Replies to `opening` answer an opening's choice that has no outcome."""


class Offer(NamedTuple):
    """A choice. `form` has its variables and its event's parameters, with that event's body, if it sends one."""

    form: ir.Event
    event: ir.Event | None
    test: ir.Expr = ir.TRUE
    name: Text = ""
    label: Template | None = None
    about: Text | None = None
    ask: Mapping[str, Text] = {}
    blank: Mapping[str, Text] = {}
    given: Mapping[str, Value] = {}
    turn: Mapping[str, ir.Expr] = {}
    group: Group = "story"
    free: bool = False


class Call(NamedTuple):
    """A game master's event. `fresh` maps each `new` parameter to the variable that later events know it by."""

    event: ir.Event
    args: Mapping[str, ir.Expr | Sequence[Template]]
    fresh: Mapping[str, str]


class Rule(NamedTuple):
    """A reply, a move, an ending or what an opening's choice adds."""

    name: str
    params: tuple[ir.Param, ...] = ()
    test: ir.Expr = ir.TRUE
    order: ir.Expr | None = None
    odds: int = 100
    calls: Sequence[Call] = ()
    say: Sequence[Template] = ()
    turn: Mapping[str, ir.Expr] = {}
    each: bool = False


class FirstChoice(NamedTuple):
    """One of an opening's choices: the ordinary choice that it stands for, and what it adds."""

    choice: str
    given: Mapping[str, Value]
    rule: Rule


class Script(NamedTuple):
    """How a session is played with no game master. It holds the world's secrets."""

    offers: Mapping[str, Offer]
    known: Mapping[str, ir.Expr]
    replies: Mapping[str, Sequence[Rule]]
    moves: Sequence[Rule]
    endings: Sequence[Rule]
    idle: Sequence[Mapping[str, Json]]
    outcomes: Sequence[FirstChoice]
    needs_model: bool
    skipped: Sequence[str]
    """The packs' entries that were left out because they do not fit the packs of an older session."""
    retold: Sequence[str] = ()
    player: str | None = None
    """Whom the opening was told to."""
    opening: Sequence[str] = ()
    """The opening's choices, as they were told."""


def holds(program: Program, test: ir.Expr, state: State, env: Env) -> bool:
    """A condition that needs something unseen does not hold."""
    try:
        return bool(program.compile(test)(state, env))
    except Unseen:
        return False


def bindings(program: Program, rule: Rule, state: State, env: Env) -> Iterator[Env]:
    """`env` with each binding of the rule's variables that meets its condition."""
    scope = dict(env)
    for _ in program.once(_candidates, rule)(state, scope):
        if holds(program, rule.test, state, scope):
            yield dict(scope)


def _candidates(program: Program, rule: Rule) -> Query:
    return compile_query(program, binders_of(rule.params), ir.TRUE, rule.test)
