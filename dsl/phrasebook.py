"""How each part of the language is written, and what to write for the words of other languages."""

FORMS = {
    "game": 'game my_game version "1.0.0"',
    "use": 'use std.time` or `use "./combat.law"',
    "kind": "kind Person { name: Text  age: Int = 30 }",
    "state": "state clock: Int = 0",
    "enum": "enum Mood { calm, angry }",
    "machine": "machine Door { shut -> open  open -> shut }",
    "event": "event rest(who: Person) by gm { … }",
    "when": "when dawn() if clock >= 360 { … }",
    "invariant": "invariant no_debt: all(p in Person: p.coins >= 0)",
    "def": "def rich(p: Person): Bool = p.coins > 100",
    "action": "action heal(p: Person) { … }",
    "viewer": "viewer Person plays if self.is_player",
    "const": "const LIMIT = 10",
    "override": "override LIMIT = 20",
    "with": "with std.time { … }",
    "extend": "extend kind Person { … }` or `extend event rest { … }",
    "on": "on turn_end { … }",
    "initially": "initially at_dawn: clock == 0",
    "step": "step time_runs_forward: clock >= old(clock)",
    "turn": "turn time_passes: clock > old(clock)",
    "possible": "possible a_fortune: some(p in Person: p.coins > 100)",
    "remind": 'remind late() if clock > 600 "It is getting late."',
    "due": 'due debt(p: Person) if p.owes > 0 "{p.name} owes {p.owes}."',
    "brief": 'brief cast(p: Person) priority 5 "{p.name} is here."',
    "status": 'status purse "You have {viewer.coins} coins."',
    "footer": 'footer time "Minute {clock}"',
    "scenario": "scenario a_sale { world market  turn { pay(amount: 3) }  expect minted == 0 }",
    "migrate": 'migrate "1.0.0" -> "1.1.0" { rename gold -> coins }',
    "require": 'require who.coins >= 1 else TOO_POOR "{who.name} cannot pay."',
    "let": "let total = a + b` or `let die = roll 1..6",
    "for": "for p in Person where p.awake { … }",
    "create": "create who { name: name, age: 30 }",
    "reveal": "reveal who.secret to actor",
    "uncover": "uncover Person.secret",
}
CLAIMS = ("initially", "invariant", "step", "turn", "possible")
TYPED = ("kind", "state", "def", "event", "action", "when", "on", "remind", "due", "brief", "status", "footer")
STATEMENT_WORDS = ("require", "let", "if", "for", "create", "reveal", "uncover")
STATEMENT_HELP = (
    "A statement is `place = value`, `action(…)`, or starts with `require`, `let`, `if`, `for` or `create`."
)


def form(construct: str) -> str:
    """A help line that shows how a construct is written."""
    return f"It is written like `{FORMS[construct]}`." if construct in FORMS else "Write one value, such as `who.name`."


def _table(entries: dict[str, str]) -> dict[str, str]:
    return {word: help for words, help in entries.items() for word in words.split()}


DECLARATIONS = _table(
    {
        "class struct type entity object record": f"Write `{FORMS['kind']}`.",
        "function func fn fun": f"A value is `{FORMS['def']}`, and statements are `{FORMS['action']}`.",
        "var global variable table": f"Write `{FORMS['state']}`.",
        "import include from using": f"Write `{FORMS['use']}`.",
        "assert always rule claim never ensure": f"Write `{FORMS['invariant']}`.",
        "private hidden secret": "Remove it: everything is hidden unless it is `public` or has `visible if`.",
        "trigger reaction whenever": f"Write `{FORMS['when']}`.",
        "test": f"Write `{FORMS['scenario']}`.",
    }
)
MODIFIERS = {word: DECLARATIONS[word] for word in ("private", "hidden", "secret")}
STATEMENTS = _table(
    {
        "elif elseif elsif": "Write `else if`.",
        "while until repeat": "Go through entities with `for`. For something that repeats by itself, write a `when`.",
        "foreach each": f"Write `{FORMS['for']}`.",
        "return break continue stop": "An event runs to its end. Put the rest under `if`, or refuse with `require`.",
        "var const val": "Name a value with `let`.",
        "set": "Write just `place = value`.",
        "assert ensure check": f"Write `{FORMS['require']}`.",
        "print say tell show log": f"Write `{FORMS['reveal']}`.",
        "delete remove destroy del": "Entities are never deleted. Give the kind a field such as `gone: Bool = false`.",
        "switch match case": "Write `if … { … } else if … { … }`.",
        "unless": "Write `if not …`.",
        "end pass": "Remove it. A block is closed by `}`, and may be empty.",
        "new spawn": "Write `let x = new Kind { … }`.",
    }
)
OPERATORS = _table(
    {
        "is equals": "Compare with `==` or `!=`.",
        "AND And": "Write `and`.",
        "OR Or": "Write `or`.",
        "mod": "Write `%`.",
        "xor": "Write `a != b`.",
        "iff": "Write `a == b`.",
    }
)
QUANTIFIERS = {
    **_table({"forall every all": "all", "exists any some": "some"}),
    **{word: word for word in ("no", "count", "sum")},
}
