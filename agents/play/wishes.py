"""Asks a person how a new game should start: the world, the table, what to keep out, and their character."""

from collections.abc import Mapping, Sequence

from lorelaw.agents.i18n.translator import Translator, read_language
from lorelaw.agents.play.player_input import Questions
from lorelaw.agents.service.new_game.character import Setting, settings
from lorelaw.agents.service.new_game.opening import Candidate, candidate
from lorelaw.agents.service.new_game.world_filter import character_places, content_tags, genders
from lorelaw.agents.service.new_game.world_patches import in_language
from lorelaw.agents.service.secrets.text_match import plain
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts import ir, ir_walk
from lorelaw.contracts.bundle import Bundle
from lorelaw.contracts.errors import Json
from lorelaw.contracts.numbers import whole_number
from lorelaw.contracts.world import Text
from lorelaw.runtime.program import Program

_USUAL_QUESTIONS = {
    "name": "What is your name?",
    "age": "How old are you?",
    "gender": "What is your gender?",
    "looks": "What do you look like?",
    "title": "What is your title or trade?",
    "background": "What is your background?",
}
_WIDEST_RANGE = 1000
"""Of a wider range, only the lower end is worth showing."""


class Interview:
    """Asks for what `given` lacks. Enter always leaves the choice to the game."""

    def __init__(self, questions: Questions, bundle: Bundle, given: Mapping[str, Json]) -> None:
        language = read_language(str(given.get("language", "en")), bundle.translations)
        self._questions, self._say, self._given = questions, questions.say, given
        self._program = Program(bundle.rules)
        self._words = Translator(self._program, language, bundle.translations.get(language, {}))
        self._worlds = [candidate(name, document) for name, document in bundle.worlds.items()]

    def ask(self) -> Data:
        asked = Data()
        worlds = self._world(asked)
        if len(worlds) == 1:
            self._table(worlds[0], asked)
        if "exclude_tags" not in self._given:
            self._exclusions(worlds, asked)
        if not self._given.keys() & {"npc_gender", "mostly_gender"}:
            self._cast(worlds, asked)
        if "character" not in self._given:
            self._character(worlds, asked)
        return asked

    def _world(self, asked: Data) -> Sequence[Candidate]:
        """The worlds that may still be drawn."""
        if "world" in self._given:
            return [world for world in self._worlds if world.name == self._given["world"]]
        if len(self._worlds) > 1:
            rows = [(self._text(it.about.title) or it.name, self._text(it.about.summary)) for it in self._worlds]
            chosen = self._questions.pick(self._say("Which world?"), [*rows, (self._say("Surprise me"), "")])
            if chosen and chosen[0] < len(rows):
                asked["world"] = self._worlds[chosen[0]].name
                return [self._worlds[chosen[0]]]
        return self._worlds

    def _table(self, world: Candidate, asked: Data) -> None:
        wanted, about = self._given.get("players"), world.about
        modes = {name: mode for name, mode in about.modes.items() if wanted is None or mode.players in (None, wanted)}
        if len(modes) > 1 and "mode" not in self._given:
            rows = [(self._text(mode.title) or name, self._text(mode.summary)) for name, mode in modes.items()]
            for index in self._questions.pick(self._say("How will you play?"), rows):
                asked["mode"] = list(modes)[index]
        if len(counts := sorted(map(int, about.players))) > 1 and wanted is None:
            rows = [(self._say("{number} at the table", number=count), "") for count in counts]
            for index in self._questions.pick(self._say("How many players?"), rows):
                asked["players"] = counts[index]

    def _exclusions(self, worlds: Sequence[Candidate], asked: Data) -> None:
        """A tag that every world here carries cannot be kept out, so it is only named."""
        names = {
            tag: self._text(world.about.content.get(tag, "")) or self._word(tag)
            for world in worlds
            for tag in content_tags(self._program, world.about)
        }
        fixed = [tag for tag in names if all(tag in world.about.tags for world in worlds)]
        if fixed:
            listed = self._words.phrase(", ").join(names[tag] for tag in fixed)
            self._questions.screen.note(self._say("This story contains: {what}.", what=listed))
        if tags := [tag for tag in names if tag not in fixed]:
            prompt, rows = self._say("Anything to keep out of the story?"), [(names[tag], "") for tag in tags]
            if chosen := self._questions.pick(prompt, rows, several=True):
                asked["exclude_tags"] = [tags[index] for index in chosen]

    def _cast(self, worlds: Sequence[Candidate], asked: Data) -> None:
        offered = (
            [it for it in genders(worlds[0].about) if all(it in genders(w.about) for w in worlds)] if worlds else []
        )
        if len(offered) > 1:
            rows = [(self._say("Mostly {gender}", gender=self._word(gender)), "") for gender in offered]
            chosen = self._questions.pick(self._say("Who should the cast be?"), [(self._say("Anyone"), ""), *rows])
            if chosen and chosen[0]:
                asked["mostly_gender"] = offered[chosen[0] - 1]

    def _character(self, worlds: Sequence[Candidate], asked: Data) -> None:
        mode = asked.get("mode") or self._given.get("mode")
        offered = [character_places(it.about, str(mode or next(iter(it.about.modes), ""))) for it in worlds]
        places = {key: it for key, it in offered[0].items() if all(key in other for other in offered)} if worlds else {}
        if places:
            self._questions.screen.note(self._say("Your character. Enter keeps what the world gives."))
            found = settings(self._program, worlds[0].document, "character", places)
            answers = {key: self._answer(self._question(key, setting), setting) for key, setting in found.items()}
            if character := {key: answer for key, answer in answers.items() if answer != ""}:
                asked["character"] = character

    def _question(self, key: str, setting: Setting) -> str:
        if key in _USUAL_QUESTIONS:
            return self._say(_USUAL_QUESTIONS[key])
        field, name = self._words.name(setting.place.slot), self._word(key)
        if setting.place.slot.rpartition(".")[2] == key:
            return self._say("What about your {field}?", field=field)
        return self._say("What {field} for the {thing}?", field=field, thing=name)

    def _answer(self, prompt: str, setting: Setting) -> Json:
        match ir_walk.plain(setting.type):
            case ir.EnumType(name):
                members = self._program.enums[name].members
                rows = [(self._words.name(f"{name}.{member}"), "") for member in members]
                return next((members[index] for index in self._questions.pick(prompt, rows)), "")
            case ir.BoolType():
                rows = [(self._words.value(True), ""), (self._words.value(False), "")]
                return next((index == 0 for index in self._questions.pick(prompt, rows)), "")
            case ir.IntType(low, high):
                return self._number(prompt, low, high)
            case _:
                return self._questions.ask(prompt)

    def _number(self, prompt: str, low: int | None, high: int | None) -> Json:
        if low is not None and high is not None and high - low <= _WIDEST_RANGE:
            prompt += f" ({self._say('{low} to {high}', low=low, high=high)})"
        elif low:
            prompt += f" ({self._say('{low} or more', low=low)})"
        while answer := self._questions.ask(prompt):
            number = whole_number(plain(answer))
            if number is not None and (low is None or low <= number) and (high is None or number <= high):
                return number
            self._questions.screen.warn(self._say("That does not fit here."))
        return ""

    def _text(self, text: Text) -> str:
        return in_language(text, self._words.language)

    def _word(self, name: str) -> str:
        """A tag, a gender or a key, by the game's translation of the member of that name."""
        return self._words.members.get(name, name).replace("_", " ")
