"""Braces in the text of a `reveal`, which were ordinary characters in release 0.1.0."""

import pytest

from lorelaw.compiler.build import compile_game, compile_text
from lorelaw.contracts import bundle as bundles
from lorelaw.contracts import ir
from lorelaw.contracts.ir_walk import descend
from lorelaw.dsl.diagnostics import RulesError
from tests.compiler.frontend.support import PRELUDE, event
from tests.compiler.prover.support import ROOT


def revealed(bundle):
    return [node.value for node in descend(bundle.rules.events) if isinstance(node, ir.Reveal)]


@pytest.mark.parametrize(
    "text",
    [
        "some {text} with braces",
        "{two words}",
        "{p.name} and {p.nmae}",
        "{p.name} and a stray }",
        "{p.name} and {}",
        "{{p.name}}",
        "{p.friend.name}",
        "{1 / 0}",
        "{x in Person where x.is_player}",
        "{99999999999999999999}",
        "{@}",
        "{口令}",
    ],
)
def test_a_text_that_is_no_message_is_told_as_written_with_a_warning(text):
    bundle = compile_text(PRELUDE + event(f'reveal "{text}" to p'))
    (warning,) = bundle.lints
    assert [each.value for each in revealed(bundle)] == [text]
    assert warning.code == "literal_braces"
    assert "`{who.name}`" in warning.help
    assert "`\\{`" in warning.help


def test_the_warning_says_what_is_wrong_once_for_an_action_that_is_called_twice():
    action = 'action greet(p: Person) { reveal "Hello, {p.nmae}." to p }\n'
    (warning,) = compile_text(PRELUDE + action + event("greet(p)  greet(q)")).lints
    assert "`nmae`" in warning.message
    assert "Did you mean `name`?" in warning.help


def test_holes_and_escaped_braces_give_no_warning():
    bundle = compile_text(PRELUDE + event('reveal "{p.name}" to p  reveal "\\{text\\}" to p'))
    message, text = revealed(bundle)
    assert (type(message), text.value, bundle.lints) == (ir.Message, "{text}", ())


@pytest.mark.parametrize("text", ['"{text}" " and more"', '"{text == "a"}"', '"{text} \\q"'])
def test_what_never_was_a_plain_text_is_still_a_mistake(text):
    with pytest.raises(RulesError):
        compile_text(PRELUDE + event(f"reveal {text} to p"))


def test_a_mistake_after_such_a_text_is_reported():
    with pytest.raises(RulesError) as raised:
        compile_text(PRELUDE + event('reveal "{text}" to p  clock = nothing'))
    assert [raised.value.underlined(each) for each in raised.value.diagnostics] == ["nothing"]


@pytest.mark.parametrize("name", ["bundle-1.json", "bundle-1-braces.json"])
def test_a_released_bundle_rebuilds_to_the_rules_that_it_had(name):
    path = ROOT / "tests" / "fixtures" / "formats" / name
    rebuilt = compile_game(path)
    assert (rebuilt.rules, rebuilt.lints) == (bundles.decode(path.read_bytes()).rules, ())
