import re

import pytest

from tests.cli_runner import run_cli
from tests.compiler.prover.support import ROOT

SHOWN = re.compile(r"```law\n((?:(?!```).)*)```\n(?:(?!```).)*```text check\n(.*?)```", re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/proofs.md"])
def test_check_prints_what_the_manual_shows(page, tmp_path):
    ((rules, shown),) = SHOWN.findall((ROOT / page).read_text(encoding="utf-8"))
    (tmp_path / "game.law").write_text(rules, encoding="utf-8")
    assert shown in run_cli("check", tmp_path)[1]
