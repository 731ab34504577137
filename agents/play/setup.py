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
from lorelaw.agents.play.wishes import Interview
from lorelaw.agents.service import Service
from lorelaw.agents.service.new_game.own_setting import is_card, is_converted
from lorelaw.agents.service.service import Reply
from lorelaw.agents.service.sessions.create import is_session
from lorelaw.compiler.build import compile_game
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
    bundle = compile_game(subject)
    if not (wishes.keys() - {"language"} or afresh) and (session := _earlier(service, questions, bundle.rules.name)):
        return {"session": session}
    while True:
        asked = Interview(questions, bundle, wishes).ask()
        try:
            return service.new({**wishes, **asked}, game=subject)
        except LorelawError as error:
            if (
                not asked.keys() & {"character", "exclude_tags", "mostly_gender"}
                or error.code == "UNPROVED"
                or error.exit_status > 2
            ):
                raise
            if questions.say.chinese:  # The details of an error are in English.
                screen.warn(questions.say("The game cannot start with those answers. Try others."))
            else:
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
            game.open_with(begun["player"], opening.get("text"), opening["seed"])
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
