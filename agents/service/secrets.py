"""Guarded text: a game master's words must not show it to anyone who does not see it already."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from lorelaw.agents.service.memo import remembered
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.walk import plain
from lorelaw.runtime.documents import join
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.table import Keys
from lorelaw.runtime.turns import Played
from lorelaw.runtime.views import PUBLIC, Sight

_Shown = Callable[[Sight], bool]


class Secret(NamedTuple):
    """A guarded text, and each place that holds it."""

    text: str
    places: list[tuple[str, Keys]]

    def known_to(self, sight: Sight) -> bool:
        return any(sight.sees(slot, keys) for slot, keys in self.places)


def secrets_in(program: Program, state: State, text: str) -> list[Secret]:
    """The guarded texts that `text` contains, whatever its case, width or spacing."""
    from lorelaw.agents.service.matching import Prose  # Most turns have no text to screen.

    prose = Prose(text)
    return [secret for secret in program.once(_secrets, program.rules)(state) if prose.contains(secret.text)]


def refuse_secrets(program: Program, played: Played, path: str) -> None:
    """Raises SECRET_IN_TEXT if something that the game master wrote for this turn gives a secret away."""
    written = list(_written(program, played, path)) if program.once(_guarded, program.rules) else []
    shown: dict[Scalar, list[_Shown]] = {}
    for value, way in _ways_shown(program, played) if written else ():
        shown.setdefault(value, []).append(way)
    problems: list[Detail] = []
    for where, text in written:
        ways = shown.get(text, [])
        for secret in secrets_in(program, played.after, text) if ways else ():
            if who := _first_to_learn(program, played, secret, ways):
                message = f"This would show `{place_name(program, *secret.places[0])}` to {who}."
                problems.append(Detail(where, message, "Reword it, or first send an event that reveals the secret."))
    if problems:
        raise LorelawError("SECRET_IN_TEXT", problems[0].message, problems)


def _written(program: Program, played: Played, path: str) -> Iterator[tuple[str, str]]:
    """Each text and new id of the game master's, with its path. Screening a player's would confirm a guess."""
    groups: list[tuple[str, Mapping[str, ir.Param], Mapping[str, Value]]] = [
        (join(join(path, "events"), index), {param.name: param for param in event.params}, args)
        for index, (event, args, actor) in enumerate(played.turn.proposals)
        if actor is None
    ]
    for where, params, args in [*groups, (path, program.envelope, played.turn.envelope)]:
        for name, value in args.items():
            if params[name].new or plain(params[name].type) == ir.TEXT:
                texts = value if isinstance(value, tuple) else (value,)
                yield from ((join(where, name), text) for text in texts if isinstance(text, str) and text)


def _ways_shown(program: Program, played: Played) -> Iterator[tuple[Scalar, _Shown]]:
    """Each value that the turn put where it might be seen, with a test of whether someone sees it there."""

    def at(slot: str, keys: Keys) -> _Shown:
        return lambda sight: sight.sees(slot, keys)

    def as_id(kind: str, entity: str) -> _Shown:
        return lambda sight: sight.sees_entity(kind, entity)

    def told(audience: tuple[str, ...] | None) -> _Shown:
        return lambda sight: audience is None or sight.who in audience

    for name, keys, value in played.after.delta(played.before):
        if name in program.kinds and program.kinds[name].visible != ir.HIDDEN:
            yield keys[0], as_id(name, keys[0])
        elif name in program.slots and program.slots[name].visible != ir.HIDDEN:
            yield value, at(name, keys)
    for step in played.steps:
        # A `reveal` of the secret itself is the designer's way to tell it.
        yield from ((it.value, told(it.audience)) for it in step.reveals if not _reads_secret(program, it.statement))


def _reads_secret(program: Program, statement: ir.Reveal) -> bool:
    return not program.reads(statement.value).isdisjoint(slot.name for slot in program.once(_guarded, program.rules))


def _first_to_learn(program: Program, played: Played, secret: Secret, ways: list[_Shown]) -> str | None:
    viewer = program.rules.viewer
    for who in chain([PUBLIC], played.after.ids(viewer.kind) if viewer else ()):
        sight = Sight(program, played.after, who)
        if any(shown(sight) for shown in ways) and not secret.known_to(sight):
            return "everyone" if who == PUBLIC else who
    return None


def _guarded(program: Program, rules: ir.Rules) -> list[ir.Slot]:
    return [slot for slot in rules.slots if slot.guarded]


def _secrets(program: Program, rules: ir.Rules) -> Callable[[State], list[Secret]]:
    from lorelaw.agents.service.matching import letters

    slots = [slot.name for slot in program.once(_guarded, rules)]

    def gather(state: State) -> list[Secret]:
        found: dict[str, Secret] = {}
        for slot in slots:
            for keys, text in state.rows(slot).items():
                if isinstance(text, str):
                    found.setdefault(letters(text) or text, Secret(text, [])).places.append((slot, keys))
        return list(found.values())

    return remembered(program, [*map(ir.Read, slots)], gather)
