"""The secret inputs in which the two runs of a counterexample to noninterference differ, in words."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from lorelaw.compiler.prover.counterexamples.decode_model import Model
from lorelaw.compiler.prover.proofs.secrecy import SelfComposition
from lorelaw.compiler.prover.proofs.secret_inputs import VaryingInput
from lorelaw.compiler.prover.smt import terms as t
from lorelaw.compiler.prover.smt.terms import Term
from lorelaw.compiler.prover.symbolic.execute import Run
from lorelaw.compiler.simulation.scenario_text import value_text
from lorelaw.contracts import ir

_NOUNS = {ir.Param: "argument", ir.Roll: "roll", ir.Dice: "roll", ir.Pick: "pick", ir.Shuffle: "shuffle"}


class SecretInput(NamedTuple):
    """An input that differs. `subject` names it, `difference` gives both values, and `reason` why it is secret."""

    declared: ir.Param | ir.Chance
    subject: str
    difference: str
    reason: str


def input_agreements(composition: SelfComposition) -> Iterator[Term]:
    """In a finite universe, that the runs agree, for each input and binding at which they need not."""
    return (t.substitute(each.equal, binding) for each, binding in _instances(composition))


def differing_inputs(model: Model, composition: SelfComposition) -> Iterator[SecretInput]:
    """The inputs that differ in a model."""
    for each, binding in _instances(composition):
        declared = each.declared
        if model.holds(t.substitute(each.equal, binding)):
            continue
        first, second = (_value(model, run, each, list(binding.values())) for run in composition.runs)
        if first == second:
            continue
        subject = f"the {_NOUNS[type(declared)]} `{declared.name}`"
        if isinstance(declared, ir.Shuffle):
            subject = "the order of the shuffle"
        subject += f" for {', '.join(str(model.name(value)) for value in binding.values())}" if binding else ""
        stores = composition.pair.hidden_stores(each, composition.viewer)
        slot = next((slot for slot, when in stores if model.holds(t.substitute(when, binding))), None)
        reason = f"It is secret because it is stored in `{slot}`, out of their sight." if slot else "It is `secret`."
        if slot and composition.universe.game.slots[slot].turn:
            reason += f" If `{slot}` only holds a working value, declare it `public`."
        if isinstance(declared, ir.Pick | ir.Shuffle):
            reason = f"It is secret unless it is written `openly {_NOUNS[type(declared)]}`."
        difference = f"{subject} is {second}, not {first}"
        yield SecretInput(declared, subject, difference, reason)


def _instances(composition: SelfComposition) -> Iterator[tuple[VaryingInput, dict[Term, Term]]]:
    for each in composition.pair.varying:
        for values in product(*(variable.cases for variable in each.binding)):
            yield each, dict(zip(each.binding, values, strict=True))


def _value(model: Model, run: Run, varying: VaryingInput, binding: list[Term]) -> str:
    declared = varying.declared
    if isinstance(declared, ir.Param):
        return value_text(declared.type, model.arguments([declared], run.inputs.args)[declared.name])
    draw = next(draw for draw in run.draws if draw.key == varying.key)
    outcome = model.outcome(draw, dict(zip(draw.path.variables, binding, strict=True)))
    if isinstance(outcome, int):
        return str(outcome)
    type_ = declared.binder.type if isinstance(declared, ir.Pick | ir.Shuffle) else ir.INT
    words = ", ".join(value_text(type_, each) for each in outcome) or "none"
    return f"({words})" if outcome[1:] else words
