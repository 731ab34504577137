import tomllib
from pathlib import Path

import pytest

from lorelaw.compiler.prover.api import check
from tests.runtime.game import bundle_of

TRAPS = tomllib.loads(Path(__file__).with_name("traps.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", TRAPS)
def test_a_false_claim_is_broken(name):
    (finding,) = check(bundle_of(TRAPS[name]["rules"]), cache=False, only=[TRAPS[name].get("claim", "c")]).findings
    assert finding.verdict == "broken"
