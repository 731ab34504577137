"""`commit`, `preview` and `undo`."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple, cast

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.service.commands.commit_request import Proposed, misspelt_fields, read_commit, repair
from lorelaw.agents.service.replies.context import Committed, Form, Reader, build_context, next_turn
from lorelaw.agents.service.replies.notices import notice_texts
from lorelaw.agents.service.replies.receipts import audience, describe, own_receipts, receipt
from lorelaw.agents.service.replies.typed import as_json
from lorelaw.agents.service.secrets.leak_check import refuse_secrets
from lorelaw.agents.service.sessions.cache import LogEntryWithStates, OpenSession, RequestContext
from lorelaw.agents.service.sessions.draft import Draft, Sent
from lorelaw.agents.service.sessions.family import refuse_if_stopped, spread_safe_words
from lorelaw.agents.service.sessions.idempotency import IdempotentRequest, as_meant, canonical, next_request_id
from lorelaw.agents.service.story.request import TurnStory
from lorelaw.contracts.errors import Detail, Json, LorelawError
from lorelaw.contracts.ir import Scalar
from lorelaw.runtime.dice import Choice, Dice, Draw, Handful
from lorelaw.runtime.io.json_input import invalid
from lorelaw.runtime.program import Program
from lorelaw.runtime.store.records import Reply
from lorelaw.runtime.turns import Played
from lorelaw.runtime.visibility.views import GM

if TYPE_CHECKING:
    from lorelaw.agents.service.story.recording import StoryRecorder
    from lorelaw.contracts import replies
    from lorelaw.contracts.requests import Undo
    from lorelaw.runtime.claims import Watcher

_ROLLED = "A turn rolled dice, so the batch ended there. Read the result, then send the rest if it still fits."
_SAID_SINCE = "This was a retry, and may have been lifted since. To say it anew, send it without request_id."
_SAID_AGAIN = "This was a retry of a safe word that had been lifted, so it was said again."


def commit(call: RequestContext, raw: Mapping[str, Json], problems: list[Detail]) -> replies.CommitReply:
    request, proposed = repair(raw, problems), None
    try:
        with _opened(call, request, problems, preview=False) as (live, proposed, words):
            return (_commit if proposed.turns else _narrate)(call, live, proposed, words)
    except LorelawError as error:
        if proposed and not proposed.safe_word:
            raise
        from lorelaw.agents.service.sessions.safe_word_request import stop_play

        raise stop_play(call, request, error) from None


def preview(call: RequestContext, raw: Mapping[str, Json], problems: list[Detail]) -> replies.PreviewReply:
    from lorelaw.runtime.claims import Watcher  # A commit of proved rules does not need it.

    with _opened(call, repair(raw, problems), problems, preview=True) as (live, proposed, words):
        if proposed.revision is not None and not proposed.safe_word:
            require_revision(call, live, proposed.revision, words, proposed.form)
        draft = Draft(call.session_cache, live)
        draft.dice = _PreviewDice(draft.dice, live.program)
        undone = _replace_turn(call, draft, proposed)
        turns: list[replies.TurnReport] = []
        stopped = ""
        for sent in _split_meta_events(proposed):
            watcher = draft.watcher() or Watcher(live.program, claims=())
            try:
                turns.append(_report(_play(call, draft, sent, watcher), GM, proposed.form))
                _story_recorder(call, safe_word=proposed.safe_word).add_turn(draft, sent)
            except _RollReached as rolls:
                before, steps = draft.state, tuple(watcher.steps)
                draft.state = steps[-1].after if steps else before
                turn = draft.session.turn + (sent.turn.nature == "story")
                entry = draft.entry(sent, Played(sent.turn, before, before, draft.state, steps), turn)
                turns.append(_report(LogEntryWithStates(entry, live.game, before, draft.state), GM, proposed.form))
                stopped = f"`{rolls.event}` rolls dice, so nothing from there on is shown or checked."
                break
        reply: replies.PreviewReply = {
            **live.heading(),
            "preview": True,
            **undone,
            "stopped": stopped,
            "turns": turns,
            "reminders": notice_texts(draft.live, "remind", words),
            "due": notice_texts(draft.live, "due", words),
        }
        if not stopped:
            del reply["stopped"]
        return reply


def undo(call: RequestContext, request: Undo) -> replies.UndoReply:
    attempt = IdempotentRequest.of(call, request, request.session)
    with call.session(request.session, write=True) as live:
        words = live.words(request.language)
        if reply := attempt.earlier():
            return cast("replies.UndoReply", reply.data)
        with _errors_for_caller(call, words):
            require_revision(call, live, request.revision, words, Form(request.lean))
            draft = Draft(call.session_cache, live)
            rewound = draft.undo_turn(call.role, "undo")
        opener, closer = next_turn(call, draft.keep(), words, request.request_id, Form(request.lean))
        data: replies.UndoReply = {**opener, **rewound, **closer}
        return attempt.remember(data, f"took back turn {live.session.turn} (revision {data['revision']})")


class _RollReached(Exception):
    """A proposed event reached a roll during a preview."""

    def __init__(self, event: str) -> None:
        self.event = event


class _PreviewDice(NamedTuple):
    """The dice of a preview. They raise `_RollReached` instead of rolling for a proposed event."""

    dice: Dice
    program: Program

    def roll(self, draw: Draw, low: int, high: int) -> int:
        return self._dice_for(draw).roll(draw, low, high)

    def roll_many(self, draw: Draw, handful: Handful) -> Sequence[int]:
        return self._dice_for(draw).roll_many(draw, handful)

    def choose(self, draw: Draw, choice: Choice) -> Sequence[Scalar]:
        return self._dice_for(draw).choose(draw, choice)

    def _dice_for(self, draw: Draw) -> Dice:
        if draw.rule in self.program.events:
            raise _RollReached(draw.rule)
        return self.dice

    def fresh_id(self, draw: Draw, kind: str, taken: Callable[[str], bool]) -> str:
        return self.dice.fresh_id(draw, kind, taken)


@contextlib.contextmanager
def _opened(
    call: RequestContext, request: Mapping[str, Json], problems: list[Detail], *, preview: bool
) -> Iterator[tuple[OpenSession, Proposed, Translator]]:
    name = request.get("session")
    if not isinstance(name, str):
        problems += misspelt_fields(request)
        raise invalid("The request", problems)
    with call.session_cache.transaction(write=not preview):
        try:
            live = call.session_cache.open(name, call.role)
        except LorelawError as error:
            raise invalid("The request", problems) if problems else error from None
        try:
            words = live.words(cast(str | None, request.get("language")))
        except LorelawError as error:
            words = live.words()
            problems += error.details
        with _errors_for_caller(call, words):
            yield live, read_commit(live.program, call.role, request, problems, preview=preview), words


@contextlib.contextmanager
def _errors_for_caller(call: RequestContext, words: Translator) -> Iterator[None]:
    """Redacts an error for the caller's role, and translates it."""
    try:
        yield
    except LorelawError as error:
        from lorelaw.runtime.visibility.redact_errors import for_player  # A commit that succeeds never needs it.

        raise words.error(for_player(error) if call.role.viewer else error) from None


def _narrate(call: RequestContext, live: OpenSession, proposed: Proposed, words: Translator) -> replies.CommitReply:
    """Stores the last turn's narration, and plays nothing."""
    require_revision(call, live, proposed.revision, words, proposed.form)
    story = _story_recorder(call)
    story.add_last(live, proposed.last_narration)
    opener, closer = next_turn(call, live, words, None, proposed.form, Committed(live, proposed.story))
    return {**opener, "turns": [], **story.remarks(), "receipt": [], **closer}


def _commit(call: RequestContext, live: OpenSession, proposed: Proposed, words: Translator) -> replies.CommitReply:
    body: list[Json] = [[as_meant(live.program, sent.turn), sent.summary, sent.reason] for sent in proposed.turns]
    # A retry may carry a newer revision. But a safe word at another revision is a new request to stop.
    body += [proposed.replaces_turn, proposed.revision if proposed.safe_word else None]
    attempt = IdempotentRequest(call, live.session.id, proposed.request_id, canonical(body))
    reply = attempt.earlier(may_conflict=not proposed.safe_word)
    if reply and (proposed.revision is not None or reply.data["revision"] == live.session.revision):
        marks = _retry_remarks(call, live, reply, proposed, words)
        from lorelaw.agents.service.sessions.safe_word_request import was_lifted

        if "sent_since" in marks and was_lifted(call, live, proposed.turns[0], reply.data["revision"]):
            marks["sent_since"] = {**marks["sent_since"], "why": words.phrase(_SAID_AGAIN)}
            return _say_safe_word(call, live, proposed, words, attempt) | {"sent_since": marks["sent_since"]}
        return {**cast("replies.CommitReply", reply.data), **marks}
    if proposed.safe_word:
        return _say_safe_word(call, live, proposed, words, attempt)
    require_revision(call, live, proposed.revision, words, proposed.form)
    if any(sent.turn.nature == "story" for sent in proposed.turns):
        refuse_if_stopped(call, live)
    draft = Draft(call.session_cache, live)
    undone = _replace_turn(call, draft, proposed)
    has_story = proposed.last_narration or any(sent.story != TurnStory() for sent in proposed.turns)
    if story := _story_recorder(call) if has_story else None:
        story.add_last(live, proposed.last_narration)
    moments: list[LogEntryWithStates] = []
    waiting = list(_split_meta_events(proposed))
    rolled_in: str | None = None
    while waiting and rolled_in in (None, waiting[0].path):
        sent = waiting.pop(0)
        moments.append(_play(call, draft, sent))
        if story:
            story.add_turn(draft, sent)
        if any(rule in live.program.events for rule, _, _ in moments[-1].entry.rolls):
            rolled_in = sent.path
    remarks: replies.StoryRemarks = story.remarks() if story else {}
    before, live = live, draft.keep()
    who, shown = call.role.viewer or GM, audience(live, call.role)
    opener, closer = next_turn(call, live, words, proposed.request_id, proposed.form, Committed(before, proposed.story))
    data: replies.CommitReply = {
        **opener,
        **undone,
        "turns": [_report(moment, who, proposed.form) for moment in moments],
        "unplayed": {"turns": list(dict.fromkeys(sent.path for sent in waiting)), "why": words.phrase(_ROLLED)},
        **remarks,
        "receipt": [line for moment in moments for line in receipt(moment, shown, words)],
        **own_receipts(live, moments if proposed.form.is_lean else (), who, words),
        **closer,
    }
    if not waiting:
        del data["unplayed"]
    names = [event["event"] for moment in moments for event in moment.entry.proposal["events"]]
    did = f"played {', '.join(names[:20]) or 'an empty turn'} (revision {live.session.revision})"
    return attempt.remember(data, did, len(moments))


def _say_safe_word(
    call: RequestContext, live: OpenSession, proposed: Proposed, words: Translator, attempt: IdempotentRequest
) -> replies.CommitReply:
    from lorelaw.agents.service.sessions.safe_word_request import send_safe_word

    call.session_cache.current.priority = "urgent"
    draft = Draft(call.session_cache, live)
    moment, remarks = send_safe_word(call, draft, proposed.turns[0], words)
    story = _story_recorder(call, proposed.unread, safe_word=True)
    story.add_last(live, proposed.last_narration)
    story.add_turn(draft, proposed.turns[0])
    remarks.update(story.remarks())
    before, live = live, draft.keep()
    if (failed := spread_safe_words(call, live.session, draft.metas)) and call.role.viewer is None:
        remarks["not_applied_in"] = failed
    try:
        lines = receipt(moment, audience(live, call.role), words)
        turns = [_report(moment, call.role.viewer or GM, proposed.form)]
        opener, closer = next_turn(
            call, live, words, proposed.request_id, proposed.form, Committed(before, proposed.story)
        )
        data: replies.CommitReply = {**opener, "turns": turns, **remarks, "receipt": lines, **closer}
        if proposed.form.is_lean:
            data.update(own_receipts(live, [moment], call.role.viewer or GM, words))
    except LorelawError:  # The game's own lines can exceed a limit. The safe word must still be stored.
        next_id = next_request_id(call, live.session.id, live.session.revision, proposed.request_id)
        opener, turns = {**live.heading(), "next_request_id": next_id}, [{"turn": live.session.turn}]
        empty: replies.LeanContext = {}
        data = {**opener, **remarks, "turns": turns, "receipt": [], "footer": "", "context": empty}
    name = proposed.turns[0].turn.proposals[0].event.name
    return attempt.remember(data, f"played {name} (revision {live.session.revision})", 1)


def _story_recorder(call: RequestContext, unread: Sequence[Detail] = (), *, safe_word: bool = False) -> StoryRecorder:
    from lorelaw.agents.service.story.recording import StoryRecorder  # A commit with no story does not need it.

    return StoryRecorder(call, unread, safe_word=safe_word)


def _report(moment: LogEntryWithStates, who: str, form: Form) -> replies.TurnReport:
    if not form.is_lean:
        return describe(moment, who)
    from lorelaw.agents.service.replies.lean_reports import lean_report

    return lean_report(moment, who)


def _split_meta_events(proposed: Proposed) -> Iterator[Sent]:
    """The turns, with each meta event split into its own entry, so that a rewind can keep or skip each one."""
    for sent in proposed.turns:
        if sent.turn.nature != "meta" or len(sent.turn.proposals) == 1:
            yield sent
        else:
            *others, last = (sent._replace(turn=sent.turn._replace(proposals=(it,))) for it in sent.turn.proposals)
            yield from (*(one._replace(story=TurnStory()) for one in others), last)


def _play(call: RequestContext, draft: Draft, sent: Sent, watcher: Watcher | None = None) -> LogEntryWithStates:
    program = draft.game.program
    if sent.turn.unblockable:
        from lorelaw.agents.service.sessions.safe_word_request import send_safe_word

        return send_safe_word(call, draft, sent, draft.live.words())[0]
    try:
        played = draft.send(sent, watcher)
    except LorelawError as error:
        from lorelaw.agents.service.replies.refusals import explained  # A commit that succeeds never needs it.

        raise explained(error, call.role, draft, sent) from None
    if call.role.viewer is None:
        refuse_secrets(program, played, sent.path, draft.log)
    return LogEntryWithStates(draft.entries[-1], draft.game, played.before, played.after)


def _replace_turn(call: RequestContext, draft: Draft, proposed: Proposed) -> replies.Undone:
    if not proposed.replaces_turn:
        return {}
    last = draft.session.turn
    if proposed.replaces_turn is not True and proposed.replaces_turn != last:
        message = f"Only the last turn can be replaced, and that is turn {last}."
        raise LorelawError(
            "INVALID_INPUT", message, path="replaces_turn", hint=f"Give {last} or true, or `undo` first."
        )
    return draft.undo_turn(call.role, "replace")


def _retry_remarks(
    call: RequestContext, live: OpenSession, reply: Reply, proposed: Proposed, words: Translator
) -> replies.RetryRemarks:
    """The keys that a retry adds to the first reply, if its turns were undone or its safe word may have been lifted."""
    revision = reply.data["revision"]
    played = (entry for entry in call.session_cache.entries(live) if not entry.is_note)
    entries = list(takewhile(lambda entry: entry.revision >= revision, played))
    marks: replies.RetryRemarks = (
        {} if sum(entry.revision == revision for entry in entries) == reply.entries else {"undone": True}
    )
    if proposed.safe_word:
        later = (it.proposal["events"][0] for it in reversed(entries) if it.kind == "meta" and it.revision > revision)
        actor = proposed.turns[0].turn.proposals[0].actor
        safe_words = {event.name for event in live.program.rules.events if event.unblockable}
        if own := [it["event"] for it in later if it.get("as") == actor and it["event"] not in safe_words]:
            marks["sent_since"] = {"events": list(dict.fromkeys(own)), "why": words.phrase(_SAID_SINCE)}
    return marks


def require_revision(
    call: RequestContext, live: OpenSession, revision: int | None, words: Translator, form: Form | None = None
) -> None:
    current, form = live.session.revision, form or Form()
    if revision != current:
        context = build_context(call, live, Reader.of(call, call.role.viewer or GM, words, form))
        raise LorelawError(
            "STALE_REVISION",
            f"The session is at revision {current}, not {revision}.",
            path="revision",
            hint=f"Read `error.context`, and if the request still makes sense send it with revision {current}.",
            extra={"revision": current, "context": as_json(context)},
        )
    if form.since is not None:
        from lorelaw.agents.service.sessions.revisions import require_past

        require_past(live, form.since)
