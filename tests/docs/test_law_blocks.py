"""Every ```law block in the manual compiles, unless it is marked `fragment`; one marked `invalid` is refused."""

import re
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.dsl.diagnostics import Code, RulesError
from tests.cli_runner import run_cli

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^( *)```law\b *(.*)\n((?s:.*?))^ *```", re.MULTILINE)


def blocks(mark):
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = page.read_text(encoding="utf-8")
        for found in FENCE.finditer(text):
            if mark(found[2]):
                line = text.count("\n", 0, found.start()) + 1
                yield pytest.param(found[3], found[2], id=f"{page.name}:{line}")


def as_game(text):
    """A block may leave out the `game` line."""
    return text if re.search(r"^ *game ", text, re.MULTILINE) else f'game example version "1.0.0"\n{text}'


@pytest.mark.parametrize(("text", "mark"), list(blocks(lambda mark: mark == "")))
def test_it_compiles(text, mark):
    assert compile_text(text).rules.name


@pytest.mark.parametrize(("text", "mark"), list(blocks(lambda mark: mark.startswith("invalid"))))
def test_it_is_refused(text, mark):
    """```law invalid CODE must have that mistake and no other."""
    with pytest.raises(RulesError) as caught:
        compile_text(text if mark.endswith(Code.GAME_HEADER) else as_game(text))
    codes = {each.code.value for each in caught.value.diagnostics}
    assert codes == (set(mark.split()[1:]) or codes)


def test_every_block_has_a_known_mark():
    assert [each.id for each in blocks(lambda mark: not re.fullmatch(r"|fragment|invalid( \w+)?", mark))] == []


@pytest.mark.parametrize(
    ("text", "mark"), [each for each in blocks(lambda mark: mark == "") if "\nscenario " in each.values[0]]
)
def test_its_scenarios_pass(text, mark, tmp_path):
    (tmp_path / "game.law").write_text(text, encoding="utf-8")
    assert run_cli("test", tmp_path)[0] == 0


def test_the_translation_fits_the_game_at_the_top_of_its_page(tmp_path):
    page = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
    (translation,) = re.findall(r"^```yaml\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    (tmp_path / "translations").mkdir()
    (tmp_path / "translations" / "zh.yaml").write_text(translation, encoding="utf-8")
    (tmp_path / "game.law").write_text(FENCE.search(page)[3], encoding="utf-8")
    assert compile_game(tmp_path).translations["zh"]["Person.coins"] == "硬币"


def test_the_card_game_of_the_language_page_is_proved(tmp_path):
    page = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
    (tmp_path / "game.law").write_text(FENCE.search(page, page.index("## A whole card game"))[3], encoding="utf-8")
    assert run_cli("check", tmp_path)[0] == 0
