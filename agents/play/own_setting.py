"""A character card in the terminal: asks for the age that it needs, and starts a game from it."""

from collections.abc import Mapping

from lorelaw.agents.adults.passage import ADULT
from lorelaw.agents.cards.ages import adult_age
from lorelaw.agents.cards.conversion import convert
from lorelaw.agents.play.player_input import Questions
from lorelaw.agents.play.screen import Screen
from lorelaw.agents.service import Service
from lorelaw.agents.service.new_game.own_setting import is_card
from lorelaw.agents.service.service import Reply
from lorelaw.contracts.errors import Json, LorelawError


def ask_age(screen: Screen, name: str, language: str | None) -> int:
    """Asks until a number is given. An age under 18 is refused, and is not asked for again."""
    questions = Questions(screen, language or "en")
    while True:
        answer = questions.ask(questions.say("How old is {name}? ({least} or more)", name=name, least=ADULT))
        try:
            return adult_age(answer)
        except LorelawError as error:
            if error.code != "INVALID_INPUT":
                raise
            screen.warn(questions.say("Type the age as a whole number."))


def begin_own_setting(service: Service, screen: Screen, subject: str, wishes: Mapping[str, Json]) -> Reply:
    """Starts a session from a card or a converted folder. A person is asked for the card's age and their own name."""
    wishes, asked = dict(wishes), wishes.get("language")
    language = asked if isinstance(asked, str) else None
    if screen.interactive and is_card(subject) and "age" not in wishes:
        ages: list[int] = []

        def ask(name: str) -> int:
            ages.append(ask_age(screen, name, language))
            return ages[-1]

        # The card is read first, so that nobody is asked about one that will be refused.
        questions = Questions(screen, convert([subject], [], language, ask).language)
        wishes["age"] = ages[0] if ages else None
        if "character" not in wishes and (name := questions.ask(questions.say("Your character's name"))):
            wishes["character"] = {"name": name}
    begun = service.new(wishes, game=subject)
    if omissions := begun.get("not_carried_over"):
        say = Questions(screen, begun["context"]["language"]).say
        screen.note(
            say("Parts of the card that are not used: {number}. `lorelaw convert` lists them.", number=len(omissions))
        )
    return begun
