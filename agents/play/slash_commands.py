"""The slash commands that read, save or rewind a game. They show only replies to the seated player's own role."""

from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.play.journal import Journal, Past
from lorelaw.agents.play.player_input import Cancelled, PlayerInput
from lorelaw.agents.service.replies.receipts import worded
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.limits import MAX_QUERY
from lorelaw.runtime.visibility.views import GM

_MOST_FOUND = 5


def status(player_input: PlayerInput, depth: str = "brief") -> tuple[list[str], str]:
    reply = player_input.client.ask("status", player_input.seat, depth=depth, **{"as": player_input.seat})
    if depth == "brief" and not reply["lines"]:
        return status(player_input, "detail")
    return reply["lines"], reply["footer"]


def history(player_input: PlayerInput, journal: Journal, wanted: int, after: int = -1) -> None:
    for past in journal.past(player_input.seat, wanted):
        if past.turn > after:
            _show(player_input, past)


def lookup(player_input: PlayerInput, words: str) -> None:
    client = player_input.client
    sight, results = (
        client.sight(player_input.seat),
        client.ask("lookup", player_input.seat, query=words[:MAX_QUERY])["results"],
    )
    if not player_input.hosted:
        results = [it for it in results if player_input.menu().search.has_heard_of(it["kind"], it.get("id"))]
    if not results:
        player_input.screen.note(player_input.say("Nothing found."))
    elif not words:
        player_input.screen.facts([found["name"] for found in results if client.words.name(found["kind"])])
    for found in results[:_MOST_FOUND] if words else ():
        slots = [(client.program.slots[f"{found['kind']}.{name}"], it) for name, it in found.get("fields", {}).items()]
        lines = [
            client.words.phrase("{name}: {value}", name=name, value=worded(sight, slot.type, value, client.words))
            for slot, value in slots
            if (name := client.words.name(slot.name)) and value not in (None, "", found["name"])
        ]
        player_input.screen.panel(found["name"], [found["text"]] if "text" in found else lines, "")


def recall(player_input: PlayerInput, words: str) -> None:
    results = player_input.client.ask("recall", player_input.seat, query=words[:MAX_QUERY])["results"] if words else []
    if not results:
        player_input.screen.note(player_input.say("Nothing found."))
    for entry in results[:_MOST_FOUND]:
        player_input.screen.rule(player_input.say("Turn {number}", number=entry["turn"]))
        player_input.screen.facts(entry["receipt"] if "receipt" in entry else [entry.get("summary", "")])


def undo(player_input: PlayerInput) -> None:
    reply = player_input.client.ask("undo", request_id=fresh_id(), revision=player_input.client.revision())
    player_input.screen.note(player_input.say("Took back turn {number}.", number=reply["took_back"]["turn"]))
    _report_skipped(player_input, reply)


def save(player_input: PlayerInput, slot: str) -> None:
    try:
        reply = player_input.client.ask("save", slot=slot or None)
    except LorelawError as error:
        if error.code != "SLOT_CONFLICT":
            raise
        if not player_input.confirm(player_input.say("{slot} is in use. Replace it?", slot=slot)):
            raise Cancelled from None
        reply = player_input.client.ask("save", slot=slot or None, overwrite=True)
    player_input.screen.note(player_input.say("Saved as {slot}.", slot=reply["slot"]))


def load(player_input: PlayerInput, slot: str) -> str:
    """Loads a save, and returns the new session."""
    service = player_input.client.service
    if not slot:
        saves = service.saves(game=player_input.client.program.rules.name)["saves"]
        if not saves:
            raise LorelawError("NOT_FOUND", player_input.say("There are no saves of this game."))
        rows = [
            (it["slot"], f"{player_input.say('Turn {number}', number=it['turn'])} · {it['saved'][:10]}") for it in saves
        ]
        if not (chosen := player_input.pick(player_input.say("Which save?"), rows)):
            raise Cancelled
        slot = saves[chosen[0]]["slot"]
    reply = service.load(slot=slot)
    player_input.screen.note(player_input.say("Loaded {slot}.", slot=slot))
    _report_skipped(player_input, reply)
    return str(reply["session"])


def _report_skipped(player_input: PlayerInput, reply: Reply) -> None:
    """Lists skipped events by name only, because the arguments and the reason may be another player's secrets."""
    events = player_input.client.program.events
    for name in dict.fromkeys(skipped["event"]["event"] for skipped in reply["skipped"]):
        if name in events and events[name].by == "player":
            said = "Something said outside the story no longer applies: {what}."
            player_input.screen.warn(player_input.say(said, what=player_input.title(events[name])))


def _show(player_input: PlayerInput, past: Past) -> None:
    exchange = past.exchange
    lines = [past.summary] if player_input.seat == GM and past.summary else past.receipt
    if past.turn and (exchange or lines):
        player_input.screen.rule(player_input.say("Turn {number}", number=past.turn))
    if exchange and exchange.words:
        player_input.screen.note(f"› {exchange.words}")
    if exchange and exchange.narration:
        player_input.screen.story(exchange.narration)
    player_input.screen.facts(lines)
