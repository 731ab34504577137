"""The TextMate grammar keeps up with the language."""

import json
import re
from pathlib import Path

from lorelaw.dsl.tables import shipped

EXTENSION = Path(__file__).parents[2] / "editors" / "vscode"


def test_it_knows_every_keyword():
    (entry,) = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))["contributes"]["grammars"]
    grammar = json.loads((EXTENSION / entry["path"]).read_text(encoding="utf-8"))
    patterns = " ".join(rule.get("match", "") for part in grammar["repository"].values() for rule in part["patterns"])
    assert grammar["scopeName"] == entry["scopeName"]
    assert shipped().keywords - set(re.findall(r"[a-z_]+", re.sub(r"\\[a-z]", " ", patterns))) == set()
