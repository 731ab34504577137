"""Events that go from the keyboard straight to the engine."""

from collections.abc import Mapping, Sequence

from lorelaw.agents.menus.menu import Choice
from lorelaw.agents.menus.usable import events_of
from lorelaw.agents.play.forms import answer, fill_in
from lorelaw.agents.play.player_input import Cancelled, PlayerInput
from lorelaw.agents.service.service import Reply
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.proposals import Proposal, Turn, is_required
from lorelaw.runtime.state import Value
from lorelaw.runtime.visibility.views import GM


class StopPlay(LorelawError):
    """A safe word could not be stored, so the game must not go on."""


def say_safe_word(player_input: PlayerInput, event: ir.Event, rest: str) -> None:
    """Sends the safe word as soon as its required arguments are known, even if later prompts are cancelled."""
    args: dict[str, Value] = {}
    try:
        fill_in(player_input, event.name, args, rest)
    finally:
        if all(param.name in args for param in event.params if is_required(param)):
            send_safe_word(player_input, event, args)


def send_safe_word(player_input: PlayerInput, event: ir.Event, args: Mapping[str, Value]) -> None:
    """Commits a safe word. From the game master's seat it is sent as the first player."""
    actor = (
        player_input.seat
        if player_input.seat != GM or event.by == "gm"
        else next(iter(player_input.client.players()), GM)
    )
    try:
        reply = player_input.client.ask("commit", actor, events=[Proposal(event, args).to_json()])
    except LorelawError as error:
        message = f"{player_input.say('The safe word was not stored. Stop play now.')} {error.message}"
        raise StopPlay(error.code, message, error.details) from None
    player_input.screen.warn(player_input.say("Done: {what}.", what=player_input.title(event)))
    player_input.screen.facts([] if player_input.passing_to else reply["receipt"])


def filled_in(player_input: PlayerInput, choice: Choice, rest: str = "", *, sure: bool = True) -> dict[str, Value]:
    """A choice's arguments, once the seated participant has given them and agreed to the whole."""
    args = dict(choice.given)
    fill_in(player_input, choice.id, args, rest)
    what = player_input.menu().spelt_out(choice.id, args)
    if (choice.confirm or not sure) and not player_input.confirm(
        player_input.say("Is this your choice: {what}?", what=what)
    ):
        raise Cancelled
    return args


def turn_of(player_input: PlayerInput, event: ir.Event, args: Mapping[str, Value]) -> Turn:
    """The turn that starts with `event`. The game master may add to it."""
    first = Proposal(event, {param.name: args[param.name] for param in event.params})
    return _whole_turn(player_input, [first]) if player_input.seat == GM and not event.meta else Turn((first,), {})


def pass_time(player_input: PlayerInput) -> Turn:
    """The game master's turn with no events."""
    return _whole_turn(player_input, [])


def send(player_input: PlayerInput, turn: Turn) -> Reply:
    """A player's turn is sent in their own role, so that a refusal tells them only what they may know."""
    return player_input.client.commit(turn.to_json(), player_input.seat)


def _whole_turn(player_input: PlayerInput, proposals: Sequence[Proposal]) -> Turn:
    """A game master's turn may need several events, and has the hooks' parameters."""
    program, chosen = player_input.client.program, list(proposals)
    events = [event for event in events_of(program, GM) if not event.meta]
    # Without hooks, two events in a turn are no different from two turns.
    while chosen and program.rules.hooks and player_input.confirm(player_input.say("Add another event to this turn?")):
        for index in player_input.pick("", [(player_input.title(event), "") for event in events]):
            args: dict[str, Value] = {}
            fill_in(player_input, events[index].name, args)
            chosen.append(Proposal(events[index], args))
    envelope = {it.name: answer(player_input, program.envelope[it.name], it) for it in player_input.menu().turn_form()}
    return Turn(tuple(chosen), envelope)
