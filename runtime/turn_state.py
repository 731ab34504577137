"""The slots that last for one turn."""

from functools import partial

from lorelaw.contracts import ir
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State


def reset(program: Program, state: State) -> State:
    """`state` with its turn state back at the defaults."""
    blank = program.once(_turn_tables, program.rules).tables
    if blank.items() <= state.tables.items():
        return state
    cache, cleared = program.step_cache, partial(state.with_tables, state.tables | blank)
    return cache.get(state, "reset", cleared) if cache else cleared()


def _turn_tables(program: Program, rules: ir.Rules) -> State:
    return State({slot.name: program.blank.tables[slot.name] for slot in rules.slots if slot.turn})
