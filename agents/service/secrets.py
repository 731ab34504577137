"""Guarded text: a game master's words must not show it to anyone who does not see it already."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from lorelaw.agents.service.memo import remembered
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.walk import binders_of, plain
from lorelaw.runtime.documents import join
from lorelaw.runtime.messages import place_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.seen import shifted_by
from lorelaw.runtime.state import State, Value
from lorelaw.runtime.steps import Step
from lorelaw.runtime.store.records import Entry
from lorelaw.runtime.table import Keys
from lorelaw.runtime.turns import Played
from lorelaw.runtime.views import PUBLIC, Sight, has_view

Place = tuple[str, Keys]
Log = Callable[[], Iterable[Entry]]
_Shown = Callable[[Sight], bool]

MAX_WATCHED = 200
_MOST_DEFAULTS = 10_000


class Secret(NamedTuple):
    """A guarded text, and each place that holds it."""

    text: str
    places: list[Place]

    def known_to(self, sight: Sight, log: Log) -> bool:
        """Whether it is in view, or the rules have told it."""
        return any(sight.sees(slot, keys) for slot, keys in self.places) or any(
            told.guarded and told.value == self.text and (told.audience is None or sight.who in told.audience)
            for entry in log()
            for told in entry.told
        )


def secrets_in(program: Program, state: State, text: str) -> list[Secret]:
    """The guarded texts that `text` contains, whatever its case, width or spacing."""
    from lorelaw.agents.service.matching import Prose  # Most turns have no text to screen.

    prose = Prose(text)
    return [secret for secret in program.once(_secrets, program.rules)(state) if prose.contains(secret.text)]


def texts_of(program: Program, state: State, slot: ir.Slot) -> Iterator[tuple[Keys, str]]:
    """The places of a slot that hold text. A default is stored nowhere, yet it can be a secret too."""
    rows = state.rows(slot.name)
    yield from ((keys, text) for keys, text in rows.items() if isinstance(text, str) and text)
    if isinstance(default := state.tables[slot.name].default, str) and default:
        unwritten = (keys for keys in program.places(slot, state) if keys not in rows)
        yield from ((keys, default) for keys in islice(unwritten, _MOST_DEFAULTS))


def refuse_secrets(program: Program, played: Played, path: str, watched: Sequence[Place], log: Log) -> None:
    """Raises SECRET_IN_TEXT if the game master's text gives a secret away: new text, or that in a `watched` place."""
    if not program.once(_guarded, program.rules):
        return
    problems = [*_in_new_text(program, played, path, log)] or [*_in_old_text(program, played, path, watched, log)]
    if problems:
        raise LorelawError("SECRET_IN_TEXT", problems[0].message, problems)


def to_watch(program: Program, played: Played, watched: Sequence[Place]) -> tuple[Place, ...]:
    """`watched`, after the places where this turn's game master wrote about a secret that is kept somewhere else."""
    written = {text for _, text in _written(program, played, "")} if program.once(_guarded, program.rules) else ()
    found = [
        (name, keys)
        for name, keys, text in (played.after.delta(played.before) if written else ())
        if text in written and _others_in(program, played.after, (name, keys))
    ]
    return tuple(dict.fromkeys([*found, *watched]))[:MAX_WATCHED]


def moved(watched: Sequence[Place], before: State, program: Program, after: State) -> tuple[Place, ...]:
    """Where the watched texts are after a migration to `program`."""
    texts = {before.get(*place) for place in watched}
    slots = [slot.name for slot in program.rules.slots if texts and plain(slot.type) == ir.TEXT]
    return tuple((slot, keys) for slot in slots for keys, text in after.rows(slot).items() if text in texts)


def _in_new_text(program: Program, played: Played, path: str, log: Log) -> Iterator[Detail]:
    written = list(_written(program, played, path))
    shown: dict[Scalar, list[_Shown]] = {}
    for value, way in _ways_shown(program, played) if written else ():
        shown.setdefault(value, []).append(way)
    for where, text in written:
        ways = shown.get(text, [])
        for secret in secrets_in(program, played.after, text) if ways else ():
            if who := _first_to_learn(program, played, secret, ways, log):
                message = f"This would show `{place_name(program, *secret.places[0])}` to {who}."
                yield Detail(where, message, "Reword it, or first send an event that reveals the secret.")


def _in_old_text(program: Program, played: Played, path: str, watched: Sequence[Place], log: Log) -> Iterator[Detail]:
    """Only the game master's own events are judged. Refusing a reaction or a player could stop the game for good."""
    events = [step for step in played.steps if isinstance(step.rule, ir.Event)] if watched else []
    for index, step in enumerate(events):
        for place, ways in _ways_shown_again(program, step, watched) if step.actor is None else ():
            for secret in _others_in(program, played.after, place):
                if who := _first_to_learn(program, played, secret, ways, log):
                    holder, held = (place_name(program, *each) for each in (place, secret.places[0]))
                    message = f"This would show `{holder}` to {who}, and that text contains `{held}`."
                    hint = "First send an event that reveals the secret, or write a new text without it."
                    yield Detail(join(join(path, "events"), index), message, hint)


def _others_in(program: Program, state: State, place: Place) -> list[Secret]:
    """The secrets in the text at `place`, apart from that text itself."""
    text = state.get(*place)
    found = secrets_in(program, state, text) if isinstance(text, str) and text else []
    return [secret for secret in found if place not in secret.places]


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
    for name, keys, value in played.after.delta(played.before):
        if name in program.kinds and program.kinds[name].visible != ir.HIDDEN:
            yield keys[0], _as_id(name, keys[0])
        elif name in program.slots and program.slots[name].visible != ir.HIDDEN:
            yield value, _at(name, keys)
    for step in played.steps:
        # A `reveal` of the secret itself is the designer's way to tell it.
        yield from ((it.value, _told(it.audience)) for it in step.reveals if not reads_secret(program, it.statement))


def _ways_shown_again(program: Program, step: Step, watched: Sequence[Place]) -> Iterator[tuple[Place, list[_Shown]]]:
    """Each watched place whose text a step may have uncovered, copied or told, with tests of who was shown it."""
    shifted = shifted_by(program, step.after.changed_since(step.before))
    for slot, keys in watched:
        if text := step.after.get(slot, keys):
            ways = [_told(reveal.audience) for reveal in step.reveals if reveal.value == text]
            ways += [_at(change.slot, change.keys) for change in step.changes if change.after == text]
            ways += [_at(slot, keys)] if slot in shifted else []
            if ways:
                yield (slot, keys), [_as_news(way, step.before, (slot, keys)) for way in ways]


def _at(slot: str, keys: Keys) -> _Shown:
    return lambda sight: sight.sees(slot, keys)


def _as_id(kind: str, entity: str) -> _Shown:
    return lambda sight: sight.sees_entity(kind, entity)


def _told(audience: tuple[str, ...] | None) -> _Shown:
    return lambda sight: audience is None or sight.who in audience


def _as_news(shown: _Shown, before: State, place: Place) -> _Shown:
    def had_seen(program: Program, who: str) -> bool:
        return has_view(program, before, who) and Sight(program, before, who).sees(*place)

    return lambda sight: shown(sight) and not had_seen(sight.program, sight.who)


def reads_secret(program: Program, statement: ir.Reveal) -> bool:
    return not program.reads(statement.value).isdisjoint(slot.name for slot in program.once(_guarded, program.rules))


def _first_to_learn(program: Program, played: Played, secret: Secret, ways: list[_Shown], log: Log) -> str | None:
    viewer = program.rules.viewer
    for who in chain([PUBLIC], played.after.ids(viewer.kind) if viewer else ()):
        sight = Sight(program, played.after, who)
        if any(shown(sight) for shown in ways) and not secret.known_to(sight, log):
            return "everyone" if who == PUBLIC else who
    return None


def _guarded(program: Program, rules: ir.Rules) -> list[ir.Slot]:
    return [slot for slot in rules.slots if slot.guarded]


def _secrets(program: Program, rules: ir.Rules) -> Callable[[State], list[Secret]]:
    from lorelaw.agents.service.matching import letters

    slots = program.once(_guarded, rules)

    def gather(state: State) -> list[Secret]:
        found: dict[str, Secret] = {}
        for slot in slots:
            for keys, text in texts_of(program, state, slot):
                found.setdefault(letters(text) or text, Secret(text, [])).places.append((slot.name, keys))
        return list(found.values())

    keys = binders_of(key for slot in slots if slot.default and slot.default.value for key in slot.keys)
    return remembered(program, [*(ir.Read(slot.name) for slot in slots), *keys], gather)
