"""Reads the keyboard. Every line passes through here, so a safe word works at any prompt and during any wait."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import wait
from typing import TypeVar

from lorelaw.agents.host.llm_client import in_background
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.menus.entries import Offer
from lorelaw.agents.menus.menu import Menu, title
from lorelaw.agents.menus.script import script_of
from lorelaw.agents.play.parse_input import Named, Vocabulary
from lorelaw.agents.play.phrases import Phrases
from lorelaw.agents.play.screen import Row, Screen
from lorelaw.agents.service.replies.receipts import label, worded
from lorelaw.agents.service.secrets.text_match import Prose, letters
from lorelaw.contracts import ir
from lorelaw.runtime.state import Value
from lorelaw.runtime.visibility.views import GM, Sight

_T = TypeVar("_T")

_YES = {"y", "yes", "是", "是的", "好", "确认", "同意"}
_NO = {"n", "no", "否", "不", "不是", "不要", "取消"}


class SafeWord(Exception):
    """A player said a safe word. Whatever was under way is dropped, and the word is sent next."""

    def __init__(self, named: Named) -> None:
        self.named = named


class Cancelled(Exception):
    """A question was left unanswered."""


def named_by(words: str, names: Sequence[str]) -> list[int]:
    """The positions of the names that have these words, or failing that these letters."""
    whole = [index for index, name in enumerate(names) if Prose(name).contains(words)]
    return whole or [index for index, name in enumerate(names) if letters(words) and letters(words) in letters(name)]


class Questions:
    """Questions to whoever is at the keyboard."""

    def __init__(self, screen: Screen, language: str) -> None:
        self.screen = screen
        self.say = Phrases(language)

    def ask(self, prompt: str) -> str:
        return self.screen.read(f"{prompt} › ").strip()

    def confirm(self, question: str) -> bool:
        """Only a plain yes or no will do: neither Enter nor a line typed ahead is an answer."""
        while (answer := letters(self.ask(self.say("{question} (y/n)", question=question)))) not in _YES | _NO:
            continue
        return answer in _YES

    def pick(self, prompt: str, rows: Sequence[tuple[str, str]], *, several: bool = False) -> list[int]:
        """The positions of the rows chosen, by number or by words of their name. Enter chooses none."""
        self.screen.menu([Row(str(number), *row) for number, row in enumerate(rows, start=1)])
        known = {letters(name): index for index, (name, _) in enumerate(rows)}
        known |= {str(index + 1): index for index in range(len(rows))}
        while answer := self.ask(f"{prompt} ({self.say('numbers, with spaces between')})" if several else prompt):
            named = named_by(answer, [name for name, _ in rows])
            if len(named) == 1 and letters(answer) not in known and not any(map(str.isdigit, answer)):
                return named
            parts = [answer] if letters(answer) in known and not several else answer.replace(",", " ").split()
            chosen = [known.get(letters(part)) for part in parts]
            if chosen and None not in chosen and (several or len(chosen) == 1):
                return [index for index in dict.fromkeys(chosen) if index is not None]
            self.misunderstood(answer, self.say("Type one of the numbers, or press Enter."))
        return []

    def misunderstood(self, answer: str, warning: str) -> None:
        """Called with an answer that does not fit its question."""
        self.screen.warn(warning)


class PlayerInput(Questions):
    """The keyboard during a game. `seat` is a player's character, or the game master."""

    def __init__(self, screen: Screen, client: SessionClient, seat: str, *, hosted: bool = True) -> None:
        super().__init__(screen, client.language)
        self.hosted = hosted
        """Whether a model or a person is game master."""
        self.script = script_of(client)
        self._menu: tuple[tuple[str, int], Menu] | None = None
        self.client = client
        self.seat = seat
        self.passing_to: str | None = None
        """The next seat, during a hand-over. Either player may be looking, so neither's secrets are shown."""
        self.vocabulary = Vocabulary(client.program.rules, client.prompts.table, client.translations)
        self.ahead: deque[str] = deque()
        """Lines typed during a wait, kept for the next prompt that accepts any line."""

    def menu(self) -> Menu:
        """What the seated participant can do now."""
        at = self.client.service.host_view(self.client.session).position()
        if self._menu is None or self._menu[0] != (self.seat, at.revision):
            menu = Menu(self.script, Sight(at.program, at.state, self.seat), at.words, at.turn, hosted=self.hosted)
            self._menu = ((self.seat, at.revision), menu)
        return self._menu[1]

    def next_line(self) -> str:
        return self.ahead.popleft() if self.ahead else self._check_for_safe_word(self.screen.read("› "))

    def ask(self, prompt: str) -> str:
        return self._check_for_safe_word(super().ask(prompt))

    def misunderstood(self, answer: str, warning: str) -> None:
        """A command such as `/quit` cancels the question, and runs next."""
        if answer.startswith("/"):
            self.ahead.appendleft(answer)
            raise Cancelled
        super().misunderstood(answer, warning)

    def ask_freely(self, prompt: str) -> str:
        """Asks without looking for a safe word in the answer. A safe word's own text may well mention one."""
        line = super().ask(prompt)
        if (named := self.vocabulary.safe_word(line)) and named.sure:
            raise SafeWord(named)
        return line

    def wait_for(self, notice: str, work: Callable[[], _T]) -> _T:
        """Waits for the result of `work`.

        It must write nothing, because a safe word abandons it while it still runs.
        """
        self.screen.note(notice)
        future = in_background(work)
        while True:
            done = bool(wait([future], timeout=0.05).done)
            self.listen()
            if done:
                return future.result()

    def listen(self) -> None:
        """Takes in what was typed during a wait, which may be a safe word."""
        while (line := self.screen.typed()) is not None:
            if line := self._check_for_safe_word(line):
                self.ahead.append(line)

    def name_of(self, seat: str) -> str:
        """The name of a seat, as the seated player knows it."""
        if seat == GM:
            return self.say("Game master")
        sight, viewer = self.client.sight(self.seat), self.client.program.rules.viewer
        if viewer and sight.sees_entity(viewer.kind, seat):
            return label(sight, viewer.kind, seat)
        return self.say("Player {number}", number=[*self.client.players(), seat].index(seat) + 1)

    def title(self, event: ir.Event) -> str:
        return title(self.script.offers.get(event.name) or Offer(event, event), self.client.words)

    def worded(self, of: ir.Type, value: Value) -> str:
        items = value if isinstance(value, tuple) else (value,)
        shown = [worded(self.client.sight(self.seat), of, item, self.client.words) for item in items]
        return self.client.words.phrase(", ").join(filter(None, shown)) or self.say("nothing")

    def spelt_out(self, event: ir.Event, args: Mapping[str, Value]) -> str:
        """An event with all its non-empty arguments, unabridged, for a player to confirm."""
        if event.name in self.script.offers and self.script.offers[event.name].ask and self.seat != GM:
            return self.menu().spelt_out(event.name, args)
        words, given = self.client.words, [it for it in event.params if args.get(it.name) not in (None, (), "")]
        parts = [
            words.phrase(
                "{name}: {value}",
                name=words.name(it.name),
                value=args[it.name] if it.type == ir.TEXT else self.worded(it.type, args[it.name]),
            )
            for it in given
        ]
        title = self.title(event)
        return words.phrase("{name} ({keys})", name=title, keys=words.phrase(", ").join(parts)) if parts else title

    def _check_for_safe_word(self, line: str) -> str:
        line = line.strip()
        named = self.vocabulary.safe_word(line)
        if named and (named.sure or self._means(named)):
            self.ahead.clear()
            raise SafeWord(named)
        return line

    def _means(self, named: Named) -> bool:
        question = self.say(
            "{question} (y/n)", question=self.say("Did you mean: {what}?", what=self.title(named.event))
        )
        # The player may have asked to stop, so any answer other than a no counts as a yes.
        try:
            return letters(super().ask(question)) not in _NO
        except (EOFError, KeyboardInterrupt):
            return True
