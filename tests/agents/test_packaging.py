"""No transcript, save or user's override can end up in the wheel or the sdist."""

import contextlib
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
from hatchling import build

from lorelaw import compile_game
from lorelaw.contracts.bundle import encode
from tests.agents.service.support import lorelaw, ok
from tests.agents.support import ROOT, play, turn

MARK = "a-private-word"
PACKAGED = ("agents", "cli", "compiler", "contracts", "dsl", "prompts", "rules", "runtime", "world_data")


@pytest.fixture
def whole_checkout(tmp_path):
    folder = tmp_path / "checkout"
    for name in (*PACKAGED, "src"):
        shutil.copytree(ROOT / name, folder / name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def checkout(whole_checkout):
    """The project, with its code emptied: only names matter here."""
    for name in PACKAGED:
        for path in (whole_checkout / name).rglob("*.py"):
            path.write_bytes(b"")
    return whole_checkout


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
    assert {"lorelaw.db", "prompts", "exports"} <= {path.name for path in home.iterdir()}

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


def test_a_wheel_ships_its_games_compiled_and_ignores_a_stale_one(whole_checkout, tmp_path):
    for game in whole_checkout.glob("rules/*/game.law"):
        if game.parent.name != "masquerade":  # The large games would only make this slower.
            game.unlink()
    with contextlib.chdir(whole_checkout), zipfile.ZipFile(tmp_path / build.build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(installed := tmp_path / "installed")
    script = """if True:
        import sys, lorelaw, lorelaw.contracts.bundle
        print(lorelaw.contracts.bundle.encode(lorelaw.compile_game("masquerade")).hex())
        print("lorelaw.compiler.frontend" in sys.modules)
    """

    def compiled():
        """The bundle, and whether the compiler ran."""
        done = subprocess.run([sys.executable, "-c", script], cwd=installed, capture_output=True, text=True, check=True)
        bundle, ran = done.stdout.split()
        return bytes.fromhex(bundle), ran == "True"

    expected = encode(compile_game("masquerade", cache=False))
    assert compiled() == (expected, False)
    with (installed / "lorelaw/compiler/build.py").open("a") as code:
        code.write("# An edit.\n")
    assert compiled() == (expected, True)
