"""`doctor`: whether this installation can run a game, and what to do if not."""

import os
import platform
import sqlite3
from collections.abc import Callable
from functools import partial

from lorelaw import __version__
from lorelaw.agents.service.replies.typed import as_json
from lorelaw.agents.service.sessions.cache import RequestContext
from lorelaw.agents.service.sessions.erasure import erase
from lorelaw.compiler.build import compile_game
from lorelaw.compiler.prover.bundled_proofs import is_proved
from lorelaw.compiler.sources import bundled_games
from lorelaw.contracts import replies, requests
from lorelaw.contracts.errors import Detail, LorelawError
from lorelaw.runtime.io.data_dir import make_directory, write_atomically

_OLDEST_SQLITE = (3, 24)


def doctor(call: RequestContext, request: requests.Doctor) -> replies.DoctorReply:
    examinations: dict[str, Callable[[], str]] = {
        "python": _python,
        "write": partial(_write, call),
        "store": partial(_store, call),
        **{f"game:{name}": partial(_game, name) for name in bundled_games()},
    }
    checks: list[replies.Check] = []
    failures: dict[str, LorelawError] = {}
    for name, examine in examinations.items():
        try:
            checks.append({"check": name, "ok": True, "found": examine()})
        except LorelawError as error:
            failures[name] = error
            checks.append({"check": name, "ok": False, "found": error.message})
    home = call.session_cache.home
    data: replies.DoctorReply = {
        "version": __version__,
        "home": str(home),
        "input_folder": str(home / "input"),
        "checks": checks,
    }
    if failures:
        details = [Detail(name, it.message, it.details[0].hint if it.details else "") for name, it in failures.items()]
        raise LorelawError(next(iter(failures.values())).code, details[0].message, details, extra=as_json(data))
    return data


def _python() -> str:
    found = f"Python {platform.python_version()} with SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        hint = f"Install a Python with SQLite {'.'.join(map(str, _OLDEST_SQLITE))} or newer."
        raise LorelawError("UNSUPPORTED_VERSION", f"{found} is too old.", hint=hint)
    return found


def _write(call: RequestContext) -> str:
    folder = make_directory(make_directory(call.session_cache.home) / "input")
    probe = folder / f"probe-{os.getpid()}"
    write_atomically(probe, bytes(4096))
    probe.unlink()
    return f"{folder} takes files"


def _store(call: RequestContext) -> str:
    with call.session_cache.database.write([]):
        pass  # This fails if the store cannot be written to.
    with call.session_cache.transaction(write=False) as store:
        if problems := store.problems():
            hint = "`export` each session that still opens, move the database away, and `import` them."
            raise LorelawError("STORAGE_FAILED", f"The database is damaged. {problems[0]}", hint=hint)
    erase(call.session_cache)
    return f"every record is intact in {call.session_cache.database}"


def _game(name: str) -> str:
    bundle = compile_game(name)
    # Proving a large game takes a minute, so this only looks for the record that ships with it.
    proof = "is proved" if is_proved(bundle) else "is not on record as proved, so the first `new` will prove it"
    return f"version {bundle.rules.version} {proof}; worlds: {', '.join(bundle.worlds)}"
