"""The lines of a game's reminders, briefs, status and footer."""

from typing import NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import binders_of, descend
from lorelaw.runtime.messages import Said, say
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import Query, compile_query
from lorelaw.runtime.sparse_map import Unseen
from lorelaw.runtime.state import OLD, Env, State
from lorelaw.runtime.visibility.masked_state import masked_state
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight


class Line(NamedTuple):
    """One line of a notice."""

    notice: ir.Notice
    binding: dict[str, Scalar]
    said: Said


def notices(program: Program, state: State, section: str, who: str = GM, limit: int | None = None) -> list[Line]:
    """The lines of each notice of a section, by declaration."""
    chosen = [notice for notice in program.rules.notices if notice.section == section]
    return [line for notice in chosen for line in notice_lines(program, state, notice, who, limit)]


def notice_lines(
    program: Program, state: State, notice: ir.Notice, who: str = GM, limit: int | None = None
) -> list[Line]:
    """The first `limit` lines of one notice, in its order.

    For anyone but the game master they come from the view alone, and a line that needs more is left out.
    """
    if not is_for(program, notice, who):
        return []
    return lines_in_sight(Sight(program, state, who), notice, limit)


def lines_in_sight(sight: Sight, notice: ir.Notice, limit: int | None) -> list[Line]:
    """`notice_lines`, for a notice that `is_for` the participant."""
    known = sight.state if sight.who == GM else masked_state(sight)
    return _lines(sight.program, notice, known, {OLD: known, ir.VIEWER: sight.who}, limit)


def is_for(program: Program, notice: ir.Notice, who: str) -> bool:
    """Whether a participant can have lines of a notice."""
    if who != GM and notice.section not in ("status", "footer"):
        return False
    return not (who in (GM, PUBLIC) and program.once(_mentions_viewer, notice))


def _lines(program: Program, notice: ir.Notice, state: State, env: Env, limit: int | None) -> list[Line]:
    test, order = program.compile(notice.test), program.compile(notice.order or ir.FALSE)
    ranked: list[tuple[int, dict[str, Scalar]]] = []
    for _ in program.once(_candidates, notice)(state, env):
        try:
            if test(state, env):
                ranked.append((order(state, env), {param.name: env[param.name] for param in notice.params}))
        except Unseen:
            continue
    lines: list[Line] = []
    for _, binding in sorted(ranked, key=lambda entry: entry[0]):
        if len(lines) == limit:
            break
        try:
            lines.append(Line(notice, binding, say(program, notice.message, state, env | binding)))
        except Unseen:
            continue
    return lines


def _mentions_viewer(program: Program, notice: ir.Notice) -> bool:
    return ir.Var(ir.VIEWER) in descend(notice)


def _candidates(program: Program, notice: ir.Notice) -> Query:
    return compile_query(program, binders_of(notice.params), ir.TRUE, notice.test)
