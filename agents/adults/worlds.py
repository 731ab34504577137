"""Refuses a world whose texts describe one of its characters as a minor, whatever `age` it gives them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lorelaw.agents.adults.check import Described, Finding, findings, refusal
from lorelaw.agents.service.new_game.world_filter import wordings
from lorelaw.contracts.ir import TEXT
from lorelaw.contracts.ir_walk import plain
from lorelaw.contracts.world import About
from lorelaw.runtime.io.json_input import join
from lorelaw.runtime.messages import field_name
from lorelaw.runtime.program import Program
from lorelaw.runtime.state import State

_PERSON = "Person"
_OF_THE_CAST = "premise"
"""A premise describes the main characters, often without naming them."""
_OF_THE_PERSON = ("Person.name", "Person.outfit", "identity", "secret", "voice", "Trait.text")


def require_adults(program: Program, state: State, about: About, opening: str) -> None:
    """For a game that uses `std.people`. `opening` is the text of the opening that was drawn."""
    names = {person: str(state.get("Person.name", (person,))) for person in state.ids(_PERSON)}
    texts = defaultdict[str | None, list[Described]](list)
    for person, described in (*_in_state(program, state), *_in_lore(about, names)):
        texts[person].append(described)
    shared = [*texts.pop(None, []), Described("about.openings", opening, is_own=False)]
    ages = {person: int(str(state.get("Person.age", (person,)))) for person in names}
    found: list[Finding] = findings(shared, list(names.values()), min(ages.values(), default=None))
    for person, own in texts.items():
        found += findings(own, [names[str(person)]], ages[str(person)])
    if found:
        raise refusal("This world", found)


def _in_state(program: Program, state: State) -> Iterator[tuple[str | None, Described]]:
    """Each text, with the person whom it describes, if any."""
    for slot in program.rules.slots:
        for keys, text in state.rows(slot.name).items() if plain(slot.type) == TEXT else ():
            if not isinstance(text, str):
                continue
            path = join("state", slot.name)
            if slot.owner:
                path = join(join(join("entities", slot.owner), str(keys[0])), field_name(slot.name))
            person = None
            if slot.name in _OF_THE_PERSON:
                person = str(state.get("Trait.who", keys) if slot.owner == "Trait" else keys[0])
            if person and person not in state.ids(_PERSON):
                person = None
            row = f"{path}({', '.join(map(str, keys))})" if keys and not slot.owner else path
            yield person, Described(row, text, is_own=person is not None or slot.name == _OF_THE_CAST)


def _in_lore(about: About, names: dict[str, str]) -> Iterator[tuple[str | None, Described]]:
    """An entry describes the person whose name is its title, or stands before a colon there."""
    people = {name: person for person, name in names.items()}
    for index, entry in enumerate(about.lore):
        subjects = (part for title in wordings(entry.title) for part in (title, re.split("[:：]", title)[0].strip()))
        person = next((people[it] for it in subjects if it in people), None)
        for text in wordings(entry.text):
            yield person, Described(f"about.lore[{index}].text", text, is_own=person is not None)
