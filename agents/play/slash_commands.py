"""The commands that read a game or keep it. All that they show has come through the seated player's own role."""

from lorelaw.agents.host.session_client import fresh_id
from lorelaw.agents.play.journal import Journal, Past
from lorelaw.agents.play.player_input import Cancelled, Desk
from lorelaw.agents.service.replies.receipts import worded
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.limits import MAX_QUERY
from lorelaw.runtime.visibility.views import GM

_MOST_FOUND = 5


def status(desk: Desk, depth: str = "brief") -> tuple[list[str], str]:
    reply = desk.sitting.ask("status", desk.seat, depth=depth, **{"as": desk.seat})
    if depth == "brief" and not reply["lines"]:
        return status(desk, "detail")
    return reply["lines"], reply["footer"]


def history(desk: Desk, journal: Journal, wanted: int, after: int = -1) -> None:
    for past in journal.past(desk.seat, wanted):
        if past.turn > after:
            _show(desk, past)


def lookup(desk: Desk, words: str) -> None:
    sitting = desk.sitting
    sight, results = sitting.sight(desk.seat), sitting.ask("lookup", desk.seat, query=words[:MAX_QUERY])["results"]
    if not results:
        desk.screen.note(desk.say("Nothing found."))
    elif not words:
        desk.screen.facts([found["name"] for found in results if sitting.words.name(found["kind"])])
    for found in results[:_MOST_FOUND] if words else ():
        slots = [(sitting.program.slots[f"{found['kind']}.{name}"], it) for name, it in found.get("fields", {}).items()]
        lines = [
            sitting.words.phrase("{name}: {value}", name=name, value=worded(sight, slot.type, value, sitting.words))
            for slot, value in slots
            if (name := sitting.words.name(slot.name)) and value not in (None, "", found["name"])
        ]
        desk.screen.panel(found["name"], [found["text"]] if "text" in found else lines, "")


def recall(desk: Desk, words: str) -> None:
    results = desk.sitting.ask("recall", desk.seat, query=words[:MAX_QUERY])["results"] if words else []
    if not results:
        desk.screen.note(desk.say("Nothing found."))
    for entry in results[:_MOST_FOUND]:
        desk.screen.rule(desk.say("Turn {number}", number=entry["turn"]))
        desk.screen.facts(entry["receipt"] if "receipt" in entry else [entry.get("summary", "")])


def undo(desk: Desk) -> None:
    reply = desk.sitting.ask("undo", request_id=fresh_id(), revision=desk.sitting.revision())
    desk.screen.note(desk.say("Took back turn {number}.", number=reply["took_back"]["turn"]))
    _report_skipped(desk, reply)


def save(desk: Desk, slot: str) -> None:
    try:
        reply = desk.sitting.ask("save", slot=slot or None)
    except LorelawError as error:
        if error.code != "SLOT_CONFLICT":
            raise
        if not desk.confirm(desk.say("{slot} is in use. Replace it?", slot=slot)):
            raise Cancelled from None
        reply = desk.sitting.ask("save", slot=slot or None, overwrite=True)
    desk.screen.note(desk.say("Saved as {slot}.", slot=reply["slot"]))


def load(desk: Desk, slot: str) -> str:
    """The session that a save is forked into."""
    service = desk.sitting.service
    if not slot:
        saves = service.saves(game=desk.sitting.program.rules.name)["saves"]
        if not saves:
            raise LorelawError("NOT_FOUND", desk.say("There are no saves of this game."))
        rows = [(it["slot"], f"{desk.say('Turn {number}', number=it['turn'])} · {it['saved'][:10]}") for it in saves]
        if not (chosen := desk.pick(desk.say("Which save?"), rows)):
            raise Cancelled
        slot = saves[chosen[0]]["slot"]
    reply = service.load(slot=slot)
    desk.screen.note(desk.say("Loaded {slot}.", slot=slot))
    _report_skipped(desk, reply)
    return str(reply["session"])


def _report_skipped(desk: Desk, reply: Reply) -> None:
    """By name alone: the arguments and the reason may be another player's."""
    events = desk.sitting.program.events
    for name in dict.fromkeys(skipped["event"]["event"] for skipped in reply["skipped"]):
        if name in events and events[name].by == "player":
            said = "Something said outside the story no longer applies: {what}."
            desk.screen.warn(desk.say(said, what=desk.title(events[name])))


def _show(desk: Desk, past: Past) -> None:
    exchange = past.exchange
    lines = [past.summary] if desk.seat == GM and past.summary else past.receipt
    if past.turn and (exchange or lines):
        desk.screen.rule(desk.say("Turn {number}", number=past.turn))
    if exchange and exchange.words:
        desk.screen.note(f"› {exchange.words}")
    if exchange and exchange.narration:
        desk.screen.story(exchange.narration)
    desk.screen.facts(lines)
