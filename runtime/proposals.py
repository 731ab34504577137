"""A turn as a caller sent it, checked against the rules. Nothing here looks at the state of a game."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.contracts.ir_walk import kind_of, plain
from lorelaw.contracts.suggestions import nearest
from lorelaw.contracts.type_formats import accepted_values, article
from lorelaw.runtime.io.json_input import invalid, join
from lorelaw.runtime.program import Program
from lorelaw.runtime.queries import ordered
from lorelaw.runtime.state import Value
from lorelaw.runtime.values import quoted, read_id, read_list, read_object, read_value

Nature = Literal["story", "meta", "admin"]

MAX_EVENTS = 200
_MOST_LISTED = 30
_SENDERS = {"gm": "the game master", "player": "a player", "admin": "an admin"}


class Proposal(NamedTuple):
    """An event with all of its arguments."""

    event: ir.Event
    args: Mapping[str, Value]
    actor: str | None = None

    def to_json(self) -> dict[str, Json]:
        """The proposal as a caller would send it."""
        return step_json(*self)


class Turn(NamedTuple):
    """The events of one entry of a request, and the arguments of its hooks."""

    proposals: tuple[Proposal, ...]
    envelope: Mapping[str, Value]

    @property
    def nature(self) -> Nature:
        """Only a `story` turn takes time and runs hooks."""
        return nature_of(self.proposals[0].event) if self.proposals else "story"

    @property
    def unblockable(self) -> bool:
        """Whether this is a safe word."""
        return any(proposal.event.unblockable for proposal in self.proposals)

    def to_json(self) -> dict[str, Json]:
        """The turn as a caller would send it."""
        return {**_to_json(self.envelope), "events": [proposal.to_json() for proposal in self.proposals]}


def step_json(rule: ir.Rule, args: Mapping[str, Value], actor: str | None) -> dict[str, Json]:
    """An event, a hook or a reaction with its arguments, in the shape of a proposal."""
    sender = {} if actor is None else {"as": actor}
    return {"event": rule.name, **sender, **_to_json(args)}


def nature_of(event: ir.Event) -> Nature:
    """The sort of turn that an event belongs in."""
    return "meta" if event.meta else "admin" if event.by == "admin" else "story"


def read_turn(
    program: Program,
    raw: Json,
    path: str = "",
    *,
    senders: Collection[str] = tuple(_SENDERS),
    actor: str | None = None,
    beside: Collection[str] = ("summary",),
) -> Turn:
    """The turn in `raw`, repaired and with its defaults, or an error with everything that is wrong.

    Only events `by` one of `senders` are allowed. With `actor`, the caller is that player. Keys in `beside` are
    left for the caller to check.
    """
    reader = _Reader(program, senders, actor and unicodedata.normalize("NFC", actor))
    turn = reader.turn(raw, path, beside)
    if reader.problems:
        raise invalid("The turn", reader.problems)
    if reader.forbidden:
        raise LorelawError("FORBIDDEN", reader.forbidden[0].message, reader.forbidden)
    return turn


def is_required(param: ir.Param) -> bool:
    """Whether a caller must give a parameter. An optional one that is left out is `none`."""
    return param.default is None and not isinstance(param.type, ir.OptionalType)


def default_of(program: Program, param: ir.Param) -> Value:
    """The value of a parameter that is left out."""
    if isinstance(param.default, ir.SetOf):
        return tuple(ordered(program, param.default.inner, program.compile(param.default)(program.blank, {})))
    return param.default.value if param.default else None


class _Reader:
    def __init__(self, program: Program, senders: Collection[str], actor: str | None) -> None:
        self.problems: list[Detail] = []
        self.forbidden: list[Detail] = []
        self._program = program
        self._senders = senders
        self._actor = actor

    def turn(self, raw: Json, path: str, beside: Collection[str]) -> Turn:
        fields = read_object(raw, path, self.problems, 'A turn looks like {"events": [{"event": "…"}]}.')
        if fields is None:
            return Turn((), {})
        events = join(path, "events")
        hint = 'Give a list such as [{"event": "…"}], or [] for a turn in which nothing happens.'
        if "events" not in fields:
            self.problems.append(Detail(events, "`events` is missing.", hint))
        items = read_list(fields.get("events", []), events, self.problems, hint)
        if len(items) > MAX_EVENTS:
            message = f"A turn has at most {MAX_EVENTS} events, and this one has {len(items):,}."
            raise LorelawError("LIMIT_EXCEEDED", message, path=events, hint="Split it into several turns.")
        found = [self._proposal(item, join(events, index)) for index, item in enumerate(items)]
        turn = Turn(tuple(proposal for proposal in found if proposal), {})
        self._check_mix_of_events(turn, events)
        given = {key: value for key, value in fields.items() if key != "events" and key not in beside}
        given = _without_blanks(given, self._program.envelope.values() if turn.nature == "story" else ())
        if turn.unblockable:  # Some clients fill in every field, and that must not block a safe word.
            given = {key: value for key, value in given.items() if key not in self._program.envelope}
        return turn._replace(envelope=self._envelope(turn, given, path, beside))

    def _check_mix_of_events(self, turn: Turn, path: str) -> None:
        for event, _, _ in turn.proposals:
            if event.unblockable and len(turn.proposals) > 1:
                message = f"`{event.name}` is never refused, so it cannot share a turn with events that can be."
                self.problems.append(Detail(path, message, "Send it alone, at once."))
                return
        natures = {nature_of(event): event.name for event, _, _ in turn.proposals}
        if len(natures) > 1:
            nature: Nature = "meta" if "meta" in natures else "admin"
            message = f"`{natures[nature]}` is {article(nature)} event, so it cannot share a turn with other sorts."
            self.problems.append(Detail(path, message, "Put it in an entry of `turns` of its own."))

    def _envelope(self, turn: Turn, given: Mapping[str, Json], path: str, beside: Collection[str]) -> dict[str, Value]:
        params = self._program.envelope
        self._refuse_unknown(given, [*params, "events", *beside], path, "A turn has no field", "fields")
        sent = [key for key in given if key in params]
        if turn.nature != "story":
            message = f"A turn of {turn.nature} events runs no hooks, so it takes no"
            self.problems += [Detail(join(path, key), f"{message} `{key}`.", "Leave it out.") for key in sent]
            return {}
        if self._actor is None:
            return self._arguments(list(params.values()), given, path, "The turn")
        for key in sent:
            self.forbidden.append(Detail(join(path, key), f"Only the game master sets `{key}`.", "Leave it out."))
        for param in params.values():
            if is_required(param) and param.name not in sent:
                message = f"Each turn of this game needs `{param.name}`, which only the game master sets."
                self.forbidden.append(Detail(path, message, "Ask the host to send this event with `as`."))
        return {param.name: default_of(self._program, param) for param in params.values()}

    def _proposal(self, raw: Json, path: str) -> Proposal | None:
        fields = read_object(raw, path, self.problems, 'An event looks like {"event": "NAME", "PARAMETER": …}.')
        if fields is None:
            return None
        name = fields.get("event")
        event = self._program.events.get(unicodedata.normalize("NFC", name)) if isinstance(name, str) else None
        if event is None:
            usable = [event.name for event in self._program.rules.events if event.by in self._senders]
            message = f"There is no event {quoted(name)}." if "event" in fields else "`event` is missing."
            hint = nearest(str(name or ""), usable, "events")
            if "as" in fields and (safe := [it.name for it in self._program.rules.events if it.unblockable]):
                hint += f" If a player asked to stop or set a limit, honour it. The safe words are: {', '.join(safe)}."
            self.problems.append(Detail(join(path, "event"), message, hint))
            return None
        given = _without_blanks({key: it for key, it in fields.items() if key not in ("event", "as")}, event.params)
        names = [param.name for param in event.params]
        self._refuse_unknown(given, names, path, f"`{event.name}` has no parameter", "parameters")
        args = self._arguments(event.params, given, path, f"`{event.name}`")
        if event.by not in self._senders:
            message = f"Only {_SENDERS[event.by]} can send `{event.name}`."
            hint = "Wait for the player to choose it." if event.by == "player" else "Send another event."
            self.forbidden.append(Detail(join(path, "event"), message, hint))
            return Proposal(event, args)
        sender = None if is_blank(fields.get("as")) else fields["as"]
        return Proposal(event, args, self._sender(event, sender, join(path, "as")))

    def _sender(self, event: ir.Event, raw: Json, path: str) -> str | None:
        viewer = self._program.rules.viewer
        if event.by != "player" or viewer is None:
            if raw is not None:
                message = f"`{event.name}` is sent by {_SENDERS[event.by]}, so it has no actor."
                own = ", ".join([it.name for it in self._program.rules.events if it.by == "player"][:_MOST_LISTED])
                hint = f"Leave `as` out. A player's own events are: {own}." if own else "Leave `as` out."
                self.problems.append(Detail(path, message, hint))
            return None
        if raw is None:
            if self._actor is None:
                hint = f"Give the id of the {viewer.kind} whose player chose it."
                self.problems.append(Detail(path, f"`{event.name}` is a player's event, so it needs `as`.", hint))
            return self._actor
        actor = str(read_value(self._program, ir.KindType(viewer.kind), raw, path, self.problems))
        if self._actor not in (None, actor):
            self.forbidden.append(Detail(path, "A player acts only as their own character.", "Leave `as` out."))
        return actor

    def _arguments(
        self, params: Sequence[ir.Param], given: Mapping[str, Json], path: str, subject: str
    ) -> dict[str, Value]:
        args: dict[str, Value] = {}
        for param in params:
            place = join(path, param.name)
            if param.name in given:
                value = read_value(self._program, param.type, given[param.name], place, self.problems)
                fresh = param.new and isinstance(value, str)
                args[param.name] = read_id(str(value), place, self.problems) if fresh else value
            elif is_required(param):
                wanted = (
                    f"an id for the new {kind_of(param.type)}"
                    if param.new
                    else accepted_values(self._program, param.type)
                )
                hint = f"Give {wanted}. {param.doc}".strip()
                if len(params) > 1 or given:
                    hint += f" {subject} takes: {', '.join(it.name for it in params)}."
                if len(needed := [it.name for it in params if is_required(it)]) > 1:
                    hint += f" All of these are needed: {', '.join(needed)}."
                self.problems.append(Detail(place, f"{subject} needs `{param.name}`.", hint))
            else:
                args[param.name] = default_of(self._program, param)
        return args

    def _refuse_unknown(self, given: Collection[str], known: list[str], path: str, lead: str, plural: str) -> None:
        for key in [key for key in given if key not in known][:MAX_EVENTS]:
            self.problems.append(Detail(join(path, key), f"{lead} `{printable(key)}`.", nearest(key, known, plural)))


def is_blank(raw: Json) -> bool:
    """Whether a value is null, text of nothing but spaces, or an empty list or object."""
    return raw is None or (isinstance(raw, str) and not raw.strip()) or (isinstance(raw, list | dict) and not raw)


def _without_blanks(given: Mapping[str, Json], params: Iterable[ir.Param]) -> dict[str, Json]:
    """`given` without the blanks that stand for a field that is not used. A blank that can be meant is kept."""
    declared = {param.name: param for param in params}
    return {key: raw for key, raw in given.items() if not is_blank(raw) or _takes_blank(declared.get(key), raw)}


def _takes_blank(param: ir.Param | None, raw: Json) -> bool:
    if param is None:
        return False
    if is_required(param):  # Its error then says what was sent.
        return True
    if raw is None:
        return isinstance(param.type, ir.OptionalType)
    return not isinstance(raw, str) or (plain(param.type) == ir.TEXT and not isinstance(param.type, ir.SetType))


def _to_json(args: Mapping[str, Value]) -> dict[str, Json]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in args.items()}
