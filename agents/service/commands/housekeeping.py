"""`delete-session` and `backup`."""

import os
from functools import partial
from pathlib import Path

from lorelaw.agents.service.commands.saves import MIGRATION_SAVE, session_summary
from lorelaw.agents.service.replies.typed import as_json
from lorelaw.agents.service.sessions.cache import RequestContext
from lorelaw.agents.service.sessions.erasure import erase, schedule_erasure
from lorelaw.agents.service.sessions.family import members
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest
from lorelaw.contracts import replies, requests
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.io import files
from lorelaw.runtime.store.interface import Writer


def delete_session(call: RequestContext, request: requests.DeleteSession) -> replies.DeleteSessionReply:
    def act() -> tuple[replies.DeleteSessionReply, str]:
        transaction, session = call.session_cache.current, call.session_cache.record(request.session, call.role)
        others = [other.id for other in members(call, session.family) if other.id != session.id]
        saves = transaction.watch(session.family, lambda store: store.family_saves(session.family))
        automatic = [key for key in saves if key.startswith(f"{MIGRATION_SAVE}-{session.id}-")]
        kept: replies.Kept = {
            "sessions": others,
            "saves": [it.slot for key, it in saves.items() if key not in automatic],
        }
        if not request.confirm:
            message = f"Deleting the session {session.id} cannot be undone, so it needs `confirm`."
            hint = "Ask the players, then send it again with `confirm`."
            extra = {"holds": as_json(session_summary(session)), "kept": as_json(kept)}
            raise LorelawError("INVALID_INPUT", message, path="confirm", hint=hint, extra=extra)

        def delete(store: Writer) -> None:
            store.delete_session(session.id)
            for key in automatic:
                store.delete_save(key)

        transaction.defer(session.family, delete)
        transaction.locks.update(f"slot {key}" for key in automatic)
        transaction.after_commit.append(partial(call.session_cache.forget, session.id))
        schedule_erasure(call.session_cache, session.family)
        return {"deleted": session_summary(session), "kept": kept}, f"deleted the session {session.id}"

    reply = IdempotentRequest.of(call, request).once(act)
    erase(call.session_cache)
    return reply


def backup(call: RequestContext, request: requests.Backup) -> replies.BackupReply:
    hint = "Give the path of a new file, such as lorelaw-backup.db."
    if "\0" in request.file or request.file == "-" or request.file.endswith(("/", os.sep)):
        raise LorelawError("INVALID_INPUT", "A backup must go to a file.", path="file", hint=hint)
    path = Path(request.file).absolute()
    if os.path.lexists(path):
        message = f"{files.file_name(request.file)} exists, and a backup replaces nothing."
        raise LorelawError("INVALID_INPUT", message, path="file", hint=hint)
    draft = path.with_name(f".lorelaw-{os.urandom(6).hex()}.tmp")
    try:
        draft.touch(mode=0o600)  # A game's secrets are in it.
        try:
            call.session_cache.database.backup(str(draft))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as problem:
        message, hint = f"Cannot write {path}: {problem.strerror}.", "Choose a folder that you can write to."
        raise LorelawError("STORAGE_FAILED", message, path="file", hint=hint) from None
    return {"file": str(path), "bytes": path.stat().st_size}
