"""What play itself says, in the players' language."""

from lorelaw.agents.i18n.catalog import catalog
from lorelaw.agents.i18n.translator import fill


class Phrases:
    """Call it with the English text, and with the values of its placeholders."""

    def __init__(self, language: str) -> None:
        self.chinese = language.partition("-")[0] == "zh"
        self._translations = catalog(language).play

    def __call__(self, english: str, **values: object) -> str:
        return fill(self._translations.get(english, english), values)
