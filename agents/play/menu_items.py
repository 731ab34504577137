"""The numbered menu of `play`: which choices it lists, and what waits under "More"."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from lorelaw.agents.menus.menu import Choice, Menu
from lorelaw.agents.play.parse_input import after_word
from lorelaw.agents.play.player_input import PlayerInput
from lorelaw.agents.play.screen import Row
from lorelaw.agents.service.secrets.text_match import letters


class Item(NamedTuple):
    name: str
    about: str
    act: Callable[[], object]


class NumberedMenu:
    """The items that were last shown. `choose` is called with a choice that is picked."""

    def __init__(self, player_input: PlayerInput, choose: Callable[[Choice], object]) -> None:
        self._player_input, self._choose = player_input, choose
        self.items: Sequence[Item] = ()

    def show(self, items: Sequence[Item]) -> None:
        self.items = items
        self._player_input.screen.menu([Row(str(n), it.name, it.about) for n, it in enumerate(items, start=1)])

    def show_choices(self, choices: Sequence[Choice], others: Sequence[Item] = (), *, whole: bool = False) -> None:
        """Lists the story's choices, then `others`, then what is outside the story. `whole` holds nothing back."""
        menu = self._player_input.menu()
        opening = bool(self._player_input.script.outcomes) and any(choice.group == "opening" for choice in choices)
        later = [] if whole else [choice for choice in choices if _waits(menu, choice, opening=opening)]
        first = [choice for choice in choices if choice not in later]
        story = sum(choice.group not in ("meta", "safe_word") for choice in first)
        items = [Item(choice.label, choice.about, partial(self._choose, choice)) for choice in first]
        more = [Item(self._player_input.say("Something else…"), "", partial(self._pick, later))] if later else []
        self.show([*items[:story], *others, *more, *items[story:]])

    def find(self, line: str) -> Item | None:
        """The item that a line gives the number of."""
        number = letters(line) if line.strip(".。").isdecimal() and len(line) < 6 else ""
        in_range = number.isascii() and number and 1 <= int(number) <= len(self.items)
        return self.items[int(number) - 1] if in_range else None

    def named(self, line: str) -> Item | None:
        return next((item for item in self.items if letters(item.name) == letters(line) != ""), None)

    def starting_with(self, line: str) -> Item | None:
        """The one item whose name starts with these words."""
        found = [item for item in self.items if after_word(item.name, line) is not None]
        return found[0] if len(found) == 1 else None

    def _pick(self, choices: Sequence[Choice]) -> None:
        prompt = self._player_input.say("Which? Enter goes back.")
        picked = self._player_input.pick(prompt, [(choice.label, choice.about) for choice in choices])
        if picked:
            self._choose(choices[picked[0]])
        else:
            self.show(self.items)


def _waits(menu: Menu, choice: Choice, *, opening: bool) -> bool:
    """Whether a choice is listed only on request. The story's usual ones are, beside an opening that has outcomes."""
    if choice.group == "opening":
        return False
    return menu.offer(choice.id).group != "story" or (opening and choice.group == "story" and not choice.free)
