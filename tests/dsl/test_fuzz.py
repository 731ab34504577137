"""Seeded damage to real rule files. Each either compiles to sound rules or is refused with a place and a help line."""

import random
from pathlib import Path

import pytest

from lorelaw.compiler.build import compile_text
from lorelaw.dsl.diagnostics import RulesError, Span
from lorelaw.dsl.formatter.formatter import format_text
from lorelaw.dsl.parser.lalr_tables import shipped
from lorelaw.dsl.parser.lexer import COMMENT, NAME, tokenize
from tests.compiler.frontend.invariants import verify

KEYWORDS = sorted(shipped().keywords)
NOISE = [*KEYWORDS, *'{}(),.:?=<>+-*/%"\\#\n\0；：“\u200b\ufeff\u0301😀', "..", "->", "1.5", "9" * 30, '"{', '"{}"']
VALUES = ["none", "0", '""', "true", "{}", "{calm}", "actor", "viewer", "self", "old(clock)", "everyone", "Mood.sad"]


class Sample:
    def __init__(self, name):
        self.text = Path(__file__).with_name(name).read_text(encoding="utf-8")
        self.tokens = list(tokenize(self.text, Span("", 0, 0, 1, 1)))[:-1]
        self.names = [token for token in self.tokens if token.kind == NAME and token.text not in KEYWORDS]


@pytest.fixture(params=["everything.law", "tabletop.law"], scope="module")
def sample(request):
    return Sample(request.param)


def replaced(text, span, by):
    return text[: span.start] + by + text[span.end :]


def garbled(sample, rng):
    text = sample.text
    for token in sorted(rng.sample(sample.tokens, rng.randint(1, 3)), key=lambda each: -each.span.start):
        noise = rng.choice([rng.choice(NOISE), rng.choice(sample.tokens).text])
        text = replaced(text, token.span, rng.choice(["", noise, f"{noise} {token.text}", token.text[:-1]]))
    return text if rng.random() < 0.9 else text[: rng.randrange(len(text) + 1)]


def renamed(sample, rng):
    """Keeps the syntax, so that the damage reaches names, types and flow."""
    index = rng.randrange(len(sample.names))
    nearby = sample.names[max(0, index - 12) : index + 12]
    by = rng.choice(
        [rng.choice(nearby).text, rng.choice(nearby).text, rng.choice(sample.names).text, rng.choice(VALUES)]
    )
    return replaced(sample.text, sample.names[index].span, by)


def shuffled(sample, rng):
    lines = sample.text.split("\n")
    line = lines.pop(rng.randrange(len(lines))) if rng.random() < 0.6 else rng.choice(lines)
    lines.insert(rng.randrange(len(lines)), line)
    return "\n".join(lines)


def scrap(sample, rng):
    """A few words from anywhere, at the start of a file, a block or a hole."""
    start = rng.randrange(len(sample.tokens))
    run = [token.text for token in sample.tokens[start : start + rng.randrange(6)]] + rng.sample(
        NOISE, rng.randrange(3)
    )
    return (
        rng.choice(["", "event e by gm { ", "kind K {", 'remind r "{']) + " ".join(run) + rng.choice(["", '}"', " }"])
    )


def refusal(text):
    try:
        verify(compile_text(text).rules)
    except RulesError as error:
        return error
    return None


@pytest.mark.parametrize(("damage", "tries"), [(garbled, 20), (renamed, 20), (shuffled, 20), (scrap, 300)])
def test_damage_is_refused_or_sound(sample, damage, tries):
    errors = list(filter(None, (refusal(damage(sample, random.Random(seed))) for seed in range(tries))))
    assert len(errors) > tries / 2
    for error in errors:
        assert all(each.help for each in error.diagnostics)
        assert "^" in error.render()


def respaced(sample, rng):
    """The same tokens with other gaps, and comments anywhere."""
    rate = rng.choice([0.002, 0.02, 0.3])
    gaps = ["\n", "\n\n\n", "\t ", " # beside {}\n", "\n## above {}\n", "\n\n  # apart {}  \n\n"]
    words = (token.text for token in sample.tokens if token.kind != COMMENT)
    return "".join(word + (rng.choice(gaps).format(n) if rng.random() < rate else " ") for n, word in enumerate(words))


def words(text):
    return [token.text.rstrip() for token in tokenize(text, Span("", 0, 0, 1, 1))]


def test_formatting_keeps_every_word_and_comment_and_is_idempotent(sample):
    for seed in range(8):
        text = respaced(sample, random.Random(seed))
        formatted = format_text(text, "game.law")
        assert words(formatted) == words(text), seed
        assert format_text(formatted, "game.law") == formatted, seed
        assert all(line == line.rstrip() for line in formatted.split("\n")), seed
