"""A seat's screen: a player's, the game master's or the spectator's."""

from lorelaw.agents.menus.usable import events_of, is_usable
from lorelaw.agents.server.screens import formats
from lorelaw.agents.server.screens.choices import choices, questions
from lorelaw.agents.server.screens.facts import facts
from lorelaw.agents.server.screens.viewpoint import Viewpoint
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
    at = Viewpoint(seat, request.language)
    about, language = at.about, at.words.language
    offered, rules = choices(at), at.program.rules
    texts = (in_language(about.summary, language), at.words.translations.get(rules.doc, rules.doc).replace("\n", " "))
    made: formats.Screen = {
        "role": "player" if at.is_player else "gm" if seat.name == GM else "spectator",
        "is_story": _is_story(at),
        "revision": at.revision,
        "about": "\n\n".join(filter(None, (*texts, in_language(about.guide, language)))),
        "table": seat.info(),
        "footer": seat.renumbered({"footer": footer(seat.opened, seat.name, at.words)}, at.words)["footer"],
        "facts": facts(at),
        "to_move": _to_move(at, offered),
        "ending": _ending(at),
        "choices": offered,
        "turn_questions": questions(at, at.menu.turn_form()) if seat.name == GM else [],
        "vocabulary": _vocabulary(at),
    }
    if seat is not asker:
        entries = seat.call("log", {"language": language})["entries"]
        made["lately"] = [line for entry in entries for line in entry.get("receipt", ())][-_LATELY:]
    return made


def _is_story(at: Viewpoint) -> bool:
    return any(not event.meta for event in events_of(at.program, GM))


def _to_move(at: Viewpoint, offered: list[formats.Choice]) -> list[str]:
    """In a story anyone may act at any time, so nobody is listed, unless the game also keeps whose turn it is."""
    players = at.seat.record.players
    if _is_story(at) and _whose_turn(at) is None:
        return []

    def has_a_move(player: str) -> bool:
        if player == at.sight.who:
            return any(it["group"] not in ("meta", "safe_word") and "shown" not in it for it in offered)
        viewer = at.program.rules.viewer
        if not (viewer and at.sight.sees_entity(viewer.kind, player)):
            return False
        return any(not it.meta and is_usable(at.sight, it, actor=player) for it in events_of(at.program, player))

    # A move may need a card that this seat cannot see.
    return [it for it in players if has_a_move(it)] or [it for it in players if it == _whose_turn(at) != at.sight.who]


def _whose_turn(at: Viewpoint) -> object:
    return at.sight.value(_TO_MOVE) if "std.seats" in at.program.rules.packs and at.sight.sees(_TO_MOVE) else None


def _ending(at: Viewpoint) -> str:
    """A game of `std.seats` is over once it has begun, it is nobody's turn, and nobody has a move."""
    told = at.menu.ending()
    begun = "std.seats" in at.program.rules.packs and at.sight.value("begun") and _whose_turn(at) is None
    is_over = told is not None or (begun and not _anyone_moves(at))
    return told or (at.words.phrase("The game is over.") if is_over else "")


def _anyone_moves(at: Viewpoint) -> bool:
    seats = (*at.seat.record.players, GM)
    moves = ((seat, event) for seat in seats for event in events_of(at.program, seat) if not event.meta)
    return any(is_usable(at.sight, event, actor=seat) for seat, event in moves)


def _vocabulary(at: Viewpoint) -> formats.Vocabulary:
    """Only the kinds that an event of this seat's stream can name are listed."""
    program, words = at.program, at.words
    events = [it for it in program.rules.events if at.sight.who == GM or (at.is_player and it.by == "player")]
    titles = {event.name: words.name(event.name) or event.name for event in events}
    types = {plain(param.type) for event in events for param in event.params}
    values: dict[str, str] = {}
    for of in sorted(types, key=repr):
        if isinstance(of, ir.EnumType):
            values |= {it: words.name(f"{of.name}.{it}") for it in program.enums[of.name].members}
        elif isinstance(of, ir.KindType):
            values |= {it: worded(at.sight, of, it, words) for it in at.sight.ids(of.name)[-_MOST_NAMES_PER_KIND:]}
    return {
        "events": {name: title[:1].upper() + title[1:] for name, title in titles.items()},
        "values": values,
        "meta": [event.name for event in events if event.meta],
    }
