import copy
import json
from random import Random

import pytest

from lorelaw.contracts.errors import LorelawError
from lorelaw.runtime.claims import claims_of
from lorelaw.runtime.io import files
from lorelaw.runtime.visibility.views import Sight
from lorelaw.runtime.worlds import dump_world, read_world, start_world
from tests.runtime.game import BALL, MASQUERADE, error_of, program_of

YAML = """\
entities:
  Room:
    hall: {name: no}
  Guest:
    白鹭:
      alias: 2024-01-02
      age: 31
      room: hall
      true_name: Ada
state:
  paused_by: []
"""


def start(text, name="w.yaml"):
    return start_world(program_of(MASQUERADE), files.parse(text, name))


def test_whatever_is_left_out_takes_its_default():
    state = start(YAML)
    assert [state.get(f"Guest.{name}", ("白鹭",)) for name in ("masked", "coins", "alias")] == [True, 0, "2024-01-02"]
    assert (state.get("Room.name", ("hall",)), state.get("evening")) == ("no", "arrivals")


def test_a_dump_and_the_game_masters_view_are_worlds():
    program = program_of(MASQUERADE)
    state = start_world(program, BALL)
    assert dump_world(program, state) == BALL
    assert read_world(program, Sight(program, state, "gm").view()) == state


def test_rows_list_their_keys_and_then_the_value():
    program = program_of("enum E { a, b }  state on(e: E): Bool = true  state n(e: E, f: E): Int? = 0")
    world = {"state": {"on": [["a", False]], "n": [["a", "b", 2], ["b", "b", None]]}}
    state = read_world(program, {"state": {**world["state"], "on": [["a", False], ["b"], ["b", True]]}})
    assert dump_world(program, state) == world


@pytest.mark.parametrize(
    ("old", "new", "message", "hint"),
    [
        ("entities:", "entites:", "w.yaml:1: A world has no part `entites`.", "Did you mean `entities`?"),
        ("  Guest:", "  Guests:", "w.yaml:4: There is no kind `Guests`.", "Did you mean `Guest`?"),
        ("白鹭", "gm", "w.yaml:5: `gm` names a point of view, so it cannot be an id.", "another"),
        ("      age: 31\n", "", "w.yaml:5: `白鹭.age` is missing, and has no default.", "from 18 to 120"),
        ("31", "17", "w.yaml:7: `白鹭.age` must be a whole number from 18 to 120, not 17.", "from 18 to 120"),
        ("31", "true", "w.yaml:7: `age` must be a whole number from 18 to 120, not true.", "from 18 to 120"),
        ("room: hall", "room: hal", "w.yaml:8: There is no Room `hal`.", "Did you mean `hall`?"),
        ("Ada", "7", "w.yaml:9: `true_name` must be text, not 7.", "quotes"),
        ("Ada", "Ada\n      coin: 3", "w.yaml:10: Guest has no field `coin`.", "Did you mean `coins`?"),
        ("paused_by: []", "clok: 0", "w.yaml:11: There is no state `clok`.", "Did you mean `clock`?"),
        ("[]", "[白鹭]", 'w.yaml:11: `paused_by[0]` must be a list, not "白鹭".', "each [who]"),
        ("[]", "[[白鹭, true, 3]]", "w.yaml:11: This row has 3 items.", "each [who]"),
        ("[]", "\n  - [白鹭]\n  - [白鹭, false]", "w.yaml:13: `paused_by(白鹭)` is given two values.", "Keep one"),
        ("[]", "[[白鹭]]", "w.yaml:11: `doors_open` is false.", "game.law:"),
    ],
)
def test_a_mistake_is_reported_at_its_line(old, new, message, hint):
    (detail,) = error_of(start, YAML.replace(old, new)).details
    assert detail.message == message
    assert hint in detail.hint


def test_a_world_that_may_not_start_names_the_claims_and_who_fails_them():
    world = {**BALL, "state": {"dancing": [["fox", "moth"]]}}
    error = error_of(start, json.dumps(world, indent=1), "w.json")
    assert (error.code, claims_of(error)) == ("INVARIANT_VIOLATION", ["dancers_consent", "dancers_are_together"])
    assert error.details[0].path == "state.dancing"
    assert error.details[0].message.endswith("`dancers_consent` is false for a = fox, b = moth.")


def test_an_empty_file_is_not_an_empty_world():
    assert error_of(start, "# nothing\n").message == "w.yaml is empty."


def test_ids_are_nfc():
    program = program_of("kind K { next: K? = none }")
    state = read_world(program, {"entities": {"K": {"e\u0301": {"next": "é"}}}})
    assert state.get("K.next", ("é",)) == "é"
    assert "twice" in error_of(read_world, program, {"entities": {"K": {"e\u0301": {}, "é": {}}}}).message


def test_thousands_of_mistakes_are_counted_and_the_first_are_listed():
    world = {"entities": {"K": {f"k{number}": {"next": f"gone{number}"} for number in range(300)}}}
    error = error_of(read_world, program_of("kind K { next: K? = none }"), world)
    assert (error.message, len(error.details)) == ("The world has 300 problems. The first 50 are listed.", 50)


JUNK = [None, True, 0, -1, 2**53, 1.5, "", "fox", "gm", "[", '{"a": 1}', "\x1b[2J", [], [[]], ["fox"], [[None, {}]], {}]


def places(value):
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


def outcome(text, name):
    try:
        start(text, name)
    except LorelawError as error:
        assert error.code in ("INVALID_INPUT", "INVARIANT_VIOLATION", "LIMIT_EXCEEDED")  # noqa: PT017  # Either may be.
        assert all(detail.hint and detail.message.isprintable() for detail in error.details)  # noqa: PT017  # As above.
        return error.code
    return "ok"


def test_any_document_gives_a_world_or_a_helpful_error():
    random, seen = Random(0), set()
    for _ in range(600):
        world = copy.deepcopy(BALL)
        for _ in range(random.randint(1, 3)):
            parent, key = random.choice(list(places(world)))
            if isinstance(parent, dict) and random.random() < 0.3:
                parent[str(random.choice(JUNK))] = parent.pop(key)
            else:
                parent[key] = copy.deepcopy(random.choice(JUNK))
        seen.add(outcome(json.dumps(world, indent=1), "w.json"))
    assert seen == {"ok", "INVALID_INPUT", "INVARIANT_VIOLATION"}


@pytest.mark.parametrize(
    ("text", "name"), [(YAML, "w.yaml"), (json.dumps(BALL, indent=1), "w.json")], ids=["yaml", "json"]
)
def test_any_text_gives_a_world_or_a_helpful_error(text, name):
    random, seen = Random(0), set()
    pieces = [*"{}[]:,\"'&*!|>%@`#?-\t\n \\\0：\u2028", "&a ", "*a", "<<: ", "!!int ", "---\n", "\\ud800", "1e999", ""]
    for _ in range(300):
        at = random.randrange(len(text))
        seen.add(outcome(text[:at] + random.choice(pieces) + text[at + random.choice((0, 1, 9)) :], name))
    assert seen >= {"ok", "INVALID_INPUT"}
