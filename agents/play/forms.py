"""Asking for an event's arguments, one at a time."""

from collections.abc import Sequence

from lorelaw.agents.play.menus import is_usable, values_of
from lorelaw.agents.play.player_input import Cancelled, Desk
from lorelaw.agents.service.replies.available_events import parameter
from lorelaw.agents.service.secrets.text_match import Prose, plain
from lorelaw.contracts import ir, ir_walk
from lorelaw.contracts.errors import Detail
from lorelaw.runtime.proposals import default_of, is_required
from lorelaw.runtime.state import Value
from lorelaw.runtime.values import read_value

_MOST_JUDGED = 60
"""Past so many things to choose from, all are listed, since trying each against the rules would be felt."""


def fill_in(desk: Desk, event: ir.Event, args: dict[str, Value], rest: str = "") -> None:
    """Adds to `args` as it goes, so that a safe word can be sent with whatever was given before an interruption.

    `rest` is what followed the event's name, and answers the first question if it can.
    """
    for param in sorted(event.params, key=lambda param: not is_required(param)):
        options = _options(desk, event, param, args)
        found = _from_rest(desk, param, options, rest) if rest else []
        args[param.name] = found[0] if found else answer(desk, param, options, freely=event.unblockable)
        rest = ""


def answer(desk: Desk, param: ir.Param, options: Sequence[ir.Scalar] | None, *, freely: bool = False) -> Value:
    """One argument. Enter takes the default, or cancels if there is none."""
    prompt = desk.sitting.words.name(param.name)
    default = default_of(desk.sitting.program, param)
    if param.doc:
        desk.screen.note(" ".join(desk.sitting.words.translations.get(param.doc, param.doc).split()))
    if options is None and (param.new or not isinstance(ir_walk.plain(param.type), ir.TextType)):
        prompt += f" ({parameter(desk.sitting.program, param).partition(': ')[2].partition(' =')[0]})"
    if not is_required(param):
        shown = desk.say("nothing") if default is None else desk.worded(param.type, default)
        prompt += f" [{desk.say('Enter: {value}', value=shown)}]"
    found = _typed(desk, param, prompt, freely) if options is None else _picked(desk, param, prompt, options)
    if not found and is_required(param):
        raise Cancelled
    return found[0] if found else default


def _options(desk: Desk, event: ir.Event, param: ir.Param, args: dict[str, Value]) -> Sequence[ir.Scalar] | None:
    sight = desk.sitting.sight(desk.seat)
    values = None if param.new else values_of(sight, ir_walk.plain(param.type))
    if values is None or isinstance(param.type, ir.SetType) or len(values) > _MOST_JUDGED:
        return values
    likely = [value for value in values if is_usable(sight, event, {**args, param.name: value})]
    return likely or values  # The engine then says why not.


def _from_rest(desk: Desk, param: ir.Param, options: Sequence[ir.Scalar] | None, rest: str) -> list[Value]:
    if options is None:
        return _read(desk, param, rest)
    named = [it for it in options if Prose(f"{it} {desk.worded(param.type, it)}").contains(rest)]
    return [tuple(named) if isinstance(param.type, ir.SetType) else named[0]] if len(named) == 1 else []


def _picked(desk: Desk, param: ir.Param, prompt: str, options: Sequence[ir.Scalar]) -> list[Value]:
    several = isinstance(param.type, ir.SetType)
    if not options:
        if is_required(param) and not several:
            desk.screen.warn(desk.say("There is nothing in sight to choose."))
        return [()] if several else []
    chosen = [
        options[n] for n in desk.pick(prompt, [(desk.worded(param.type, it), "") for it in options], several=several)
    ]
    if several:
        return [tuple(chosen)] if chosen or is_required(param) else []
    return [*chosen]


def _typed(desk: Desk, param: ir.Param, prompt: str, freely: bool) -> list[Value]:
    while line := (desk.ask_freely if freely else desk.ask)(prompt):
        if found := _read(desk, param, line):
            return found
        desk.screen.warn(desk.say("That does not fit here."))
    return []


def _read(desk: Desk, param: ir.Param, line: str) -> list[Value]:
    if param.new:
        return [line]
    text = plain(line) if isinstance(ir_walk.plain(param.type), ir.IntType) else line  # for full-width digits
    problems: list[Detail] = []
    raw = [part.strip() for part in text.split(",")] if isinstance(param.type, ir.SetType) else text
    value = read_value(desk.sitting.program, param.type, raw, param.name, problems)
    return [] if problems else [value]
