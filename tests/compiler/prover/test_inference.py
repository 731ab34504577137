import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.compiler.prover.api import check
from tests.cli_runner import run_cli
from tests.compiler.prover.support import CASES, ROOT, events, game, judge
from tests.slow import slow_except

CLASSICS = sorted((ROOT / "examples" / "classics").glob("*.law"))


@pytest.mark.parametrize(
    "path", slow_except(CLASSICS, "moot", "oracle_queue", key=lambda path: path.stem), ids=lambda path: path.stem
)
def test_a_classic_protocol_needs_no_help(path):
    text = path.read_text(encoding="utf-8")
    report = check(compile_text(text), cache=False)
    assert {finding.verdict for finding in report.findings} == {"proved"}
    assert report.helpers
    # Written out as rules, the helpers compile, and leave nothing to infer.
    helped = compile_text("\n".join([text, *(helper.text for helper in report.helpers)]))
    again = check(helped, cache=False, only=[claim.id for claim in helped.rules.claims])
    assert again.passed
    assert again.helpers == ()


def test_explain_prints_only_the_helpers_that_are_needed(tmp_path):
    (tmp_path / "w.law").write_text((CASES / "wishes.law").read_text().split("# helpers")[0])
    status, printed = run_cli("check", tmp_path / "w.law", "--explain")
    (helper,) = [line for line in printed.splitlines() if line.startswith("invariant")]
    assert status == 0
    assert helper == (
        "invariant helper_1: all(p in Person, g in Gift where wrapped(p, g): "
        "some(w in Wish: wished(p, w) and answers(g, w)))"
    )


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(
            "state n: Int = 0  event skip() by gm { n += 2 }  initially i: n == 0  invariant c: n != 7", id="parity"
        ),
        pytest.param(
            """state a: Int = 0  state b: Int = 0  state alarm: Bool = false
            event both() by gm { a += 1  b += 3 }
            event look() by gm { alarm = b > 3 * a }
            initially i: a == 0 and b == 0 and not alarm
            invariant c: not alarm""",
            id="an equation",
        ),
        pytest.param(
            """kind P { armed: Bool = false  hurt: Bool = false }
            event fire(p: P) by gm { require p.armed else NO "No."  p.hurt = true }
            initially i: no(p in P: p.armed or p.hurt)
            step c: no(p in P: p.hurt and not old(p.hurt))""",
            id="for a step claim",
        ),
    ],
)
def test_helpers_of_other_shapes(rules):
    assert judge(rules, "c").verdict == "proved"


@pytest.mark.slow
def test_a_helper_can_show_that_something_is_impossible():
    rules = "state n: Int = 0  event skip() by gm { n += 2 }  initially i: n == 0  possible c: n == 7"
    assert judge(rules, "c").verdict == "broken"


def test_what_holds_only_in_small_worlds_is_not_proved():
    rules = """kind P { seated: Bool = false }
    event sit(p: P) by gm { p.seated = true }
    initially i: no(p in P: p.seated)
    invariant c: count(p in P: p.seated) <= 6"""
    assert events(judge(rules, "c")) == ["sit"] * 7


@pytest.mark.slow
def test_a_bug_hundreds_of_events_deep_is_found_by_playing():
    rules = """state n: Int = 0  state noise: Bool = false
    event tick() by gm { n += 1 }  event clear() by gm { n = 0 }  event hum() by gm { noise = not noise }
    initially i: n == 0
    invariant c: n < 300"""
    finding = judge(rules, "c")
    assert (finding.verdict, events(finding), finding.story.shortest) == ("broken", ["tick"] * 300, False)
    assert "may be a shorter story" in finding.message


def test_a_claim_that_leans_on_a_broken_one_is_not_proved():
    rules = """state n: Int = 0  state m: Int = 0
    event spend() by gm { n -= 1 }  event copy() by gm { m = n }
    invariant n_is_natural: n >= 0
    invariant m_is_natural: m >= 0"""
    findings = {finding.id: finding for finding in check(game(rules), cache=False).findings}
    assert findings["n_is_natural"].verdict == findings["m_is_natural"].verdict == "broken"
    assert "On the way it breaks `n_is_natural`" in findings["m_is_natural"].message


def test_unproved_says_what_was_tried_and_what_blocks_it(snapshot):
    rules = """state n: Int = 0  event tick() by gm { n += 1 }  initially i: n == 0  invariant c: n < 1_000_000"""
    finding = judge(rules, "c")
    assert (finding.verdict, finding.evidence.worlds) == ("unproved", ({"state": {"n": 999_999}},))
    assert [finding.message, *finding.told, finding.help] == snapshot
