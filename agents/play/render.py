"""The render pass: a model narrates a turn to a player. It knows only what the player knows, and changes nothing."""

from collections.abc import Sequence
from functools import partial

from lorelaw.agents.host.history_summary import digest
from lorelaw.agents.host.leak_filter import findings
from lorelaw.agents.host.llm_client import Message, Model, ModelFailure, as_json
from lorelaw.agents.play.journal import Past
from lorelaw.agents.play.player_input import PlayerInput

_ATTEMPTS = 2
_LONGEST = 8000
_AGAIN = (
    "Your last draft was not shown. Write it again, naming nobody and nothing that this request does not name, and "
    "with no id, code or field name."
)


def narrate(player_input: PlayerInput, model: Model, past: Sequence[Past], direction: str, known: str) -> str:
    """Narration of the last turn in `past`, screened for secrets. `direction` must be screened already."""
    client, (*before, now) = player_input.client, past
    material = {
        "you": player_input.name_of(player_input.seat),
        "view": client.projection(player_input.seat),
        **digest([(it.turn, _parts(it)) for it in before]),
        "receipt": now.receipt,
        **({"direction": direction} if direction else {}),
    }
    for attempt in range(_ATTEMPTS):
        # Neither a rejected draft nor the findings go back to the model, since either would tell it a secret.
        asked = {**material, "note": _AGAIN} if attempt else material
        messages = [
            Message(role="system", content=client.prompts.text("render")),
            Message(role="user", content=as_json(asked)),
        ]
        told = player_input.wait_for(player_input.say("The narrator is writing…"), partial(model.complete, messages))[
            :_LONGEST
        ]
        if not findings(client, told, player_input.seat, known):
            return told
    raise ModelFailure(player_input.say("it did not pass screening"))


def _parts(past: Past) -> dict[str, str]:
    return {"changed": "; ".join(past.receipt), "told": (past.exchange and past.exchange.narration) or ""}
