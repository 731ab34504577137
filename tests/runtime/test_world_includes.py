"""`include` in worlds: in files given with `--world`, and in a game's own."""

import pytest

from lorelaw import Service, compile_game
from lorelaw.runtime import world_includes
from lorelaw.runtime.world_includes import load_world
from lorelaw.runtime.worlds import dump_world, start_world
from tests.runtime.game import error_of, program_of

RULES = """game zoo version "1.0.0"
public kind Beast { public health: Int in 0..9 = 1 }
public state depth: Int = 0
public state wall(x: Int in 0..3): Bool = false
"""
BESTIARY = "entities:\n  Beast:\n    狼: {health: 7}\nstate:\n  wall: [[1]]\n"
CELLAR = "include: [shared/bestiary.yaml]\nentities:\n  Beast:\n    rat: {}\nstate:\n  depth: 2\n  wall:\n    - [3]\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "home"))

    def started(files):
        write(tmp_path / "w", {"cellar.yaml": CELLAR, "shared/bestiary.yaml": BESTIARY} | files)
        program = program_of(RULES)
        return dump_world(program, start_world(program, load_world("w/cellar.yaml")))

    return started


def test_entities_and_rows_are_merged(start):
    assert start({}) == {
        "entities": {"Beast": {"rat": {}, "狼": {"health": 7}}},
        "state": {"depth": 2, "wall": [[1], [3]]},
    }


def test_a_file_that_two_others_include_counts_once(start):
    files = {"cellar.yaml": "include: [a.json, shared/b.yml]", "a.json": '{"include": ["shared/bestiary.yaml"]}'}
    assert list(start(files | {"shared/b.yml": "include: [./bestiary.yaml]"})["entities"]["Beast"]) == ["狼"]


@pytest.mark.parametrize(
    ("bestiary", "message"),
    [
        ("entities: {Beast: {rat: {}}}", "w/cellar.yaml:4: `rat` is already given at w/shared/bestiary.yaml:1."),
        ("state: {depth: 2}", "w/cellar.yaml:6: `depth` is already given at w/shared/bestiary.yaml:1."),
        ("state: {wall: [[3, false]]}", "w/cellar.yaml:8: `wall(3)` is given two values."),
        ("state:\n  wall:\n    - [4]", "w/shared/bestiary.yaml:3: `wall[0][0]` must be a whole number from 0 to 3"),
        ("\nentities: {Beast: {owl: {health: 10}}}", "w/shared/bestiary.yaml:2: `owl.health` must be"),
        ("include: [../cellar.yaml]", "include each other: cellar.yaml -> shared/bestiary.yaml -> cellar.yaml."),
        ("include: [../../game.yaml]", "w/shared/bestiary.yaml:1: ../../game.yaml is outside the world's folder."),
        ("include: [/beasts.yaml]", "This path would not work on another machine."),
        ("include: [owls.yaml]", "There is no file w/shared/owls.yaml."),
        ("include: [game.law]", "Only a .yaml, .yml or .json file can be included."),
        ("include: owls.yaml", "`include` must be a list of files."),
        ("about: {title: Beasts}", "An included file cannot have `about`."),
        ("", "w/cellar.yaml:1: w/shared/bestiary.yaml is empty."),
        ("- owl", "w/shared/bestiary.yaml:1: This must be an object, not a list."),
    ],
)
def test_a_mistake_is_located_in_its_own_file(start, bestiary, message):
    assert message in error_of(start, {"shared/bestiary.yaml": bestiary}).details[0].message


def test_a_link_may_not_leave_the_folder(start, tmp_path):
    write(tmp_path, {"elsewhere.yaml": "{}", "w/unused.yaml": ""})
    (tmp_path / "w/link.yaml").symlink_to(tmp_path / "elsewhere.yaml")
    assert "outside the world's folder" in error_of(start, {"cellar.yaml": "include: [link.yaml]"}).message


def test_the_number_of_files_is_limited(start, monkeypatch):
    monkeypatch.setattr(world_includes, "MAX_INCLUDED_FILES", 1)
    assert (
        error_of(start, {"shared/bestiary.yaml": "include: [a.json]", "shared/a.json": "{}"}).code == "LIMIT_EXCEEDED"
    )


@pytest.mark.parametrize(
    ("entry", "world", "included"),
    [
        ("game.law", "worlds/zoo.yaml", "worlds/beasts.yaml"),
        ("game.law", "worlds/zoo.yaml", "worlds/shared/beasts.yaml"),
        ("zoo.law", "zoo.world.yaml", "beasts.yaml"),
    ],
)
def test_a_bundle_holds_the_merged_world_and_the_cache_sees_each_change(start, tmp_path, entry, world, included):
    write(tmp_path, {entry: RULES, world: f"include: [{included.removeprefix('worlds/')}]"})
    for depth in (1, 2):
        write(tmp_path, {included: f"state: {{depth: {depth}}}"})
        assert compile_game(entry).worlds == {"zoo": {"entities": {}, "state": {"depth": depth}}}


def test_new_follows_includes_in_a_file_but_not_in_a_request(start, tmp_path):
    start({})
    write(tmp_path, {"game.law": RULES})
    with Service() as service:
        session = service.new(game="game.law", world="w/cellar.yaml", unproved=True)["session"]
        assert service.view(session=session)["view"]["state"] == {"depth": 2, "wall": [[1], [3]]}
        error = error_of(service.new, game="game.law", world={"include": ["w/cellar.yaml"]}, unproved=True)
    assert "Only a world that is a file can include others." in error.details[0].message
