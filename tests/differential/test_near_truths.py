"""`check` against play, in random games whose claims are true or nearly so."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.simulation.explore import explore
from lorelaw.runtime.claims import broken_claims
from lorelaw.runtime.program import Program
from lorelaw.runtime.worlds import dump_world
from tests.differential.expressions import KINDS
from tests.differential.games import seeds
from tests.differential.haste import hurry
from tests.differential.near_truths import Lively, nearly_true_game, walk
from tests.differential.samples import changed_a_little, random_state
from tests.differential.secrets import find_leaks
from tests.differential.tabletop import LivelyTabletop

STATES = 60


@pytest.fixture(autouse=True)
def _haste(monkeypatch):
    hurry(monkeypatch)


def judge(seed, lively=Lively):
    """How many claims got each verdict, and whether play broke them. It fails on a verdict that play contradicts."""
    random, (text, start) = Random(seed), nearly_true_game(seed, lively=lively)
    bundle = compile_text(text)
    program = Program(bundle.rules)
    report = check(replace(bundle, worlds={"random": dump_world(program, start)}), cache=False, only=["*"])
    verdicts = {finding.id: finding.verdict for finding in report.findings}
    claims = [claim for claim in bundle.rules.claims if claim.form in ("invariant", "step", "turn")]
    proved = [*(claim for claim in claims if verdicts[claim.id] == "proved"), *(each.claim for each in report.helpers)]
    facts = [claim for claim in proved if claim.form == "invariant"]

    found = explore(program, start, STATES)
    walks = [walk(random, program, start, 10, [*claims, *proved]) for _ in range(8)]
    # What is proved is inductive, so it holds from any state that meets the facts, whether or not play can get there.
    others = [changed_a_little(random, program, random.choice(found.states)) for _ in range(30)]
    others += [random_state(random, program, density=random.random()) for _ in range(30)]
    others = [state for state in others if not broken_claims(program, state, facts)]
    walks += [walk(random, program, state, 3, proved) for state in others]
    false = {*found.broken, *(violation.claim.id for watcher, _ in walks for violation in watcher.violations)}
    false.update("settles" for _, ran_away in walks if ran_away)
    false.update(find_leaks(random, bundle, found.states, facts) if seed % 3 != 2 else ())

    assert [name for name in false if verdicts.get(name, "proved") == "proved"] == [], f"seed {seed}:\n{text}"
    happened = [f"fires:{name}" for name in found.happened]
    happened += [name for name, prospect in found.possible.items() if prospect.way is not None]
    assert [name for name in happened if verdicts.get(name) == "broken"] == [], f"seed {seed}:\n{text}"

    tally = Counter(games=1, states=len(found.states), others=len(others), helpers=len(report.helpers))
    tally.update(f"{verdicts[c.id]} {c.form}, {'false' if c.id in false else 'held'} in play" for c in claims)
    tally.update(f"{verdict} {name[:7]}" for name, verdict in verdicts.items() if name[:7] in ("secrecy", "settles"))
    return tally


def test_play_contradicts_no_verdict():
    """In a long run, every other game also has dice, picks and sequential loops."""
    tally = sum((judge(seed, LivelyTabletop if seed % 2 else Lively) for seed in seeds(1)), Counter())
    assert min(tally["proved invariant, held in play"], tally["broken invariant, false in play"]) > 0, tally


@pytest.mark.slow
def test_nor_does_it_where_proofs_list_a_small_population(monkeypatch):
    def among_few(lively):
        class Few(lively):
            def game(self):
                limits = (f"initially {self.name('i')}: count(it in {kind}) <= 3\n" for kind in KINDS)
                return super().game() + "".join(limits)

        return Few

    def only_with_room(premises, questions, pose, *, thorough, shared=None):
        left = unproved(premises, questions, pose, thorough=thorough, shared=shared) if thorough else list(questions)
        proofs.update(bool(question.room) for case, question in questions.items() if case not in left)
        return left

    unproved, proofs = Premises.unproved, Counter()
    monkeypatch.setattr(Premises, "unproved", only_with_room)
    for seed in seeds(4):
        judge(seed, among_few(LivelyTabletop if seed % 2 else Lively))
    assert proofs[True] > 5, proofs
