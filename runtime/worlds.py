"""Starting worlds: from a document to a state, and back."""

from collections.abc import Collection, Iterable, Mapping
from functools import reduce

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import kind_of, plain
from lorelaw.contracts.numbers import whole_number
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.type_formats import accepted_values
from lorelaw.runtime.arguments import not_found
from lorelaw.runtime.claims import Bound, broken_claims, explain, starting_claims, violation, witness
from lorelaw.runtime.io.files import Source
from lorelaw.runtime.io.json_input import MAX_DETAILS, invalid, join
from lorelaw.runtime.messages import field_name, place_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import Key, Keys, as_key
from lorelaw.runtime.state import State, Write
from lorelaw.runtime.values import GM, read_id, read_list, read_object, read_scalar
from lorelaw.runtime.visibility.views import Sight, is_table, table_row

_PARTS = ("entities", "state", "about")


def start_world(program: Program, world: Json | Source) -> State:
    """The state of a world that may start: one that meets every `initially` and every invariant."""
    if isinstance(world, Source):
        if world.value is None:
            raise LorelawError("INVALID_INPUT", f"{world.name} is empty.", hint="For a world with nothing, write {}.")
        with world.locating():
            return start_world(program, world.value)
    state = read_world(program, world)
    require_claims(program, state, starting_claims(program.rules))
    return state


def read_world(program: Program, document: Json) -> State:
    """The state that a world describes. This checks names and types, but no claim."""
    reader = _Reader(program)
    reader.world(document)
    return program.blank.apply(reader.writes)


def require_claims(program: Program, state: State, claims: Iterable[ir.Claim]) -> None:
    """Raises INVARIANT_VIOLATION unless `claims` hold, with paths into the state's world."""
    broken = broken_claims(program, state, claims)
    if broken:
        raise violation("The world", broken, [_locate(program, state, claim) for claim in broken])


def dump_world(program: Program, state: State) -> dict[str, Json]:
    """The shortest world that describes `state`."""
    sight = Sight(program, state, GM)
    entities = {
        kind: {
            e: {field_name(s.name): state.get(s.name, (e,)) for s in fields if must_give(state, s, (e,))} for e in ids
        }
        for kind, fields in program.fields.items()
        if (ids := state.ids(kind))
    }
    values: dict[str, Json] = {}
    for slot in program.rules.slots:
        if is_table(slot) and (places := sight.places(slot.name)):
            values[slot.name] = [table_row(slot, keys, value) for keys, value in places.items()]
        elif not slot.keys and must_give(state, slot, ()):
            values[slot.name] = state.get(slot.name)
    return {name: part for name, part in (("entities", entities), ("state", values)) if part}


def must_give(state: State, slot: ir.Slot, keys: Keys) -> bool:
    """Whether a world that describes `state` has to mention this place."""
    return slot.default is None or state.get(slot.name, keys) != slot.default.value


def _locate(program: Program, state: State, claim: ir.Claim) -> Detail:
    binding = witness(program, claim.test, state)
    if claim.slot is None:
        return explain(claim, binding, _likely_path(program, claim, binding.values()))
    slot, keys = program.slots[claim.slot], tuple(as_key(bound.value) for bound in binding.values())
    path = _path(slot.owner, str(keys[0]), field_name(slot.name)) if slot.owner else join("state", slot.name)
    wanted = accepted_values(program, slot.type)
    place = printable(place_name(program, slot.name, keys))
    return Detail(path, f"`{place}` must be {wanted}, not {show(state.get(slot.name, keys))}.", f"Give {wanted}.")


def _likely_path(program: Program, claim: ir.Claim, binding: Iterable[Bound]) -> str:
    """The path most likely at fault: a table that the claim reads, an entity that fails it, or a global."""
    read = [slot for slot in program.rules.slots if slot.name in program.reads(claim.test)]
    paths = [join("state", slot.name) for slot in read if is_table(slot)]
    paths += [_path(kind, str(value)) for of, value in binding if (kind := kind_of(of))]
    paths += [join("state", slot.name) for slot in read if not slot.keys]
    return paths[0] if paths else "entities"


def _path(kind: str, *steps: str) -> str:
    return reduce(join, (kind, *steps), "entities")


class _Reader:
    def __init__(self, program: Program) -> None:
        self.writes: list[Write] = []
        self._program = program
        self._problems: list[Detail] = []
        self._ids: dict[str, dict[str, tuple[str, Json]]] = {kind: {} for kind in program.kinds}

    def world(self, document: Json) -> None:
        parts = self._object(document, "", 'A world looks like {"entities": {…}, "state": {…}}.')
        if "include" in parts:
            self._note("include", "Only a world that is a file can include others.", "Give the path of the file.")
        self._known([part for part in parts if part != "include"], _PARTS, "", "A world has no part", "parts")
        kinds = self._object(parts.get("entities"), "entities", "List entities by kind, then by id.")
        for kind in self._known(kinds, self._program.kinds, "entities", "There is no kind", "kinds"):
            self._name_entities(kind, kinds[kind])
        for kind, entities in self._ids.items():
            for entity, (path, raw) in entities.items():
                self._entity(kind, entity, raw, path)
        self._state(self._object(parts.get("state"), "state", "List globals and tables by name."))
        if self._problems:
            raise invalid("The world", self._problems)

    def _name_entities(self, kind: str, raw: Json) -> None:
        hint = f'List each {kind} under its id, as in {{"first": {{}}, "second": {{}}}}.'
        for written, fields in self._object(raw, _path(kind), hint).items():
            path = _path(kind, written)
            entity = read_id(written, path, self._problems)
            if entity in self._ids[kind]:
                self._note(path, f"The id `{printable(entity)}` appears twice, in two Unicode forms.", "Keep one.")
            self._ids[kind][entity] = (path, fields)
            self.writes.append((kind, (entity,), True))

    def _entity(self, kind: str, entity: str, raw: Json, path: str) -> None:
        fields = self._object(raw, path, "Give its fields by name, or {} if it needs none.")
        slots = {field_name(slot.name): slot for slot in self._program.fields[kind]}
        self._known(fields, slots, path, f"{kind} has no field", "fields")
        for name, slot in slots.items():
            self._single(slot, (entity,), fields, name, path)

    def _state(self, given: Mapping[str, Json]) -> None:
        slots = {slot.name: slot for slot in self._program.rules.slots if slot.owner is None}
        self._known(given, slots, "state", "There is no state", "names")
        for name, slot in slots.items():
            if not slot.keys:
                self._single(slot, (), given, name, "state")
            elif given.get(name) is not None:
                self._table(slot, given[name], join("state", name))

    def _single(self, slot: ir.Slot, keys: Keys, given: Mapping[str, Json], name: str, path: str) -> None:
        if name in given:
            self.writes.append((slot.name, keys, self._value(slot.type, given[name], join(path, name))))
        elif slot.default is None:
            message = f"`{printable(place_name(self._program, slot.name, keys))}` is missing, and has no default."
            self._note(
                join(path, name), message, f"Give {accepted_values(self._program, slot.type)}. {slot.doc}".strip()
            )

    def _table(self, slot: ir.Slot, raw: Json, path: str) -> None:
        names = ", ".join(key.name for key in slot.keys)
        shape = f"[{names}]" if slot.type == ir.BOOL else f"[{names}, value]"
        hint = f"Write `{slot.name}` as a list of rows, each {shape}."
        seen: dict[Keys, Scalar] = {}
        for index, item in enumerate(read_list(raw, path, self._problems, hint)):
            place, known = join(path, index), len(self._problems)
            row = read_list(item, place, self._problems, hint)
            if len(row) == len(slot.keys) and plain(slot.type) == ir.BOOL:
                row.append(True)
            if len(row) != len(slot.keys) + 1:
                if len(self._problems) == known:
                    self._note(place, f"This row has {len(row)} item{'s' * (len(row) != 1)}.", hint)
                continue
            cells = [(cell, join(place, column)) for column, cell in enumerate(row)]
            keys = tuple(self._key(key, *cell) for key, cell in zip(slot.keys, cells, strict=False))
            value = self._value(slot.type, *cells[-1])
            if len(self._problems) == known and seen.setdefault(keys, value) != value:
                message = f"`{printable(place_name(self._program, slot.name, keys))}` is given two values."
                self._note(place, message, "Keep one of the rows.")
            self.writes.append((slot.name, keys, value))

    def _key(self, key: ir.Param, raw: Json, path: str) -> Key:
        if isinstance(key.type, ir.IntType):
            return as_key(read_scalar(self._program, key.type, raw, path, self._problems))
        return as_key(self._value(plain(key.type), raw, path))

    def _value(self, of: ir.PlainType | ir.OptionalType, raw: Json, path: str) -> Scalar:
        if isinstance(plain(of), ir.IntType) and (number := whole_number(raw)) is not None:
            return number  # Its bounds are a claim, and are judged with the others.
        value, kind = read_scalar(self._program, of, raw, path, self._problems), kind_of(of)
        if kind and isinstance(value, str) and value not in self._ids[kind]:
            self._note(*not_found(kind, value, self._suggestions(self._ids[kind]), path))
        return value

    def _object(self, raw: Json, path: str, hint: str) -> Mapping[str, Json]:
        # In YAML, a key with nothing after it is null.
        return {} if raw is None else read_object(raw, path, self._problems, hint) or {}

    def _known(self, given: Iterable[str], known: Collection[str], path: str, lead: str, plural: str) -> list[str]:
        for key in given:
            if key not in known:
                hint = nearest(key, self._suggestions(known), plural)
                self._note(join(path, key), f"{lead} `{printable(key)}`.", hint)
        return [key for key in given if key in known]

    def _suggestions(self, options: Collection[str]) -> Collection[str]:
        # Finding the nearest is slow, and problems past the limit are only counted.
        return options if len(self._problems) < MAX_DETAILS else ()

    def _note(self, path: str, message: str, hint: str) -> None:
        self._problems.append(Detail(path, message, hint))
