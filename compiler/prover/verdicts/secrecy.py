"""The verdict on each `secrecy:NAME`, and the warning about inputs that may be secrets without being marked."""

from collections.abc import Callable, Iterator, Sequence

from lorelaw.compiler.prover.context import CheckContext
from lorelaw.compiler.prover.counterexamples.leaks import demonstrate
from lorelaw.compiler.prover.proofs.goals import Goal
from lorelaw.compiler.prover.proofs.migration_fills import fill_steps, is_fill, unseen_midway
from lorelaw.compiler.prover.proofs.obligations import Premises
from lorelaw.compiler.prover.proofs.secrecy import Exposure, leaks, secrecy_id
from lorelaw.compiler.prover.report import Finding, RuleWarning
from lorelaw.compiler.prover.symbolic.execute import Inputs
from lorelaw.compiler.prover.symbolic.taint import TaintedRun, tracked_inputs
from lorelaw.compiler.prover.symbolic.universe import Universe
from lorelaw.contracts import ir
from lorelaw.contracts.bundle import Migration
from lorelaw.contracts.ir_walk import descend, written_name


def secrecy_findings(
    context: CheckContext, facts: Sequence[Goal], wanted: Callable[[str], bool], migrations: Sequence[Migration] = ()
) -> Iterator[Finding]:
    """One for each event and reaction, one for all the hooks at each end of a turn, and one for each filled slot."""
    game = context.game
    fills = list(fill_steps(game, migrations))
    # A state is checked only when its migration ends. Until then, only facts about what is not filled are known.
    filled = frozenset().union(*map(game.writes, fills))
    midway = [fact for fact in facts if filled.isdisjoint(game.reads(fact.test))]
    in_play, in_migration = Premises(context, facts), Premises(context, midway if fills else ())

    def attempt(rule: ir.Rule) -> list[Exposure]:
        if is_fill(rule):
            return leaks(context, in_migration, rule, unseen=unseen_midway(game, fills, rule))
        return leaks(context, in_play, rule)

    rules = [rule for rule in (*game.steps, *fills) if wanted(secrecy_id(rule))]
    claims: dict[str, tuple[ir.Span, list[Exposure]]] = {}
    for rule, found in zip(rules, context.map("proving secrecy", attempt, rules), strict=True):
        claims.setdefault(secrecy_id(rule), (rule.at, []))[1].extend(found)

    def judge(name: str) -> Finding:
        at, exposures = claims[name]
        if not exposures:
            return Finding(name, "proved", at)
        message = "No proof was found that it keeps secrets, and no small world shows it leaking one."
        advice = "Declare what may show with `openly`, `reveal` or `uncover`, or keep secrets out of what is seen."
        shown = (demonstrate(context, each, midway if is_fill(each.rule) else facts) for each in exposures)
        return next(filter(None, shown), None) or Finding(name, "unproved", exposures[0].rule.at, message, advice)

    yield from context.map("showing leaks", judge, claims)


def unmarked_secrets(context: CheckContext, facts: Sequence[Goal], findings: Sequence[Finding]) -> list[RuleWarning]:
    """A warning for each input that decides what is stored out of sight, and would leak if that made it secret."""
    proved, premises = {each.id for each in findings if each.verdict == "proved"}, Premises(context, facts)

    def warnings(rule: ir.Rule) -> list[RuleWarning]:
        decided = [(name, slot) for name in tracked_inputs(rule) if (slot := _decided_slot(context, rule, name))]
        return [_warning(rule, name, slot) for name, slot in decided if leaks(context, premises, rule, name)]

    rules = [rule for rule in context.game.steps if secrecy_id(rule) in proved]
    # A roll in an action or in `on change` is part of many rules.
    found = (each for some in context.map("looking for unmarked secrets", warnings, rules) for each in some)
    return list({(each.at, each.help): each for each in found}.values())


def _decided_slot(context: CheckContext, rule: ir.Rule, name: str) -> str | None:
    """A slot that someone may not see, whose value the input decides without being stored in any such slot."""
    universe = Universe(context.game)
    state, inputs = universe.unknown_state(), Inputs(universe, rule)

    def slots(decider: str) -> list[str]:
        return TaintedRun(universe, rule, state, inputs, decider).slots_holding(name)

    decided = slots(name)
    return decided[0] if decided and not slots("") else None


def _warning(rule: ir.Rule, name: str, slot: str) -> RuleWarning:
    roll = next(
        (node for node in descend(rule.body) if isinstance(node, ir.Roll | ir.Dice) and node.name == name), None
    )
    message = (
        f"In `{written_name(rule)}`, the {'roll' if roll else 'argument'} `{name}` decides what is stored in `{slot}`, "
        "which not everyone sees, and it also has a visible effect. The proof takes it to be no secret."
    )
    mark = f"let {name} = secret roll …" if roll else f"secret {name}: …"
    advice = f"If it is a secret, write `{mark}`. If it is not, put the use that decides `{slot}` in `openly(…)`."
    return RuleWarning("unmarked_secret", message, roll.at if roll else rule.at, advice)
