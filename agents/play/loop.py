"""The main loop of `play`: show the status, read a line, act on it."""

from collections.abc import Callable
from functools import partial

from lorelaw.agents.backstage.processes import Worker
from lorelaw.agents.host.llm_client import Model
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.menus.entries import WAIT
from lorelaw.agents.menus.menu import Choice
from lorelaw.agents.menus.usable import events_of
from lorelaw.agents.play import choosing, slash_commands, submit_events
from lorelaw.agents.play.bot_turns import BotTurns
from lorelaw.agents.play.journal import Journal
from lorelaw.agents.play.keyboard_turn import KeyboardTurn
from lorelaw.agents.play.menu_items import Item, NumberedMenu
from lorelaw.agents.play.parse_input import COMMANDS, Command, Named
from lorelaw.agents.play.player_input import Cancelled, PlayerInput, SafeWord
from lorelaw.agents.play.screen import Row, Screen
from lorelaw.agents.play.seating import Seating
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.proposals import Proposal, Turn
from lorelaw.runtime.store.records import Exchange
from lorelaw.runtime.visibility.views import GM

_LONGEST_LINE = 2000
_MOST_NEWS = 60
_MOST_BESIDE_A_STORY = 8
"""The lines of status that are shown unasked in a game whose world tells its own story."""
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


class Again(Exception):
    """Raised when the players ask for a new game at the end of one."""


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
        *,
        can_start_again: bool = False,
    ) -> None:
        self._screen, self._client, self._journal = screen, client, journal
        self._seating, self._seats = seating, seating.people
        self._player_input = PlayerInput(screen, client, self._seats[0], hosted=bool(model) or GM in self._seats)
        self._can_start_again = can_start_again
        self._say = self._player_input.say
        self._bot_turns = BotTurns(self._player_input, journal, seating)
        self._teller = KeyboardTurn(self._player_input, model, worker) if model else None
        self._menu = NumberedMenu(self._player_input, self._choose)
        self._shown: tuple[str, int] | None = None
        self._lines: list[str] = []
        self._left_at: dict[str, int] = {}
        self._rewinds_told: dict[str, list[Reply]] = {}

    def open_with(self, player: str | None, text: str | None, seed: int) -> None:
        """Sets a new game's opening. It is shown only to `player`, since it may hold their secrets.

        With no text, the game's own description is told, and then what the player would see by looking.
        """
        if text is None:
            rules, words = self._client.program.rules, self._client.words
            menu = self._player_input.menu()
            free = [name for name, it in self._player_input.script.offers.items() if it.free]
            seen = [line for name in free for line in menu.shown(name)] if player == self._player_input.seat else []
            text = "\n\n".join([words.translations.get(rules.doc, rules.doc), *seen])
        self._journal.keep(0, Exchange(player or GM, narration=text))
        self._journal.seed(seed)

    def run(self) -> None:
        """Runs until the players leave. Raises `Loaded`, `Again`, `StopPlay`, or a failure of the store."""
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
    def _narrated(self) -> KeyboardTurn | None:
        return self._teller if self._player_input.seat != GM else None

    def _greet(self) -> None:
        player_input, shared = self._player_input, len(self._seats) > 1
        if player_input.script.needs_model and not player_input.hosted:
            self._screen.warn(
                self._say(
                    "This game needs a game master, so little will happen from menus alone. "
                    "Name a model with --endpoint and --model, or have someone take that seat with /seat."
                )
            )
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
        if item := self._menu.find(line):
            item.act()
            return
        match player_input.vocabulary.meaning(line, prose=self._narrated is not None):
            case Command(name, rest):
                self._command(name, rest)
            case _ if not self._narrated and (item := self._menu.named(line)):
                item.act()
            case Named(event, rest, sure) if player_input.seat != GM:
                self._choose(choosing.named(player_input, event.name, rest), rest, sure=sure)
            case _ if self._narrated and line and not line.startswith(("/", "／")):
                self._speak(line)
            case _ if line and not self._choose_by_title(line):
                self._screen.warn(self._say("That is no command and no number of the menu. /help lists the commands."))
            case _:
                pass

    def _refresh(self) -> None:
        """Shows the panel and the menu if anything has happened since they were last shown."""
        player_input = self._player_input
        now = (player_input.seat, self._client.revision())
        if now == self._shown:
            return
        self._shown, self._menu.items = now, ()
        lines, footer = slash_commands.status(player_input)
        tells_a_story = bool(player_input.script.replies) and not player_input.hosted and not self._seating.with_bots
        if tells_a_story and len(lines) > _MOST_BESIDE_A_STORY:
            lines[_MOST_BESIDE_A_STORY - 1 :] = [self._say("…and more, which /status shows.")]
        if (self._narrated or tells_a_story) and lines == self._lines:
            self._screen.rule(footer)
        else:
            self._screen.panel(player_input.name_of(player_input.seat), lines, footer)
        self._lines = lines
        if not self._narrated:
            self._show_menu()
        elif player_input.script.opening and (opening := player_input.menu().opening_choices()):
            self._menu.show_choices(opening)

    def _show_menu(self, *, whole: bool = False, everything: bool = False) -> None:
        player_input, say, others = self._player_input, self._say, []
        choices, ending = player_input.menu().choices(everything=everything), self._ending()
        if self._bot_turns.unfinished:
            choices = [choice for choice in choices if choice.id != WAIT]
            others.append(Item(say("Wait"), say("Let the bots go on."), self._bot_turns.go_on))
        elif player_input.seat == GM and self._client.program.rules.hooks:
            others.append(Item(say("Wait"), say("Let the world move."), self._pass_time))
        if len(self._seats) > 1:
            others.append(Item(say("Pass the keyboard"), "", self._pass_on))
        if ending is not None:
            self._screen.rule(say("The end"))
            if ending:
                self._screen.story(ending)
            others += [Item(say("Play again"), "", self._again)] * self._can_start_again
            others += [Item(say("Take back your last move"), "", self._undo), Item(say("Leave"), "", self._quit)]
        self._menu.show_choices(choices, others, whole=whole)
        stuck = not any(choice.group in ("opening", "story") and choice.id != WAIT for choice in choices)
        if stuck and ending is None and player_input.seat != GM and player_input.script.needs_model:
            self._screen.note(say("Perhaps this needs the game master: /seat takes that seat."))

    def _ending(self) -> str | None:
        """The game's own ending. A game that only its players move is also over once none of them can."""
        program, ending = self._client.program, self._player_input.menu().ending()
        if ending is not None or program.rules.hooks or events_of(program, GM) or self._bot_turns.unfinished:
            return ending
        return None if any(map(self._seating.can_move, self._client.players())) else ""

    def _command(self, name: str, rest: str) -> None:
        player_input = self._player_input
        actions: dict[str, Callable[[], object]] = {
            "help": self._help,
            "status": lambda: self._screen.panel(
                player_input.name_of(player_input.seat), *slash_commands.status(player_input, "detail")
            ),
            "menu": lambda: self._show_menu(whole=True, everything=bool(rest)),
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

    def _again(self) -> None:
        raise Again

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

    def _choose(self, choice: Choice, rest: str = "", *, sure: bool = True) -> None:
        if choice.group == "opening" and self._narrated:
            self._speak(choice.label)
            return
        choosing.play(self._player_input, choice, self._narrated, self._journal.seed, rest, sure=sure)
        if choice.free and not self._narrated:
            self._show_menu()

    def _choose_by_title(self, line: str) -> bool:
        """Plays the item whose name starts with the line, or else the open choice whose name starts the line."""
        if item := self._menu.starting_with(line):
            item.act()
        elif found := choosing.starting(self._player_input, line):
            self._choose(*found)
        return bool(item or found)

    def _pass_time(self) -> None:
        self._report(submit_events.send(self._player_input, submit_events.pass_time(self._player_input)))

    def _report(self, reply: Reply) -> None:
        choosing.report(self._player_input, reply["receipt"])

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
        self._shown, self._lines, self._menu.items = None, [], ()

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
