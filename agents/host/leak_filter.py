"""Stops a model's text from showing a player a secret that they have not learnt."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from lorelaw.agents.host.session_client import SessionClient
from lorelaw.contracts import ir
from lorelaw.contracts.errors import Detail, Json, LorelawError
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.dice import SeededDice
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.proposals import Turn
from lorelaw.runtime.turns import play_turn
from lorelaw.runtime.visibility.view_diff import told
from lorelaw.runtime.visibility.views import Sight

SECRETS = ("secret", "hidden_text", "part_of_name")


def findings(client: SessionClient, text: str, reader: str, known: str = "") -> list[dict[str, str]]:
    """What `screen` finds, except what is also in `known`: the reader's own words and what they were told.

    If a name that the player typed were withheld only when it is correct, that would confirm their guess. A match runs
    across sentences, so a caller that streams must pass all the text so far.
    """
    found: list[dict[str, str]] = client.ask("screen", text=text, known=known, **{"as": reader})["findings"]
    return found


def refuse_leaks(client: SessionClient, turn: Turn, path: str, known: Mapping[str, str], said: str = "") -> None:
    """Raises SECRET_IN_TEXT if a text in `turn` would show a player something hidden, guarded or not.

    The engine screens only guarded texts, and never the texts of a player's event. Here a model wrote every text, so
    all are screened. Two exceptions: what a player `said` may go into their own event whoever hears it, and what is
    already `known` to a player may be shown to them.
    """
    problems = [
        Detail(where, "This text would show a player a secret.", "Reword it, and leave the secret out.")
        for where, text, shown in _texts(turn, path)
        if any(
            any(found["kind"] in SECRETS for found in findings(client, text, reader, known.get(reader, said * shown)))
            and (shown or _may_reach(client, turn, text, reader))
            for reader in client.players()
        )
    ]
    if problems:
        raise LorelawError("SECRET_IN_TEXT", problems[0].message, problems)


def _texts(turn: Turn, path: str) -> Iterator[tuple[str, str, bool]]:
    """Each text with its path, and whether a player sees it regardless because it is in their own event."""
    for name, value in turn.envelope.items():
        yield from ((join(path, name), text, False) for text in _strings(value))
    for index, (event, args, actor) in enumerate(turn.proposals):
        for param in event.params:
            if param.new or plain(param.type) == ir.TEXT:
                where = join(join(join(path, "events"), index), param.name)
                yield from ((where, text, actor is not None) for text in _strings(args[param.name]))


def _may_reach(client: SessionClient, turn: Turn, text: str, reader: str) -> bool:
    """Plays the turn on a copy to see whom a text reaches.

    The real dice are secret, so a turn that rolls is assumed to reach everyone.
    """
    try:
        played = play_turn(client.program, client.state(), turn, SeededDice(0))
    except LorelawError:  # The real dice might have given another result.
        return True
    if any(step.rolls for step in played.steps):
        return True
    heard = [reveal.disclosed for reveal in told(played.steps, reader)]
    return text in _strings([Sight(client.program, played.after, reader).view(), heard])


def _strings(value: Json) -> Iterable[str]:
    if isinstance(value, str):
        return [value] if value else []
    parts = [*value, *value.values()] if isinstance(value, Mapping) else value if isinstance(value, Sequence) else ()
    return [text for part in parts for text in _strings(part)]
