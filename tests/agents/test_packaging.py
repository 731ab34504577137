"""No transcript, save or user's override can end up in the wheel or the sdist."""

import contextlib
import shutil
import subprocess
import tarfile
import zipfile

import pytest
from hatchling import build

from tests.agents.service.support import lorelaw, ok
from tests.agents.support import ROOT, play, turn

MARK = "a-private-word"
PACKAGED = ("agents", "cli", "compiler", "contracts", "dsl", "prompts", "rules", "runtime", "world_data")


@pytest.fixture
def checkout(tmp_path):
    """The project, with its code emptied: only names matter here."""
    folder = tmp_path / "checkout"
    for name in PACKAGED:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in folder.rglob("*.py"):
        path.write_bytes(b"")
    shutil.copytree(ROOT / "src", folder / "src", symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def built(checkout, into):
    with contextlib.chdir(checkout):
        wheel, sdist = into / build.build_wheel(str(into)), into / build.build_sdist(str(into))
    with zipfile.ZipFile(wheel) as zipped, tarfile.open(sdist) as tarred:
        return set(zipped.namelist()), set(tarred.getnames())


def test_nothing_of_a_players_is_packaged_wherever_they_keep_it(checkout, tmp_path, home, server):
    (home / "prompts/render").mkdir(parents=True)
    (home / "prompts/render/style_rules.md").write_text(MARK)
    server.settles(turn(summary=MARK))
    play(MARK, f"/save {MARK}", server=server)
    lorelaw("harvest", "s1", ok("director", "s1", "--worker", "true")["run"], "--wait", 60)
    ok("export", "s1")
    assert {"transcripts", "prompts", "backstage", "exports"} <= {path.name for path in home.iterdir()}

    clean = built(checkout, tmp_path)
    for place in (
        ".lorelaw",
        "data",
        "rules/masquerade/data",
        "world_data/masquerade/data",
        "prompts/mine",
        "agents/data",
    ):
        shutil.copytree(home, checkout / place)
    for place in (".", "rules/masquerade", "agents", "examples"):
        (checkout / place).mkdir(exist_ok=True)
        ok("export", "s1", "-o", checkout / place / "my-game.json")
        (checkout / place / "transcript.md").write_text(MARK)
    assert [names - own for names, own in zip(built(checkout, tmp_path), clean, strict=True)] == [set(), set()]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="it needs the list of the project's own files")
def test_every_file_of_the_projects_own_is_packaged(checkout, tmp_path):
    listed = subprocess.run(["git", "ls-files", *PACKAGED], cwd=ROOT, capture_output=True, text=True, check=True)
    own = {name for name in listed.stdout.splitlines() if (ROOT / name).exists()}
    for names in built(checkout, tmp_path):
        missing = own - {name.partition("/")[2] for name in names}
        assert missing == set(), "List these under [tool.hatch.build] in pyproject.toml."
