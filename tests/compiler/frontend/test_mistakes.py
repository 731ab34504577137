"""What a beginner reads after each of the slips in mistakes.txt."""

import re
from pathlib import Path

import pytest

from lorelaw.dsl.diagnostics import Code
from tests.compiler.frontend.support import mistakes, refusal

TEXT = Path(__file__).with_name("mistakes.txt").read_text(encoding="utf-8").replace("<ZWSP>", "\u200b")
MISTAKES = dict(re.findall(r"^== (.*)\n((?:(?!== ).*\n)*)", TEXT, re.MULTILINE))
JARGON = re.compile(r"token|terminal|pars(e|ing)|LALR|EOF|\$END|NAME\b(?! =)|STRING|\bINT\b|\w+Type\b|\bIR\b|z3")


def test_what_each_says(snapshot):
    assert "\n\n".join(f"== {title}\n{refusal(text).render()}" for title, text in MISTAKES.items()) == snapshot


@pytest.mark.parametrize("text", MISTAKES.values(), ids=MISTAKES)
def test_it_is_underlined_and_explained_without_jargon(text):
    error = refusal(text)
    for each in error.diagnostics:
        assert error.underlined(each)
        assert error.underlined(each) in text
        assert each.help
        assert not JARGON.search(each.message + each.help)


def test_the_missing_brace_is_found_by_indentation():
    (found,) = refusal(MISTAKES["a missing inner brace"], 'game g version "1" state clock: Int\n').diagnostics
    assert (found.span.line, found.span.column) == (3, 16)


def test_a_brace_in_plain_text_does_not_swallow_the_next_text():
    text = 'kind K { a: Text  b: Text = "" }  event e(k: new K) by gm { create k { a: "{", b: "}" } }'
    assert mistakes(text) == [("bad_text", '"{", b: "}"')]


@pytest.mark.parametrize("word", ["roll", "..", "}", "all"])
def test_a_mistake_in_the_very_first_word(word):
    assert [text for _, text in mistakes(f'{word} game g version "1"', "")] == [word]


def test_a_terminal_is_shown_no_control_characters():
    shown = refusal('state s: Int = "\x1b[2J\u202e\x07"').render()
    assert all(line.isprintable() for line in shown.split("\n"))


def test_the_manual_has_a_section_for_every_code():
    page = (Path(__file__).parents[3] / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    assert re.findall(r"^### `(\w+)`", page, re.MULTILINE) == [code.value for code in Code]
