"""The examples in the pages on worlds and on exploring."""

import json
import re
from pathlib import Path

import pytest

from lorelaw.runtime.io import files
from tests.runtime.game import MASQUERADE, Game

ROOT = Path(__file__).parents[3]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("block", blocks("exploring.md", "console"), ids=lambda block: block.split()[2])
def test_a_command_prints_what_the_page_shows(lorelaw, monkeypatch, block):
    monkeypatch.chdir(ROOT)
    command, _, printed = block.partition("\n")
    assert lorelaw(*command.split()[2:]) == (0, json.loads(printed) if "--json" in command else printed)


def test_the_world_starts_and_has_the_view_that_the_page_shows():
    (world,), (view,) = blocks("worlds.md", "yaml"), blocks("worlds.md", "json")
    assert Game(MASQUERADE, files.parse(world, "world.yaml")).view("heron") == json.loads(view)
