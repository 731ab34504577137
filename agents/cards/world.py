"""Builds a world of `tale` from cards and lorebooks that have been read."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from lorelaw.agents.cards.card import Card, CardFile
from lorelaw.agents.cards.fields import Omissions
from lorelaw.agents.cards.macros import PLAYER_NAME, filled, without_pictures
from lorelaw.agents.cards.wording import Wording

Document = dict[str, Any]

_PLAYER, _PLACE = "you", "scene"
_PLAYERS_AGE = 30
_LONGEST_ROLE = 160
_FIELD_ORDER = {
    "description": 10_000,
    "personality": 9_000,
    "system_prompt": 8_000,
    "post_history_instructions": 7_000,
    "note": 6_000,
    "examples": -1,
}
"""The `order` of each field's entry. A lorebook's entries usually have a few hundred at most."""
_KEY_LISTS = ("keys", "with_any", "with_all", "without_any", "without_all")
_GENDERS = {
    "female": (r"female|woman|f\b|女", r"\b(?:she|her|hers|herself)\b|她|彼女"),
    "male": (r"male|man|m\b|男", r"\b(?:he|him|his|himself)\b|(?<!其)他(?![们人])|彼(?![女ら])"),
    "nonbinary": (r"non-?binary|非二元", r"\bthey/them\b"),
}


def build_world(files: Sequence[CardFile], ages: Sequence[int], words: Wording) -> Document:
    """`ages` has the age of each card, in order."""
    cards = [(file.card, file.omissions) for file in files if file.card]
    ids = _ids([card.name for card, _ in cards])
    people: Document = {
        _PLAYER: {"name": words.player, "age": _PLAYERS_AGE, "gender": "unstated", "place": _PLACE, "is_player": True}
    }
    for person, (card, _), age in zip(ids, cards, ages, strict=True):
        on_stage = {"place": _PLACE, "present": True, "tier": "major"}
        people[person] = {"name": card.name, "age": age, "gender": _gender(card), **on_stage}
    roles = [[person, "role", role] for person, (card, _) in zip(ids, cards, strict=True) if (role := _role(card))]
    scenarios = (filled(card.scenario, _called(card), omissions, is_template=True) for card, omissions in cards)
    premise = "\n\n".join(filter(None, dict.fromkeys(scenarios)))
    # Only a patch can mention the player's name.
    is_patched = PLAYER_NAME in premise
    about = {
        **_listing(files, words),
        "player": _PLAYER,
        "character": {
            **{field: f"Person.{_PLAYER}.{field}" for field in ("name", "age", "gender")},
            "looks": f"identity({_PLAYER}, looks)",
            "background": f"identity({_PLAYER}, history)",
        },
        "preferences": {name: name for name in ("pace", "intensity", "narration", "inner_view", "hints")},
        "modes": {"story": {"patch": {"state": {"premise": premise}}}} if is_patched else {},
        "menus": {"needs_model": True},
        "openings": _openings(cards, words),
        "lore": [entry for file in files for entry in _lore(file, cards[0][0] if cards else None, words)],
        "exclusions": {tag: _boundary(tag, text) for tag, text in words.boundaries.items()},
    }
    return _given(
        {
            "entities": {"Place": {_PLACE: {"name": words.place}}, "Person": people},
            "state": _given({"premise": "" if is_patched else premise, "identity": roles}),
            "about": _given(about),
        }
    )


def _given(parts: Document) -> Document:
    return {key: value for key, value in parts.items() if value}


def _called(card: Card) -> str:
    return card.nickname or card.name


def _ids(names: Sequence[str]) -> list[str]:
    taken, ids = {_PLAYER, "gm", "public"}, []
    for name in names:
        words = [word for word in re.findall(r"[^\W_]+", name.casefold()) if word not in ("the", "a", "an")]
        first = words[0][:40] if words and not words[0].isdigit() else "character"
        ids.append(
            next(it for n in range(1, len(taken) + 2) if (it := first if n == 1 else f"{first}_{n}") not in taken)
        )
        taken.add(ids[-1])
    return ids


def _gender(card: Card) -> str:
    """What the card lists, or else what most of its pronouns say."""
    text = f"{card.description}\n{card.personality}"
    for gender, (listed, _) in _GENDERS.items():
        if re.search(rf"(?i)(?:\bgender|\bsex|性[别別])\W{{1,6}}(?:{listed})", text):
            return gender
    counts = {gender: len(re.findall(pronouns, text, re.I)) for gender, (_, pronouns) in _GENDERS.items()}
    most = max(counts, key=counts.__getitem__)
    return most if 3 * counts[most] > 2 * sum(counts.values()) else "unstated"


def _role(card: Card) -> str:
    """The first sentence of the description, if that is a short one in plain prose."""
    description = filled(card.description, _called(card), Omissions(""))
    sentence = re.match(
        rf"[^\n\[\]{{}}<>:：#*=]{{8,{_LONGEST_ROLE}}}?(?:(?<!\b[A-Z][a-z])(?<!Mrs)\.(?!\S)|。)", description
    )
    return sentence[0] if sentence else ""


def _listing(files: Sequence[CardFile], words: Wording) -> Document:
    """The title, summary and tags. A card's notes go here, since the specifications keep them out of prompts."""
    cards = [file.card for file in files if file.card]
    titles = [card.name for card in cards] or [file.book.name for file in files if file.book.name]
    notes = [
        part
        for card in cards
        for part in (
            filled(card.creator_notes, _called(card), Omissions("")).replace(PLAYER_NAME, words.player),
            card.creator and words.credit.format(creator=card.creator),
        )
    ]
    return {
        "title": ", ".join(titles) or words.title,
        "summary": "\n\n".join(filter(None, notes)),
        "tags": list(dict.fromkeys(tag for card in cards for tag in card.tags)),
    }


def _openings(cards: Sequence[tuple[Card, Omissions]], words: Wording) -> Document:
    greetings = {
        text: words.answer.format(name=filled(_called(card), "", omissions, is_template=True))
        for card, omissions in cards
        for greeting in card.greetings
        if (text := filled(without_pictures(greeting, omissions), _called(card), omissions, is_template=True))
    }
    return {
        "greeting" if number == 1 else f"greeting_{number}": {"text": text, "choices": [answer, words.listen]}
        for number, (text, answer) in enumerate((greetings or {words.greeting: words.wait}).items(), start=1)
    }


def _lore(file: CardFile, first: Card | None, words: Wording) -> Iterator[Document]:
    """A card's own texts, then its book. In a separate lorebook, `{{char}}` is the `first` card's character."""
    card = file.card or first

    def fill(text: str) -> str:
        return filled(text, _called(card) if card else "{{char}}", file.omissions)

    for field, order in _FIELD_ORDER.items() if file.card else ():
        if text := fill(re.sub(r"(?i)\n?<start>", "\n", getattr(file.card, field))):
            title = words.lore_titles[field].format(name=file.card.name if file.card else "")
            yield {"title": title, "always": True, "public": True, "order": order, "text": text}
    for entry in file.book.entries:
        written = entry.lore.model_dump(exclude_defaults=True)
        keys = {name: [key for key in map(fill, written.get(name, ())) if key] for name in _KEY_LISTS}
        text = fill(written.pop("text"))
        written = {name: value for name, value in written.items() if name not in _KEY_LISTS}
        if text:
            yield {"title": fill(written.pop("title")), **_given(keys), **written, "text": text}


def _boundary(tag: str, text: str) -> Document:
    return {
        "entities": {"Boundary": {f"no_{tag}": {"owner": _PLAYER, "words": text}}},
        "state": {"forbids": [[f"no_{tag}", tag]]},
    }
