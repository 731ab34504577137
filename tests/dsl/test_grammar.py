"""lark's own LALR parser builds the same trees from `grammar.lark` as our driver does from the shipped tables."""

from pathlib import Path

import lark
import pytest

from lorelaw.dsl.parser.cst import Tree, parse_file
from lorelaw.dsl.parser.lalr_tables import shipped

ROOT = Path(__file__).parents[2]
SAMPLES = sorted(Path(__file__).parent.glob("*.law"))
CORPUS = [*SAMPLES, *sorted((ROOT / "rules").rglob("*.law")), *sorted((ROOT / "examples").rglob("*.law"))]


@pytest.fixture(scope="module")
def parser():
    grammar = (ROOT / "dsl" / "grammar.lark").read_text(encoding="utf-8")
    return lark.Lark(grammar, parser="lalr", lexer="basic", start="file", keep_all_tokens=True)


def declarations(path):
    parsed = parse_file(path.read_text(encoding="utf-8"), path.name)
    assert parsed.diagnostics == []
    return parsed.declarations


def shape(node):
    if isinstance(node, Tree | lark.Tree):
        return node.kind if isinstance(node, Tree) else node.data, [shape(child) for child in node.children]
    return getattr(node, "text", node)


@pytest.mark.parametrize("path", CORPUS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_lark_builds_the_same_tree(parser, path):
    """lark has no soft keywords, so it is told which words our driver took for keywords."""
    terminals = {each.pattern.value: each.name for each in parser.terminals}
    ours, theirs = declarations(path), parser.parse_interactive()
    for token in (token for tree in ours for token in tree.leaves()):
        theirs.feed_token(lark.Token(terminals.get(token.kind, token.kind), token.text))
    assert [shape(tree) for tree in theirs.feed_eof().children] == [shape(tree) for tree in ours]


def test_the_corpus_uses_every_keyword():
    used = {
        token.kind
        for path in [*SAMPLES, *(ROOT / "rules" / "std").glob("*.law")]
        for tree in declarations(path)
        for token in tree.leaves()
    }
    assert shipped().keywords - used == set()
