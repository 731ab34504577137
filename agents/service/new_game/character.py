"""What a player may say of their character, with the values that the game's rules really accept."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from lorelaw.agents.service.new_game.world_patches import Place, read_place
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import OLD, State
from lorelaw.runtime.worlds import read_world


class Setting(NamedTuple):
    place: Place
    type: ir.Type


def settings(program: Program, world: Json, group: str, places: Mapping[str, str]) -> dict[str, Setting]:
    """Each key of `character` or `preferences`. A range is narrowed to what the claims about a start allow."""
    found = {}
    for key, written in places.items():
        place = read_place(program, written, join(f"about.{group}", key))
        found[key] = Setting(place, _narrowed(program, world, place))
    return found


def _narrowed(program: Program, world: Json, place: Place) -> ir.Type:
    of = program.slots[place.slot].type
    if not isinstance(of, ir.IntType) or of.low is None or of.high is None:
        return of
    claims = [it for it in program.rules.claims if it.form in ("initially", "invariant") and not it.slot]
    if tests := [program.compile(it.test) for it in claims if place.slot in program.reads(it.test)]:
        with suppress(LorelawError, LookupError):  # `new` reports a world that cannot start.
            state = read_world(program, world)

            def allowed(value: int) -> bool:
                changed: State = state.apply([(place.slot, place.keys, value)])
                return all(test(changed, {OLD: changed}) for test in tests)

            if isinstance(usual := state.get(place.slot, place.keys), int) and allowed(usual):
                return ir.IntType(_furthest(usual, of.low, allowed), _furthest(usual, of.high, allowed))
    return of


def _furthest(inside: int, limit: int, allowed: Callable[[int], bool]) -> int:
    """The last allowed value on the way from `inside` to `limit`, by bisection."""
    if allowed(limit):
        return limit
    while abs(limit - inside) > 1:
        middle = (inside + limit) // 2
        inside, limit = (middle, limit) if allowed(middle) else (inside, middle)
    return inside
