"""Lenient reading of one JSON object of a card, which keeps account of what was not carried over."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lorelaw.contracts.errors import Json
from lorelaw.contracts.limits import MAX_INTEGER
from lorelaw.runtime.io.files import plain_text
from lorelaw.runtime.io.json_input import join

_UNREADABLE = r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"


class Omission(NamedTuple):
    """Something in a file that the world does not have."""

    file: str
    what: str
    why: str


class Omissions:
    """The omissions of one file."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.found: dict[Omission, None] = {}

    def add(self, what: str, why: str) -> None:
        self.found[Omission(self.file, what, why)] = None


class Fields:
    """An object whose fields may be missing, null, or of a nearby type. Keys match whatever their case or underscores.

    Each reader takes the names that the formats give one field, and uses the first that has a value.
    """

    def __init__(self, value: Json, path: str, omissions: Omissions) -> None:
        self.path = path
        self.omissions = omissions
        items = value.items() if isinstance(value, Mapping) else ()
        self._items = {_spelling(key): (key, item) for key, item in items if item not in (None, "", [], {})}
        self._read: set[str] = set()

    def has(self, *names: str) -> bool:
        return any(_spelling(name) in self._items for name in names)

    def raw(self, *names: str) -> tuple[str, Json]:
        """A field's path and value."""
        spellings = [_spelling(name) for name in names]
        self._read.update(spellings)
        key, value = next((self._items[it] for it in spellings if it in self._items), (names[0], None))
        return join(self.path, key), value

    def text(self, *names: str) -> str:
        return "\n".join(self.texts(*names))

    def texts(self, *names: str) -> list[str]:
        """A list of texts, or one text."""
        path, value = self.raw(*names)
        found = []
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str | int | float) and not isinstance(item, bool):
                found.append(clean(str(item)))
            elif item is not None:
                self.omissions.add(path, "It is not text.")
        return [text for text in found if text]

    def words(self, *names: str) -> list[str]:
        """A list of texts, or one text with commas between them."""
        texts = self.texts(*names)
        if isinstance(self.raw(*names)[1], str) and texts:
            texts = [word.strip() for word in re.split("[,，]", texts[0])]
        return [word for word in dict.fromkeys(texts) if word]

    def flag(self, *names: str) -> bool | None:
        path, value = self.raw(*names)
        meaning = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}
        found = meaning.get(str(value).strip().lower())
        if found is None and value is not None:
            self.omissions.add(path, "It is neither true nor false.")
        return found

    def number(self, *names: str) -> int | None:
        path, value = self.raw(*names)
        if value is None:
            return None
        try:
            return max(-MAX_INTEGER, min(math.floor(float(str(value))), MAX_INTEGER))
        except (ValueError, OverflowError):
            self.omissions.add(path, "It is not a number.")
            return None

    def inner(self, *names: str) -> "Fields":
        path, value = self.raw(*names)
        if value is not None and not isinstance(value, Mapping):
            self.omissions.add(path, "It is not an object.")
        return Fields(value, path, self.omissions)

    def unread(self, ignored: Iterable[str] = ()) -> dict[str, Json]:
        """The fields that have a value, and that nothing has asked for."""
        known = self._read | set(map(_spelling, ignored))
        return {
            key: item for spelling, (key, item) in self._items.items() if spelling not in known and item is not False
        }


def clean(text: str) -> str:
    """`text` in NFC with plain line ends, and without colour codes, control characters or halves of surrogate pairs."""
    return unicodedata.normalize("NFC", re.sub(_UNREADABLE, "", plain_text(text))).strip()


def _spelling(key: str) -> str:
    return key.strip().lower().replace("_", "")
