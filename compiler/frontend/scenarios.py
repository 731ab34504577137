"""Scenarios: a world and turns as a caller would send them, and conditions on what follows."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from lorelaw.compiler.frontend import names
from lorelaw.compiler.frontend.expressions import check, check_arity
from lorelaw.compiler.frontend.scope import fresh
from lorelaw.compiler.frontend.signatures import constant
from lorelaw.compiler.frontend.symbols import Symbols, at, typed
from lorelaw.compiler.frontend.type_errors import given_twice
from lorelaw.compiler.frontend.types import unbounded
from lorelaw.contracts import bundle, ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.ir_walk import envelope_of, plain, value_of
from lorelaw.contracts.type_formats import describe
from lorelaw.dsl import syntax as s
from lorelaw.dsl.diagnostics import Code, listing, mistake


def lower_scenarios(game: Symbols, rules: ir.Rules, worlds: Mapping[str, bundle.Document]) -> list[bundle.Scenario]:
    """Every scenario of the game. Ids and ranges are left to the runtime, since a scenario may test a refusal."""
    seen: dict[str, s.Scenario] = {}
    events = {event.name: event for event in rules.events}
    envelope = envelope_of(rules)
    written = [each for each in game.declared(s.Scenario) if game.add(seen, each)]
    return game.each(written, lambda each: _Scenario(game, events, envelope).lower(each, worlds))


class _Scenario:
    def __init__(self, game: Symbols, events: Mapping[str, ir.Event], envelope: Mapping[str, ir.Param]) -> None:
        self._game, self._events, self._envelope = game, events, envelope
        self._entities: dict[str, tuple[str, ...]] = {}

    def lower(self, written: s.Scenario, worlds: Mapping[str, bundle.Document]) -> bundle.Scenario:
        game = self._game
        world: str | bundle.Document
        if isinstance(written.world, s.Name):
            world = written.world.text
            if world not in worlds:
                known = (
                    f"The game has {listing(worlds)}." if worlds else "Write one here: `world { Person ann { … } }`."
                )
                raise game.unknown(written.world, f"There is no world `{world}`.", worlds, known)
            self._add_entities_of(worlds[world])
        else:
            world = self._world(written.world)
        steps: list[bundle.Play | bundle.Expect] = []
        for step in written.steps:
            with game.recovering():
                steps.append(self._play(step) if isinstance(step, s.Play) else self._expect(step))
        return bundle.Scenario(written.name.text, world, tuple(steps), at(written), written.seed, written.doc)

    def _add_entities_of(self, world: bundle.Document) -> None:
        kinds = world.get("entities")
        for kind, entities in kinds.items() if isinstance(kinds, dict) else ():
            for id in entities if isinstance(entities, dict) and kind in self._game.fields else ():
                self._add(id, kind)

    def _add(self, id: str, kind: str) -> None:
        self._entities[id] = tuple(dict.fromkeys((*self._entities.get(id, ()), kind)))

    def _world(self, entries: Sequence[s.Entity | s.Fact]) -> bundle.Document:
        entities: dict[str, dict[str, Json]] = {}
        scalars: dict[str, Json] = {}
        rows: dict[str, list[Json]] = {}
        for entry in entries:
            with self._game.recovering():
                if isinstance(entry, s.Entity):
                    self._entity(entry, entities.setdefault(entry.kind.text, {}))
                else:
                    self._fact(entry, scalars, rows)
        return {"entities": entities, "state": {**scalars, **rows}}

    def _entity(self, entry: s.Entity, others: dict[str, Json]) -> None:
        game, kind, id = self._game, entry.kind.text, entry.id.text
        game.find(game.kinds, entry.kind, "kind", "Write `Kind id { field: value }`.")
        if id in others:
            raise given_twice(entry.id)
        self._add(id, kind)
        values = _distinct(game, entry.values)
        others[id] = {
            each.name.text: self._data(each.value, names.field(game, kind, each.name).type) for each in values
        }

    def _fact(self, entry: s.Fact, scalars: dict[str, Json], rows: dict[str, list[Json]]) -> None:
        game = self._game
        states = {name: each for name, each in game.values.items() if isinstance(each, s.Slot)}
        slot = typed(game.slots, game.find(states, entry.name, "state", "Write `state = value`.").name.text)
        check_arity(s.Call(entry.span, entry.name, entry.keys), slot.keys, fresh(game))
        row = [self._data(key, param.type) for key, param in zip(entry.keys, slot.keys, strict=True)]
        value = self._data(entry.value or s.Constant(entry.span, True), slot.type)
        if slot.keys:
            rows.setdefault(slot.name, []).append(row if value is True and slot.type == ir.BOOL else [*row, value])
        elif slot.name in scalars:
            raise given_twice(entry.name)
        else:
            scalars[slot.name] = value

    def _data(self, expr: s.Expr, type: ir.Type) -> Json:
        if isinstance(type, ir.SetType) and isinstance(expr, s.SetOf):
            return [self._data(item, type.inner) for item in expr.items]
        if isinstance(plain(type), ir.KindType) and not isinstance(type, ir.SetType):
            match expr:
                case s.Name(_, id) | s.Constant(_, str(id)):
                    return id
                case s.Constant(_, None):
                    pass
                case _:
                    message = f"This must be the id of {describe(plain(type))}."
                    raise mistake(
                        Code.TYPE_MISMATCH, expr.span, message, 'Write it bare, or in quotes: `ann`, `"ann-2"`.'
                    )
        return value_of(constant(expr, fresh(self._game), unbounded(type)))

    def _arguments(self, values: Iterable[s.Value], params: Mapping[str, ir.Param], owner: str) -> dict[str, Json]:
        found = {}
        for each in _distinct(self._game, values):
            name = each.name.text
            if name not in params:
                otherwise = f"It takes {listing(params)}." if params else "It takes none."
                raise self._game.unknown(each.name, f"{owner} has no parameter `{name}`.", params, otherwise)
            found[name] = self._data(each.value, params[name].type)
        return found

    def _play(self, written: s.Play) -> bundle.Play:
        events = []
        for each in written.events:
            with self._game.recovering():
                events.append(self._proposal(each, accepted=written.refused is None))
        turn = {**self._arguments(written.envelope, self._envelope, "A turn"), "events": events}
        return bundle.Play(turn, at(written), written.rolls, written.refused)

    def _proposal(self, written: s.Proposal, *, accepted: bool) -> Json:
        game, name = self._game, written.name.text
        declared = {name: each for name, each in game.rules.items() if isinstance(each, s.Event)}
        game.find(declared, written.name, "event", "A turn lists the events that a caller proposes.")
        event = typed(self._events, name)
        args = self._arguments(written.args, {param.name: param for param in event.params}, f"`{name}`")
        for param in event.params:
            if accepted and param.new and param.name in args and isinstance(param.type, ir.KindType):
                self._add(str(args[param.name]), param.type.name)
        missing = [param.name for param in event.params if param.default is None and param.name not in args]
        if accepted and missing:
            help = f"It is declared as `{names.usage(game, declared[name])}`."
            raise mistake(Code.ARGUMENTS, written.span, f"`{name}` also needs {listing(missing)}.", help)
        if accepted and (event.by == "player") != (written.actor is not None):
            help = "Remove `as`." if written.actor else f"Say who sends it: `{name}(…) as ann`."
            message = f"`{name}` is {'not ' if written.actor else ''}a player's event."
            raise mistake(Code.ARGUMENTS, written.span, message, help)
        return {"event": name, **({"as": written.actor.text} if written.actor else {}), **args}

    def _expect(self, written: s.Expect) -> bundle.Expect:
        scope = replace(fresh(self._game, has_old=True), entities=self._entities)
        return bundle.Expect(check(written.test, scope, ir.BOOL), self._game.text(written.test), at(written))


def _distinct(game: Symbols, values: Iterable[s.Value]) -> list[s.Value]:
    seen: dict[str, s.Value] = {}
    for each in values:
        if seen.setdefault(each.name.text, each) is not each:
            game.note(given_twice(each.name))
    return list(seen.values())
