"""A seat's screen: a player's, the game master's or the spectator's."""

from lorelaw.agents.menus.usable import events_of, is_usable
from lorelaw.agents.server.screens import formats
from lorelaw.agents.server.screens.choices import choices, has_ended, questions
from lorelaw.agents.server.screens.facts import facts
from lorelaw.agents.server.screens.viewpoint import SeatViewpoint, Viewpoint
from lorelaw.agents.server.seats import Seat
from lorelaw.agents.service.new_game.world_patches import in_language
from lorelaw.agents.service.replies.notices import footer
from lorelaw.agents.service.replies.receipts import worded
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import plain
from lorelaw.runtime.visibility.views import GM

_TO_MOVE = "to_move"
"""The global in which `std.seats` keeps whose turn it is."""
_MOST_NAMES_PER_KIND = 200
_LATELY = 12


def screen(asker: Seat, request: formats.ScreenRequest) -> formats.Screen:
    seat = asker if request.who is None else asker.seen_as(request.who)
    at = SeatViewpoint(seat, request.language)
    about, language = at.about, at.words.language
    offered, rules = choices(at), at.program.rules
    texts = (in_language(about.summary, language), at.words.translations.get(rules.doc, rules.doc).replace("\n", " "))
    made: formats.Screen = {
        "role": "player" if at.is_player else "gm" if seat.name == GM else "spectator",
        "is_story": at.part(_is_story),
        "revision": at.revision,
        "last_event": seat.held.last_event,
        "about": "\n\n".join(filter(None, (*texts, in_language(about.guide, language)))),
        "table": seat.info(),
        "footer": seat.renumbered({"footer": footer(seat.opened, seat.name, at.words)}, at.words)["footer"],
        "facts": facts(at),
        "to_move": _to_move(at, offered),
        "ending": _ending(at),
        "choices": offered,
        "turn_questions": at.part(_turn_questions) if seat.name == GM else [],
        "vocabulary": _vocabulary(at),
    }
    if seat is not asker:
        entries = seat.call("log", {"language": language})["entries"]
        made["lately"] = [line for entry in entries for line in entry.get("receipt", ())][-_LATELY:]
    return made


def _turn_questions(at: Viewpoint) -> list[formats.Question]:
    return questions(at, at.menu.turn_form())


def _is_story(at: Viewpoint) -> bool:
    return any(not event.meta for event in events_of(at.program, GM))


def _to_move(at: SeatViewpoint, offered: list[formats.Choice]) -> list[str]:
    """In a story anyone may act at any time, so nobody is listed, unless the game also keeps whose turn it is."""
    players = at.seat.record.players
    if at.part(_is_story) and _whose_turn(at) is None:
        return []

    def has_a_move(player: str) -> bool:
        if player == at.sight.who:
            return any(it["group"] not in ("meta", "safe_word") and "shown" not in it for it in offered)
        viewer = at.program.rules.viewer
        if not (viewer and at.sight.sees_entity(viewer.kind, player)):
            return False
        return _moves(at, player)

    # A move may need a card that this seat cannot see.
    return [it for it in players if has_a_move(it)] or [it for it in players if it == _whose_turn(at) != at.sight.who]


def _whose_turn(at: Viewpoint) -> object:
    return at.sight.value(_TO_MOVE) if "std.seats" in at.program.rules.packs and at.sight.sees(_TO_MOVE) else None


def _ending(at: SeatViewpoint) -> str:
    """A game of `std.seats` is over once it has begun, it is nobody's turn, and nobody has a move."""
    told = at.menu.ending() if at.part(has_ended) else None
    begun = "std.seats" in at.program.rules.packs and at.sight.value("begun") and _whose_turn(at) is None
    is_over = told is not None or (begun and not any(_moves(at, seat) for seat in (*at.seat.record.players, GM)))
    return told or (at.words.phrase("The game is over.") if is_over else "")


def _moves(at: SeatViewpoint, seat: str) -> bool:
    """Whether a seat has a move, as far as this one can tell."""
    return any(not event.meta and at.part(_can_send, seat, event.name) for event in events_of(at.program, seat))


def _can_send(at: Viewpoint, seat: str, event: str) -> bool:
    return is_usable(at.sight, at.program.events[event], actor=seat)


def _vocabulary(at: SeatViewpoint) -> formats.Vocabulary:
    """Only the kinds that an event of this seat's stream can name are listed."""
    events, types = at.part(_event_words)
    return {**events, "values": {value: word for of in types for value, word in at.part(_value_words, of).items()}}


def _event_words(at: Viewpoint) -> tuple[formats.Vocabulary, list[ir.EnumType | ir.KindType]]:
    """The vocabulary without its values, and the types that they are of."""
    events = [it for it in at.program.rules.events if at.sight.who == GM or (at.is_player and it.by == "player")]
    titles = {event.name: at.words.name(event.name) or event.name for event in events}
    types = {plain(param.type) for event in events for param in event.params}
    made: formats.Vocabulary = {
        "events": {name: title[:1].upper() + title[1:] for name, title in titles.items()},
        "values": {},
        "meta": [event.name for event in events if event.meta],
    }
    return made, sorted((it for it in types if isinstance(it, ir.EnumType | ir.KindType)), key=repr)


def _value_words(at: Viewpoint, of: ir.EnumType | ir.KindType) -> dict[str, str]:
    if isinstance(of, ir.EnumType):
        return {it: at.words.name(f"{of.name}.{it}") for it in at.program.enums[of.name].members}
    return {it: worded(at.sight, of, it, at.words) for it in at.sight.ids(of.name)[-_MOST_NAMES_PER_KIND:]}
