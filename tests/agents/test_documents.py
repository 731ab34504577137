"""The agent guide, the players' page and the example transcript, typed in as they stand."""

import json
import re
import shlex
import shutil

from lorelaw.agents.mcp.tools import TOOLS
from lorelaw.agents.play.parse_input import COMMANDS
from tests.agents.service.support import lorelaw, ok
from tests.agents.service.test_docs import EXCHANGE, abridges, blocks, page
from tests.agents.support import ROOT, printed


def type_in(block):
    exchanges = EXCHANGE.findall(block)
    assert len(exchanges) == block.count("$ lorelaw") > 0
    for words, body, shown in exchanges:
        reply = lorelaw(*shlex.split(words), body=body.encode() or None)
        assert abridges(json.loads(shown), json.loads(reply.text)), f"{words}: {reply.text}"


def test_the_transcript_plays_as_written_and_its_narration_is_clean(home):
    shutil.rmtree(home)
    for part in (ROOT / "examples/masquerade_transcript.md").read_text("utf-8").split("\n\n"):
        if part.startswith("```console"):
            type_in(part.strip().removesuffix("```"))
        elif narration := part.partition("**Game master:**")[2]:
            assert ok("screen", "s1", body={"text": narration})["findings"] == [], narration
    assert ok("status", "s1")["turn"] == 15


def test_the_agent_guide(home, tmp_path, monkeypatch):
    shutil.rmtree(home)
    monkeypatch.chdir(tmp_path)
    for block in blocks("agents.md", "console"):
        type_in(block)
    (table,) = blocks("agents.md", "yaml")
    (home / "prompts/games/harbour_nights").mkdir(parents=True)
    (home / "prompts/games/harbour_nights/table.yaml").write_text(table, encoding="utf-8")
    status, shown = printed("play", "s1", typed=["wait"])
    assert (status, "The rain thickens." in shown) == (0, True)
    assert all(f"`{name}`" in page("agents.md") for tool in TOOLS for name in (tool.name, *tool.commands))


def test_the_players_page_lists_every_command_and_option():
    listed = re.findall(r"^\| `/(\w+).*?` \| `/(\w+)` \|", page("playing.md"), re.MULTILINE)
    assert listed == [(name, others[0]) for name, others in COMMANDS.items()]
    options = set(re.findall(r"^  (--[a-z-]+)", printed("play", "--help")[1], re.MULTILINE))
    assert {option for option in options if option not in page("playing.md")} == {"--unproved"}
