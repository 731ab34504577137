"""lark's own parser, as a reference for the shipped tables and for the driver that steps through them."""

from pathlib import Path

import pytest
from lark import Lark, Token, UnexpectedToken

from lorelaw.dsl.parser.cst import parse_file

ROOT = Path(__file__).parents[2]
CORPUS = [ROOT / "tests/dsl/everything.law", *sorted([*ROOT.glob("rules/**/*.law"), *ROOT.glob("examples/**/*.law")])]


@pytest.fixture(scope="module")
def lark():
    return Lark((ROOT / "dsl/grammar.lark").read_text(encoding="utf-8"), parser="lalr", lexer="basic", start="file")


def declarations(lark, tokens):
    """The kinds of the declarations that lark finds in tokens whose keywords the driver has classified."""
    names = {terminal.pattern.value: terminal.name for terminal in lark.terminals}
    parser = lark.parse_interactive("")
    for token in tokens:
        parser.feed_token(Token(names.get(token.kind, token.kind), token.text))
    return [tree.data for tree in parser.feed_eof().children]


def test_lark_finds_the_same_declarations_in_every_rule_file(lark):
    for path in CORPUS:
        parsed = parse_file(path.read_text(encoding="utf-8"), path.name)
        assert parsed.diagnostics == [], path
        tokens = [token for tree in parsed.declarations for token in tree.leaves()]
        assert declarations(lark, tokens) == [tree.kind for tree in parsed.declarations], path


def test_lark_refuses_a_declaration_that_is_cut_short(lark):
    (tree,) = parse_file("enum Mood { calm }", "game.law").declarations
    with pytest.raises(UnexpectedToken):
        declarations(lark, list(tree.leaves())[:-1])
