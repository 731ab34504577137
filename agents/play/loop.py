"""The main loop of `play`: show the status, read a line, act on it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.host.llm_client import Model
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.play import slash_commands, submit_events
from lorelaw.agents.play.bot_turns import BotTurns
from lorelaw.agents.play.idle import idle_turn
from lorelaw.agents.play.journal import Journal
from lorelaw.agents.play.llm_turn import LlmTurn
from lorelaw.agents.menus.usable import events_of, is_usable
from lorelaw.agents.play.parse_input import COMMANDS, Command, Named
from lorelaw.agents.play.player_input import Cancelled, PlayerInput, SafeWord
from lorelaw.agents.play.screen import Row, Screen
from lorelaw.agents.play.seating import Seating
from lorelaw.agents.service.secrets.text_match import letters
from lorelaw.agents.service.service import Reply
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.proposals import Proposal, Turn
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.visibility.views import GM

_LONGEST_LINE = 2000
_MOST_NEWS = 60
ABOUT = {
    "help": "List the commands.",
    "status": "How things stand, in full.",
    "menu": "What you can do. Add `all` for what seems out of reach too.",
    "history": "The last turns. Add how many.",
    "lookup": "Search people, places and lore.",
    "recall": "Search past turns.",
    "undo": "Take back the last turn. Pauses and boundaries stay.",
    "save": "Save the game. Add a name.",
    "load": "Return to a save.",
    "retry": "Go on with a turn that the model did not finish.",
    "seat": "Pass the keyboard, or be the game master.",
    "quit": "Leave. Every turn is already kept.",
}


class Loaded(Exception):
    """Raised when a save is loaded, so that play continues in the new session."""

    def __init__(self, session: str) -> None:
        self.session = session


class _Item(NamedTuple):
    name: str
    about: str
    act: Callable[[], object]


class PlayLoop:
    """One session at one keyboard, which the people of `seating` share in turn."""

    def __init__(
        self,
        screen: Screen,
        client: SessionClient,
        journal: Journal,
        seating: Seating,
        model: Model | None,
        worker: Worker | None,
    ) -> None:
        self._screen, self._client, self._journal = screen, client, journal
        self._seating, self._seats = seating, seating.people
        self._player_input = PlayerInput(screen, client, self._seats[0])
        self._say = self._player_input.say
        self._bot_turns = BotTurns(self._player_input, journal, seating)
        self._teller = LlmTurn(self._player_input, self._journal, model, worker) if model else None
        self._items: list[_Item] = []
        self._shown: tuple[str, int] | None = None
        self._lines: list[str] = []
        self._left_at: dict[str, int] = {}
        self._rewinds_told: dict[str, list[Reply]] = {}
        self._choices: Sequence[str] = ()

    def open_with(self, player: str | None, text: str, choices: Sequence[str], seed: int) -> None:
        """Sets a new game's opening. It is shown only to `player`, since it may hold their secrets."""
        self._journal.keep(0, Exchange(player or GM, narration=text))
        self._journal.seed(seed)
        self._choices = choices if player == self._player_input.seat else ()

    def run(self) -> None:
        """Runs until the players leave. Raises `Loaded`, `StopPlay`, or a failure of the store."""
        act: Callable[[], object] = self._greet
        while True:
            doing, act = act, self._listen
            try:
                doing()
            except SafeWord as word:
                act = partial(submit_events.say_safe_word, self._player_input, word.named.event, word.named.rest)
            except (Cancelled, KeyboardInterrupt):
                self._screen.note(self._say("Cancelled."))
            except EOFError:
                return
            except LorelawError as error:
                if isinstance(error, submit_events.StopPlay) or error.exit_status > 2:
                    raise
                self._screen.warn(error.message)

    @property
    def _narrated(self) -> LlmTurn | None:
        return self._teller if self._player_input.seat != GM else None

    def _greet(self) -> None:
        player_input, shared = self._player_input, len(self._seats) > 1
        # At first everyone at a shared keyboard can see the screen, so only the opening is shown before a hand-over.
        if not shared or self._client.ask("status")["revision"] == 0:
            slash_commands.history(player_input, self._journal, 2)
            self._left_at[player_input.seat] = 0
        player_input.passing_to = player_input.seat if shared else None
        hint = (
            "Type what you do. /help lists the commands."
            if self._narrated
            else "Type a number. /help lists the commands."
        )
        self._screen.note(self._say(hint))
        self._name_safe_words()
        if self._teller and self._teller.unfinished():
            self._screen.warn(self._say("Your last turn is unfinished. /retry goes on with it."))

    def _listen(self) -> None:
        player_input = self._player_input
        try:
            if player_input.passing_to:
                self._hand_over(player_input.passing_to)
            self._bot_turns.play()
            self._refresh()
            line = player_input.next_line()
        except KeyboardInterrupt:
            raise EOFError from None
        number = letters(line) if line.strip(".。").isdecimal() and len(line) < 6 else ""
        if number.isascii() and number and 1 <= int(number) <= len(self._items):
            self._items[int(number) - 1].act()
            return
        match player_input.vocabulary.meaning(line, prose=self._narrated is not None):
            case Command(name, rest):
                self._command(name, rest)
            case Named(event, rest, sure) if player_input.seat != GM:
                self._choose(event, rest, sure=sure)
            case _ if self._narrated and line and not line.startswith(("/", "／")):
                self._speak(line)
            case _ if item := next((it for it in self._items if letters(it.name) == letters(line) != ""), None):
                item.act()
            case _ if line:
                self._screen.warn(self._say("That is no command and no number of the menu. /help lists the commands."))
            case _:
                pass

    def _refresh(self) -> None:
        """Shows the panel and the menu if anything has happened since they were last shown."""
        now = (self._player_input.seat, self._client.revision())
        if now == self._shown:
            return
        self._shown, self._items = now, []
        lines, footer = slash_commands.status(self._player_input)
        if self._narrated and lines == self._lines:
            self._screen.rule(footer)
        else:
            self._screen.panel(self._player_input.name_of(self._player_input.seat), lines, footer)
        self._lines = lines
        if not self._narrated:
            self._offer(self._menu(everything=False))
            if self._player_input.seat != GM and not self._client.prompts.table.idle:
                self._explain_no_move()
        elif self._choices:
            self._offer([_Item(choice, "", partial(self._speak, choice)) for choice in self._choices])
        self._choices = ()

    def _explain_no_move(self) -> None:
        if self._seating.can_move(self._player_input.seat) or self._bot_turns.unfinished:
            return
        if events_of(self._client.program, GM) or self._client.program.rules.hooks:
            self._screen.note(self._say("Perhaps this needs the game master: /seat takes that seat."))
        elif not any(map(self._seating.can_move, self._client.players())):
            self._screen.note(self._say("The game is over. /quit leaves, and /undo takes back your last move."))

    def _menu(self, *, everything: bool) -> list[_Item]:
        player_input, words = self._player_input, self._client.words
        sight = self._client.sight(player_input.seat)
        events = [
            it
            for it in events_of(sight.program, player_input.seat)
            if everything or it.unblockable or is_usable(sight, it)
        ]
        items = [
            _Item(player_input.title(it), _gist(words.translations.get(it.doc, it.doc)), partial(self._choose, it))
            for it in events
        ]
        more = []
        if self._bot_turns.unfinished:
            more.append(_Item(self._say("Wait"), self._say("Let the bots go on."), self._bot_turns.go_on))
        elif not self._narrated and (sight.program.rules.hooks or self._client.prompts.table.idle):
            more.append(_Item(self._say("Wait"), self._say("Let the world move."), self._wait))
        if len(self._seats) > 1:
            more.append(_Item(self._say("Pass the keyboard"), "", self._pass_on))
        story = sum(not event.meta for event in events)
        return [*items[:story], *more, *items[story:]]

    def _offer(self, items: list[_Item]) -> None:
        self._items = items
        self._screen.menu([Row(str(number), it.name, it.about) for number, it in enumerate(items, start=1)])

    def _command(self, name: str, rest: str) -> None:
        player_input = self._player_input
        actions: dict[str, Callable[[], object]] = {
            "help": self._help,
            "status": lambda: self._screen.panel(
                player_input.name_of(player_input.seat), *slash_commands.status(player_input, "detail")
            ),
            "menu": lambda: self._offer(self._menu(everything=bool(rest))),
            "history": lambda: slash_commands.history(
                player_input, self._journal, max(int(rest[:4]), 1) if rest.isdecimal() else 10
            ),
            "lookup": lambda: slash_commands.lookup(player_input, rest),
            "recall": lambda: slash_commands.recall(player_input, rest),
            "undo": self._undo,
            "save": lambda: slash_commands.save(player_input, rest),
            "load": lambda: self._load(rest),
            "retry": self._retry,
            "seat": self._pick_seat,
            "quit": self._quit,
        }
        actions[name]()

    def _help(self) -> None:
        names = {name: others[0] if self._say.chinese else name for name, others in COMMANDS.items()}
        self._screen.menu([Row("", f"/{names[name]}", self._say(about)) for name, about in ABOUT.items()])
        self._name_safe_words()

    def _name_safe_words(self) -> None:
        words = self._client.words
        if names := [words.name(event.name) for event in self._player_input.vocabulary.safe_words]:
            self._screen.note(
                self._say("At any moment, even while you wait: {words}.", words=words.phrase(", ").join(names))
            )

    def _undo(self) -> None:
        self._bot_turns.take_back()
        slash_commands.undo(self._player_input)
        self._journal.release()

    def _load(self, slot: str) -> None:
        raise Loaded(slash_commands.load(self._player_input, slot))

    def _quit(self) -> None:
        raise EOFError

    def _retry(self) -> None:
        if self._teller and self._teller.unfinished():
            self._send_meta(self._teller.resume())
        else:
            self._screen.note(self._say("There is nothing to try again."))

    def _speak(self, words: str) -> None:
        if len(words) > _LONGEST_LINE:
            self._screen.warn(self._say("That is too long. Keep it within {number} characters.", number=_LONGEST_LINE))
        elif self._teller:
            self._send_meta(self._teller.hear(words))

    def _send_meta(self, proposal: Proposal | None) -> None:
        if proposal and proposal.event.unblockable:
            submit_events.send_safe_word(self._player_input, proposal.event, proposal.args)
        elif proposal:
            self._report(submit_events.send(self._player_input, Turn((proposal,), {})))

    def _choose(self, event: ir.Event, rest: str = "", *, sure: bool = True) -> None:
        player_input = self._player_input
        if event.unblockable:
            submit_events.say_safe_word(player_input, event, rest)
            return
        teller = None if event.meta else self._narrated
        if teller:
            teller.harvest_runs()
        turn = submit_events.choose(player_input, event, rest, sure=sure)
        try:
            reply = submit_events.send(player_input, turn)
        except LorelawError as error:
            self._screen.warn(error.message)
            if (
                player_input.seat != GM
                and events_of(self._client.program, GM)
                and error.exit_status == 1
                and not any(it.path.startswith("events") for it in error.details)
            ):
                self._screen.note(self._say("Perhaps this needs the game master: /seat takes that seat."))
            return
        if teller:
            teller.narrate_menu_turn(reply, player_input.spelt_out(event, turn.proposals[0].args))
        else:
            self._report(reply)

    def _wait(self) -> None:
        if self._player_input.seat == GM:
            self._report(submit_events.send(self._player_input, submit_events.pass_time(self._player_input)))
            return
        try:
            self._client.commit(idle_turn(self._client, self._journal.seed()))
        except LorelawError as error:
            if error.exit_status > 2:
                raise
            # The refusal is worded for the game master, who sees everything.
            self._screen.warn(self._say("Perhaps this needs the game master: /seat takes that seat."))
        else:
            self._report({"receipt": self._journal.past(self._player_input.seat, 1)[-1].receipt})

    def _report(self, reply: Reply) -> None:
        self._screen.facts(reply["receipt"] or [self._say("Nothing that you can see has changed.")])

    def _pass_on(self) -> None:
        self._seat(self._seating.next_person(self._player_input.seat))

    def _pick_seat(self) -> None:
        player_input = self._player_input
        others = [seat for seat in dict.fromkeys([*self._seats, GM]) if seat != player_input.seat]
        for index in player_input.pick(
            self._say("Pass the keyboard"), [(player_input.name_of(seat), "") for seat in others]
        ):
            if others[index] in self._seats or player_input.confirm(
                self._say("The game master sees every secret. Take that seat?")
            ):
                self._seat(others[index])

    def _seat(self, seat: str) -> None:
        self._left_at[self._player_input.seat] = self._client.ask("status")["turn"]
        self._screen.clear()
        self._player_input.ahead.clear()
        self._player_input.passing_to = seat
        self._shown, self._lines, self._items = None, [], []

    def _hand_over(self, seat: str) -> None:
        player_input = self._player_input
        player_input.ask(self._say("Pass the keyboard to {name}, then press Enter.", name=player_input.name_of(seat)))
        player_input.seat, player_input.passing_to = seat, None
        rewinds, told = self._journal.rewinds(seat), self._rewinds_told.get(seat, [])
        news = [entry for entry in rewinds if entry["rewind"] not in told]
        self._rewinds_told[seat] = [entry["rewind"] for entry in rewinds]
        # After a rewind, turns that this player has seen may have been played again differently.
        seen_up_to = min([self._left_at.get(seat, -1), *(entry["turn"] for entry in news)])
        if self._seating.with_bots and not self._narrated:
            self._screen.facts(self._journal.news(seat, seen_up_to)[-_MOST_NEWS:])
        else:
            slash_commands.history(player_input, self._journal, 10, seen_up_to)
        for entry in news:
            self._screen.warn(entry["receipt"][0])


def _gist(doc: str) -> str:
    first, stop, _ = " ".join(doc.split()).partition(". ")
    return first + stop.strip()
