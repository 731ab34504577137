"""Prompt modules, their overrides, `table.yaml` and the skill."""

import json
import re
import shutil

import pytest
import skills_ref

from lorelaw import compile_game
from lorelaw.agents.prompts.assembly import PASSES, Prompts
from lorelaw.compiler.sources import bundled_games
from tests.agents.service.support import lorelaw, ok
from tests.agents.support import MANOR, printed, secrets_in


def prompt(which, subject="s1"):
    return ok("prompt", subject, "--pass", which, "--json")


def override(home, name, content):
    path = home / "prompts" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_each_pass_has_its_modules_in_order():
    generated = ["the_game", "events", "language", "limits"]
    assert list(prompt("settlement")["modules"]) == [
        *("system", "principles", "world_context", "input_guide", "tool_policy", "hard_rules", "story_driver"),
        *generated,
        "direction_contract",
    ]
    assert list(prompt("render")["modules"]) == [
        *("system", "protocol", "style_rules", "phrases_to_avoid", "voice", "the_game", "language", "limits"),
        "output_contract",
    ]
    assert prompt("settlement")["modules"]["world_context"] == [
        "settlement/world_context.md",
        "games/manor/settlement/world_context.md",
    ]
    assert secrets_in(prompt("render")["text"]) == []


def test_events_are_described_from_the_rules(snapshot):
    assert re.search("# Events\n(.*?)\n\n", prompt("settlement")["text"], re.DOTALL)[1] == snapshot


def test_an_override_takes_the_place_of_the_file_at_its_path(home):
    override(home, "render/style_rules.md", "\ufeff只用短句。\r\n".encode("utf-16-le"))
    override(home, "render/phrases_to_avoid.md", "")
    override(home, "games/manor/render/voice.md", "Be grave.")
    override(home, "games/other/render/voice.md", "Be loud.")
    override(home, "render/weather.md", "It rains.")
    text = prompt("render")["text"]
    assert "# Style rules\n只用短句。\n\n# Voice\nBe grave.\n\n# Weather\nIt rains.\n\n" in text
    assert not re.search("droll|loud|stock phrases", text)


def test_the_limits_cannot_be_overridden(home):
    for name in ("limits.md", "render/limits.md", "settlement/hard_rules.md", "games/manor/limits.md"):
        override(home, name, "")
    assert all("under 18" in prompt(which)["text"] for which in PASSES)


def test_a_file_that_no_pass_reads_is_reported(home):
    strays = [override(home, name, "x") for name in ("rendr/voice.md", "render/voice.md.txt", "voice.md")]
    assert sorted(prompt("render")["unused"]) == sorted(map(str, strays))
    assert printed("prompt", "s1", "--sources")[1].count("warning: no pass reads") == 3


@pytest.mark.parametrize(("content", "message"), [(b"x" * 40_000, "larger than"), ("简洁".encode("gbk"), "GBK")])
def test_an_unreadable_override_is_named(home, content, message):
    override(home, "render/voice.md", content)
    error = lorelaw("prompt", "s1", "--json").error
    assert ("voice.md" in error["message"], message in error["message"]) == (True, True)


@pytest.mark.parametrize(
    ("text", "path", "hint"),
    [
        ("words:\n  paws: [x]", "words.paws", "`pause`"),
        ("words:\n  dance: [x]", "words.dance", "go, tip"),
        ("\nword: {}", "word", "`words`"),
        ("idle:\n  - {event: announce}", "idle[0]", "never drawn"),
        ("idle:\n  - {event: dance, whom: ann}", "idle[0].whom", "`who`"),
        ("idle:\n  - {event: consent}", "idle[0].event", "announce"),
    ],
)
def test_a_mistake_in_a_table_is_reported_at_its_line(home, text, path, hint):
    override(home, "games/manor/table.yaml", text)
    reply = lorelaw("prompt", "s1", "--json")
    assert (reply.paths, hint in reply.hints, "table.yaml:2:" in reply.error["message"]) == ([path], True, True)


def test_a_directors_records_must_fit(home):
    declared = (MANOR / "prompts/table.yaml").read_text("utf-8")
    override(home, "games/manor/table.yaml", declared.replace("run_failed", "run_read").replace(": 2}", ": 0}"))
    assert lorelaw("prompt", "s1", "--json").paths == ["director.failed", "director.turn.minutes"]


@pytest.mark.parametrize("game", bundled_games())
def test_a_bundled_games_prompts_are_sound(home, game):
    bundle = compile_game(game)
    prompts = Prompts(bundle, home)
    assert prompts.unused() == []
    assert ("std.backstage" in bundle.rules.packs) == (prompts.table.director is not None)
    assert all(f"{event.name}(" in prompts.text("agent") for event in bundle.rules.events if event.by != "admin")
    guarded = {slot.name.rpartition(".")[2] for slot in bundle.rules.slots if slot.guarded}
    told = prompts.text("render")
    assert not [secret for world in bundle.worlds.values() for secret in texts_of(world, guarded) if secret in told]


def texts_of(world, names):
    entities = [fields for kind in world.get("entities", {}).values() for fields in kind.values()]
    rows = [row[-1] for name, rows in world.get("state", {}).items() if name in names for row in rows]
    return [text for text in [*rows, *(fields.get(name) for fields in entities for name in names)] if text]


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("lorelaw", "lorelaw"),
        ("a/my-gm", "a/my-gm"),
        ("2024", "2024"),
        ("skills", "skills/lorelaw"),
        ("My_Dir", "My_Dir/lorelaw"),
    ],
)
def test_the_skill_passes_the_reference_validator(tmp_path, given, written):
    assert ok("skill", tmp_path / given)["folder"] == str(tmp_path / written)
    assert skills_ref.validate(tmp_path / written) == []


def test_the_skill_replaces_only_itself(tmp_path):
    folder = tmp_path / "cooking"
    folder.mkdir()
    (folder / "SKILL.md").write_text("---\nname: cooking\n---\n")
    assert (lorelaw("skill", folder).code, (folder / "SKILL.md").read_text()[4:17]) == (
        "INVALID_INPUT",
        "name: cooking",
    )
    assert ok("skill", folder, "--overwrite") == ok("skill", folder)
    assert lorelaw("skill", folder / "SKILL.md").code == "STORAGE_FAILED"


def test_the_skills_commands_links_and_examples_are_real(tmp_path, home):
    folder = tmp_path / "lorelaw"
    texts = {folder / name: (folder / name).read_text("utf-8") for name in ok("skill", folder)["files"]}
    linked = {file.parent / link for file, text in texts.items() for link in re.findall(r"\]\((.+?)\)", text)}
    assert linked == texts.keys() - {folder / "SKILL.md"}
    text = "\n".join(texts.values())
    for name, rest in re.findall(
        r"(?:^ *|`|\()lorelaw(?! needs) ([a-z-]+)([^`|\n]*)", text.partition("# Running")[2], re.MULTILINE
    ):
        status, usage = printed(name, "--help")
        assert (status, [option for option in re.findall(r"(?<= )--?[a-z-]+", rest) if option not in usage]) == (0, [])
    shutil.rmtree(home)
    examples = re.findall(r"lorelaw (.+) --input - <<'JSON'\n((?s:.*?))\n *JSON", text)
    assert len(examples) >= 3
    ok("new", "masquerade", "--lean")
    for words, body in examples:
        assert ok(*words.split(), body=json.loads(body)).get("clean", True)
