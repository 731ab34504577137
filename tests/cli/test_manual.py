import re
import shlex
from pathlib import Path

import pytest

from lorelaw.cli.main import FOR_PEOPLE
from tests.agents.support import play
from tests.cli_runner import run_cli
from tests.compiler.prover.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def follow(page, folder):
    """Does what a tutorial says, block by block. A ```sh block is left to the caller."""
    text, rules = (ROOT / "docs" / page).read_text(encoding="utf-8"), Path(folder, "game.law")
    for language, block in re.findall(r"^```(.+?)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language in ("law", "yaml"):
            path = rules if language == "law" else Path(folder, "worlds", "table.yaml")
            path.parent.mkdir()
            path.write_text(block, encoding="utf-8")
        elif language == "law fragment":
            rules.write_text(f"{rules.read_text(encoding='utf-8')}\n{block}", encoding="utf-8")
        elif language == "diff":
            old, new = ("\n".join(line[1:] for line in block.splitlines() if line[0] == sign) for sign in "-+")
            (path,) = (each for each in Path(folder).glob("*.law") if old in each.read_text(encoding="utf-8"))
            path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        elif language == "console":
            for command, *shown in (each.splitlines() for each in block.split("$ lorelaw ")[1:]):
                status, printed = run_cli(*shlex.split(command))
                assert [line for line in shown if line not in ("…", *printed.splitlines())] == [], printed
                assert status == any(line.startswith(("broken", "  help")) for line in shown), printed


def test_the_tutorial_as_a_reader_would_follow_it():
    follow("tutorial.md", "bridge")
    assert Path("bridge.html").exists()


def test_the_card_tutorial_ends_with_a_game_that_is_proved_and_plays():
    follow("card_tutorial.md", "duel")
    assert re.search("^The end ─+$", play(*"11111", subject="duel", options=["--bots"]), re.MULTILINE)


def test_every_command_for_people_is_listed_and_so_is_every_flag_of_check():
    text = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    flags = re.findall(r"--[\w-]+", run_cli("check", "--help")[1])
    assert [name for name in (*FOR_PEOPLE, *flags) if f"`{name}" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w\- ]", "", each).lower().replace(" ", "-") for each in headings]
