"""Adults only: the age that is given for each card, and the refusal of a card that describes a minor."""

import re
from collections.abc import Sequence

from lorelaw.agents.adults.check import Described, findings, refusal
from lorelaw.agents.adults.english_words import KIN
from lorelaw.agents.adults.passage import ADULT
from lorelaw.agents.cards.card import CardFile
from lorelaw.agents.cards.fields import Omissions
from lorelaw.agents.cards.lorebook import Entry
from lorelaw.agents.cards.macros import filled
from lorelaw.contracts.errors import LorelawError, printable
from lorelaw.contracts.numbers import whole_number
from lorelaw.contracts.suggestions import nearest

OLDEST = 10_000
_HEADINGS = (
    r"(?i)\W*(?:age|profile|appearance|looks|body|bio\w*|back\w+|secrets?|truth|school\w*|stat\w+|info\w*|basics?|details?"
    r"|character\w*|personality|name|description|identity|she|he|her|his|年[龄齡齢]|外[貌表見]|身份|[设設]定|秘密|基本\w*|プロフィール)\W*"
)
_A_RELATIVE = rf"(?i)(?:['’]s|^her|^his) (?:\w+ )?{KIN}$|[的の](?:[儿兒]子|女[儿兒]|孩子|弟弟?|妹妹?|息子|娘)$"
_WHERE_A_SUBJECT_STANDS = 40


def given_ages(names: Sequence[str], written: Sequence[str | int]) -> list[int | None]:
    """Each character's age, if it is given. An age is a number, in the order of the cards, or `NAME=NUMBER`."""
    ages: list[int | None] = [None] * len(names)
    for item in sorted(map(str, written), key=lambda item: "=" not in item):
        name, _, number = item.rpartition("=")
        places = [n for n, it in enumerate(names) if ages[n] is None and name.strip().casefold() in it.casefold()]
        if not places or (name and len({names[n] for n in places}) > 1):
            message = f"The age `{printable(item)}` is not for exactly one character who still needs one."
            hint = nearest(name, names, "characters") if name else "Give one age for each card. A lorebook needs none."
            raise LorelawError("INVALID_INPUT", message, path="age", hint=hint)
        ages[places[0]] = adult_age(number)
    return ages


def adult_age(written: str) -> int:
    age = whole_number(written.strip())
    if age is None or age > OLDEST:
        message = f"`{printable(written)}` is not an age."
        raise LorelawError(
            "INVALID_INPUT", message, path="age", hint=f"Give a whole number from {ADULT} to {OLDEST:,}."
        )
    if age < ADULT:
        raise LorelawError("ADULTS_ONLY", f"Every character is {ADULT} or older, and {age} was given.", path="age")
    return age


def missing_ages(names: Sequence[str]) -> LorelawError:
    message = f"A card has no field for age, so give the age of {', '.join(map(printable, names))}."
    hint = f"Add `--age N` for each card, or `age` in a request. There is no default, and {ADULT} is the least."
    return LorelawError("INVALID_INPUT", message, path="age", hint=hint)


def adults_only(file: CardFile, names: Sequence[str]) -> CardFile:
    """Refuses a file that describes one of the characters `names` as a minor.

    A lore entry about some other minor is left out instead.
    """
    own = [file.card.name, file.card.nickname] if file.card else list(names)
    entries = {entry.path: entry for entry in file.book.entries}
    texts = [*file.texts, *((path, f"{entry.lore.title}\n{entry.lore.text}") for path, entry in entries.items())]
    # A macro such as {{random}} can hold a part of a sentence.
    texts += [
        (path, filled(text, next(iter(own), "she"), Omissions(""))) for path, text in texts if _has_other_macros(text)
    ]
    found = findings([Described(*it) for it in texts], [*own, *names])
    others = {it.path for it in found if it.path in entries and _is_about_another(entries[it.path], [*own, *names])}
    if refused := [it for it in found if it.path not in others]:
        raise refusal(file.omissions.file, refused)
    for path in (path for path in entries if path in others):
        title = printable(str(entries[path].lore.title))
        file.omissions.add(f"{path} ({title})", f"It seems to describe somebody under {ADULT}.")
    kept = [entry for entry in file.book.entries if entry.path not in others]
    return file._replace(book=file.book._replace(entries=kept))


def _has_other_macros(text: str) -> bool:
    return bool(re.search(r"(?i)\{\{(?! *(?:char|user) *\}\})", text))


def _is_about_another(entry: Entry, names: Sequence[str]) -> bool:
    """Whether an entry plainly has a subject of its own: its title or a key opens its text, and names no character."""
    text, labels = str(entry.lore.text), [str(entry.lore.title), *entry.lore.keys]
    if findings([Described(entry.path, text, is_own=False)], names):
        return False
    if not any(names):
        return True
    parts = {"{{char}}", "{{user}}", *(part for name in names for part in name.casefold().split() if len(part) > 1)}
    parts -= {"of", "the"}
    heading = " ".join(labels).casefold()
    if re.search(_A_RELATIVE, labels[0]) and not re.search(r"(?i)user|\byour\b|你|あなた", labels[0]):
        return True
    if any(re.search(rf"(?<![a-z]){re.escape(part)}(?![a-z])", heading) for part in parts):
        return False
    if re.match(r"(?i)\W*(?:s?he|her|his|i|you|age)\b|\W*[她他彼私我]", text):
        return False
    opening = text[:_WHERE_A_SUBJECT_STANDS].casefold()
    return any(label.casefold() in opening and not re.fullmatch(_HEADINGS, label) for label in labels if label != text)
