"""Random edits to the files of a game, as a designer might make them. Many of them do not compile."""

import re
from functools import partial

from tests.differential.expressions import Stuck

_OPPOSITES = (
    ("true", "false"),
    ("and", "or", "implies"),
    ("all", "some", "no"),
    ("==", "!="),
    ("<", "<=", ">", ">=", "=="),
    ("+", "-"),
    ("+=", "-=", "="),
    ("min", "max"),
    ("not", ""),
    ("old", ""),
    ("openly", ""),
    ('""', '"x"'),
)
_TOKEN = re.compile(r'"[^"\n]*"|\w+|[-+<>=!]=|->|[-+<>]')
_DECLARED = re.compile(r"\b(?:state|def|event|when|kind|enum|machine|invariant|step|initially|action) (\w+)|(\w+): ")
_STATE = r"^(?:  |(?:public |turn |guarded )*state )(?:public |guarded )*\w+(?:\([^()]*\))?: "
_OPTIONS = ("HOUR", "DAY", "LONGEST_TURN", "USUAL_MINUTES", "LONG_SKIP", "OLDEST", "MOST_OBJECTIVES")


def _declarations(heads):
    """A declaration goes on until a line starts with another word."""
    return rf"^(?:meta |unblockable |confirmed )*(?:{heads})\b(.*\n(?:[ }}].*\n)*)"


def _pick(random, pattern, text):
    if found := list(re.finditer(pattern, text, re.MULTILINE)):
        return random.choice(found)
    raise Stuck


def _splice(text, span, new):
    return text[: span[0]] + new + text[span[1] :]


def _tweak(pattern, random, text):
    """Changes one token in the first group of a match."""
    region = _pick(random, pattern, text)
    tokens = list(_TOKEN.finditer(text, *region.span(1)))
    if not tokens:
        raise Stuck
    token = random.choice(tokens)
    word = token[0]
    if word.isdigit():
        others = [str(int(word) + step) for step in (-1, 1, 5)]
    else:
        members = (re.findall(r"\w+", each) for each in re.findall(r"(?:enum|machine) \w+ \{([^}]*)\}", text))
        alike = [each for group in (*_OPPOSITES, *members) if word in group for each in group]
        others = alike or [*_names(text), *(each[0] for each in tokens)]
    return _splice(text, token.span(), random.choice([each for each in others if each != word] or [word]))


def _rewrite(options, random, text):
    """Replaces one match of one of some patterns."""
    pattern, template = random.choice(options)
    found = _pick(random, pattern, text)
    return _splice(text, found.span(), found.expand(template))


def _names(text):
    return list(dict.fromkeys(first or second for first, second in _DECLARED.findall(text)))


def _exchange(text, one, other):
    return re.sub(r"\w+", lambda word: {one: other, other: one}.get(word[0], word[0]), text)


def _swap_within(pattern, random, text):
    region = _pick(random, pattern, text)
    if len(names := [name for name in _names(text) if re.search(rf"\b{name}\b", region[0])]) < 2:
        raise Stuck
    return _splice(text, region.span(), _exchange(region[0], *random.sample(names, 2)))


def _swap_heads(random, text):
    """Two declarations trade names, and whatever uses them stays as it is."""
    word = random.choice(["state", "def", "event", "when", "invariant", "kind"])
    one, other = (_pick(random, rf"\b{word} (\w+)", text)[1] for _ in range(2))
    return re.sub(rf"(?<=\b{word} )\w+", lambda name: _exchange(name[0], one, other), text)


def _move(random, text):
    moved = _pick(random, _declarations("on|when|event|invariant"), text)
    return _splice(text, moved.span(), "") + moved[0]


def _option(random, text):
    if not re.search(r"^use std", text, re.MULTILINE):
        raise Stuck
    name = random.choice(_OPTIONS)
    return re.sub(rf"override {name} .*\n", "", text) + f"override {name} = {random.choice([0, 1, 7, 60, 5000])}\n"


def _ways(*options):
    return partial(_rewrite, options)


_RULE_EDITS = {
    "event body": partial(_tweak, _declarations("event|action|extend event")),
    "statement": _ways((r"^  [^{}\n]*\n", ""), (r"^(  [^{}\n]*\n)(  [^{}\n]*\n)", r"\2\1")),
    "guard": partial(_tweak, r"\brequire (.*?) else [A-Z]"),
    "no guard": _ways((r"\brequire .*? else [A-Z]\w* \"[^\"]*\"", "")),
    "def body": partial(_tweak, r"^def .*? = (.*\n(?: .*\n)*)"),
    "negated def": _ways((r"^(def .*: Bool =) (.*)\n(?! )", r"\1 not (\2)\n")),
    "default": partial(_tweak, _STATE + r"[\w .?]+ = (\S+)"),
    "range": partial(_tweak, r"(-?\d+\.\.\d+)"),
    "type": _ways((r": Int in -?\d+\.\.\d+", ": Int"), (r": Int\b(?! in)", ": Int in 0..1"), (r"(: \w+)\?", r"\1")),
    "member": _ways(
        (r"^(enum \w+ \{)", r"\1 added,"),
        (r"^(enum \w+ \{[^}]*),\s*\w+\s*\}", r"\1 }"),
        (r"^(enum \w+ \{\s*)(\w+), (\w+)", r"\1\3, \2"),
        (r"(\w+) -> (\w+)", r"\2 -> \1"),
        (r"(\w+) -> (\w+)", r"\1 -> \2, added"),
    ),
    "visibility": _ways(
        (r"\bpublic ", ""),
        (r"^(kind|state|turn state) ", r"public \1 "),
        (r"^  (\w+: )", r"  public \1"),
        (r" visible if [^{\n]*", " "),
        (r" visible if ([^{\n]*)", r" visible if not (\1) "),
    ),
    "who sees": partial(_tweak, r" visible if (.*)"),
    "who plays": _ways((r" plays if .*", ""), (r" plays if (.*)", r" plays if not (\1)"), (r"^viewer P\b", "viewer T")),
    "excuse": _ways((r"^ *(?:reveal|uncover) .*\n", ""), (r"\bopenly\(", "(")),
    "initially": partial(_tweak, _declarations("initially")),
    "no initially": _ways((_declarations("initially"), "")),
    "reaction": partial(_tweak, _declarations("when")),
    "hook": partial(_tweak, _declarations("on")),
    "phase": _ways(
        ("^on turn_start", "on turn_end"),
        ("^on turn_end", "on turn_start"),
        ("^on turn_start", "on turn_start {}\non turn_start"),
    ),
    "turn state": _ways((r"^(public )?turn state", r"\1state"), (r"^(public )?state", r"\1turn state")),
    "caller": _ways(
        *((rf"by (?!{who})(?:gm|player|admin)", f"by {who}") for who in ("gm", "player", "admin")),
        ("^event", "meta event"),
        ("^event", "meta unblockable event"),
        ("^meta (?:unblockable )?", ""),
    ),
    "claim": partial(_tweak, _declarations("invariant|step|turn(?! state)|possible")),
    "weaker claim": _ways(
        (_declarations("invariant"), ""),
        (r"^invariant ", "initially "),
        (r"^(invariant \w+:)", r"\1 true or"),
        (r"^(step \w+) on [^:]*", r"\1"),
    ),
    "form of claim": _ways(("^initially ", "invariant "), ("^step ", "turn "), ("^turn (?!state)", "step ")),
    "no rule": _ways((_declarations("event|when|on|extend"), "")),
    "order": _move,
    "swapped uses": partial(_swap_within, _declarations("event|when|on|def|invariant|step")),
    "swapped declarations": _swap_heads,
    "pack option": _option,
}


def _in_rules(change, random, files):
    return files | {"game.law": change(random, files["game.law"])}


def _in_world(random, files):
    if not (worlds := [name for name in files if name.startswith("worlds/")]):
        raise Stuck
    return files | {worlds[0]: _tweak(r"(\b(?:\d+|true|false)\b)", random, files[worlds[0]])}


def _everywhere(fresh, random, files):
    one, other = random.sample(_names(files["game.law"]), 2)
    return {name: _exchange(text, one, f"{one}_" if fresh else other) for name, text in files.items()}


EDITS = {
    **{name: partial(_in_rules, change) for name, change in _RULE_EDITS.items()},
    "world": _in_world,
    "rename": partial(_everywhere, True),
    "swapped names": partial(_everywhere, False),
}
"""Each takes a `Random` and the text of each file, and gives the new texts or raises `Stuck`."""
