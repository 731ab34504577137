"""From files to a world: reads them, refuses minors, takes the ages, and builds the world."""

import os
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from lorelaw.agents.cards.ages import adults_only, given_ages, missing_ages
from lorelaw.agents.cards.card import MAX_TEXT, CardFile, read_card_file
from lorelaw.agents.cards.fields import Omission
from lorelaw.agents.cards.wording import WORDINGS
from lorelaw.agents.cards.world import Document, build_world
from lorelaw.contracts.errors import LorelawError
from lorelaw.contracts.limits import SETTING_BYTES

MOST_FILES = 50


class Conversion(NamedTuple):
    world: Document
    language: str
    omissions: list[Omission]


def convert(
    paths: Sequence[str | os.PathLike[str]],
    ages: Sequence[str | int],
    language: str | None = None,
    ask_age: Callable[[str], int] | None = None,
) -> Conversion:
    """The world of some cards and lorebooks. `ask_age` is called with the name of each character who has no age."""
    if len(paths) > MOST_FILES:
        raise LorelawError("LIMIT_EXCEEDED", f"A world is made from at most {MOST_FILES} files.", hint="Give fewer.")
    files, size = list[CardFile](), 0
    for path in paths:
        files.append(read_card_file(path))
        _require_small(size := size + _size(files[-1]))
    names = [file.card.name for file in files if file.card]
    files = [adults_only(file, names) for file in files]
    given = given_ages(names, ages)
    known = [age or (ask_age(name) if ask_age else 0) for name, age in zip(names, given, strict=True)]
    if not all(known):
        raise missing_ages([name for name, age in zip(names, known, strict=True) if not age])
    language = language or _language(files)
    world = build_world(files, known, WORDINGS.get(re.split("[-_]", language.lower())[0], WORDINGS["en"]))
    lore = world["about"].get("lore", ())
    _require_small(sum(len(it["text"]) for it in (*lore, *world["about"]["openings"].values())))
    if sum(len(it["text"].encode()) for it in lore if it.get("always") and not it.get("disabled")) > SETTING_BYTES:
        why = f"The prompt quotes {SETTING_BYTES:,} bytes of it. The rest stays in the world, where `lookup` finds it."
        files[0].omissions.add("some of the text that is always in the prompt", why)
    return Conversion(world, language, [omission for file in files for omission in file.omissions.found])


def _size(file: CardFile) -> int:
    return sum(len(text) for _, text in file.texts) + sum(len(entry.lore.text) for entry in file.book.entries)


def _require_small(characters: int) -> None:
    if characters > MAX_TEXT:
        message = f"The world would have more than {MAX_TEXT:,} characters of text."
        raise LorelawError("LIMIT_EXCEEDED", message, hint="Leave out the lore that this story does not need.")


def _language(files: Sequence[CardFile]) -> str:
    """`zh` if the greetings, or failing those the other texts, are mostly Chinese. Otherwise `en`."""
    cards = [file.card for file in files if file.card]
    text = (
        "".join(greeting for card in cards for greeting in card.greetings)
        or "".join(card.description for card in cards)
        or "".join(str(entry.lore.text) for file in files for entry in file.book.entries)
    )
    han, kana, words = (len(re.findall(it, text)) for it in ("[\u4e00-\u9fff]", "[\u3040-\u30ff]", "[A-Za-z]+"))
    return "zh" if han > words and han > 5 * kana else "en"
