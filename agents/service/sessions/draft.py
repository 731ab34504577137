"""The working copy of a session. Nothing reaches the store until it is kept."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec.structs import replace

from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.secrets.guarded_text import guarded_reads
from lorelaw.agents.service.sessions.cache import Data, LoadedBundle, LogEntryWithStates, OpenSession, SessionCache
from lorelaw.agents.service.sessions.idempotency import as_meant, canonical
from lorelaw.agents.service.sessions.log_notes import Note, Rewind, RewindKind, Unapplied
from lorelaw.agents.service.sessions.projections import project_for_all
from lorelaw.agents.service.sessions.writing import Changes, defer_changes, write_ahead
from lorelaw.agents.service.story.request import TurnStory
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.ir import Scalar
from lorelaw.contracts.ir_walk import kind_of
from lorelaw.runtime.arguments import NotAnActor, missing_entities
from lorelaw.runtime.dice import Choice, Dice, Draw, Handful, SeededDice
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import Turn, read_turn
from lorelaw.runtime.state import State
from lorelaw.runtime.store.records import Entry, Exchange, Meta, Projection, Told
from lorelaw.runtime.turns import Played, play_turn
from lorelaw.runtime.visibility.views import GM, Sight, players

if TYPE_CHECKING:
    from lorelaw.contracts import replies
    from lorelaw.runtime.claims import Watcher

_FOCUS = 24
_HELD_BACK = "Two copies of this game were played on, so only their safe words carry over."


class Sent(NamedTuple):
    """A turn, who sent it and what they said of it."""

    turn: Turn
    role: str
    summary: str = ""
    reason: str = ""
    path: str = ""
    story: TurnStory = TurnStory()


class _MetaDice(NamedTuple):
    """Gives what a meta event spawns the same id whenever it is applied, so that a later event still names it."""

    dice: Dice
    number: int
    words: str
    """Another machine may have given the same number to another event."""

    def roll(self, draw: Draw, low: int, high: int) -> int:
        return self.dice.roll(draw, low, high)

    def roll_many(self, draw: Draw, handful: Handful) -> Sequence[int]:
        return self.dice.roll_many(draw, handful)

    def choose(self, draw: Draw, choice: Choice) -> Sequence[Scalar]:
        return self.dice.choose(draw, choice)

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        return self.dice.fresh_id(draw._replace(name=f"{draw.name}@{self.words}", times=self.number), kind, taken)


class Draft:
    """A session at its next revision."""

    def __init__(self, session_cache: SessionCache, opened: OpenSession) -> None:
        self.session = replace(opened.session, revision=opened.session.revision + 1)
        self.game = opened.game
        self.state = opened.state
        self.dice: Dice = SeededDice(opened.session.seed)
        self.entries: list[Entry] = []
        self._session_cache = session_cache
        self._opened = opened
        self._latest = opened.latest
        self.metas: list[Meta] = []
        """The meta events that this draft sends for the first time."""
        self.uncorrected = False
        """Whether to play as the first release did, which is only for following a log that it recorded."""
        self._exchanges: dict[int, list[Exchange]] = {}
        self._wholes: dict[int, tuple[bytes, bytes]] = {}
        self._unprojected: dict[int, LogEntryWithStates] = {}
        self._projections: dict[str, dict[int, Projection]] = {}

    @property
    def live(self) -> OpenSession:
        return OpenSession(self.session, self.game, self.state, self._latest)

    @property
    def _program(self) -> Program:
        program = self.game.program
        if not self.uncorrected:
            return program
        from lorelaw.runtime.first_release import as_first_released  # Only `replay` and `import` need it.

        return program.once(as_first_released, program.rules)

    def log(self) -> Iterator[Entry]:
        """The entries, kept or not, latest first."""
        return chain(reversed(self.entries), self._session_cache.entries(self.live))

    def watcher(self) -> "Watcher | None":
        """Proved rules need none."""
        if not self.session.unproved:
            return None
        from lorelaw.runtime.claims import Watcher

        claims = self.game.program.rules.claims
        return Watcher(self._program, claims=[claim for claim in claims if claim.form != "possible"])

    def send(self, sent: Sent, watcher: "Watcher | None" = None) -> Played:
        """Plays a turn for the first time. A meta event is remembered for every later `load`."""
        if sent.turn.nature != "meta":
            return self.play(sent, watcher)
        family = self.session.family
        number = self._session_cache.current.watch(family, lambda store: store.next_meta(family)) + len(self.metas)
        played, turn = self.play(sent, watcher or self.watcher(), number), sent.turn
        self.metas.append(Meta(os.urandom(8).hex(), number, turn.to_json(), sent.role, turn.unblockable, sent.reason))
        return played

    def play(
        self, sent: Sent, watcher: "Watcher | None" = None, number: int | None = None, revision: int | None = None
    ) -> Played:
        program = self._program
        dice = self.dice if number is None else _MetaDice(self.dice, number, canonical(as_meant(program, sent.turn)))
        if sent.turn.unblockable:
            from lorelaw.agents.service.sessions.safe_word import play_safe_word  # Most commits hold no safe word.

            # Claims are checked only when it is first sent. Once stored, it must survive every rewind and fork.
            played = play_safe_word(program, self.state, sent.turn, dice, sent.path, watcher)
        else:
            played = play_turn(program, self.state, sent.turn, dice, watcher or self.watcher(), sent.path)
        turn = self.session.turn + (sent.turn.nature == "story")
        entry, self.state = self.entry(sent, played, turn, number, revision), played.after
        self._add(entry, played.before)
        focus = dict.fromkeys([*_subjects(played), *self.session.focus])
        self.session = replace(self.session, turn=turn, focus=tuple(focus)[:_FOCUS])
        return played

    def entry(
        self, sent: Sent, played: Played, turn: int, number: int | None = None, revision: int | None = None
    ) -> Entry:
        """What the log keeps of a turn."""
        forward, steps = played.after.delta(played.before), played.steps
        return Entry(
            sent.turn.nature,
            self.session.game,
            self.session.revision if revision is None else revision,
            turn,
            sent.role,
            sent.turn.to_json(),
            sent.summary,
            sent.reason,
            number,
            fired=tuple(dict.fromkeys(step.rule.name for step in steps if isinstance(step.rule, ir.Reaction))),
            rolls=tuple((roll.draw.rule, roll.draw.name, roll.value) for step in steps for roll in step.rolls),
            told=tuple(
                Told(
                    it.statement.source, it.value, it.audience, guarded_reads(self.game.program, it.statement), it.holes
                )
                for step in steps
                for it in step.reveals
            ),
            forward=tuple(forward),
            backward=tuple((name, keys, played.before.get(name, keys)) for name, keys, _ in forward),
            settled=played.settled,
        )

    def begin(self, game: LoadedBundle, state: State) -> None:
        """Starts the log, or goes on under other rules, from a whole state."""
        rules, session, first = game.program.rules, self.session, not (self.session.head or self.entries)
        # The session keeps its own copy of the rules, so no edit or upgrade can change a game in progress.
        self._wholes[len(self.entries)] = (game.data, state.encode())
        self.session = replace(session, name=rules.name, version=rules.version, focus=(), rewound=session.revision)
        self.game, self.state = game, state
        self._add(Entry("start" if first else "migration", 0, session.revision, session.turn), None)

    def note(self, note: Note) -> None:
        session, content = self.session, msgspec.to_builtins(note)
        self._add(Entry("meta", session.game, session.revision, session.turn, "lorelaw", content), self.state)

    def add_exchanges(self, exchanges: Iterable[Exchange]) -> None:
        """Stores what was said and narrated with the last entry."""
        self._exchanges[len(self.entries) - 1] = list(exchanges)

    def pop(self) -> Entry:
        """Removes the last entry, and leaves the state as it is."""
        del self._unprojected[len(self.entries) - 1]
        return self.entries.pop()

    def note_rewind(self, by: RewindKind, turn: int) -> Rewind | None:
        """Logs a rewind if the game has several players, or has had."""
        cast = chain(players(self.game.program, self.state), self._session_cache.cast_so_far(self._opened))
        first = next(cast, None)
        if all(player == first for player in cast):
            return None
        rewind = Rewind(by, turn, self.session.revision)
        self.note(Note(rewind=rewind))
        return rewind

    def undo_turn(self, role: Role, by: RewindKind) -> "replies.Undone":
        """Undoes the last turn, or for `undo` a repair too, and applies again the meta events sent since."""
        history, path = self._session_cache.store.history(self.session.head), "replaces_turn" if by == "replace" else ""
        since: list[Entry] = []
        for _, entry in history:
            if entry.state is not None:
                what = "The game is at its start" if entry.kind == "start" else "A migration cannot be undone"
                hint = "To go back further, `load` a save."
                raise LorelawError("NOT_FOUND", f"{what}, so there is no turn to take back.", hint=hint)
            if entry.kind == "admin" and by == "replace":
                message = "An admin has made a repair since the last turn, so that turn cannot be replaced."
                hint = "Play on from here. `undo` would take back the repair, and a second `undo` the turn."
                raise LorelawError("FORBIDDEN", message, path=path, hint=hint)
            self.state = self.state.apply(entry.backward)
            if entry.kind != "meta":
                break
            since.append(entry)
        if entry.by_a_player and not role.may_undo_players:
            raise role.cannot_undo(entry.turn, path)
        head, parent = next(history)
        self._latest = ()
        self.session = replace(self.session, head=head, turn=parent.turn, rewound=self.session.revision)
        report = self.apply_again(
            later if later.is_note else (self._meta(later), later.revision) for later in reversed(since)
        )
        self.note_rewind(by, entry.turn)
        events = [event["event"] for event in entry.proposal["events"]]
        return {"took_back": {"turn": entry.turn, "events": events}, **report}

    def apply_again(self, items: Iterable[tuple[Meta, int | None] | Entry]) -> "replies.Reapplied":
        """Plays meta events after a rewind, each with the revision that it is logged at, and copies notes."""
        applied: list[Data] = []
        skipped: list[replies.Skipped] = []
        for item in items:
            if isinstance(item, Entry):
                self._add(replace(item, turn=self.session.turn), self.state)
                continue
            (event,) = item[0].proposal["events"]
            if error := self._apply(*item):
                skipped.append({"event": event, "code": error.code, "message": error.message})
            else:
                applied.append(event)
        return {"reapplied": applied, "skipped": skipped}

    def hear(self, meta: Meta) -> bool:
        """Plays a safe word from another session. If that is impossible, a note stops the story of this session."""
        logged = len(self.entries)
        with suppress(LorelawError):
            self._apply(meta, None)
        if len(self.entries) > logged:
            return True
        self.note(Note(unapplied=Unapplied(meta.proposal["events"][0], meta.number, meta.role)))
        return False

    def project(self) -> None:
        """Works out what each participant saw of the latest entries, after which their states can be freed."""
        for feed, projections in project_for_all(self.live, self._unprojected).items():
            self._projections.setdefault(feed, {}).update(projections)
        self._unprojected = {}

    def keep(self, about: bytes | None = None) -> OpenSession:
        """Adds the new entries and the session to the transaction's writes. A new game needs its world's `about`."""
        previous = self._opened.session if self._opened.session.id == self.session.id else None
        kept = defer_changes(self._session_cache, self.live, self._changes(), previous, about)
        return kept._replace(unstored_about=about)

    def write_ahead(self) -> OpenSession:
        """Stores the entries of a long new log, but no session. A draft of the result has this draft's revision."""
        stored = write_ahead(self._session_cache.database, self.session, self._changes())
        return OpenSession(replace(stored, revision=stored.revision - 1), self.game, self.state)

    def _changes(self) -> Changes:
        self.project()
        return Changes(self.entries, self._wholes, self.metas, self._projections, self._exchanges)

    def _add(self, entry: Entry, before: State | None) -> None:
        """Logs an entry that led to the current state."""
        self._unprojected[len(self.entries)] = LogEntryWithStates(entry, self.game, before, self.state)
        self.entries.append(entry)

    def _apply(self, meta: Meta, revision: int | None) -> LorelawError | None:
        """Plays a meta event again, and returns why it had no effect. Raises if a safe word would be lost."""
        if meta.held_back:
            return LorelawError("STALE_REVISION", _HELD_BACK)
        program, (event,) = self.game.program, meta.proposal["events"]
        try:
            versions = partial(self._session_cache.versions, self.session.family)
            from lorelaw.agents.service.sessions.meta_event_migration import counterpart  # Rarely needed.

            turn = read_turn(program, {"events": [counterpart(event, self.game, versions)]})
            if turn.nature != "meta":
                raise LorelawError("INVALID_INPUT", f"`{event['event']}` is not a meta event in these rules.")
        except LorelawError as error:
            return _unless_lost(meta, error, lost=meta.unblockable)
        from lorelaw.agents.service.sessions.safe_word import lacks_its_subject, with_free_ids

        (proposal,) = turn.proposals
        if turn.unblockable:
            turn = turn._replace(proposals=(with_free_ids(self.state, proposal),))
        before = self.state
        try:
            self.play(Sent(turn, meta.role, reason=meta.reason), number=meta.number, revision=revision)
        except LorelawError as error:
            return _unless_lost(meta, error, lost=meta.unblockable and isinstance(error, NotAnActor))
        if not (turn.unblockable and lacks_its_subject(program, before, proposal)):
            return None
        # A safe word that names a vanished entity stays in the log, where its absence would tell the sender so.
        sight = Sight(program, before, proposal.actor or GM)
        missing = missing_entities(sight, proposal.event.params, proposal.args, "")
        return LorelawError("NOT_FOUND", missing[0].message)

    def _meta(self, entry: Entry) -> Meta:
        assert entry.meta is not None
        unblockable = self.game.program.events[entry.proposal["events"][0]["event"]].unblockable
        return Meta("", entry.meta, entry.proposal, entry.role, unblockable, entry.reason)


def _unless_lost(meta: Meta, error: LorelawError, *, lost: bool) -> LorelawError:
    if not lost:
        return error
    (event,) = meta.proposal["events"]
    whose = f" from {event['as']}" if "as" in event else ""
    message = f"Going back would lose the safe word `{printable(str(event.get('event')))}`{whose}. {error.message}"
    raise LorelawError("FORBIDDEN", message, hint="Play on from here. Nothing was changed.")


def _subjects(played: Played) -> Iterable[tuple[str, str]]:
    for step in reversed(played.steps[-_FOCUS:]):
        yield from step.created[:_FOCUS]
        for param in step.rule.params:
            if kind := kind_of(param.type):
                value = step.args[param.name]
                named = value[:_FOCUS] if isinstance(value, tuple) else (value,)
                yield from ((kind, entity) for entity in named if isinstance(entity, str))
