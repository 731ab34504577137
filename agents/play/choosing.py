"""Plays the choice that the seated participant has picked or named."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from lorelaw.agents.menus.menu import Choice, title
from lorelaw.agents.menus.turns import play_choice
from lorelaw.agents.play import submit_events
from lorelaw.agents.play.keyboard_turn import KeyboardTurn
from lorelaw.agents.play.parse_input import after_word
from lorelaw.agents.play.player_input import PlayerInput
from lorelaw.runtime.visibility.views import GM


def named(player_input: PlayerInput, name: str, rest: str) -> Choice:
    """The words in `rest` answer the choice's questions, so if there are any, none is answered in advance."""
    choice = player_input.menu().choice(name)
    return replace(choice, given={}) if rest else choice


def starting(player_input: PlayerInput, line: str) -> tuple[Choice, str] | None:
    """The open choice whose name starts the line, and the rest of the line."""
    menu = player_input.menu()
    for choice in (it for it in menu.choices() if it.group != "opening"):
        for word in (title(menu.offer(choice.id), player_input.client.words), choice.id):
            if (rest := after_word(line, word)) is not None:
                return named(player_input, choice.id, rest), rest
    return None


def play(
    player_input: PlayerInput,
    choice: Choice,
    teller: KeyboardTurn | None,
    seed: Callable[[], int],
    rest: str,
    *,
    sure: bool,
) -> None:
    """At a table with a game master the event is sent alone, and `teller` narrates it. Otherwise the world answers."""
    screen, event = player_input.screen, player_input.menu().offer(choice.id).event
    if choice.free:
        screen.story("\n".join(player_input.menu().shown(choice.id)))
    elif event and event.unblockable:
        submit_events.say_safe_word(player_input, event, rest)
    elif event and (player_input.hosted or player_input.seat == GM):
        teller = None if event.meta else teller
        if teller:
            teller.harvest_runs()
        args = submit_events.filled_in(player_input, choice, rest, sure=sure)
        reply = submit_events.send(player_input, submit_events.turn_of(player_input, event, args))
        if teller:
            teller.narrate_menu_turn(reply, player_input.spelt_out(event, args))
        else:
            report(player_input, reply["receipt"])
    else:
        args = submit_events.filled_in(player_input, choice, rest, sure=sure)
        outcome = play_choice(
            player_input.client, player_input.seat, choice.id, args, seed(), script=player_input.script
        )
        if outcome.story:
            screen.story("\n\n".join(outcome.story))
        if outcome.receipt or not outcome.story:
            report(player_input, outcome.receipt)


def report(player_input: PlayerInput, receipt: Sequence[str]) -> None:
    player_input.screen.facts(receipt or [player_input.say("Nothing that you can see has changed.")])
