"""`migrate`: carries a session's state over to newer rules, and checks it against their claims."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import cast

from lorelaw.agents.service.commands.commit import require_revision
from lorelaw.agents.service.commands.saves import MIGRATION_SAVE, put_save
from lorelaw.agents.service.replies.context import next_turn
from lorelaw.agents.service.sessions.cache import LoadedBundle, RequestContext
from lorelaw.agents.service.sessions.create import proved
from lorelaw.agents.service.sessions.draft import Draft
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest
from lorelaw.agents.service.sessions.log_notes import unapplied_safe_words
from lorelaw.agents.service.sessions.migration_state import MigrationState
from lorelaw.contracts import ir, replies, requests
from lorelaw.contracts.bundle import Change, Migration, encode
from lorelaw.contracts.effects import write_set
from lorelaw.contracts.errors import Detail, LorelawError, printable
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.type_formats import accepted_values
from lorelaw.runtime.io.json_input import MAX_DETAILS
from lorelaw.runtime.messages import place_name, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.sparse_map import as_key
from lorelaw.runtime.state import DRAWS, OLD, State, Write
from lorelaw.runtime.store.records import Meta
from lorelaw.runtime.worlds import require_claims


def migrate(call: RequestContext, request: requests.Migrate) -> replies.MigrateReply:
    attempt = IdempotentRequest.of(call, request, request.session)
    if reply := attempt.answered():
        return cast(replies.MigrateReply, reply)
    with call.session(request.session) as live:
        session = live.session
    try:
        bundle = proved(call, request.game or session.name, unproved=session.unproved)
    except LorelawError as error:
        if error.code == "UNPROVED":
            hint = "Run `lorelaw check` to see why. A session of proved rules moves only to proved rules."
            error.details = tuple(detail._replace(hint=detail.hint and hint) for detail in error.details)
        raise
    with call.session(request.session, write=not request.dry_run) as live:
        if earlier := attempt.earlier():
            return cast(replies.MigrateReply, earlier.data)
        if request.revision is not None:
            require_revision(call, live, request.revision, live.words())
        newer = call.session_cache.load_game(encode(bundle))
        state, report = migrated(live.game, live.state, newer)
        if request.dry_run or newer.data == live.game.data:
            return {**live.heading(), "migrated": False, **report}
        backup = f"{MIGRATION_SAVE}-{session.id}-{live.session.revision}"
        put_save(call, backup, live.session, f"Version {live.session.version}")
        draft = Draft(call.session_cache, live)
        waiting = unapplied_safe_words(draft.log())
        draft.begin(newer, state)
        for word in waiting:
            draft.hear(Meta("", word.number, {"events": [word.event]}, word.role, unblockable=True))
        opener, closer = next_turn(call, draft.keep(), taken=request.request_id)
        data: replies.MigrateReply = {**opener, "migrated": True, **report, "backup": backup, **closer}
        return attempt.remember(data, f"migrated to version {bundle.rules.version}", 1)


def migrated(older: LoadedBundle, state: State, newer: LoadedBundle) -> tuple[State, replies.MigrationReport]:
    """`state` under the newer rules, and a report of what was added and dropped."""
    program, steps, migrating = newer.program, _steps(older, newer), MigrationState(older.program, state)
    fills = [change for step in steps for change in step.changes if change.op == "fill"]
    # Only the first step is known to start from these rules. Later steps may use names from intermediate versions.
    unmatched, *_ = [migrating.step(step.changes) for step in steps] or [[]]
    lost = migrating.drop_all_but(program)
    _require_none([*migrating.problems, *_misspelt(unmatched, lost), *_meta_state_lost(older.program, state, lost)])
    result = program.blank.apply(
        [
            *((kind, (entity,), True) for kind, ids in migrating.kinds.items() for entity in ids),
            *((DRAWS, keys, times) for keys, times in state.rows(DRAWS).items()),
        ]
    )
    result = _unloaded(program, result, migrating, {fill.new for fill in fills})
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
        "renamed": migrating.renamed,
        "added": [
            name for name in (*program.kinds, *program.slots) if name not in {*migrating.kinds, *migrating.slots}
        ],
        "dropped": [{"name": name, "values": count} for name, count in migrating.dropped.items()],
    }


def _steps(older: LoadedBundle, newer: LoadedBundle) -> Sequence[Migration]:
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


def _unloaded(program: Program, state: State, migrating: MigrationState, filled: set[str]) -> State:
    writes: list[Write] = []
    problems: list[Detail] = []
    for name, carried in migrating.slots.items():
        slot = program.slots[name]
        types = [*(key.type for key in slot.keys), slot.type]
        if carried.implied not in ((), (state.tables[name].default,)) and name not in filled:
            problems.append(Detail(name, f"The default of `{name}` has changed.", _mend(name)))
        if len(set(carried.rows)) > len({row[:-1] for row in carried.rows}) and name not in filled:
            problems.append(Detail(name, f"The renames give one place of `{name}` two values.", _mend(name)))
        for row in carried.rows:
            keys = tuple(map(as_key, row[:-1]))
            if (
                len(row) == len(types)
                and all(_fits(program, state, *it) for it in zip(types, carried.columns, row, strict=True))
                and all(
                    key in program.domain(of, state)
                    for of, key in zip(types, keys, strict=False)
                    if isinstance(of, ir.IntType)
                )
            ):
                writes.append((name, keys, row[-1]))
            elif name not in filled:
                message = f"`{name}` holds {printable(', '.join(map(show, row)))}, which the new rules cannot."
                numbers = [key for key in slot.keys if isinstance(key.type, ir.IntType)]
                ranges = "".join(f" `{key.name}` must be {accepted_values(program, key.type)}." for key in numbers)
                hint = f"It must be {accepted_values(program, slot.type)}.{ranges} {_mend(name)}"
                problems.append(Detail(name, message, hint))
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
    for keys in program.places(slot, state):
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
            for keys in program.places(slot, state)
            if state.get(slot.name, keys) is None
        ]
    )


def _misspelt(unmatched: Iterable[Change], lost: Collection[str]) -> Iterator[Detail]:
    for change in unmatched if lost else ():
        if change.op == "rename":
            message = f"The session's rules have no `{change.old}` to rename."
            hint = nearest(change.old, sorted(lost), "names that would be dropped") + " Mend the name, or `drop` them."
            yield Detail(change.new, message, hint)


def _meta_state_lost(older: Program, state: State, lost: Collection[str]) -> Iterator[Detail]:
    """State that a meta event wrote, such as a pause or a boundary, may be dropped only by an explicit `drop`."""
    metas = [event for event in older.rules.events if event.meta]
    written = write_set((statement for event in metas for statement in event.body), new_fields=True)
    for name in sorted(written.intersection(lost)):
        if state.rows(name):
            message = f"A meta event writes `{name}`, and the new rules have no place for it."
            yield Detail(name, message, f"In the game's `migrate` block, `rename` or `drop` `{name}`.")


def _mend(slot: str) -> str:
    return f"In the game's `migrate` block, `fill {slot} = …`, or `rename` or `drop` what has changed."


def _require_none(problems: Sequence[Detail]) -> None:
    if problems:
        message = f"The migration is not complete, so nothing was changed. {problems[0].message}"
        raise LorelawError("INVALID_RULES", message, problems[:MAX_DETAILS])
