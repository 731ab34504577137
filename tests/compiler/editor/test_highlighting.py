"""The TextMate grammar keeps up with the language."""

import json
import re
from pathlib import Path

from lorelaw.dsl.parser.lalr_tables import shipped
from lorelaw.dsl.parser.lexer import HOLE

EXTENSION = Path(__file__).parents[3] / "editors" / "vscode"


def test_a_brace_opens_a_hole_only_where_the_tokenizer_sees_one():
    grammar = json.loads((EXTENSION / "law.tmLanguage.json").read_text(encoding="utf-8"))
    (begin,) = (rule["begin"] for rule in grammar["repository"]["text"]["patterns"] if "begin" in rule)
    lines = ['{a} b"', '{if a then "}" else "b"}"', '{a in {b}}"', '{ brace" # a } in a comment', '{"']
    assert [bool(re.match(begin, line)) for line in lines] == [bool(re.match(HOLE, line)) for line in lines]


def test_it_knows_every_keyword():
    (entry,) = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))["contributes"]["grammars"]
    grammar = json.loads((EXTENSION / entry["path"]).read_text(encoding="utf-8"))
    patterns = " ".join(rule.get("match", "") for part in grammar["repository"].values() for rule in part["patterns"])
    assert grammar["scopeName"] == entry["scopeName"]
    assert shipped().keywords - set(re.findall(r"[a-z_]+", re.sub(r"\\[a-z]", " ", patterns))) == set()
