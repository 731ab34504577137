"""Sessions as they stand now: read from the store, and kept in memory so that a turn costs what it changes."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import msgspec

from lorelaw.agents.i18n.translator import Translator, read_language
from lorelaw.agents.service.roles import Role
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Bundle, decode
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.ir_walk import conjoined
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State
from lorelaw.runtime.store.interface import Store
from lorelaw.runtime.store.records import Entry, Session
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight, has_view, players

if TYPE_CHECKING:
    from lorelaw.contracts import replies

Data = dict[str, Json]
"""A JSON object."""

_KEPT = 16


class _Playable(msgspec.Struct):
    """The part of a bundle that a turn needs."""

    format_version: Literal[1, 2]
    rules: ir.Rules
    translations: dict[str, dict[str, str]] = {}


class LoadedBundle:
    """An encoded bundle, ready to play."""

    def __init__(self, data: bytes) -> None:
        playable: _Playable | Bundle
        try:
            playable = msgspec.json.decode(data, type=_Playable)
        except msgspec.DecodeError:
            playable = decode(data)  # which says what is wrong: a newer lorelaw may have stored it
        self.data = data
        self.program = Program(playable.rules)
        self.translations = playable.translations
        self._words: dict[str, Translator] = {}

    @cached_property
    def bundle(self) -> Bundle:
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
    latest: tuple[Entry, ...] = ()
    """The last few entries of its log, latest first, if this process wrote them."""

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
    """The store, and the sessions lately used."""

    def __init__(self, store: Store, home: Path) -> None:
        self.store = store
        self.home = home
        self._lives: dict[str, OpenSession] = {}
        self._pending: list[OpenSession] = []
        self._lock = threading.Lock()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Store]:
        with self._lock:
            self._pending = []
            with self.store.transaction(write=write):
                yield self.store
            for opened in self._pending:
                self._keep(opened)

    def close(self) -> None:
        with self._lock:
            self.store.close()

    def put(self, opened: OpenSession) -> None:
        """Stores a session. Memory follows only once that is durable."""
        self.store.put_session(opened.session)
        self._pending.append(opened)

    def open(self, name: str, role: Role) -> OpenSession:
        session = self.store.session(name) if name.isprintable() else None
        if session is None:
            known = [] if role.viewer else [session.id for session in reversed(self.store.sessions())]
            hint = "Ask the host for the session's id." if role.viewer else nearest(name, known, "sessions")
            raise LorelawError("NOT_FOUND", f"There is no session `{printable(name)}`.", path="session", hint=hint)
        kept = self._lives.get(name)
        if kept and (kept.session.family, kept.session.game) == (session.family, session.game):
            game, known_state = kept.game, (kept.session.head, kept.state)
        else:
            game, known_state = self.game(session.game), None
        latest = kept.latest if kept and kept.session == session else ()
        opened = OpenSession(session, game, self.state_at(session.id, game, session.head, known_state), latest)
        self._keep(opened)
        return opened

    def game(self, blob: int) -> LoadedBundle:
        return LoadedBundle(self.store.blob(blob))

    def state_at(self, session: str, game: LoadedBundle, head: int, known: tuple[int, State] | None = None) -> State:
        """The state after an entry, from the nearest state before it that is `known`, a snapshot or stored whole."""
        if known and known[0] == head:
            return known[1]
        blank, snapshot, since = game.program.blank, self.store.snapshot(session), []
        for number, entry in self.store.history(head):
            if known and number == known[0]:
                base = known[1]
            elif snapshot and number == snapshot.entry:
                base = blank.decode(snapshot.state)
            elif entry.state is not None:
                base = blank.decode(self.store.blob(entry.state))
            else:
                since.append(entry)
                continue
            return base.apply(row for later in reversed(since) for row in later.forward)
        raise AssertionError("the store refuses a log that has no start")

    def entries(self, opened: OpenSession) -> Iterator[Entry]:
        """The log, latest first, read only as far as it is needed."""
        yield from opened.latest
        yield from (entry for _, entry in islice(self.store.history(opened.session.head), len(opened.latest), None))

    def moments(self, opened: OpenSession) -> Iterator[LogEntryWithStates]:
        """The log with its states, latest first."""
        game, state = opened.game, opened.state
        whole = False
        for number, entry in self.store.history(opened.session.head):
            if whole:
                game = self.game(entry.game)
                state = self.state_at(opened.session.id, game, number)
            whole = entry.state is not None
            before = state.apply(entry.backward)
            yield LogEntryWithStates(entry, game, None if whole else before, state)
            state = before

    def cast_so_far(self, opened: OpenSession) -> Iterator[str]:
        """Those who play, then those who played earlier in this log, with repeats. The log is read lazily."""
        yield from players(opened.program, opened.state)
        if not (opened.session.head and opened.program.once(_can_stop_playing, opened.program.rules)):
            return
        for entry, game, before, after in self.moments(opened):
            viewer = game.program.rules.viewer
            if before is None:
                yield from players(game.program, after)
            elif viewer and not game.program.reads(viewer.plays).isdisjoint(row[0] for row in entry.forward):
                yield from players(game.program, before)

    def versions(self, family: str) -> Iterator[LoadedBundle]:
        """Each set of rules that a session of the family has run under. This reads their whole logs."""
        seen = set[int]()
        for session in reversed(self.store.family(family)):
            for _, entry in self.store.history(session.head):
                if entry.game not in seen:
                    seen.add(entry.game)
                    yield self.game(entry.game)

    def _keep(self, opened: OpenSession) -> None:
        self._lives.pop(opened.session.id, None)
        self._lives[opened.session.id] = opened
        if len(self._lives) > _KEPT:
            del self._lives[next(iter(self._lives))]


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
