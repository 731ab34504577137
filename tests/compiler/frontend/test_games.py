"""Games on disk: `use`, packs, folders, bundles and the cache."""

import codecs
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from lorelaw.compiler import sources
from lorelaw.compiler.build import compile_game, compile_text, rebuild
from lorelaw.contracts.bundle import encode
from lorelaw.contracts.errors import LorelawError
from tests.compiler.frontend.invariants import verify
from tests.slow import slow_except

CASES = Path(__file__).parents[2] / "fixtures" / "cases"
HEAD = 'game g version "1.0.0"\n'
SHOP = HEAD + 'kind Item { price: Int }\nevent buy(i: Item) by gm { require i.price < 5 else DEAR "{i} is dear." }\n'


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LORELAW_HOME", str(tmp_path / "home"))


@pytest.fixture
def write(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / "g" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "g" / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / "g"

    return write


@pytest.fixture
def packs(write, monkeypatch):
    folder = write(
        {
            "std/time.law": "## Clocks.\n\nconst DAY = 24\nstate hour: Int in 0..DAY = 0\nscenario own { }\n"
            "with std.sleep { on turn_end { tired = hour > 20 } } else { on turn_start { } }",
            "std/sleep.law": "use std.time\nstate tired: Bool = false",
            "std/translations/zh/time.yaml": "hour: 小时\ntired: 疲倦",
        }
    )
    monkeypatch.setattr(sources, "_PACKS", folder / "std")


def refusal(game):
    with pytest.raises(LorelawError) as caught:
        compile_game(game)
    return caught.value


def slots(bundle):
    return [slot.name for slot in bundle.rules.slots]


@pytest.mark.parametrize(
    "game",
    [*sorted(CASES.glob("*.law")), *slow_except(sources.bundled_games(), "masquerade", "tale"), *sources.pack_names()],
    ids=str,
)
def test_what_is_shipped_keeps_the_promises_of_the_typed_rules(game):
    bundle = compile_game(game, cache=False)
    verify(bundle.rules)
    assert encode(rebuild(bundle)) == encode(bundle)


def test_a_file_is_included_once_where_it_is_first_used(write):
    folder = write(
        {
            "game.law": HEAD + 'state a: Int use "./parts/b.law" use "c.law" state d: Int',
            "parts/b.law": 'use "../c.law" state b: Int',
            "c.law": "state c: Int",
        }
    )
    bundle = compile_game(folder)
    assert slots(bundle) == ["a", "c", "b", "d"]
    assert [slot.at.file for slot in bundle.rules.slots] == ["game.law", "c.law", "parts/b.law", "game.law"]


def test_a_game_may_build_on_another(write):
    other = 'game other version "2" state x: Int scenario s { } migrate "1" -> "2" { }'
    bundle = compile_game(write({"game.law": HEAD + 'use "./other.law"', "other.law": other}))
    assert (bundle.rules.name, slots(bundle), bundle.scenarios, bundle.migrations) == ("g", ["x"], (), ())


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ({"a.law": 'use "./b.law"', "b.law": '\nuse "./a.law"'}, "b.law:2:5", "a.law -> b.law -> a.law"),
        ({"a.law": 'use "./game.law"'}, "a.law:1:5", "game.law -> a.law -> game.law"),
        ({}, "game.law:2:5", "no such file"),
        ({"a.law": "state 硬币: Int".encode("gbk")}, "game.law:2:5", "legacy encoding"),
        ({"a.law": "state x: Itn"}, "a.law:1:10", "no type `Itn`"),
    ],
)
def test_a_mistake_in_a_used_file(write, files, place, words):
    error = refusal(write({"game.law": HEAD + 'use "./a.law"', **files}))
    (detail,) = error.details
    assert (error.code, detail.path) == ("INVALID_RULES", place)
    assert words in detail.message


def test_a_missing_file_is_not_blamed_on_each_name_that_it_declares(write):
    assert len(refusal(write({"game.law": HEAD + 'use "./a.law" invariant i: x > y'})).details) == 1


def test_the_json_error_has_the_place(write):
    (detail,) = refusal(write({"game.law": HEAD + "state 钱: Itn"})).to_json()["details"]
    assert detail == {
        "path": "game.law:2:10",
        "message": "There is no type `Itn`.",
        "hint": "Did you mean `Int`?",
        "code": "unknown_name",
        "file": "game.law",
        "line": 2,
        "column": 10,
        "text": "Itn",
    }


@pytest.mark.usefixtures("packs")
def test_with_counts_only_if_the_pack_is_used():
    alone, both = compile_text(HEAD + "use std.time"), compile_text(HEAD + "use std.sleep use std.time")
    assert (alone.rules.packs, [hook.name for hook in alone.rules.hooks]) == (("std.time",), ["turn_start"])
    assert (both.rules.packs, [hook.name for hook in both.rules.hooks]) == (("std.time", "std.sleep"), ["turn_end"])


@pytest.mark.usefixtures("packs")
def test_a_game_overrides_a_packs_constant_and_gets_its_translations():
    bundle = compile_text(HEAD + "use std.time override DAY = 30")
    assert (bundle.rules.slots[0].type.high, bundle.translations["zh"]["hour"], bundle.scenarios) == (30, "小时", ())


@pytest.mark.usefixtures("packs")
def test_a_pack_compiles_alone_with_its_scenarios():
    bundle = compile_game("std.time")
    assert (bundle.rules.name, bundle.rules.doc, len(bundle.scenarios)) == ("std.time", "Clocks.", 1)
    assert compile_game(sources.source_path(Path(), "std.time")) == bundle


@pytest.mark.usefixtures("packs")
def test_a_clash_with_a_pack_is_shown_in_the_game(write):
    assert refusal(write({"game.law": HEAD + "state hour: Int\nuse std.time"})).details[0].path == "game.law:2:7"


FOLDER = {
    "game.law": SHOP + "scenario s { world fair  expect pot.price == 3 }",
    "worlds/fair.yaml": "entities: {Item: {pot: {price: 3}}}",
    "worlds/.fair.yaml.swp": "\0",
    "lore/a.yaml": "- {title: Pots, text: Old., worlds: [fair]}\n- {title: Pans, text: New., public: true}",
    "lore/b.json": '{"title": "Lids", "text": "Lost."}',
    "translations/zh.yaml": '"{i} is dear.": "{i}太贵。"\nItem.price: 价格',
    "prompts/render/style.md": "\ufeffBe brief.\r\n",
}


def test_a_folder_goes_into_the_bundle(write):
    bundle = compile_game(write(FOLDER))
    assert bundle.worlds == {"fair": {"entities": {"Item": {"pot": {"price": 3}}}}}
    assert [entry["title"] for entry in bundle.lore] == ["Pots", "Pans", "Lids"]
    assert bundle.translations == {"zh": {"{i} is dear.": "{i}太贵。", "Item.price": "价格"}}
    assert bundle.prompts == {"render/style.md": "Be brief.\n"}


def test_a_lone_file_takes_the_world_beside_it():
    assert list(compile_game(CASES / "masquerade.law").worlds) == ["masquerade"]
    assert compile_game(CASES / "market.law").worlds == {}


@pytest.mark.parametrize(
    ("name", "text", "line", "words"),
    [
        ("worlds/fair.yaml", "entities:\n  Item:\n    pot:\n      price: 3\n      prize: 3", 5, "prize"),
        ("worlds/odd.yaml", "entities: {}\nabout:\n  titel: Odd", 3, "titel"),
        ("worlds/odd.json", "[]", 1, "must hold an object"),
        ("lore/a.yaml", "- {title: A, text: B}\n- {title: C}", 2, "text"),
        ("lore/a.yaml", "title: A\ntext: B\nworlds: [fiar]", 3, "no world `fiar`"),
        ("lore/a.yaml", "title: A\ntext: B\nvisible_with: Itme.pot", 3, "names no entity"),
        ("translations/zh.yaml", 'Item: 物品\n"{i} is dear!": x', 2, "no message or name"),
        ("translations/zh.yaml", '"{i} is dear.": "{i.price}"', 1, "no `{i.price}`"),
        ("translations/en.yaml", 'Item.price = *: "{self}: {value}"\nItem.price = true: x', 2, "no message or name"),
        ("translations/en.yaml", 'Item.price = *: "{item}"', 1, "no `{item}`"),
        ("translations/zh.yaml", "Item: [a]", 1, "must be text"),
    ],
)
def test_a_mistake_in_a_data_file_is_at_its_line(write, name, text, line, words):
    (detail,) = refusal(write({**FOLDER, name: text})).details
    assert f"{Path(name).name}:{line}: " in detail.message
    assert words in detail.message


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
    ],
)
def test_a_file_compiles_however_it_was_saved(write, saved):
    text = SHOP + "## 钱包\nstate 钱: Int = 0\n"
    assert compile_game(write({"game.law": saved(text)})) == compile_text(text)


def test_a_bundle_file_is_trusted_only_for_its_sources(write):
    honest = compile_game(write(FOLDER))
    forged = replace(honest, rules=replace(honest.rules, events=()), helpers=honest.rules.claims)
    assert compile_game(write({"forged.json": encode(forged)}) / "forged.json") == honest
    forged = replace(honest, lore=({"title": "No text"},))
    assert refusal(write({"forged.json": encode(forged)}) / "forged.json").details[0].path == "lore[0].text"


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("masquerad", "Did you mean masquerade?"),
        ("notes.txt", "ends in .law"),
        ("worlds", "lorelaw init"),
        ("a\0", "Give"),
    ],
)
def test_something_that_is_no_game(write, monkeypatch, game, words):
    monkeypatch.chdir(write({**FOLDER, "notes.txt": SHOP}))
    error = refusal(game)
    assert error.code == "INVALID_INPUT"
    assert words in error.details[0].hint


def test_the_cache_notices_every_change(write):
    folder = write({"game.law": HEAD + 'use "./a.law"', "a.law": "state a: Int = 0"})
    assert slots(compile_game(folder)) == ["a"]
    assert slots(compile_game(write({"a.law": "state b: Int = 0"}))) == ["b"]
    assert slots(compile_game(write({"game.law": HEAD + "state c: Int = 0"}))) == ["c"]
    assert compile_game(write({"worlds/w.json": "{}"})).worlds == {"w": {}}
    assert compile_game(write({"worlds/w.json": '{"state": {}}'})).worlds == {"w": {"state": {}}}


def test_a_damaged_or_unusable_cache_is_passed_over(write, tmp_path, monkeypatch):
    folder = write(FOLDER)
    bundle = compile_game(folder)
    (kept,) = (tmp_path / "home" / "cache" / "bundles").iterdir()
    kept.write_bytes(kept.read_bytes().replace(b"DEAR", b"DEER"))
    assert compile_game(folder) == bundle
    monkeypatch.setenv("LORELAW_HOME", str(folder / "game.law"))
    assert compile_game(folder) == bundle


def imported_by_compiling(game):
    script = "import sys; from lorelaw.compiler.build import compile_game as c; c(sys.argv[1]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, game], capture_output=True, text=True, check=True)
    return set(done.stdout.split())


def test_what_a_compile_imports(write):
    folder = write({**FOLDER, "worlds/empty.yaml": "about: {title: Empty}"})
    compile_game(folder)
    assert "lorelaw.dsl" not in imported_by_compiling(folder)
    after_an_edit = imported_by_compiling(write({"game.law": FOLDER["game.law"] + " state x: Int = 0"}))
    assert "lorelaw.dsl" in after_an_edit
    assert after_an_edit.isdisjoint({"lark", "pydantic", "ruamel.yaml", "z3", "pickle"})


def test_kept_pieces_give_the_same_bundle_and_the_same_places(write):
    everything = (CASES.parents[1] / "dsl" / "everything.law").read_text(encoding="utf-8")
    entry = FOLDER["game.law"] + ' use "./all.law"'
    compile_game(write({**FOLDER, "game.law": entry, "all.law": everything}))
    folder = write({"game.law": entry + "\n"})
    assert encode(compile_game(folder)) == encode(compile_game(folder, cache=False))
    write({"game.law": entry + " extend kind Item { size: Int }"})
    assert "fair.yaml:1: " in refusal(folder).details[0].message
