"""Reasoning and JSON within the text of an answer."""

import pytest

from lorelaw import LorelawError
from lorelaw.agents.host.json_in_text import object_in
from lorelaw.agents.host.reasoning import without_reasoning

MARKUPS = [
    ("<think>", "</think>"),
    ("<Thinking>", "</Thinking>"),
    ("<reasoning>", "</reasoning>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"),
    ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("<|channel>thought\n", "<channel|>"),
]


@pytest.mark.parametrize(("opens", "closes"), MARKUPS)
def test_reasoning_is_removed_wherever_it_starts_or_ends(opens, closes):
    assert without_reasoning(f"{opens}Hm.{closes}Rain. {opens}Hm.{closes}Wind.") == "Rain. Wind."
    assert without_reasoning(f"Hm.{closes}Rain.") == without_reasoning(f"Rain.{opens}Hm") == "Rain."


@pytest.mark.parametrize(
    "text",
    [
        'Use {braces}:\n```json\n{"turn": {"a": "} {"}}\n```\nDone {ok}.',
        'A draft: {"turn": 1}. Then {"turn": {"a": "} {"}}, and a note: {"note": 1}',
        '{"broken": [ {"turn": {"a": "} {"}}',
        """Sure {ok}: {'turn': {"a": "} {",},}""",
    ],
)
def test_the_answer_is_found_among_other_text(text):
    assert object_in(text, ["turn"]) == {"turn": {"a": "} {"}}


@pytest.mark.parametrize(
    "text",
    ['{"turn": {"events": [{"amount": 1', '{"turn": {"events": [{"event": "go"}', '{"turn": 1, "turn": 2}', "No."],
)
def test_an_answer_that_is_cut_short_or_ambiguous_is_not_guessed_at(text):
    with pytest.raises(LorelawError):
        object_in(text, ["turn"])
