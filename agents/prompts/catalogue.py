"""A game's events as text for a model, and as a JSON Schema for constrained decoding. Both come from the rules."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from lorelaw.agents.service.replies.available_events import explained, parameter, signature
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Json
from lorelaw.contracts.type_formats import type_schema
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import is_required

_LEGEND = (
    "A kind's name stands for an id, `new` for an unused id and `[…]` for a list. `as` is the id of the player's "
    "character. A parameter with `?` or `= default` may be left out."
)
_OTHERS = "Other events, whose parameters come in a context's `events` or from `schema`:"
_LONGEST_TEXT = 300
_LONGEST_LIST = 8


def catalogue(program: Program, events: Sequence[ir.Event], *, with_envelope: bool) -> str:
    """Each event's signature and documentation, and the parameters of the turn itself."""
    lines = [_LEGEND]
    for event in events:
        asked = " Only on the player's explicit yes." if event.confirmed else ""
        lines.append(f"- {signature(program, event, with_actor=True)} {_one_line(event.doc)}{asked}".rstrip())
        lines += _documented(event.params)
    return "\n".join([*lines, *(_envelope(program) if with_envelope else ())])


def lean_catalogue(program: Program, events: Sequence[ir.Event], common: Collection[str]) -> str:
    """The `common` events in full, and only the names of the others."""
    lines = [_LEGEND, *(f"- {explained(program, it, with_actor=True)}" for it in events if it.name in common)]
    lines += _envelope(program)
    if others := [event.name for event in events if event.name not in common]:
        lines.append(f"{_OTHERS} {' '.join(others)}")
    return "\n".join(lines)


def _envelope(program: Program) -> list[str]:
    lines = [f"- {parameter(program, it)} {_one_line(it.doc)}".rstrip() for it in program.envelope.values()]
    return ["Beside `events`, a turn takes:", *lines] if lines else []


class AnswerSchemas:
    """Builds schemas in which every id is an existing or a spare id, and every text and list has a maximum length."""

    def __init__(self, program: Program, ids: Mapping[str, Sequence[str]], spare: Sequence[str]) -> None:
        self._program = program
        self._ids = ids
        self._spare = spare

    def events(self, events: Sequence[ir.Event], actor: str | None = None) -> Data:
        """The schema of a turn's `events`, in which a meta event stands alone. A player's must be sent as `actor`."""
        story = self._list([it for it in events if not it.meta], actor, _LONGEST_LIST)
        meta = [it for it in events if it.meta]
        return {"anyOf": [story, self._list(meta, actor, 1)]} if meta else story

    def _list(self, events: Sequence[ir.Event], actor: str | None, longest: int) -> Data:
        options: list[Json] = []
        for event in events:
            lead: Data = {"event": _one_of([event.name])}
            if event.by == "player":
                lead["as"] = _one_of([actor])
            options.append(self.fields(event.params, lead))
        return {"type": "array", "items": {"anyOf": options} if options else {}, "maxItems": longest if options else 0}

    def fields(self, params: Sequence[ir.Param], lead: Data) -> Data:
        """An object with the fields in `lead`, then `params`."""
        own = {it.name: _one_of(self._spare) if it.new else self._type(it.type) for it in params}
        return record(lead | own, [*lead, *(param.name for param in params if is_required(param))])

    def _type(self, of: ir.Type) -> Data:
        """`type_schema`, narrowed for constrained decoding: ids are listed, and texts and lists are bounded."""
        match of:
            case ir.BoolType() | ir.IntType():
                return type_schema(self._program, of)
            case ir.TextType():
                return text(_LONGEST_TEXT)
            case ir.EnumType(name):
                return _one_of(self._program.enums[name].members)
            case ir.KindType(name):
                return _one_of([*self._ids[name], *self._spare]) if name in self._ids else text(64)
            case ir.OptionalType(inner):
                return self._type(inner)  # Leaving it out is `none`.
            case ir.SetType(inner):
                return {"type": "array", "items": self._type(inner), "maxItems": _LONGEST_LIST}


def record(fields: Data, required: Sequence[str]) -> Data:
    return {"type": "object", "properties": fields, "required": list(required), "additionalProperties": False}


def text(longest: int) -> Data:
    return {"type": "string", "maxLength": longest}


def _one_of(values: Sequence[str | None]) -> Data:
    return {"enum": list(values)}


def _documented(params: Sequence[ir.Param]) -> Iterator[str]:
    return (f"  {param.name}: {_one_line(param.doc)}" for param in params if param.doc)


def _one_line(doc: str) -> str:
    return " ".join(doc.split())
