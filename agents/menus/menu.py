"""What one participant can do now. It reads the state only through their sight, so a menu tells them nothing new."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import msgspec

from lorelaw.agents.i18n.translator import Translator
from lorelaw.agents.menus.entries import OPENING, WAIT, FirstChoice, Offer, Rule, Script, bindings
from lorelaw.agents.menus.forms import Question, questions, said
from lorelaw.agents.menus.search import Search
from lorelaw.agents.menus.templates import Reader, draw
from lorelaw.agents.menus.usable import events_of
from lorelaw.agents.service.new_game.world_patches import in_language
from lorelaw.contracts import ir
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.ir_walk import free_variables, plain
from lorelaw.runtime.program import Program
from lorelaw.runtime.proposals import default_of
from lorelaw.runtime.state import Value
from lorelaw.runtime.visibility.views import GM, PUBLIC, Sight

Group = Literal["opening", "story", "more", "meta", "safe_word"]


class Choice(msgspec.Struct, frozen=True):
    """An item of a menu. `given` has the answers that its label names. A `free` one plays no turn."""

    id: str
    label: str
    about: str
    group: Group
    confirm: bool
    free: bool
    given: dict[str, Value]


class Menu:
    """With a model or a person as game master, the table is `hosted`, and a player has only their own events."""

    def __init__(self, script: Script, sight: Sight, words: Translator, turn: int, *, hosted: bool = False) -> None:
        self._script, self._sight, self._words, self._turn, self._hosted = script, sight, words, turn, hosted
        self.search = Search(sight, script.known)
        self._reader = Reader(sight, self.search.state, words)
        self._offers = script.offers
        if sight.who in (GM, PUBLIC):
            self._offers = sight.program.once(_game_masters, sight.program.rules) if sight.who == GM else {}

    def choices(self, *, everything: bool = False) -> list[Choice]:
        """The opening's choices, the story's, and then the rest. `everything` adds what seems out of reach."""
        over = self.ending() is not None
        listed = (name for name in self.candidates() if self.is_listed(name, over=over, everything=everything))
        return sorted([*self.opening_choices(), *map(self.choice, listed)], key=lambda it: rank(it.group))

    def candidates(self) -> list[str]:
        """The choices that are listed in some states, apart from the opening's."""
        return [
            name
            for name, offer in self._offers.items()
            if name != OPENING and (not self._hosted or (offer.event.name == name if offer.event else offer.free))
        ]

    def is_listed(self, name: str, *, over: bool, everything: bool = False) -> bool:
        """Whether `choices` has one of the `candidates`, given whether the story is `over`."""
        offer = self._offers[name]
        hidden = (offer.group == "hosted" and not self._hosted) or (over and not (offer.form.meta or offer.free))
        return bool(offer.form.unblockable or (everything and offer.event) or (not hidden and self._is_open(name)))

    def opening_choices(self) -> list[Choice]:
        """The choices that the opening stopped on, until the first turn is played."""
        return [self.choice(name) for name in self._first_choices() if self._hosted or self._is_open(name)]

    def choice(self, name: str) -> Choice:
        """One choice, whether or not it is open."""
        offer, first = self.offer(name), self.first_choice(name)
        form, language = offer.form, self._words.language
        if first:
            return Choice(name, self._first_choices()[name], "", "opening", False, False, dict(first.given))
        label, given = self._label(offer)
        about = _gist(self._words.translations.get(form.doc, form.doc))
        if offer.about is not None:
            about = in_language(offer.about, language)
        elif name == WAIT and not offer.event:
            about = self._words.phrase("Let the world move.")
        group: Group = "story" if offer.group == "story" else "more"
        if form.meta:
            group = "safe_word" if form.unblockable else "meta"
        return Choice(name, label, about, group, form.confirmed, offer.free, given)

    def form(self, name: str, answers: Mapping[str, Value] | None = None) -> list[Question]:
        """The questions that `answers` leaves open, with their options narrowed by it."""
        return questions(self.search, self._words, self.offer(name), self.with_given(name, answers or {}))

    def turn_form(self) -> list[Question]:
        """The hooks' parameters, which the game master sets."""
        program = self._sight.program
        return questions(self.search, self._words, program.once(_envelope, program.rules), {})

    def shown(self, name: str) -> list[str]:
        """What a free choice shows."""
        return drawn(self.wordings(name), self._turn)

    def wordings(self, name: str) -> list[list[str]]:
        """For each line that a free choice shows, the ways to say it."""
        rules = self._script.replies.get(name, ()) if self.offer(name).free else ()
        return [texts for rule in rules for texts in self._lines(rule) if texts]

    def ending(self) -> str | None:
        """How the story has ended, if it has."""
        rules = self._script.endings if self._sight.who not in (GM, PUBLIC) else ()
        return next((draw(texts, self._turn) for rule in rules for texts in self._lines(rule)), None)

    def spelt_out(self, name: str, answers: Mapping[str, Value]) -> str:
        """A choice with all its non-empty arguments, unabridged, for a player to confirm."""
        offer, words = self.offer(name), self._words
        label, named = self._first_choices().get(name), set(self.with_given(name, {}))
        if label is None and offer.label and self._in_label(offer) <= answers.keys():
            label = self._reader.fill(offer.label, self.search.env(answers))
            named |= self._in_label(offer) if label else set()
        parts = [
            in_language(offer.blank.get(param.name, ""), words.language)
            if answers[param.name] in (None, (), "")
            else self._argument(offer, param, answers[param.name])
            for param in offer.form.params
            if param.name in answers and param.name not in named
        ]
        label, keys = label or title(offer, words), words.phrase(", ").join(filter(None, parts))
        return words.phrase("{name} ({keys})", name=label, keys=keys) if keys else label

    def offer(self, name: str) -> Offer:
        first, own = self.first_choice(name), self._script.offers.get(name)
        if own and own.form.unblockable:  # A host may send a safe word for a player from any seat.
            return own
        if not first and (name not in self._offers or name == OPENING):
            raise LorelawError("NOT_FOUND", self._words.phrase("That is not open to you now."), path="choice")
        return self._offers[first.choice if first else name]

    def first_choice(self, name: str) -> FirstChoice | None:
        """What one of the opening's choices does."""
        if name not in self._first_choices():
            return None
        index = int(name.rpartition("/")[2])
        return self._script.outcomes[index] if self._script.outcomes else FirstChoice(OPENING, {}, _NOTHING)

    def with_given(self, name: str, answers: Mapping[str, Value]) -> dict[str, Value]:
        """`answers`, with the arguments that the game gives. An opening's cannot be changed."""
        first = self.first_choice(name)
        return {**self.offer(name).given, **answers, **(first.given if first else {})}

    def _first_choices(self) -> dict[str, str]:
        told = self._script.opening if self._turn == 0 and self._sight.who == self._script.player else ()
        return {f"{OPENING}/{index}": text for index, text in enumerate(told)}

    def _is_open(self, name: str) -> bool:
        return self.search.is_usable(self.offer(name), self.with_given(name, {}))

    def _label(self, offer: Offer) -> tuple[str, dict[str, Value]]:
        """With a `label`, each required argument that has one possible value is given."""
        name, given = offer.form.name, dict[str, Value]()
        for question in self.form(name) if offer.label else ():
            if question.required and question.kind == "one" and len(question.options) == 1:
                given[question.name] = question.options[0].value
        label = None
        if offer.label and self._in_label(offer) <= given.keys() and self._is_open(name):
            label = self._reader.fill(offer.label, self.search.env(self.with_given(name, given)))
        return (label, given) if label else (title(offer, self._words), {})

    def _in_label(self, offer: Offer) -> set[str]:
        holes = offer.label.holes.values() if offer.label else ()
        return {name for expr, _ in holes for name in free_variables(expr)} - {ir.ACTOR, *offer.given}

    def _argument(self, offer: Offer, param: ir.Param, value: Value) -> str:
        """A yes or a no is shown with its question, unless it is the default."""
        words, text = self._words, said(self._sight, self._words, param.type, value)
        if plain(param.type) != ir.BOOL:
            return text
        if param.default and value == default_of(self._sight.program, param):
            return ""
        if param.name in offer.ask:
            return f"{in_language(offer.ask[param.name], words.language)} {text}"
        return words.phrase("{name}: {value}", name=words.name(param.name), value=text)

    def _lines(self, rule: Rule) -> list[list[str]]:
        found = bindings(self._sight.program, rule, self.search.state, self.search.env())
        return [self._reader.wordings(rule.say, env) for env in found]


_NOTHING = Rule(OPENING)
_ORDER = ("opening", "story", "more")


def drawn(wordings: Iterable[Sequence[str]], turn: int) -> list[str]:
    """Each line as it is said at a turn."""
    return [draw(texts, turn) for texts in wordings]


def rank(group: Group) -> int:
    """Where a group's choices come in a menu."""
    return _ORDER.index(group) if group in _ORDER else len(_ORDER)


def title(offer: Offer, words: Translator) -> str:
    """What a choice is called, whatever its arguments."""
    name = offer.form.name
    text = in_language(offer.name, words.language) or words.name(name) or name
    if name == WAIT and not (offer.name or offer.event):
        text = words.phrase("Wait")
    return text[:1].upper() + text[1:]


def _game_masters(program: Program, rules: ir.Rules) -> dict[str, Offer]:
    return {event.name: Offer(event, event) for event in events_of(program, GM)}


def _envelope(program: Program, rules: ir.Rules) -> Offer:
    return Offer(ir.Event("", tuple(program.envelope.values()), "gm", (), rules.at), None)


def _gist(doc: str) -> str:
    """The first sentence."""
    text = " ".join(doc.split())
    first, stop, _ = text.partition("。" if "。" in text else ". ")
    return first + stop.strip()
