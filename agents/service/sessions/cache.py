"""Sessions as they stand now: read from the store, and kept in memory so that a turn costs what it changes."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple
from weakref import WeakValueDictionary

import msgspec

from lorelaw.agents.i18n.translator import Translator, read_language
from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.sessions.lru import SizedCache
from lorelaw.agents.service.sessions.snapshots import state_at
from lorelaw.agents.service.sessions.transactions import Transaction, Transactions
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.ir_walk import conjoined
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.store.interface import Reader, Store
from lorelaw.runtime.store.records import Entry, Projection, Session
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight, has_view, players

if TYPE_CHECKING:
    from pathlib import Path

    from lorelaw.agents.service.sessions.host_settings import HostSettings
    from lorelaw.contracts import replies
    from lorelaw.contracts.bundle import Bundle

Data = dict[str, Json]
"""A JSON object."""

MOST_SUGGESTED = 1000
"""How many sessions or saves are searched for the one that a mistyped name was meant to be."""

_SESSION_BUDGET = 256 * 2**20
_PROJECTION_BUDGET = 4 * 2**20
_GAME_BUDGET = 128 * 2**20
_MEMORY_PER_JSON_BYTE = 24
"""About how much memory a state or a game takes, with its indexes, for each byte of its JSON."""
_MEMORY_PER_SESSION = 32 * 2**10


class _Playable(msgspec.Struct):
    """The part of a bundle that a turn needs."""

    format_version: Literal[1, 2]
    rules: ir.Rules
    translations: dict[str, dict[str, str]] = {}


class LoadedBundle:
    """An encoded bundle, ready to play."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        playable: _Playable | Bundle
        try:
            playable = msgspec.json.decode(data, type=_Playable)
        except msgspec.DecodeError:
            playable = self.bundle  # which says what is wrong: a newer lorelaw may have stored it
        self.program = Program(playable.rules)
        self.translations = playable.translations
        self.host_settings: HostSettings | None = None
        self._words: dict[str, Translator] = {}

    @cached_property
    def bundle(self) -> "Bundle":
        from lorelaw.contracts.bundle import decode  # A commit needs only the playable part.

        return decode(self.data)

    def words(self, language: str) -> Translator:
        if language not in self._words:
            self._words[language] = Translator(self.program, language, self.translations.get(language, {}))
        return self._words[language]


class OpenSession(NamedTuple):
    """A session, with its rules and its state."""

    session: Session
    game: LoadedBundle
    state: State
    latest: tuple[tuple[int, Entry], ...] = ()
    """The last few entries of its log, latest first, if this process wrote them. Each follows its parent's id."""
    unstored: tuple[Entry, ...] = ()
    """The entries after `session.head` that this transaction is about to store, latest first."""
    unstored_about: bytes | None = None
    """The world's `about`, if this transaction is about to store it."""

    @property
    def program(self) -> Program:
        return self.game.program

    def words(self, language: str | None = None) -> Translator:
        return self.game.words(read_language(language, self.game.translations) if language else self.session.language)

    def sight(self, who: str) -> Sight:
        return Sight(self.program, self.state, who)

    def heading(self) -> "replies.Heading":
        """What every reply about a session starts with."""
        return {"session": self.session.id, "revision": self.session.revision, "turn": self.session.turn}


class LogEntryWithStates(NamedTuple):
    """An entry of the log, between its states. A start or a migration has none before it."""

    entry: Entry
    game: LoadedBundle
    before: State | None
    after: State


class SessionCache:
    """The store, with the sessions and games that were used last. Threads share it, each in its own transaction."""

    def __init__(self, store: Store, home: str, budget: int = _SESSION_BUDGET) -> None:
        self.database = store
        self.transactions = Transactions(store)
        self.upgrade_checked = False
        self.folder = home
        self._sessions = SizedCache[str, OpenSession](budget)
        self.projected = SizedCache[tuple[str, int], dict[str, Projection]](_PROJECTION_BUDGET)
        """By family and entry, and then by feed: the projections that this process stored last."""
        self._games = SizedCache[bytes, LoadedBundle](_GAME_BUDGET)
        self._games_in_use = WeakValueDictionary[bytes, LoadedBundle]()

    @property
    def home(self) -> "Path":
        from pathlib import Path  # It is slow to import, and a commit does not need it.

        return Path(self.folder)

    @property
    def current(self) -> Transaction:
        """This thread's transaction."""
        return self.transactions.current

    @property
    def store(self) -> Reader:
        return self.transactions.current.store

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Reader]:
        with self.transactions.open(write=write) as transaction:
            yield transaction.store

    def close(self) -> None:
        self.database.close()

    def open(self, name: str, role: Role) -> OpenSession:
        session, kept = self.record(name, role), self._sessions.get(name)
        if kept and kept.session == session:
            return kept
        if kept and (kept.session.family, kept.session.game) == (session.family, session.game):
            game, known = kept.game, (kept.session.head, kept.state)
        else:
            game, known = self.game(session.game), None
        opened = OpenSession(session, game, self.state_at(session.id, game, session.head, known))
        self.remember(opened)
        return opened

    def kept(self, session: Session) -> OpenSession | None:
        """The session, if it is in memory as that record has it. It needs no transaction."""
        kept = self._sessions.get(session.id)
        return kept if kept and kept.session == session else None

    def record(self, name: str, role: Role) -> Session:
        """A session's record alone, or NOT_FOUND."""
        session = self.store.session(name) if name.isprintable() else None
        if session is None:
            known = [] if role.viewer else [session.id for session in self.store.sessions(0, MOST_SUGGESTED)]
            hint = "Ask the host for the session's id." if role.viewer else nearest(name, known, "sessions")
            raise LorelawError("NOT_FOUND", f"There is no session `{printable(name)}`.", path="session", hint=hint)
        return session

    def remember(self, opened: OpenSession) -> None:
        """Caches a session as it is stored. A slow reader's older revision does not replace a newer one."""
        session, kept = opened.session, self._sessions.get(opened.session.id)
        if not (kept and kept.session.family == session.family and kept.session.revision > session.revision):
            size = _MEMORY_PER_JSON_BYTE * (session.snapshot_bytes + session.difference_bytes)
            self._sessions.put(session.id, opened, _MEMORY_PER_SESSION + size)

    def forget(self, session: str) -> None:
        self._sessions.discard(session)

    def game(self, blob: int) -> LoadedBundle:
        """The compiled game in a blob, shared by every session that plays it."""
        return self._shared(self.store.blob_digest(blob), lambda: self.store.blob(blob))

    def load_game(self, data: bytes) -> LoadedBundle:
        """The compiled game of an encoded bundle that need not be stored yet."""
        import hashlib  # Loading OpenSSL is slow, and a commit does not need it.

        return self._shared(hashlib.sha256(data).digest(), lambda: data)

    def state_at(self, session: str, game: LoadedBundle, head: int, known: tuple[int, State] | None = None) -> State:
        return state_at(self.store, session, game.program.blank, head, known)

    def entries(self, opened: OpenSession) -> Iterator[Entry]:
        """The log, latest first, read only as far as it is needed."""
        yield from opened.unstored
        yield from (entry for _, entry in opened.latest)
        if older := opened.latest[-1][0] if opened.latest else opened.session.head:
            yield from (entry for _, entry in self.store.history(older))

    def history_with_states(self, opened: OpenSession) -> Iterator[tuple[int, LogEntryWithStates]]:
        """The stored log with each entry's id and states, latest first."""
        assert not opened.unstored
        game, state = opened.game, opened.state
        whole = False
        for number, entry in self.store.history(opened.session.head):
            if whole:
                game = self.game(entry.game)
                state = self.state_at(opened.session.id, game, number)
            whole = entry.state is not None
            before = state.apply(entry.backward)
            yield number, LogEntryWithStates(entry, game, None if whole else before, state)
            state = before

    def cast_so_far(self, opened: OpenSession) -> Iterator[str]:
        """Those who play, then those who played earlier in this log, with repeats. The log is read lazily."""
        yield from players(opened.program, opened.state)
        if not (opened.session.head and opened.program.once(_can_stop_playing, opened.program.rules)):
            return
        for _, (entry, game, before, after) in self.history_with_states(opened):
            viewer = game.program.rules.viewer
            if before is None:
                yield from players(game.program, after)
            elif viewer and not game.program.reads(viewer.plays).isdisjoint(row[0] for row in entry.forward):
                yield from players(game.program, before)

    def versions(self, family: str) -> Iterator[LoadedBundle]:
        """Each set of rules that a session of the family has run under. This reads their whole logs."""
        seen = set[int]()
        for head in reversed([*(session.head for session in self.store.family(family)), *self.current.new_logs]):
            for _, entry in self.store.history(head):
                if entry.game not in seen:
                    seen.add(entry.game)
                    yield self.game(entry.game)

    def _shared(self, digest: bytes, read: Callable[[], bytes]) -> LoadedBundle:
        game = self._games_in_use.get(digest) or self._games_in_use.setdefault(digest, LoadedBundle(read()))
        self._games.put(digest, game, _MEMORY_PER_JSON_BYTE * len(game.data))
        return game


class RequestContext(NamedTuple):
    """What a command works with."""

    session_cache: SessionCache
    role: Role
    progress: Callable[[str, int, int], None] | None = None
    """Told what the prover is doing when a game must be proved, and an empty phase when that ends."""

    @contextmanager
    def session(self, name: str, *, write: bool = False) -> Iterator[OpenSession]:
        """A transaction on one session."""
        with self.session_cache.transaction(write=write):
            yield self.session_cache.open(name, self.role)

    def reader(self, opened: OpenSession, asked: str | None) -> str:
        """Whose point of view a command takes: a viewer's id, `GM` or `PUBLIC`."""
        who, viewer = self.role.point_of_view(asked), opened.program.rules.viewer
        if viewer and self.role.viewer is None and not has_view(opened.program, opened.state, who):
            hint = nearest(who, [GM, PUBLIC, *opened.state.ids(viewer.kind)], "points of view")
            raise LorelawError(
                "NOT_FOUND", f"Nobody called `{printable(who)}` has a point of view.", path="as", hint=hint
            )
        return who


def _can_stop_playing(program: Program, rules: ir.Rules) -> bool:
    """Whether play can change a part of `plays`, which a safe word then does not demand of its sender."""
    return rules.viewer is not None and not set(conjoined(rules.viewer.plays)) <= set(
        conjoined(program.safe_words.sender)
    )


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
