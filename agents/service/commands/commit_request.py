"""The shape of a commit, and the caller's authority to send it. Neither depends on the state of the game."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple, cast

from lorelaw.agents.service.replies.context import Form
from lorelaw.agents.service.roles import Role
from lorelaw.agents.service.sessions.draft import Sent
from lorelaw.agents.service.story import request as story
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.limits import MAX_BATCH
from lorelaw.contracts.suggestions import close_matches, did_you_mean, nearest
from lorelaw.runtime.io.json_input import MAX_DETAILS, invalid, join, unquote
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import read_turn

_FIELDS: dict[str, tuple[type, ...]] = {
    "session": (str,),
    "request_id": (str,),
    "revision": (int,),
    "turns": (list,),
    "events": (list,),
    "summary": (str,),
    "reason": (str,),
    "replaces_turn": (bool, int),
    "language": (str,),
    "encoding_check": (str,),
}
_OF_A_TURN = ("events", "summary", "reason")
_OF_THE_REPLY = ("lean", "since")
"""Fields that a game's hooks may also declare. Beside `events` such a name is then the hook's."""


class Proposed(NamedTuple):
    """A well-formed commit that the caller may send."""

    request_id: str | None
    revision: int | None
    turns: list[Sent]
    replaces_turn: int
    """The turn to take back first. `True` is the last one, whatever its number."""
    last_narration: tuple[story.Passage, ...] = ()
    unread: tuple[Detail, ...] = ()
    """What is wrong with the story that came with a safe word, and was left out."""
    form: Form = Form()

    @property
    def story(self) -> list[str]:
        """All that the request says and narrates."""
        told = (passage for sent in self.turns for passage in (*sent.story.said, *sent.story.narration))
        return [passage.text for passage in (*self.last_narration, *told)]

    @property
    def safe_word(self) -> bool:
        return bool(self.turns) and self.turns[0].turn.unblockable


def needs_no_repair(request: Mapping[str, Json]) -> bool:
    """Whether the request's own fields already fit the `Commit` model.

    This avoids importing pydantic, which takes about 15 times as long as a commit.
    """
    return "session" in request and all(
        type(value) in _FIELDS[key] and value != "" and not (isinstance(value, int) and value < 0)
        for key, value in request.items()
        if key in _FIELDS
    )


def repair(request: Mapping[str, Json], problems: list[Detail]) -> Mapping[str, Json]:
    """`request` with its own fields converted to their types.

    An invalid field becomes `None`, and is added to `problems`.
    """
    if needs_no_repair(request):
        return request
    from lorelaw.contracts.requests import Commit
    from lorelaw.contracts.validation import parse

    # The turns are left to the runtime, which knows the game's events.
    own = {key: value for key, value in request.items() if key in _FIELDS and key not in ("turns", "events")}
    try:
        repaired = parse(Commit, own).model_dump(include=set(own))
    except LorelawError as error:
        problems += error.details
        wrong = {detail.path for detail in error.details}
        rest = {"session": "?"} | {key: value for key, value in own.items() if key not in wrong}
        repaired = parse(Commit, rest).model_dump(include=set(own) - wrong) | dict.fromkeys(wrong)
    return {**request, **repaired}


def misspelt_fields(request: Mapping[str, Json]) -> list[Detail]:
    """Keys that look like misspelt fields. Other unknown keys pass, since the game's hooks may declare them."""
    absent = [key for key in _FIELDS if request.get(key) is None]
    return [
        Detail(join("", key), f"A request has no field `{printable(key)}`.", did_you_mean(close))
        for key in islice(request, MAX_DETAILS)
        if key not in _FIELDS and (close := close_matches(key, absent, cutoff=0.75))
    ]


def read_commit(
    program: Program, role: Role, request: Mapping[str, Json], problems: list[Detail], *, preview: bool
) -> Proposed:
    """Validates a repaired request. It reports every problem with the shape, or else what the role may not send."""
    turns: list[Sent] = []
    forbidden: list[LorelawError] = []
    alone = not preview and story.is_narration_alone(program, request)
    entries = [] if alone else _entries(request, problems)
    last = story.read_last(role, request, problems) if alone or request.get("turns") is not None else ()
    for path, raw in entries:
        try:
            turns.append(_sent(program, role, raw, path, request.get("reason"), problems))
        except LorelawError as error:
            if error.code == "FORBIDDEN":
                forbidden.append(error)
            elif error.code == "INVALID_INPUT":
                problems += error.details
            else:
                raise
    replaces = cast(int, request.get("replaces_turn") or False)
    form = _form(program, request, problems)
    safe_words = [sent for sent in turns if sent.turn.unblockable]
    if safe_words and (len(entries) > 1 or replaces):
        message = (
            f"`{safe_words[0].turn.proposals[0].event.name}` is never refused, so it goes in a request of its own."
        )
        problems.append(Detail(safe_words[0].path, message, "Send it alone, at once."))
    unread = tuple(filter(story.is_about_story, problems)) if safe_words else ()
    if unread:
        problems[:] = [problem for problem in problems if problem not in unread]
        turns, last = [sent._replace(story=story.TurnStory()) for sent in turns], ()
    if safe_words:  # A safe word needs none of these fields, so an invalid one must not block it.
        has_text = any(plain(param.type) == ir.TEXT for param in safe_words[0].turn.proposals[0].event.params)
        needless = ("request_id", "revision", "language", *_OF_THE_REPLY, *([] if has_text else ["encoding_check"]))
        problems[:] = [problem for problem in problems if problem.path not in needless]
    elif not preview:
        _require_id_and_revision({"request_id": "unused", **request} if alone else request, problems)
    if problems:
        raise invalid("The request", problems)
    role.require("commit")
    if forbidden:
        raise forbidden[0]
    if role.viewer is not None:
        _require_one_event(role, turns, replaces)
    last = last or (turns[0].story.last_narration if turns else ())
    request_id, revision = cast(str | None, request.get("request_id")), cast(int | None, request.get("revision"))
    # Narration of a turn that is being replaced goes with that turn.
    return Proposed(request_id, revision, turns, replaces, () if replaces else last, unread, form)


def _form(program: Program, request: Mapping[str, Json], problems: list[Detail]) -> Form:
    own = [key for key in _OF_THE_REPLY if key not in program.envelope or request.get("turns") is not None]
    given = {key: request[key] for key in own if request.get(key) is not None}
    lean, since = given.get("lean", False), given.get("since", 0)
    if type(lean) is bool and type(since) is int and since >= 0:
        return Form(lean, since if "since" in given else None)
    from lorelaw.contracts.requests import Commit
    from lorelaw.contracts.validation import parse

    try:
        repaired = parse(Commit, {"session": "?", **given})
    except LorelawError as error:
        problems += error.details
        return Form()
    return Form(repaired.lean, repaired.since)


def _entries(request: Mapping[str, Json], problems: list[Detail]) -> list[tuple[str, Json]]:
    """Each turn of a request, with its path."""
    if request.get("turns") is None or (request["turns"] in ([], "") and request.get("events")):
        return [("", {key: value for key, value in request.items() if key not in _FIELDS or key in _OF_A_TURN})]
    for key, value in request.items():
        if key in story.OF_A_TURN and value is not None:
            problems.append(Detail(key, f"`{key}` cannot stand beside `turns`.", "Move it into an entry of `turns`."))
        elif key not in (*_FIELDS, *_OF_THE_REPLY, *story.OF_A_TURN, story.LAST):
            hint = nearest(key, list(_FIELDS), "fields") + " A turn's own fields go inside `turns`."
            problems.append(Detail(join("", key), f"A request has no field `{printable(key)}`.", hint))
        elif key in ("events", "summary") and value is not None:
            problems.append(Detail(key, f"`{key}` cannot stand beside `turns`.", "Move it into an entry of `turns`."))
    turns = unquote(request["turns"])
    if not isinstance(turns, list | tuple) or not turns:
        hint = 'Give [{"events": [{"event": "…"}]}], or for one turn just "events".'
        problems.append(Detail("turns", f"`turns` must be a list of 1 to {MAX_BATCH} turns.", hint))
        return []
    if len(turns) > MAX_BATCH:
        message = f"A request has at most {MAX_BATCH} turns."
        raise LorelawError("LIMIT_EXCEEDED", message, path="turns", hint="Send the rest in another request.")
    return [(join("turns", index), unquote(raw)) for index, raw in enumerate(turns)]


def _sent(program: Program, role: Role, raw: Json, path: str, shared_reason: Json, problems: list[Detail]) -> Sent:
    fields = raw if isinstance(raw, Mapping) else {}
    said = {"summary": fields.get("summary"), "reason": fields.get("reason", shared_reason)}
    for key, value in said.items():
        if not isinstance(value, str | None):
            problems.append(Detail(join(path, key), f"`{key}` must be text.", "Put it in quotes."))
    # A hook may have a parameter called `reason`, but an admin's turn runs no hooks.
    beside = [key for key in said if key not in program.envelope or role.name == "admin"]
    # In the short form, a misspelt key is as likely to be the request's as the turn's.
    beside += [key for key in (*_FIELDS, *_OF_THE_REPLY) if not path and key not in (*_OF_A_TURN, *program.envelope)]
    beside += story.own_fields(program)
    told = story.read_turn_story(program, role, fields, path, problems)
    turn = read_turn(program, raw, path, senders=role.sends, actor=role.viewer, beside=beside)
    summary, reason = (str(value or "") for value in said.values())
    if role.name == "admin" and not turn.proposals:
        raise role.forbidden("play a turn of the story", path=path, hint="Send an admin event.")
    if role.name == "admin" and not reason.strip():
        hint = "Add `reason`: a sentence on why this repair is needed. It is logged."
        problems.append(Detail(join(path, "reason"), "A repair needs a `reason`.", hint))
    return Sent(turn, str(role), summary, reason, path, told)


def _require_id_and_revision(request: Mapping[str, Json], problems: list[Detail]) -> None:
    wanted = {
        "request_id": "Give any text that you have not used yet, such as the last reply's `next_request_id`.",
        "revision": "Give a whole number: the `revision` of the last reply, or of `context`.",
    }
    reported = {problem.path for problem in problems}
    for key, hint in wanted.items():
        if request.get(key) is None and key not in reported:
            problems.append(Detail(key, f"`{key}` is missing.", hint))


def _require_one_event(role: Role, turns: Sequence[Sent], replaces: int) -> None:
    if replaces:
        raise role.forbidden("take a turn back", path="replaces_turn", hint="Ask the game master to undo it.")
    if [len(sent.turn.proposals) for sent in turns] != [1]:
        raise role.forbidden("send anything but a single event", path="events", hint="Send one event per request.")
