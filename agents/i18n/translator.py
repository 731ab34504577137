"""What is said to players, in their language: lorelaw's own phrases, and a game's messages and names."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from lorelaw.agents.i18n.catalog import LANGUAGES, catalog
from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.runtime.messages import Said, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.steps import Refused

if TYPE_CHECKING:
    from lorelaw.runtime.thresholds import Threshold


def read_language(asked: str, translated: Collection[str]) -> str:
    """The language that `asked` names, such as `zh` for `zh-CN`."""
    known = {language.lower(): language for language in (*LANGUAGES, *translated)}
    tag = asked.lower().replace("_", "-")
    if found := known.get(tag) or known.get(tag.partition("-")[0]):
        return found
    message = f"This game is not played in `{printable(asked)}`."
    raise LorelawError("INVALID_INPUT", message, path="language", hint=f"Give {' or '.join(known.values())}.")


def fill(template: str, values: Mapping[str, object]) -> str:
    """`template` with each `{name}` replaced. Braces inside the values are left alone."""
    return re.sub(r"\{([^{}]+)\}", lambda hole: str(values.get(hole[1].strip(), hole[0])), template)


class Translator:
    """One language. Whatever `translations` lacks stays as the designer wrote it."""

    def __init__(self, program: Program, language: str, translations: Mapping[str, str]) -> None:
        self.language = language
        self.translations = translations
        self._program = program
        self._catalog = catalog(language)

    def phrase(self, english: str, **values: object) -> str:
        """One of lorelaw's own phrases."""
        return fill(self._catalog.service.get(english, english), values)

    def said(self, said: Said) -> str:
        """A message of the rules."""
        shown = [self.members.get(value, value) if isinstance(value, str) else show(value) for value in said.values]
        worded = Said(said.message, tuple(shown))
        template = self.translations.get(said.message.source)
        return worded.text if template is None else fill(template, worded.holes)

    def name(self, declared: str) -> str:
        """What to call a kind, a field (`Kind.field`), a global, a table, an event or a member (`Enum.member`)."""
        return self.translations.get(declared, declared.rpartition(".")[2].replace("_", " "))

    def value(self, value: Json) -> str:
        """A value that names neither an entity nor a member."""
        if isinstance(value, Mapping):
            return self.phrase("someone or something unseen")
        if value is None or isinstance(value, bool):
            return self.phrase("none" if value is None else "yes" if value else "no")
        return str(value)

    def error(self, error: LorelawError) -> LorelawError:
        """Puts the message of `error` into this language, and returns it."""
        if isinstance(error, Refused):
            error.message = self.said(error.said)
            hint = " ".join(map(self._threshold, error.missed))
            error.details = tuple(detail._replace(message=error.message, hint=hint) for detail in error.details)
        elif self._catalog.errors:
            error.details = error.details or (Detail("", error.message),)
            error.message = self._catalog.errors.get(error.code) or self.phrase(error.message)
        error.args = (error.message,)
        return error

    def _threshold(self, missed: "Threshold") -> str:
        term = f"`{missed.term}`" if missed.term else self.name(missed.name) or self.phrase("The value")
        value, limit = (self.members.get(it, it) if isinstance(it, str) else it for it in (missed.value, missed.limit))
        sentences = {
            "<": self.phrase("{term} is {value}, and must be less than {limit}."),
            "<=": self.phrase("{term} is {value}, and must be at most {limit}."),
            ">": self.phrase("{term} is {value}, and must be more than {limit}."),
            ">=": self.phrase("{term} is {value}, and must be at least {limit}."),
            "==": self.phrase("{term} is {value}, and must be {limit}."),
        }
        return fill(sentences[missed.relation], {"term": term, "value": value, "limit": limit})

    @cached_property
    def members(self) -> dict[str, str]:
        """The name of each enum member, for values of unknown type.

        If enums share a member, the first translation wins.
        """
        pairs = [(f"{enum.name}.{member}", member) for enum in self._program.rules.enums for member in enum.members]
        translated = {member: self.translations[key] for key, member in reversed(pairs) if key in self.translations}
        return {member: member for _, member in pairs} | translated
