"""What a person wrote in YAML is what they get, or an error names the line and the fix."""

import pytest

from lorelaw import Service
from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.contracts.host_config import Table
from lorelaw.contracts.lore import Lore
from lorelaw.contracts.numbers import whole_number
from lorelaw.contracts.requests import New
from lorelaw.contracts.validation import parse
from lorelaw.contracts.world import About
from lorelaw.runtime.io import files
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import start_world
from tests.runtime.game import error_of

RULES = """game g version "1"
kind Room { }
state here: Room? = none
state lit(room: Room): Bool = false
state note: Text = ""
state number: Int = 0
"""
NUMBERS = {"007": 7, "+1": 1, "-0": 0, "0x1f": 31, "0o7": 7, "1e3": 1000, "3.0": 3, "3.": 3, "-010": -10, "1.5E+1": 15}
NOT_NUMBERS = ["1_000", "1.10", ".5", ".inf", "no", "on", "2024-01-02", "12:30", "1.0000000000000000001", "1e999"]
SPELLINGS = [*NUMBERS, *NOT_NUMBERS]


@pytest.fixture(scope="module")
def start():
    program = Program(compile_text(RULES).rules)
    return lambda text: start_world(program, files.parse(text, "w.yaml"))


def read(model, text):
    return parse(model, files.parse(text, "w.yaml").value)


@pytest.mark.parametrize("word", SPELLINGS)
def test_an_id_or_a_text_keeps_its_spelling(start, word):
    rooms = ", ".join(f"{each}: {{}}" for each in [*SPELLINGS, *set(NUMBERS.values())])
    state = start(f"entities: {{Room: {{{rooms}}}}}\nstate: {{here: {word}, note: {word}, lit: [[{word}]]}}")
    assert (state.get("here"), state.get("note"), state.get("lit", (word,))) == (word, word, True)
    lore = read(Lore, f"{{id: {word}, title: {word}, text: t, tags: [{word}], worlds: [{word}]}}")
    assert (lore.id, lore.title, lore.tags, lore.worlds) == (word, word, [word], [word])
    assert read(About, f"player: {word}").player == word
    assert read(Table, f"words: {{dial: [{word}]}}").words == {"dial": [word]}


@pytest.mark.parametrize(("word", "number"), NUMBERS.items())
def test_a_number_may_be_spelt_in_any_way(start, word, number):
    assert start(f"state: {{number: {word}}}").get("number") == number
    if number > 0:
        assert read(About, f"cast: {{part: [{{weight: {word}}}]}}").cast["part"][0].weight == number
        assert read(New, f"{{game: g, seed: {word}}}").seed == number


@pytest.mark.parametrize("word", NOT_NUMBERS)
def test_what_is_not_exactly_a_whole_number_is_refused(start, word):
    error = error_of(start, f"state:\n  number: {word}")
    assert error.message == f'w.yaml:2: `number` must be a whole number, not "{word}".'


@pytest.mark.parametrize("raw", [True, None, "", "9007199254740993.0", "9" * 5000, "٣", "3\n", float("inf")])
def test_not_a_whole_number(raw):
    assert whole_number(raw) is None


@pytest.mark.parametrize("line", ["here: true", "note: False", "note: 7", "here: null", "here: " + "9" * 20])
def test_what_yaml_takes_for_another_type_asks_for_quotes(start, line):
    (detail,) = error_of(start, f"entities: {{Room: {{true: {{}}, null: {{}}}}}}\nstate:\n  {line}").details
    assert detail.message.startswith("w.yaml:3:")
    assert "quote" in detail.hint.lower()


def test_a_title_that_is_a_number_asks_for_quotes():
    assert "quotes" in error_of(read, Lore, "{title: 1984, text: t}").details[0].hint


def test_a_bundle_keeps_the_spelling_through_the_cache(tmp_path):
    (tmp_path / "g.world.yaml").write_text("entities: {Room: {007: {}, 7: {}}}\nstate: {here: 007, number: 007}")
    for comment in ("", "# edited"):
        (tmp_path / "g.law").write_text(RULES + comment)
        bundle = compile_game(tmp_path / "g.law")
        state = start_world(Program(bundle.rules), *bundle.worlds.values())
        assert (state.get("here"), state.get("number")) == ("007", 7)


def test_a_patch_keeps_an_id_and_shows_a_number(tmp_path):
    (tmp_path / "g.law").write_text(RULES)
    (tmp_path / "g.world.yaml").write_text("""
entities: {Room: {007: {}, 7: {}}}
state: {number: +010, lit: [[7]]}
about: {modes: {only: {patch: {state: {here: {one_of: [007]}, note: "{here} {number} {lit(7)}"}}}}}
""")
    with Service() as service:
        session = service.new(game=str(tmp_path / "g.law"), unproved=True)["session"]
        assert service.view(session=session, as_="gm")["view"]["state"]["note"] == "007 10 true"
