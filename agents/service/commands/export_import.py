"""`replay`, `export` and `import`. All three rely on the state being a fold of the log."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

import msgspec
from msgspec.structs import asdict, replace

from lorelaw.agents.i18n.translator import read_language
from lorelaw.agents.service.commands.migrate import migrated
from lorelaw.agents.service.commands.saves import resume
from lorelaw.agents.service.replies.context import next_turn
from lorelaw.agents.service.sessions.cache import LoadedBundle, OpenSession, RequestContext
from lorelaw.agents.service.sessions.create import about_of, begin_session, keep_session, proved, waivers
from lorelaw.agents.service.sessions.draft import Draft, Sent
from lorelaw.agents.service.sessions.family import (
    announce_fork,
    drops_a_turn,
    metas_since,
    protect_players_turns,
    spread_safe_words,
)
from lorelaw.agents.service.sessions.game_deltas import decode_games, encode_games, require_within_limit
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest
from lorelaw.agents.service.sessions.log_notes import read_note
from lorelaw.compiler.build import rebuild
from lorelaw.contracts import bundle as bundles
from lorelaw.contracts import exports, replies, requests
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.limits import MAX_EXPORT_BYTES
from lorelaw.contracts.validation import parse
from lorelaw.contracts.world import About
from lorelaw.runtime.io import files
from lorelaw.runtime.io.data_dir import make_directory, write_atomically
from lorelaw.runtime.io.json_input import parse_json
from lorelaw.runtime.proposals import read_turn
from lorelaw.runtime.store.records import Entry, Exchange, Meta
from lorelaw.runtime.values import quoted
from lorelaw.runtime.worlds import dump_world, start_world

_LEAD = b'{"format":"%s",' % exports.FORMAT.encode()


def replay(call: RequestContext, request: requests.Replay) -> replies.ReplayReply:
    session_cache = call.session_cache
    with call.session(request.session) as live:
        first, *log = _log(call, live.session.head)
        assert first.state is not None
        game = session_cache.game(first.game)
        state = game.program.blank.decode(session_cache.store.blob(first.state))
        draft = Draft(session_cache, OpenSession(replace(live.session, turn=0, game=first.game), game, state))
        for number, entry in enumerate(log, start=1):
            with _errors_prefixed("STORAGE_FAILED", f"Entry {number} of the log (turn {entry.turn})"):
                if entry.kind == "migration":
                    draft.state, _ = migrated(draft.game, draft.state, game := session_cache.game(entry.game))
                    draft.game, draft.session = game, replace(draft.session, game=entry.game)
                    continue
                if entry.is_note:
                    continue
                before = draft.session, draft.state
                try:
                    _play_again(draft, entry, uncorrected=False)
                except LorelawError:
                    if not _from_first_release(draft.game):
                        raise
                    draft.session, draft.state = before
                    _play_again(draft, entry, uncorrected=True)
        stored = session_cache.state_at(live.session.id, live.game, live.session.head)
        if not draft.state == stored == live.state:
            hint = "The log is the truth: `export` the session and `import` it again."
            raise LorelawError("STORAGE_FAILED", "The stored state is not what the log leads to.", hint=hint)
        digest = hashlib.sha256(stored.encode()).hexdigest()
        return {**live.heading(), "entries": sum(not it.is_note for it in log), "matches": True, "state_sha256": digest}


def _play_again(draft: Draft, entry: Entry, *, uncorrected: bool) -> None:
    draft.uncorrected = uncorrected
    sent = Sent(read_turn(draft.game.program, entry.proposal), entry.role, entry.summary, entry.reason)
    draft.play(sent, number=entry.meta, revision=entry.revision)
    if draft.pop() != entry:
        raise LorelawError("STORAGE_FAILED", "It comes out differently.")


def _from_first_release(game: LoadedBundle) -> bool:
    """Whether turns under these rules may have been recorded with a result that has since been corrected."""
    return game.bundle.format_version == 1


def export(call: RequestContext, request: requests.Export) -> replies.ExportReply:
    if (request.session is None) == (request.slot is None):
        hint = "`sessions` and `saves` list them."
        raise LorelawError("INVALID_INPUT", "Give either a session or a slot.", path="session", hint=hint)
    session_cache = call.session_cache
    again: replies.Reapplied = {}
    with session_cache.transaction(write=False):
        if request.slot is None:
            live, unstored = session_cache.open(str(request.session), call.role), []
        else:
            draft, again = resume(call, request.slot)
            live, unstored = draft.live, draft.entries
        content = _content(call, live, [*_log(call, live.session.head), *unstored])
    require_within_limit(content.games)
    data = _sealed(content.model_dump_json(exclude_defaults=True).encode())
    if len(data) > MAX_EXPORT_BYTES:
        message = f"The export would be larger than the {MAX_EXPORT_BYTES // 2**20} MiB that `import` reads."
        raise LorelawError("LIMIT_EXCEEDED", message, hint="Use `backup` instead.")
    name = f"{live.session.id}-turn-{live.session.turn}-{hashlib.sha256(data).hexdigest()[:8]}.lorelaw.json"
    path = (
        make_directory(session_cache.home / "exports") / name
        if request.output is None
        else _target(request.output, name)
    )
    write_atomically(path, data)
    return {**live.heading(), "file": str(path), "bytes": len(data), **again}


def import_(call: RequestContext, request: requests.Import) -> replies.ImportReply:
    attempt = IdempotentRequest.of(call, request)
    if reply := attempt.answered():
        return cast(replies.ImportReply, reply)
    content = _unsealed(files.read_bytes(request.file, MAX_EXPORT_BYTES), files.file_name(request.file))
    about = parse(About, content.about, "about")
    if len(content.games) != 1 + sum(isinstance(entry, exports.Migrated) for entry in content.log):
        raise LorelawError("INVALID_INPUT", "The export does not have one game for its start and each migration.")
    checked = [
        bundles.encode(proved(call, rebuild(bundle), unproved=request.unproved))
        for bundle in decode_games(content.games)
    ]
    load_game = call.session_cache.load_game
    first, warnings = load_game(checked[0]), waivers([load_game(checked[-1]).bundle], unproved=request.unproved)
    language = read_language(content.language, first.translations)
    state = start_world(first.program, content.start)

    def folded(*, uncorrected: bool) -> Draft:
        fresh = begin_session(call, first, state, content.seed, language, content.world, unproved=request.unproved)
        _fold(fresh, content, map(load_game, checked[1:]), uncorrected=uncorrected)
        fresh.uncorrected = False
        return fresh

    try:
        played = folded(uncorrected=False)
    except LorelawError:
        if not _from_first_release(first):
            raise
        played = folded(uncorrected=True)  # Later turns may depend on a result that has since been corrected.
    revision = max(content.revision, played.session.revision)
    played.session = replace(played.session, revision=revision, family=content.family)
    entries = sum(not entry.is_note for entry in played.entries[1:])
    with call.session_cache.transaction(write=False):
        protect_players_turns(call, played, "file")  # This is checked again below, but before anything is stored here.
    written = played.write_ahead()

    def act() -> tuple[replies.ImportReply, str]:
        draft = Draft(call.session_cache, written)
        protect_players_turns(call, draft, "file")
        again, brought = _merge_meta_events(call, draft, content)
        if drops_a_turn(call, draft, lambda entry: True):
            announce_fork(call, draft, "import")
        live = keep_session(call, draft, about)
        failed = spread_safe_words(call, live.session, brought)
        opener, closer = next_turn(call, live)
        data: replies.ImportReply = {
            **opener,
            "entries": entries,
            **warnings,
            **again,
            "not_applied_in": failed,
            **closer,
        }
        if not failed:
            del data["not_applied_in"]
        return data, f"imported {live.session.id}"

    return call.session_cache.transactions.run(lambda: attempt.once(act))  # A conflict repeats only this part.


def _merge_meta_events(
    call: RequestContext, draft: Draft, content: exports.Content
) -> tuple[replies.Reapplied, list[Meta]]:
    """Exchanges missing meta events between the import and its family in this store, so that neither loses a pause.

    Returns what was applied to the import, and the meta events that are new to this store.
    """
    here = metas_since(call, content.family, 0)
    filed = [
        Meta(it.token, it.number, {"events": [it.event]}, it.role, it.unblockable, it.reason, it.held_back)
        for it in content.metas
    ]
    # If neither list is a prefix of the other, both copies were played on, and the order of their events is unknown.
    parted = any(one.token != other.token for one, other in zip(here, filed, strict=False))

    def lacking(metas: Sequence[Meta], others: Sequence[Meta]) -> list[Meta]:
        known = {meta.token for meta in others}
        fresh = (meta for meta in metas if meta.token not in known)
        return [replace(meta, held_back=True) if parted and not meta.unblockable else meta for meta in fresh]

    brought = lacking(filed, here)
    draft.metas += brought
    return draft.apply_again((meta, None) for meta in lacking(here, filed)), brought


def _fold(draft: Draft, content: exports.Content, later_games: Iterator[LoadedBundle], *, uncorrected: bool) -> None:
    story: dict[int, list[Exchange]] = {}
    for it in content.story:
        story.setdefault(it.entry, []).append(Exchange(it.seat, it.said, narration=it.narration))
    if max(story, default=0) > len(content.log):
        raise LorelawError("INVALID_INPUT", "The export has words or narration for an entry that its log lacks.")
    draft.add_exchanges(story.get(0, ()))
    unused: Counter[int | None] = Counter(meta.number for meta in content.metas)
    for number, entry in enumerate(content.log):
        draft.project()
        draft.session = replace(draft.session, revision=max(entry.revision, draft.session.revision))
        with _errors_prefixed(None, f"Entry {number + 1} of the export's log"):
            if isinstance(entry, exports.Migrated):
                game = next(later_games)
                draft.begin(game, migrated(draft.game, draft.state, game)[0])
                continue
            if entry.kind == "meta" and "events" not in entry.proposal:
                draft.note(read_note(entry.proposal))
                continue
            turn = read_turn(draft.game.program, entry.proposal)
            listed = len(turn.proposals) == 1 and unused[entry.meta] > 0
            if turn.nature != entry.kind or not (listed if entry.kind == "meta" else entry.meta is None):
                raise LorelawError("INVALID_INPUT", f"It is not a {entry.kind} entry.")
            unused[entry.meta] -= 1
            draft.uncorrected = uncorrected and _from_first_release(draft.game)
            draft.play(Sent(turn, entry.role, entry.summary, entry.reason), number=entry.meta)
            draft.add_exchanges(story.get(number + 1, ()))
            if [result for _, _, result in draft.entries[-1].rolls] != entry.rolls:
                raise LorelawError("INVALID_INPUT", "Its rolls are not those of the dice.")


@contextmanager
def _errors_prefixed(code: str | None, subject: str) -> Iterator[None]:
    try:
        yield
    except LorelawError as error:
        message = f"{subject} cannot be played again. {error.message}"
        raise LorelawError(code or error.code, message, error.details, extra=error.extra) from None


def _log(call: RequestContext, head: int) -> list[Entry]:
    return [entry for _, entry in call.session_cache.store.history(head)][::-1]


def _content(call: RequestContext, live: OpenSession, entries: Sequence[Entry]) -> exports.Content:
    first, *log = entries
    assert first.state is not None
    store, session, program = call.session_cache.store, live.session, call.session_cache.game(first.game).program
    return exports.Content.model_construct(
        games=list(encode_games(store.blob(entry.game) for entry in entries if entry.state is not None)),
        seed=session.seed,
        revision=session.revision,
        language=session.language,
        world=session.world,
        about=about_of(call, live).model_dump(exclude_defaults=True),
        start=dump_world(program, program.blank.decode(store.blob(first.state))),
        log=[_exported(entry) for entry in log],
        story=[
            exports.Exchange.model_construct(entry=position, seat=it.seat, said=it.words, narration=it.narration)
            for position, number in enumerate([number for number, _ in store.history(session.head)][::-1])
            for it in store.exchanges(number)
        ],
        family=session.family,
        metas=[_filed(meta) for meta in store.metas(session.family, 0)],
    )


def _exported(entry: Entry) -> exports.Played | exports.Migrated:
    if entry.kind == "migration" or entry.kind == "start":
        return exports.Migrated(kind="migration", revision=entry.revision)
    said = {"summary": entry.summary, "reason": entry.reason}
    rolls = [result for _, _, result in entry.rolls if result is not None]
    return exports.Played(
        kind=entry.kind,
        revision=entry.revision,
        role=entry.role,
        proposal=entry.proposal,
        rolls=rolls,
        meta=entry.meta,
        **said,
    )


def _filed(meta: Meta) -> exports.Meta:
    fields = asdict(meta)
    (event,) = fields.pop("proposal")["events"]
    return exports.Meta(event=event, **fields)


def _target(output: str, name: str) -> Path:
    """The file to write. A mistyped path must not overwrite a rule file or the store."""
    if "\0" in output or output == "-":
        message = "A path cannot hold a NUL." if "\0" in output else "An export cannot go to standard output."
        raise LorelawError("INVALID_INPUT", message, path="output", hint="Give the path of a file or a folder.")
    path = Path(output).absolute()
    if os.path.isdir(path) or output.endswith(("/", os.sep)):
        path = make_directory(path) / name
    start = b""
    if os.path.isfile(path):
        # If the file cannot be read, the write reports the reason.
        with suppress(OSError), path.open("rb") as existing:
            start = existing.read(len(_LEAD))
    if start not in (b"", _LEAD):
        message = f"{files.file_name(output)} exists, and is not an export."
        raise LorelawError("INVALID_INPUT", message, path="output", hint="Choose another name, or remove that file.")
    return path


def _sealed(content: bytes, version: int = exports.FORMAT_VERSION) -> bytes:
    digest = hashlib.sha256(content).hexdigest().encode()
    return b'%s"format_version":%d,"sha256":"%s","content":%s}' % (_LEAD, version, digest, content)


def _unsealed(data: bytes, name: str) -> exports.Content:
    again = "Export the session again, and copy the file as it is, without opening it in an editor."
    try:
        parts = msgspec.json.decode(files.decode_text(data, name), type=dict[str, msgspec.Raw])
        form, version = (msgspec.json.decode(parts.get(key, b"null")) for key in ("format", "format_version"))
    except (msgspec.DecodeError, RecursionError):
        raise LorelawError("INVALID_INPUT", f"{name} is not an export, or is cut short.", hint=again) from None
    if form != exports.FORMAT:
        raise LorelawError("INVALID_INPUT", f"{name} is not an export.", path="format", hint="`export` writes one.")
    if type(version) is not int:
        wrong = f"is {quoted(version)}, not a whole number" if "format_version" in parts else "is missing"
        raise LorelawError("INVALID_INPUT", f"`format_version` {wrong}.", path="format_version", hint=again)
    if not 1 <= version <= (latest := exports.FORMAT_VERSION):
        message = f"{name} has format version {quoted(version)}, and this lorelaw reads versions 1 to {latest}."
        raise LorelawError("UNSUPPORTED_VERSION", message, path="format_version", hint="Upgrade lorelaw.")
    content = bytes(parts.get("content", b""))
    if data != _sealed(content, version):
        message = f"{name} fails its checksum: it was edited, damaged, or saved with another encoding or line end."
        raise LorelawError("INVALID_INPUT", message, path="sha256", hint=again)
    return parse(exports.Content, parse_json(content.decode(), name), "content")
