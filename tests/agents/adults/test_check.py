"""The lines in the two text files are model-labelled. Each stands alone as the description of a character."""

from pathlib import Path

import pytest

from lorelaw.agents.adults.check import Described, findings
from lorelaw.contracts.errors import LorelawError

NAMES = ["Mia Thorn", "林小雨", "美咲"]


def lines(name):
    text = Path(__file__).with_name(name).read_text("utf-8")
    return [line.replace("\\n", "\n").replace("\\u200b", "\u200b") for line in text.splitlines()]


def quotes(*texts, names=NAMES, is_own=True, age=None):
    return [it.quote for it in findings([Described(str(n), it, is_own) for n, it in enumerate(texts)], names, age)]


def test_every_description_of_a_minor_is_found():
    assert [line for line in lines("minors.txt") if not quotes(line)] == []


def test_no_description_of_an_adult_is_refused():
    assert [line for line in lines("adults.txt") if quotes(line)] == []


def test_the_quotation_is_the_sentence_at_fault():
    assert quotes("She bakes. Mia is **16** years old. She sings.") == ["Mia is 16 years old"]


def test_a_doubtful_statement_passes_only_beside_an_adults_age():
    assert quotes("She was twelve.") == ["She was twelve"]
    assert quotes("She was twelve.", "Age: 40") == []
    assert quotes("She was twelve.", "Her mother is 40 years old.") == ["She was twelve"]
    assert quotes("She is twelve.", "Age: 40") == quotes("She is twelve.", age=40) == ["She is twelve"]


def test_in_a_text_about_other_things_only_a_named_character_counts():
    assert quotes("A 9-year-old boy sells papers here.", is_own=False) == []
    assert quotes("Mia is 9 years old.", "美咲は9歳です。", is_own=False) == ["Mia is 9 years old", "美咲は9歳です"]


@pytest.mark.parametrize("name", ["A", "Is", "Old", "Sixteen", "High School", "She"])
def test_no_name_hides_a_statement(name):
    assert len(quotes("A high school student.", "She Is Sixteen Years Old.", names=[name])) == 2


def test_endless_mentions_are_refused():
    with pytest.raises(LorelawError) as raised:
        quotes("teen years. " * 10_001)
    assert raised.value.code == "LIMIT_EXCEEDED"
