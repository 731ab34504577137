"""The error rates of `screen` on the model-labelled lines in `tests/fixtures/screening`."""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML

from lorelaw import Service

LINES = Path(__file__).parent.parent / "tests" / "fixtures" / "screening"
RULES = """game screening version "1"
viewer Reader
public kind Reader {}
kind Secret { guarded text: Text }
public kind Sign { public text: Text }
"""


class Verdict(NamedTuple):
    script: str
    line: str
    leaks: bool
    flagged: bool


def verdicts(part: str, home: Path) -> Iterator[Verdict]:
    """Screens each line of a part in a session of its scene."""
    (rules := home / "screening.law").write_text(RULES)
    with Service(home) as service:
        for scene in YAML(typ="safe").load(LINES / f"{part}.yaml"):
            texts = {"Secret": scene["secrets"], "Sign": scene["sees"]}
            entities = {kind: {f"_{n}": {"text": it} for n, it in enumerate(held)} for kind, held in texts.items()}
            world = {"entities": {"Reader": {"_you": {}}, **entities}}
            session = service.new(game=str(rules), world=world, unproved=True)["session"]
            for label in ("leaks", "innocent"):
                for line in scene[label]:
                    clean = service.screen(session=session, text=line)["clean"]
                    yield Verdict(scene["script"], line, label == "leaks", not clean)


def main() -> None:
    for part in sys.argv[1:] or sorted(path.stem for path in LINES.glob("*.yaml")):
        with tempfile.TemporaryDirectory() as home:
            found = list(verdicts(part, Path(home)))
        count = Counter((it.leaks, it.flagged) for it in found)
        leaks, innocent = (count[label, True] + count[label, False] for label in (True, False))
        print(f"{part}: {count[True, True]} of {leaks} leaks caught")
        print(f"  {count[False, True]} of {innocent} innocent lines refused")
        print(" ", dict(Counter(it.script for it in found)))
        for it in found:
            if it.leaks != it.flagged:
                print(f"  {'missed' if it.leaks else 'refused'}: {it.line}")


if __name__ == "__main__":
    main()
