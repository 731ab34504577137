"""Asking for an event's arguments, one at a time."""

from collections.abc import Sequence
from itertools import zip_longest

from lorelaw.agents.menus.usable import is_usable, values_of
from lorelaw.agents.play.player_input import Cancelled, PlayerInput
from lorelaw.agents.service.replies.available_events import parameter
from lorelaw.agents.service.secrets.text_match import Prose, plain
from lorelaw.contracts import ir, ir_walk
from lorelaw.contracts.errors import Detail
from lorelaw.runtime.proposals import default_of, is_required
from lorelaw.runtime.state import Value
from lorelaw.runtime.values import read_value

_MOST_JUDGED = 60
"""Past so many things to choose from, all are listed, since trying each against the rules would be felt."""


def fill_in(player_input: PlayerInput, event: ir.Event, args: dict[str, Value], rest: str = "") -> None:
    """Adds to `args` as it goes, so that a safe word can be sent with whatever was given before an interruption.

    `rest` is what followed the event's name. It answers the first questions if it can.
    """
    params = sorted(event.params, key=lambda param: not is_required(param))
    for param, given in zip_longest(params, _answers_in(rest, params)):
        options = _options(player_input, event, param, args)
        found = _from_rest(player_input, param, options, given) if given else []
        args[param.name] = found[0] if found else answer(player_input, param, options, freely=event.unblockable)


def _answers_in(rest: str, params: Sequence[ir.Param]) -> list[str]:
    """One word for each parameter if those take numbers, as in `dig 2 3`. Otherwise `rest` is for the first."""
    words = [word.rstrip(",") for word in rest.split()]
    if len(words) <= len(params) and all(isinstance(ir_walk.plain(it.type), ir.IntType) for it in params[: len(words)]):
        return words
    return [rest][: len(params)]


def answer(
    player_input: PlayerInput, param: ir.Param, options: Sequence[ir.Scalar] | None, *, freely: bool = False
) -> Value:
    """One argument. Enter takes the default, or cancels if there is none."""
    prompt = player_input.client.words.name(param.name)
    default = default_of(player_input.client.program, param)
    if param.doc:
        player_input.screen.note(" ".join(player_input.client.words.translations.get(param.doc, param.doc).split()))
    if options is None and (param.new or not isinstance(ir_walk.plain(param.type), ir.TextType)):
        prompt += f" ({parameter(player_input.client.program, param).partition(': ')[2].partition(' =')[0]})"
    if not is_required(param):
        shown = player_input.say("nothing") if default is None else player_input.worded(param.type, default)
        prompt += f" [{player_input.say('Enter: {value}', value=shown)}]"
    found = (
        _typed(player_input, param, prompt, freely)
        if options is None
        else _picked(player_input, param, prompt, options)
    )
    if not found and is_required(param):
        raise Cancelled
    return found[0] if found else default


def _options(
    player_input: PlayerInput, event: ir.Event, param: ir.Param, args: dict[str, Value]
) -> Sequence[ir.Scalar] | None:
    sight = player_input.client.sight(player_input.seat)
    values = None if param.new else values_of(sight, ir_walk.plain(param.type))
    if values is None or isinstance(param.type, ir.SetType) or len(values) > _MOST_JUDGED:
        return values
    likely = [value for value in values if is_usable(sight, event, {**args, param.name: value})]
    return likely or values  # The engine then says why not.


def _from_rest(
    player_input: PlayerInput, param: ir.Param, options: Sequence[ir.Scalar] | None, rest: str
) -> list[Value]:
    if options is None:
        return _read(player_input, param, rest)
    named = [it for it in options if Prose(f"{it} {player_input.worded(param.type, it)}").contains(rest)]
    return [tuple(named) if isinstance(param.type, ir.SetType) else named[0]] if len(named) == 1 else []


def _picked(player_input: PlayerInput, param: ir.Param, prompt: str, options: Sequence[ir.Scalar]) -> list[Value]:
    several = isinstance(param.type, ir.SetType)
    if not options:
        if is_required(param) and not several:
            player_input.screen.warn(player_input.say("There is nothing in sight to choose."))
        return [()] if several else []
    chosen = [
        options[n]
        for n in player_input.pick(
            prompt, [(player_input.worded(param.type, it), "") for it in options], several=several
        )
    ]
    if several:
        return [tuple(chosen)] if chosen or is_required(param) else []
    return [*chosen]


def _typed(player_input: PlayerInput, param: ir.Param, prompt: str, freely: bool) -> list[Value]:
    while line := (player_input.ask_freely if freely else player_input.ask)(prompt):
        if found := _read(player_input, param, line):
            return found
        if line.startswith("/") and not freely:
            player_input.ahead.appendleft(line)  # A command such as `/quit` cancels the question, and runs next.
            raise Cancelled
        player_input.screen.warn(player_input.say("That does not fit here."))
    return []


def _read(player_input: PlayerInput, param: ir.Param, line: str) -> list[Value]:
    if param.new:
        return [line]
    text = plain(line) if isinstance(ir_walk.plain(param.type), ir.IntType) else line  # for full-width digits
    problems: list[Detail] = []
    raw = [part.strip() for part in text.split(",")] if isinstance(param.type, ir.SetType) else text
    value = read_value(player_input.client.program, param.type, raw, param.name, problems)
    return [] if problems else [value]
