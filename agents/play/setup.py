"""Before the first turn: chooses a session, or asks for the options of a new one."""

from collections.abc import Callable, Mapping, Sequence

from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.host.llm_client import Model
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.play.journal import Journal
from lorelaw.agents.play.loop import Again, Loaded, PlayLoop
from lorelaw.agents.play.phrases import Phrases
from lorelaw.agents.play.player_input import PlayerInput, Questions
from lorelaw.agents.play.screen import Screen
from lorelaw.agents.play.seating import Seating
from lorelaw.agents.service import Service
from lorelaw.agents.service.new_game.own_setting import is_card, is_converted
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.agents.service.sessions.create import is_session
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.contracts.suggestions import nearest
from lorelaw.runtime.io.data_dir import data_directory
from lorelaw.runtime.visibility.views import GM

_OFFERED = 5


def begin(service: Service, screen: Screen, subject: str, wishes: Mapping[str, Json], *, afresh: bool) -> Reply:
    """Returns a reply that has a `session`.

    A person is asked for the options that `wishes` lacks; a script gets the defaults.
    """
    if is_session(subject):
        if wishes or afresh:
            hint = "To go on with it, leave out the options that are for a new game."
            raise LorelawError("INVALID_INPUT", f"The session {subject} has begun already.", hint=hint)
        return {"session": subject}
    if is_card(subject) or is_converted(subject):
        from lorelaw.agents.play.own_setting import begin_own_setting  # Pillow is slow to import.

        return begin_own_setting(service, screen, subject, wishes)
    if not screen.interactive:
        return service.new(wishes, game=subject)
    questions = Questions(screen, str(wishes.get("language", "en")))
    listing = service.worlds(game=subject, language=wishes.get("language"))
    if not (wishes.keys() - {"language"} or afresh) and (session := _earlier(service, questions, listing["game"])):
        return {"session": session}
    while True:
        asked = _wishes(questions, listing["worlds"], wishes)
        try:
            return service.new({**wishes, **asked}, game=subject)
        except LorelawError as error:
            if not asked.keys() & {"character", "exclude_tags"} or error.code == "UNPROVED" or error.exit_status > 2:
                raise
            screen.warn("\n".join([error.message, *(detail.hint for detail in error.details if detail.hint)]))


def play(
    service: Service,
    screen: Screen,
    begun: Reply,
    seats: Sequence[str],
    model: Model | None,
    worker: Worker | None,
    *,
    bots: bool | None = None,
    again: Callable[[], Reply] | None = None,
) -> None:
    """Plays until the players leave, through any saves that they load. By default the game decides on `bots`.

    `again` starts a new game, for players who have come to the end of one.
    """
    while True:
        client = SessionClient(service, data_directory(), begun["session"])
        journal = Journal(client)
        seating = _seating(screen, client, journal, seats, begun, bots)
        game = PlayLoop(screen, client, journal, seating, model, worker, can_start_again=again is not None)
        opening, rules = begun.get("opening", {}), client.program.rules
        screen.rule(opening.get("title") or client.words.name(rules.name))
        if opening:
            about = client.words.translations.get(rules.doc, rules.doc)
            game.open_with(begun["player"], opening.get("text", about), opening["seed"])
        try:
            game.run()
        except Loaded as loaded:
            begun = {"session": loaded.session}
        except Again:
            assert again is not None
            begun = again()
        else:
            say = Phrases(client.language)
            screen.note(say("Everything is kept. To go on: lorelaw play {session}", session=client.session))
            return


def _seating(
    screen: Screen, client: SessionClient, journal: Journal, asked: Sequence[str], begun: Reply, bots: bool | None
) -> Seating:
    """Beside bots, people take the seats that they ask for, or had before, or now choose."""
    people = _seats(client, asked, begun.get("player"))
    earlier = [seat for seat in journal.people() if seat in (*people, GM)]
    with_bots = bool(earlier or client.prompts.table.bots is not None) if bots is None else bots
    if with_bots and not asked:
        people = earlier or _chosen_seats(screen, client, people)
    if with_bots or earlier:
        journal.seat_people(people if with_bots else [])
    return Seating(client, people, with_bots=with_bots)


def _chosen_seats(screen: Screen, client: SessionClient, seats: list[str]) -> list[str]:
    if not screen.interactive or len(seats) == 1:
        return seats[:1]
    names, questions = PlayerInput(screen, client, seats[0]), Questions(screen, client.language)
    screen.note(questions.say("Bots take the seats that you leave. Enter takes only the first."))
    rows = [(names.name_of(seat), "") for seat in seats]
    return [
        seats[index] for index in questions.pick(questions.say("Which seats are yours?"), rows, several=True) or [0]
    ]


def _seats(client: SessionClient, asked: Sequence[str], first: str | None) -> list[str]:
    """The seats to play: by default every player, or the game master if the game has no players."""
    players = client.players()
    for seat in asked:
        if seat not in (*players, GM):
            hint = nearest(seat, [*players, GM], "seats")
            raise LorelawError("NOT_FOUND", f"`{printable(seat)}` is not a player's character.", hint=hint)
    return list(dict.fromkeys(asked)) or sorted(players, key=lambda seat: seat != first) or [GM]


def _earlier(service: Service, questions: Questions, game: str) -> str | None:
    say, begun = questions.say, [it for it in service.sessions(game=game)["sessions"] if it["revision"]][:_OFFERED]
    rows = [
        (
            say("Turn {number}", number=it["turn"]),
            " · ".join(filter(None, (it["session"], it["world"], it["updated"][:10]))),
        )
        for it in begun
    ]
    chosen = questions.pick(say("Continue or start afresh?"), [*rows, (say("A new game"), "")]) if rows else [0]
    index = chosen[0] if chosen else 0
    return str(begun[index]["session"]) if index < len(begun) else None


def _wishes(questions: Questions, worlds: Sequence[Reply], given: Mapping[str, Json]) -> Data:
    say, asked = questions.say, Data()
    if "world" in given:
        worlds = [world for world in worlds if world["name"] == given["world"]]
    elif len(worlds) > 1:
        rows = [(str(world.get("title", world["name"])), world.get("summary", "")) for world in worlds]
        chosen = questions.pick(say("Which world?"), [*rows, (say("Surprise me"), "")])
        if chosen and chosen[0] < len(worlds):
            worlds = [worlds[chosen[0]]]
            asked["world"] = worlds[0]["name"]
    modes = worlds[0].get("modes", {}) if len(worlds) == 1 else {}
    if len(modes) > 1 and "mode" not in given:
        rows = [(mode["title"] or name, mode["summary"]) for name, mode in modes.items()]
        for index in questions.pick(say("How will you play?"), rows):
            asked["mode"] = list(modes)[index]
    tags = sorted({tag for world in worlds for tag in world.get("can_exclude", ())})
    if tags and "exclude_tags" not in given:
        rows = [(tag.replace("_", " "), "") for tag in tags]
        if chosen := questions.pick(say("Anything to keep out of the story?"), rows, several=True):
            asked["exclude_tags"] = [tags[index] for index in chosen]
    offered = [world.get("character", {}) for world in worlds]
    common = {key: it for key, it in offered[0].items() if all(key in other for other in offered)} if offered else {}
    if common and "character" not in given:
        questions.screen.note(say("Your character. Enter keeps what the world gives."))
        prompts = {key: key if kind == "text" else f"{key} ({kind})" for key, kind in common.items()}
        answers = {key: questions.ask(say("name") if text == "name" else text) for key, text in prompts.items()}
        if character := {key: answer for key, answer in answers.items() if answer}:
            asked["character"] = character
    return asked
