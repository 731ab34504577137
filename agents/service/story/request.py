"""The fields of a commit that carry the story: `said` and `narration` on a turn, and `last_narration` on the request.

A game whose hooks declare a parameter of one of these names keeps that name for itself.
"""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from lorelaw.agents.service.roles import Role
from lorelaw.contracts.errors import Detail, Json
from lorelaw.contracts.limits import MAX_STORY_TEXT
from lorelaw.runtime.io.json_input import join, unquote
from lorelaw.runtime.program import Program

LAST = "last_narration"
OF_A_TURN = ("said", "narration")
_FORMS = 'Give a text, or a text for each reader, as in {"PLAYER_ID": "…", "public": "…"}.'


class Passage(NamedTuple):
    """A text from a request. Without a `seat`, narration is for every player, and words are the turn's player's."""

    path: str
    seat: str | None
    text: str


class TurnStory(NamedTuple):
    """The story that comes with one turn."""

    said: tuple[Passage, ...] = ()
    narration: tuple[Passage, ...] = ()
    last_narration: tuple[Passage, ...] = ()


def own_fields(program: Program) -> list[str]:
    """The fields that carry the story in this game."""
    return [key for key in (*OF_A_TURN, LAST) if key not in program.envelope]


def read_turn_story(
    program: Program, role: Role, fields: Mapping[str, Json], path: str, problems: list[Detail]
) -> TurnStory:
    own = {key: fields.get(key) for key in own_fields(program)}
    if path not in ("", "turns[0]") and own.get(LAST) is not None:
        message = f"`{LAST}` is about the turn before this request."
        problems.append(Detail(join(path, LAST), message, "Give each turn of a batch its own `narration`."))
    return TurnStory(*(_passages(role, own, key, path, problems) for key in (*OF_A_TURN, LAST)))


def read_last(role: Role, request: Mapping[str, Json], problems: list[Detail]) -> tuple[Passage, ...]:
    return _passages(role, request, LAST, "", problems)


def is_narration_alone(program: Program, request: Mapping[str, Json]) -> bool:
    """Whether a commit only stores the last turn's narration."""
    given = {key for key, value in request.items() if value is not None}
    beside = {"session", "request_id", "revision", "language", "encoding_check", "lean", "since"}
    return given - beside == {LAST} and LAST not in program.envelope


def is_about_story(problem: Detail) -> bool:
    """Whether a problem lies in one of the story's fields."""
    field = problem.path.removeprefix("turns[0].").replace("[", ".").partition(".")[0]
    return field in (LAST, *OF_A_TURN)


def _passages(
    role: Role, fields: Mapping[str, Json], key: str, within: str, problems: list[Detail]
) -> tuple[Passage, ...]:
    raw, path = fields.get(key), join(within, key)
    if raw is None:
        return ()
    if isinstance(raw, str) and not role.viewer and isinstance(unquoted := unquote(raw), Mapping):
        raw = unquoted  # Some clients can send an object only as JSON in a string.
    given: list[tuple[str, str | None, Json]] = [(path, None, raw)]
    if isinstance(raw, Mapping):
        given = [(join(path, seat), unicodedata.normalize("NFC", seat), text) for seat, text in raw.items()]
    found = []
    for place, seat, text in given:
        if not isinstance(text, str | None):
            problems.append(Detail(place, f"`{key}` must be text.", _FORMS))
        elif not (text and text.strip()):
            continue
        elif len(text) > MAX_STORY_TEXT:
            message = f"`{key}` has at most {MAX_STORY_TEXT:,} characters, and this has {len(text):,}."
            problems.append(Detail(place, message, "Shorten it."))
        elif role.viewer and (key != "said" or seat not in (None, role.viewer)):
            problems.append(Detail(place, "A player can store only their own words.", "Give `said` alone, as a text."))
        else:
            found.append(Passage(place, seat or role.viewer, text.strip()))
    return tuple(found)
