"""Decides from all the texts about a character whether they describe a minor."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from lorelaw.agents.adults import east_asian, english
from lorelaw.agents.adults.passage import Certainty, Passage
from lorelaw.contracts.errors import Detail, LorelawError, printable

_OLDEST_TEENAGER = 19
_MOST_QUOTED = 5
_HINT = (
    "Every character is 18 or older, whatever age is given. If this is about somebody else or the past, say so there."
)


class Described(NamedTuple):
    """A text, and where it stands."""

    path: str
    text: str
    is_own: bool = True
    """Whether it is about the character. In any other text, only a statement that names the character counts."""


class Finding(NamedTuple):
    path: str
    quote: str


def findings(texts: Iterable[Described], names: Sequence[str], age: int | None = None) -> list[Finding]:
    """The first place in each text that describes the character as under 18.

    What is also said of adults, such as `a young girl`, passes if the texts themselves, or `age`, give an adult's age.
    """
    matches = count()
    passages = [(it, Passage(it.text, names, matches)) for it in texts if it.text.strip()]
    found = [
        (described, passage, statement)
        for described, passage in passages
        for reader in (english, east_asian)
        for statement in reader.statements(passage)
        if described.is_own or statement.certainty is Certainty.NAMED
    ]
    ages = [] if age is None else [age]
    if any(statement.certainty in (Certainty.TEENAGER, Certainty.DOUBTFUL) for _, _, statement in found):
        own = [passage for described, passage in passages if described.is_own]
        ages += [stated for passage in own for reader in (english, east_asian) for stated in reader.adult_ages(passage)]
    excused = {Certainty.DOUBTFUL: bool(ages), Certainty.TEENAGER: any(it <= _OLDEST_TEENAGER for it in ages)}
    quotes: dict[str, str] = {}
    for described, passage, statement in found:
        if not excused.get(statement.certainty) and described.path not in quotes:
            quotes[described.path] = passage.quote(statement)
    return [Finding(*item) for item in quotes.items()]


def refusal(subject: str, found: Sequence[Finding]) -> LorelawError:
    """The error for `subject`, such as a card's file, which quotes each place."""
    details = [Detail(path, f"It says “{printable(quote)}”.", _HINT) for path, quote in found[:_MOST_QUOTED]]
    return LorelawError("ADULTS_ONLY", f"{subject} seems to describe a character as under 18.", details)
