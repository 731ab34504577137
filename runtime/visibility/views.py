"""What one participant sees. Whatever a player is shown of the state comes through here."""

from collections.abc import Callable, Sequence

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.ir_walk import binders_of, kind_of, row_of
from lorelaw.runtime.expressions import grants, sees_entity, sees_place
from lorelaw.runtime.incremental import maintained_query
from lorelaw.runtime.messages import field_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import Query, compile_query, conjoin
from lorelaw.runtime.sparse_map import Keys
from lorelaw.runtime.state import Env, State
from lorelaw.runtime.values import GM, PUBLIC

__all__ = ["GM", "MASKED", "PUBLIC", "Sight", "audience_of", "has_view", "is_table", "players", "table_row"]

MASKED: Json = {"masked": True}


class Sight:
    """A state as it looks to `who`: a viewer's id, the game master (`gm`) or the spectator (`public`)."""

    def __init__(self, program: Program, state: State, who: str) -> None:
        self.program = program
        self.state = state
        self.who = who
        self._viewer = None if who in (GM, PUBLIC) else who
        if not has_view(program, state, who):
            viewer = program.rules.viewer
            hint = f"Give `gm`, `public` or the id of a {viewer.kind}." if viewer else "Give `gm` or `public`."
            raise LorelawError("NOT_FOUND", f"Nobody called `{printable(who)}` has a point of view.", hint=hint)

    def sees_entity(self, kind: str, entity: str) -> bool:
        """Whether that entity exists for this participant."""
        if self.who == GM:
            return self.state.exists(kind, entity)
        return sees_entity(self.program, self.state, self._viewer, kind, entity)

    def sees(self, slot: str, keys: Keys = ()) -> bool:
        """Whether this participant sees a field, a global or a row."""
        declared = self.program.slots[slot]
        if self.who != GM:
            return sees_place(self.program, self.state, self._viewer, declared, keys)
        for param, key in zip(declared.keys, keys, strict=True):
            if isinstance(param.type, ir.KindType) and not self.state.exists(param.type.name, str(key)):
                return False
        return True

    def value(self, slot: str, keys: Keys = ()) -> Json:
        """The value of a place that this participant sees, masked if it names an entity that they do not."""
        value, kind = self.state.get(slot, keys), self.who != GM and self.program.targets.get(slot)
        return MASKED if kind and isinstance(value, str) and not self.sees_entity(kind, value) else value

    def ids(self, kind: str) -> Sequence[str]:
        """The sorted ids of the entities in sight."""
        declared = self.program.kinds[kind]
        if self.who == GM or declared.visible == ir.PUBLIC:
            return self.state.ids(kind)
        if len(self.state.ids(kind)) > maintained_query.WORTH_MAINTAINING:
            query = self.program.once(_seen_by_spectator if self._viewer is None else _seen_by_viewer, declared)
            return query.current(self.state, self._viewer).ids
        env: Env = {ir.VIEWER: self._viewer}
        return [env[ir.SELF] for _ in self._granted(declared)(self.state, env)]

    def entity(self, kind: str, entity: str) -> dict[str, Json]:
        """The fields in sight of one entity."""
        if not self.sees_entity(kind, entity):
            return {}
        program, keys = self.program, (entity,)
        fields = program.once(_named_fields, program.kinds[kind])
        if self.who == GM:
            return {name: self.state.get(slot.name, keys) for name, slot in fields}
        return {
            name: self.value(slot.name, keys)
            for name, slot in fields
            if grants(program, slot.visible, self.state, self._viewer, {ir.SELF: entity})
        }

    def places(self, slot: str) -> dict[Keys, Json]:
        """What the view holds of a slot: every field or global in sight, but only rows that are not the default."""
        declared = self.program.slots[slot]
        if self.who == GM:
            fields = [(entity,) for entity in self.state.ids(declared.owner)] if declared.owner else [()]
            found = sorted(self.state.rows(slot)) if is_table(declared) else fields
            return {keys: self.state.get(slot, keys) for keys in found}
        if declared.visible == ir.HIDDEN:
            return {}
        env: Env = {ir.VIEWER: self._viewer}
        matches = self._granted(declared)(self.state, env)
        found = sorted([tuple([env[key.name] for key in declared.keys]) for _ in matches])
        return {keys: self.value(slot, keys) for keys in found if self.sees(slot, keys)}

    def view(self) -> dict[str, Json]:
        """Everything in sight, in the shape of a world."""
        entities = {
            kind: {entity: self.entity(kind, entity) for entity in ids}
            for kind in self.program.kinds
            if (ids := self.ids(kind))
        }
        state: dict[str, Json] = {}
        for slot in self.program.rules.slots:
            if slot.owner is None and (places := self.places(slot.name)):
                rows = [table_row(slot, keys, value) for keys, value in places.items()]
                state[slot.name] = rows if slot.keys else places[()]
        return {"entities": entities, "state": state}

    def between_turns(self) -> "Sight":
        """The same participant's sight once the turn state is reset, which is what the next turn starts from."""
        from lorelaw.runtime.turns import reset  # It imports this module.

        return Sight(self.program, reset(self.program, self.state), self.who)

    def _granted(self, declared: ir.Kind | ir.Slot) -> Query:
        return self.program.once(_for_spectator if self._viewer is None else _for_viewer, declared)


def has_view(program: Program, state: State, who: str) -> bool:
    """Whether `who` has a point of view in `state`."""
    return who in (GM, PUBLIC) or bool(program.rules.viewer and state.exists(program.rules.viewer.kind, who))


def is_table(slot: ir.Slot) -> bool:
    """Whether a slot is neither a field nor a global."""
    return bool(slot.keys) and slot.owner is None


def table_row(slot: ir.Slot, keys: Keys, value: Json) -> list[Json]:
    """A row as worlds and views write it."""
    return [*keys] if value is True and slot.type == ir.BOOL else [*keys, value]


def players(program: Program, state: State) -> list[str]:
    """The ids of the viewers who can be an actor."""
    if program.rules.viewer is None:
        return []
    env: Env = {}
    return [env[ir.SELF] for _ in program.once(_playing, program.rules.viewer)(state, env)]


def audience_of(program: Program, state: State, name: str, keys: Keys) -> list[str]:
    """Who sees an entity of the kind `name` or a place of that slot: the spectator first, and then viewers by id."""
    spectator = Sight(program, state, PUBLIC)
    is_public = spectator.sees_entity(name, str(keys[0])) if name in program.kinds else spectator.sees(name, keys)
    found = [PUBLIC] if is_public else []
    if program.rules.viewer:
        env: Env = {f"#{position}": key for position, key in enumerate(keys)}
        viewers = program.once(_viewers_of, program.kinds.get(name) or program.slots[name])
        found += [env[ir.VIEWER] for _ in viewers(state, env)]
    return found


def _viewers_of(program: Program, declared: ir.Kind | ir.Slot) -> Query:
    """The viewers who see the entity or the place whose keys are the variables `#0`, `#1` and so on."""
    assert program.rules.viewer is not None
    viewer = ir.Var(ir.VIEWER)
    binders = [ir.Binder(ir.VIEWER, ir.KindType(program.rules.viewer.kind))]
    if isinstance(declared, ir.Kind):
        return compile_query(program, binders, ir.SeesEntity(viewer, ir.Var("#0"), declared.name))
    keys = {ir.Var(f"#{position}"): kind_of(key.type) for position, key in enumerate(declared.keys)}
    sees = ir.Sees(viewer, ir.Read(declared.name, tuple(keys)))
    implied = [ir.SeesEntity(viewer, key, kind) for key, kind in keys.items() if kind]
    return compile_query(program, binders, sees, conjoin(*implied, sees))


def _named_fields(program: Program, kind: ir.Kind) -> list[tuple[str, ir.Slot]]:
    return [(field_name(slot.name), slot) for slot in program.fields[kind.name]]


def _playing(program: Program, viewer: ir.Viewer) -> Query:
    return compile_query(program, [ir.Binder(ir.SELF, ir.KindType(viewer.kind))], viewer.plays)


def _seen_by_viewer(program: Program, kind: ir.Kind) -> maintained_query.MaintainedQuery:
    return _entities(program, kind, kind.visible.viewer)


def _seen_by_spectator(program: Program, kind: ir.Kind) -> maintained_query.MaintainedQuery:
    return _entities(program, kind, kind.visible.spectator)


def _entities(program: Program, kind: ir.Kind, test: ir.Expr) -> maintained_query.MaintainedQuery:
    return maintained_query.MaintainedQuery(program, [ir.Param(ir.SELF, ir.KindType(kind.name))], test, None)


def _for_viewer(program: Program, declared: ir.Kind | ir.Slot) -> Query:
    return _candidates(program, declared, lambda visible: visible.viewer)


def _for_spectator(program: Program, declared: ir.Kind | ir.Slot) -> Query:
    return _candidates(program, declared, lambda visible: visible.spectator)


def _candidates(program: Program, declared: ir.Kind | ir.Slot, part: Callable[[ir.Visibility], ir.Expr]) -> Query:
    """The entities of a kind that are in sight, or the keys of a slot that might be in the view."""
    if isinstance(declared, ir.Kind):
        return compile_query(program, [ir.Binder(ir.SELF, ir.KindType(declared.name))], part(declared.visible))
    owner = part(program.kinds[declared.owner].visible) if declared.owner else None
    stored = ir.Compare("!=", row_of(declared), declared.default) if is_table(declared) and declared.default else None
    return compile_query(program, binders_of(declared.keys), conjoin(stored, part(declared.visible), owner))
