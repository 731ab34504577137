"""Where secrecy is proved, runs that differ only in secrets look the same: in views, logs and receipts.

For a long run of this and of `test_fast_paths.py`, set LORELAW_TEST_SEEDS. With `pytest -s` each prints its counts.
"""

from collections import Counter
from random import Random

import pytest

from lorelaw.compiler.prover.context import open_context
from lorelaw.compiler.prover.dependencies import Dependencies
from lorelaw.compiler.prover.proof_cache import ProofCache
from lorelaw.compiler.prover.proofs import secrecy, secret_inputs
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.smt import terms
from lorelaw.runtime import statements
from tests.differential.fast_paths import Mismatch
from tests.differential.games import seeds
from tests.differential.haste import hurry
from tests.differential.secret_games import secret_game
from tests.differential.secrets import find_leaks
from tests.differential.tabletop import SecretTabletopWriter


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    hurry(monkeypatch)


def proved_secrecy(rules):
    game = Dependencies(rules)
    with open_context(game, ProofCache(None)) as context:
        premises = Premises(context, [])
        leaky = {secrecy.secrecy_id(rule) for rule in game.steps if secrecy.leaks(context, premises, rule)}
    return set(map(secrecy.secrecy_id, game.steps)) - leaky


def judge(numbers, writer=None):
    tally = Counter()
    for seed in numbers:
        text, bundle = secret_game(seed, writer)
        try:
            leaks, proved = find_leaks(Random(seed), bundle, [], [], tally), proved_secrecy(bundle.rules)
            assert not proved & leaks.keys(), f"proved, but {[leaks[claim] for claim in proved & leaks.keys()]}"
        except AssertionError as problem:
            problem.add_note(f"seed {seed}:\n{text}")
            raise
        tally.update(games=1, leaks=len(leaks), proved=len(proved))
    return tally


def test_look_alikes_do_not_diverge_where_secrecy_is_proved():
    tally = judge(seeds(5))
    print(dict(tally))
    sorts = [f"pairs with a {how} {what}" for how in ("marked", "stored") for what in ("roll", "argument")]
    assert min(tally[name] for name in (*sorts, "leaks", "proved")) > 0, tally


def test_nor_do_they_with_dice_picks_and_sequential_loops():
    tally = judge(seeds(2), SecretTabletopWriter)
    assert min(tally["pairs with a marked roll"], tally["proved"]) > 0, tally


def test_a_proof_that_gives_both_runs_the_same_inputs_is_caught(monkeypatch):
    monkeypatch.setattr(secret_inputs.RunPair, "_is_secret", lambda *_: terms.FALSE)
    with pytest.raises(AssertionError, match="proved, but"):
        judge(range(4, 100))  # The search starts at a seed known to show it, to save time.


def test_reveals_in_the_order_of_their_bindings_are_caught(monkeypatch):
    monkeypatch.setattr(statements, "without_bindings", list)
    with pytest.raises(Mismatch, match="is told in look-alike runs"):
        judge(range(100))
