"""Events that go from the keyboard straight to the engine."""

from collections.abc import Mapping, Sequence

from lorelaw.agents.play.forms import answer, fill_in
from lorelaw.agents.play.menus import events_of, values_of
from lorelaw.agents.play.player_input import Cancelled, Desk
from lorelaw.agents.service.service import Reply
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.proposals import Proposal, Turn, is_required
from lorelaw.runtime.state import Value
from lorelaw.runtime.visibility.views import GM


class StopPlay(LorelawError):
    """A safe word could not be stored, so the game must not go on."""


def say_safe_word(desk: Desk, event: ir.Event, rest: str) -> None:
    """Once it has what it must have it is sent, however the remaining questions end."""
    args: dict[str, Value] = {}
    try:
        fill_in(desk, event, args, rest)
    finally:
        if all(param.name in args for param in event.params if is_required(param)):
            send_safe_word(desk, event, args)


def send_safe_word(desk: Desk, event: ir.Event, args: Mapping[str, Value]) -> None:
    """Whoever is in the game master's seat says it for the first player."""
    actor = desk.seat if desk.seat != GM or event.by == "gm" else next(iter(desk.sitting.players()), GM)
    try:
        reply = desk.sitting.ask("commit", actor, events=[Proposal(event, args).to_json()])
    except LorelawError as error:
        message = f"{desk.say('The safe word was not stored. Stop play now.')} {error.message}"
        raise StopPlay(error.code, message, error.details) from None
    desk.screen.warn(desk.say("Done: {what}.", what=desk.title(event)))
    desk.screen.facts([] if desk.passing_to else reply["receipt"])


def choose(desk: Desk, event: ir.Event, rest: str = "", *, sure: bool = True) -> Turn:
    """The turn that starts with `event`, once the seated participant has filled it in and agreed to it."""
    args: dict[str, Value] = {}
    fill_in(desk, event, args, rest)
    question = desk.say("Is this your choice: {what}?", what=desk.spelt_out(event, args))
    if (event.confirmed or not sure) and not desk.confirm(question):
        raise Cancelled
    first = Proposal(event, args)
    return _whole_turn(desk, [first]) if desk.seat == GM and not event.meta else Turn((first,), {})


def pass_time(desk: Desk) -> Turn:
    """The game master's turn with no events."""
    return _whole_turn(desk, [])


def send(desk: Desk, turn: Turn) -> Reply:
    """A player's turn is sent in their own role, so that a refusal tells them only what they may know."""
    return desk.sitting.commit(turn.to_json(), desk.seat)


def _whole_turn(desk: Desk, proposals: Sequence[Proposal]) -> Turn:
    """A game master's turn may need several events, and has the hooks' parameters."""
    program, chosen = desk.sitting.program, list(proposals)
    events = [event for event in events_of(program, GM) if not event.meta]
    # Without hooks, two events in a turn are no different from two turns.
    while chosen and program.rules.hooks and desk.confirm(desk.say("Add another event to this turn?")):
        for index in desk.pick("", [(desk.title(event), "") for event in events]):
            args: dict[str, Value] = {}
            fill_in(desk, events[index], args)
            chosen.append(Proposal(events[index], args))
    sight = desk.sitting.sight(GM)
    envelope = {name: answer(desk, it, values_of(sight, plain(it.type))) for name, it in program.envelope.items()}
    return Turn(tuple(chosen), envelope)
