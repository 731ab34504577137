"""`migrate`: a session's state carried over to newer rules, which must find nothing wrong with it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from lorelaw.agents.service.context import with_context
from lorelaw.agents.service.draft import Draft
from lorelaw.agents.service.games import proved
from lorelaw.agents.service.library import Call, Data, Game
from lorelaw.agents.service.retries import Attempt
from lorelaw.agents.service.saves import put_save
from lorelaw.agents.service.turns import require_revision
from lorelaw.contracts import ir, requests
from lorelaw.contracts.bundle import Change, Migration, encode
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.walk import descend, plain
from lorelaw.runtime.documents import MAX_DETAILS, printable
from lorelaw.runtime.messages import place_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import DRAWS, OLD, State, Write
from lorelaw.runtime.table import Keys
from lorelaw.runtime.values import describe
from lorelaw.runtime.views import is_table
from lorelaw.runtime.worlds import require_claims


class _Carried(NamedTuple):
    """A slot on its way. Each row is its keys and then its value, and each column has its type."""

    columns: tuple[ir.PlainType, ...]
    rows: list[tuple[Scalar, ...]]
    default: Scalar


def migrate(call: Call, request: requests.Migrate) -> Data:
    attempt = Attempt.of(call, request, request.session)
    if reply := attempt.answered():
        return reply
    with call.session(request.session) as live:
        session = live.session
    bundle = proved(request.game or session.name, unproved=session.unproved)
    with call.session(request.session, write=not request.dry_run) as live:
        if earlier := attempt.earlier():
            return earlier.data
        if request.revision is not None:
            require_revision(call, live, request.revision, live.words())
        newer = Game(encode(bundle))
        state, report = migrated(live.game, live.state, newer)
        if request.dry_run or newer.data == live.game.data:
            return {**live.heading(), "migrated": False, **report}
        backup = f"before-migration-{session.id}-{live.session.revision}"
        put_save(call, backup, live.session, f"Version {live.session.version}")
        draft = Draft(call.library, live)
        draft.begin(newer, state)
        data = with_context(
            call, draft.keep(), {"migrated": True, **report, "backup": backup}, taken=request.request_id
        )
        return attempt.remember(data, f"migrated to version {bundle.rules.version}", 1)


def migrated(older: Game, state: State, newer: Game) -> tuple[State, Data]:
    """`state` under the newer rules, and a report of what was added and dropped."""
    program, changes = newer.program, [change for step in _steps(older, newer) for change in step.changes]
    cargo = _Cargo(older.program, state)
    for change in changes:
        if change.op != "fill":
            cargo.change(change)
    fills = [change for change in changes if change.op == "fill"]
    _require_safe_words_kept(older.program, state, cargo.slots.keys() - program.slots.keys())
    cargo.drop_all_but(program)
    result = program.blank.apply(
        [
            *((kind, (entity,), True) for kind, ids in cargo.kinds.items() for entity in ids),
            *((DRAWS, keys, times) for keys, times in state.rows(DRAWS).items()),
        ]
    )
    result = _unloaded(program, result, cargo, {fill.new for fill in fills})
    for fill in fills:
        assert fill.value is not None
        _require_values(program, result, program.reads(fill.value) & program.slots.keys())
        result = result.apply(_filled(program, result, fill))
    _require_values(program, result, program.slots)
    invariants = [claim for claim in program.rules.claims if claim.form == "invariant"]
    require_claims(program, result, [*invariants, *newer.bundle.helpers])
    return result, {
        "from": older.program.rules.version,
        "to": program.rules.version,
        "renamed": [f"{change.old} -> {change.new}" for change in changes if change.op == "rename"],
        "added": [name for name in (*program.kinds, *program.slots) if name not in {*cargo.kinds, *cargo.slots}],
        "dropped": [{"name": name, "values": count} for name, count in cargo.dropped.items()],
    }


def _steps(older: Game, newer: Game) -> Sequence[Migration]:
    was, now = older.program.rules, newer.program.rules
    if was.name != now.name:
        message = f"This session plays {was.name}, not {now.name}."
        raise LorelawError("INVALID_INPUT", message, path="game", hint="Give a newer version of the same game.")
    chain = newer.bundle.migrations
    versions = [*(step.source for step in chain), now.version]
    if was.version not in versions:
        message = f"Version {now.version} of {now.name} has no migration from version {was.version}."
        hint = (
            f'Add `migrate "{was.version}" -> "{versions[0]}" {{ }}` to the rules, with a `rename OLD -> NEW` for '
            "each name that changed: whatever has no place is dropped, as --dry-run shows. "
            "The session plays on as it is."
        )
        raise LorelawError("UNSUPPORTED_VERSION", message, path="game", hint=hint)
    return chain[versions.index(was.version) :]


class _Cargo:
    """A state apart from any rules, since those of the versions in between are not at hand."""

    def __init__(self, program: Program, state: State) -> None:
        self.kinds = {kind: state.ids(kind) for kind in program.kinds}
        self.slots: dict[str, _Carried] = {}
        self.dropped: dict[str, int] = {}
        for name, slot in program.slots.items():
            places = state.rows(name) if is_table(slot) else _places(program, state, slot)
            columns = (*(plain(key.type) for key in slot.keys), plain(slot.type))
            rows = [(*keys, state.get(name, keys)) for keys in places]
            self.slots[name] = _Carried(columns, rows, state.tables[name].default)

    def change(self, change: Change) -> None:
        old, new = change.old, change.new or None
        if old in self.kinds:
            self._move_kind(old, new)
        elif old in self.slots:
            self._move_slot(old, new)
        elif "." in old:
            self._move_member(old, new)

    def drop_all_but(self, program: Program) -> None:
        for kind in [kind for kind in self.kinds if kind not in program.kinds]:
            self._move_kind(kind, None)
        for name in [name for name in self.slots if name not in program.slots]:
            self._move_slot(name, None)

    def _move_kind(self, old: str, new: str | None) -> None:
        ids = self.kinds.pop(old)
        if new is None:
            self.dropped[old] = len(ids)
        else:
            self.kinds[new] = sorted({*self.kinds.get(new, ()), *ids})
        for name, carried in list(self.slots.items()):
            if new:
                columns = tuple(ir.KindType(new) if of == ir.KindType(old) else of for of in carried.columns)
                self.slots[name] = carried._replace(columns=columns)
            if name.startswith(f"{old}."):
                self._move_slot(name, new and new + name[len(old) :])

    def _move_slot(self, old: str, new: str | None) -> None:
        carried = self.slots.pop(old)
        if new is None:
            self.dropped[old] = len(carried.rows)
        else:
            self.slots[new] = carried

    def _move_member(self, old: str, new: str | None) -> None:
        enum, _, member = old.partition(".")
        for name, carried in self.slots.items():
            hit = [of == ir.EnumType(enum) for of in carried.columns]
            rows = []
            for row in carried.rows:
                found = [is_enum and value == member for is_enum, value in zip(hit, row, strict=True)]
                if new is None and any(found):
                    self.dropped[old] = self.dropped.get(old, 0) + 1
                else:
                    renamed = new and new.partition(".")[2]
                    rows.append(tuple(renamed if it else value for it, value in zip(found, row, strict=True)))
            default = new and new.partition(".")[2] if hit[-1] and carried.default == member else carried.default
            self.slots[name] = carried._replace(rows=rows, default=default)


def _places(program: Program, state: State, slot: ir.Slot) -> Iterable[Keys]:
    return product(*(program.domain(key.type, state) for key in slot.keys))


def _unloaded(program: Program, state: State, cargo: _Cargo, filled: set[str]) -> State:
    writes: list[Write] = []
    problems: list[Detail] = []
    for name, carried in cargo.slots.items():
        slot = program.slots[name]
        types = [*(key.type for key in slot.keys), slot.type]
        if is_table(slot) and carried.default != state.tables[name].default and name not in filled:
            problems.append(Detail(name, f"The default of `{name}` has changed.", _mend(name)))
        for row in carried.rows:
            keys = tuple(map(str, row[:-1]))
            if len(row) == len(types) and all(
                _fits(program, state, *it) for it in zip(types, carried.columns, row, strict=True)
            ):
                writes.append((name, keys, row[-1]))
            elif name not in filled:
                message = f"`{name}` holds {printable(show(row))}, which the new rules cannot."
                problems.append(Detail(name, message, f"It must be {describe(program, slot.type)}. {_mend(name)}"))
                break
    _require_none(problems)
    return state.apply(writes)


def _fits(program: Program, state: State, wanted: ir.Type, had: ir.PlainType, value: Scalar) -> bool:
    of = plain(wanted)
    if value is None:
        return isinstance(wanted, ir.OptionalType)
    if isinstance(of, ir.KindType):
        return of == had and state.exists(of.name, str(value))
    return type(of) is type(had) and (not isinstance(of, ir.EnumType) or value in program.enums[of.name].members)


def _filled(program: Program, state: State, fill: Change) -> Iterator[Write]:
    assert fill.value is not None
    slot, value = program.slots[fill.new], program.compile(fill.value)
    for keys in _places(program, state, slot):
        yield (
            slot.name,
            keys,
            value(state, {OLD: state, **{key.name: it for key, it in zip(slot.keys, keys, strict=True)}}),
        )


def _require_values(program: Program, state: State, slots: Collection[str]) -> None:
    _require_none(
        [
            Detail(slot.name, f"`{printable(place_name(program, slot.name, keys))}` has no value.", _mend(slot.name))
            for slot in program.rules.slots
            if slot.name in slots and slot.default is None and not isinstance(slot.type, ir.OptionalType)
            for keys in _places(program, state, slot)
            if state.get(slot.name, keys) is None
        ]
    )


def _require_safe_words_kept(older: Program, state: State, homeless: Collection[str]) -> None:
    """What a safe word has written is dropped only where the designer says so."""
    bodies = descend([event for event in older.rules.events if event.unblockable])
    written = {node.place.slot for node in bodies if isinstance(node, ir.Assign)}
    _require_none(
        [
            Detail(name, f"A safe word writes `{name}`, and the new rules have no place for it.", _mend(name))
            for name in sorted(written.intersection(homeless))
            if state.rows(name)
        ]
    )


def _mend(slot: str) -> str:
    return f"In the game's `migrate` block, `fill {slot} = …`, or `rename` or `drop` what has changed."


def _require_none(problems: Sequence[Detail]) -> None:
    if problems:
        message = f"The migration is not complete, so nothing was changed. {problems[0].message}"
        raise LorelawError("INVALID_RULES", message, problems[:MAX_DETAILS])
