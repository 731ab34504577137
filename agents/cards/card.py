"""A character card of version 1, 2 or 3, or a lorebook, read from a JSON or PNG file."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from lorelaw.agents.cards.fields import Fields, Omissions
from lorelaw.agents.cards.lorebook import Lorebook, read_lorebook
from lorelaw.agents.cards.png import SIGNATURE, embedded_card
from lorelaw.contracts.errors import Json, LorelawError, printable
from lorelaw.runtime.io import files
from lorelaw.runtime.io.json_input import invalid, join, scan_json

MAX_FILE_BYTES = 64 * 2**20
MAX_JSON_BYTES = 16 * 2**20
MAX_VALUES = 400_000
MAX_TEXT = 1_000_000
"""Characters of text in one file, and in the world that is made."""
LONGEST_NAME = 100

_NAME = ("name", "char_name")
_OTHER_FORMATS = {b"PK\x03\x04": "a ZIP or CHARX archive", b"RIFF": "a WebP picture", b"\xff\xd8\xff": "a JPEG picture"}
_BOOKKEEPING = ("spec", "spec_version", "create_date", "creation_date", "modification_date", "chat", "avatar", "fav")
_NOT_PROSE = r"(?i)assets|avatar|originalData|(?:.*_|trigger|custom)?scripts?|tavern_?helper.*"
_AGE_KEY = r"(?i)(?:\w*_)?age|年[龄齡齢]"


class Card(NamedTuple):
    """The fields that a world can use, with their macros not yet filled in."""

    name: str
    nickname: str
    description: str
    personality: str
    scenario: str
    greetings: list[str]
    examples: str
    system_prompt: str
    post_history_instructions: str
    note: str
    creator_notes: str
    creator: str
    tags: list[str]


class CardFile(NamedTuple):
    """What one file holds."""

    card: Card | None
    book: Lorebook
    texts: list[tuple[str, str]]
    """The path and content of every text outside the lore entries, whether or not the world uses it."""
    omissions: Omissions


def read_card_file(path: str | os.PathLike[str]) -> CardFile:
    omissions = Omissions(files.file_name(path))
    document = _document(files.read_bytes(path, MAX_FILE_BYTES), omissions)
    texts = list(_texts(document, ""))
    if sum(len(text) for _, text in texts) > MAX_TEXT:
        message = f"{omissions.file} has more than {MAX_TEXT:,} characters of text."
        raise LorelawError("LIMIT_EXCEEDED", message, hint="Remove the lore that this story does not need.")
    top = Fields(document, "", omissions)
    # A file of version 2 or 3 may repeat the fields of version 1 beside `data`, for older programs.
    body = top.inner("data") if isinstance(top.raw("data")[1], Mapping) else top
    if top.text("spec").lower().startswith("chara_card") and (top.number("spec_version") or 0) > 3:
        omissions.add("spec_version", "It is newer than version 3, as which the card was read.")
    if _is_lorebook(body, document, top.text("spec")):
        card, book = None, read_lorebook(body)
    else:
        book = read_lorebook(body.inner("character_book"))
        card = _card(body, top)
    entries = {entry.path for entry in book.entries}
    outside = [(place, text) for place, text in texts if _entry_of(place) not in entries]
    return CardFile(card, book, outside, omissions)


def _document(data: bytes, omissions: Omissions) -> Json:
    name = omissions.file
    if data.startswith(SIGNATURE):
        data, name = embedded_card(data, name), f"The card in {name}"
        omissions.add("the picture", "A world has only text.")
    elif found := next((kind for start, kind in _OTHER_FORMATS.items() if data.startswith(start)), None):
        raise LorelawError("INVALID_INPUT", f"{name} is {found}.", hint="Export the card as PNG or JSON.")
    elif name.lower().endswith(".png") and b"{" not in data[:16]:
        raise LorelawError("INVALID_INPUT", f"{name} is not a PNG file.", hint="Download or export the card again.")
    if len(data) > MAX_JSON_BYTES or data.count(b",") + data.count(b"[") > MAX_VALUES:
        message = f"{name} is larger than {MAX_JSON_BYTES // 2**20} MiB, or has more than {MAX_VALUES:,} values."
        raise LorelawError("LIMIT_EXCEEDED", message, hint="Export it without its embedded pictures and sounds.")
    document, problems = scan_json(files.decode_text(data, name), name)
    # Huge numbers and broken characters do a card no harm, but a repeated key leaves its meaning in doubt.
    if repeated := [problem for problem in problems if problem.message.startswith("The key")]:
        raise invalid(name, [problem._replace(message=f"{name}: {problem.message}") for problem in repeated])
    if not isinstance(document, Mapping):
        raise _not_a_card(name)
    return document


def _is_lorebook(body: Fields, document: Json, spec: str) -> bool:
    is_empty = isinstance(document, Mapping) and "entries" in document
    return spec.lower().startswith("lorebook") or ((body.has("entries") or is_empty) and not body.has("first_mes"))


def _card(body: Fields, top: Fields) -> Card:
    def text(*names: str) -> str:
        return body.text(*names) or top.text(*names)

    omissions, extensions = body.omissions, body.inner("extensions")
    card = Card(
        name=" ".join((text(*_NAME) or text("nickname")).split()),
        nickname=" ".join(text("nickname").split()),
        description=text("description", "char_persona"),
        personality=text("personality"),
        scenario=text("scenario", "world_scenario"),
        greetings=[*filter(None, [text("first_mes", "char_greeting")]), *body.texts("alternate_greetings")],
        examples=text("mes_example", "example_dialogue"),
        system_prompt=text("system_prompt"),
        post_history_instructions=text("post_history_instructions"),
        note=extensions.inner("depth_prompt").text("prompt"),
        creator_notes=text("creator_notes", "creatorcomment"),
        creator=text("creator"),
        tags=body.words("tags") or top.words("tags"),
    )
    if not card.name:
        if not any(card):
            raise _not_a_card(omissions.file)
        message = f"The card in {omissions.file} has no name."
        raise LorelawError("INVALID_INPUT", message, path=join(body.path, "name"), hint="Give the character's name.")
    if max(len(card.name), len(card.nickname)) > LONGEST_NAME:
        message = f"The name in {omissions.file} is longer than {LONGEST_NAME} characters."
        raise LorelawError("LIMIT_EXCEEDED", message, path=join(body.path, "name"), hint="Shorten it.")
    if (linked := extensions.text("world")) and not body.has("character_book"):
        omissions.add(f"the linked lorebook `{printable(linked)}`", "It is a separate file: give it to `convert` too.")
    for fields in (body, extensions):
        for key in fields.unread(_BOOKKEEPING):
            omissions.add(join(fields.path, key), "A world has no place for it.")
    return card


def _not_a_card(name: str) -> LorelawError:
    hint = "A card is a JSON object with a `name`, at the top or under `data`. A lorebook has `entries`."
    return LorelawError("INVALID_INPUT", f"{name} is neither a character card nor a lorebook.", hint=hint)


def _texts(value: Json, path: str) -> Iterator[tuple[str, str]]:
    """Every text but embedded files and scripts. A field that is itself an age is given with its name."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            if re.fullmatch(_AGE_KEY, key[:40]) and isinstance(item, str | int | float):
                yield join(path, key), f"Age: {item}"
            elif not re.fullmatch(_NOT_PROSE, key[:40]):
                yield from _texts(item, join(path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _texts(item, join(path, index))
    elif isinstance(value, str) and value and not re.match(r"data:\w+/[\w.+-]+;base64,[\w+/=]*$", value):
        yield path, value


def _entry_of(path: str) -> str:
    """The path of the lore entry that `path` is in, or else an empty text."""
    found = re.match(r"(?i).*?\bentries(?:\[\d+\]|\.[^.\[]+)", path)
    return found[0] if found else ""
