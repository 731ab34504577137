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
    "let": "let total = a + b` or `let die = roll 1d6",
    "var": "var rest = amount",
    "repeat": "repeat 3 { … }",
    "return": "return rest",
    "shuffle": "shuffle(c in Card where c.zone == deck) into c.position",
    "match": "match mood { calm -> 0, wary, angry -> 2, else -> 1 }",
    "for": "for p in Person where p.awake { … }",
    "create": "create who { name: name, age: 30 }",
    "reveal": "reveal who.secret to actor",
    "uncover": "uncover Person.secret",
}
EXAMPLES = {
    **FORMS,
    "roll": "let blow = roll 2d6 + 3` or `let stat = roll 4d6 keep highest 3` or `let x = roll n d sides",
    "dice": "let pool = dice 3d6",
    "keep": "let stat = roll 4d6 keep highest 3",
    "pick": "let c = pick(c in Card where c.zone == deck)` or `let wolves = pick 2 of (p in Player)",
    "first": "first(c in Card where c.zone == deck order by c.position)",
    "max": "max(a, b)` or `max(p in Player where p.awake: p.bid)",
    "min": "min(a, b)` or `min(p in Player where p.awake: p.bid)",
    "otherwise": "max(p in Player: p.bid) otherwise 0",
    "order": "for f in Fighter in order by f.speed where f.awake { … }",
}
"""`FORMS`, and the words that begin no declaration or statement."""
MEANINGS = {
    "use": "Includes a pack or a file, once.",
    "with": "Declarations that count only if the game also uses these packs.",
    "kind": "Entities, any number of them. They are made by events and never deleted.",
    "state": "A global, or a table keyed by entities, members and ranges of numbers.",
    "machine": "An enum whose values may change only along these edges.",
    "event": "What a caller may propose. It is all or nothing.",
    "meta": "Outside the story: it takes no turn and survives undo.",
    "secret": "Marks a roll or an argument that no viewer may learn, except through `reveal` or `openly`.",
    "unblockable": "Proved impossible to refuse, and accepted at any revision.",
    "confirmed": "A player's event that `play` must put to the player.",
    "when": "A reaction: it fires by itself while its condition holds.",
    "on": "A hook at `turn_start` or `turn_end`, or statements appended to every rule by `change`.",
    "extend": "Adds to something that is declared elsewhere.",
    "override": "Changes a constant that is declared elsewhere.",
    "viewer": "The kind that has a point of view; in `visible if`, whoever is looking.",
    "actor": "Who sent this player's event. In a `step` claim it is `none` unless a player acted.",
    "public": "Seen by everyone who sees the entities that it belongs to.",
    "visible": "Seen by each `viewer` for whom the condition holds. By default only the game master sees.",
    "guarded": "A secret that the game master's text must not contain while it is hidden.",
    "initially": "A condition on starting worlds.",
    "invariant": "Claimed true after every event, hook and reaction.",
    "step": "Claimed true across each event, hook and reaction. `old` is the state before it.",
    "turn": "As a claim, true when a turn has ended. Before `state`, reset when a turn starts.",
    "possible": "Claimed to be made true by some story.",
    "require": "Refuses the event unless the condition holds.",
    "for": "Runs for every binding at once, reading the state before the loop; with `in order`, for one at a time.",
    "order": "From the lowest value up. In a loop, each pass sees what the one before it wrote.",
    "repeat": "Runs its body that many times, from 0 to 1,000. Each pass sees what the one before it wrote.",
    "var": "A local that can change.",
    "return": "Ends the action, and gives its value if it has a type.",
    "roll": "Rolls dice and names their sum. Proofs cover every result.",
    "dice": "Rolls a pool of dice, whose faces a quantifier or a loop can go through.",
    "keep": "Adds up only the highest or the lowest dice of a roll.",
    "pick": "Chooses at random, or gives `none` if there is no candidate. It is secret unless written `openly pick`.",
    "shuffle": "Numbers the candidates from 1 in a random order, which is secret unless written `openly shuffle`.",
    "first": "The candidate with the lowest `order by`, then the lowest id, or `none` if there is no candidate.",
    "max": "The largest number. Over a domain it is `none` if there is no candidate.",
    "min": "The smallest number. Over a domain it is `none` if there is no candidate.",
    "abs": "A number without its sign.",
    "otherwise": "The value on the left, unless that is `none`.",
    "match": "The value of the first arm that fits. The arms must cover every value.",
    "create": "Brings a `new` parameter to life.",
    "reveal": "Tells an audience the value, and that this line ran.",
    "uncover": "Declares that this event may change who sees that.",
    "openly": "Declares that a value, a pick or a shuffle may have a visible effect. It tells nobody anything.",
    "old": "The value before this event or, in a `turn` claim, before the turn.",
    "sees": "Whether a viewer sees a place or an entity.",
}
CLAIMS = ("initially", "invariant", "step", "turn", "possible")
PREFIXES = {
    "public": "It marks a `kind`, a field or a `state` that everyone sees.",
    "guarded": "It marks a field or a `state` that holds secret text.",
    "meta": "It marks an `event` that is outside the story.",
    "unblockable": "Write `meta unblockable event`.",
    "confirmed": "It marks a player's `event`.",
    "extend": "A `kind`, an `enum`, a `machine` or an `event` can be extended.",
}
TYPED = ("kind", "state", "def", "event", "action", "when", "on", "remind", "due", "brief", "status", "footer")
STATEMENT_WORDS = ("require", "let", "if", "for", "create", "reveal", "uncover", "repeat", "shuffle", "return")
NO_LISTS = (
    "There are no lists. A parameter may be a `set of Card`. For a pile, give each card a field such as `zone`, and "
    "order it with `shuffle(c in Card) into c.position`."
)
TURN_HELP = "It is written like `turn { pay(to: bo, amount: 3) as ann }`."
STATEMENT_HELP = "A statement is `place = value`, `action(…)`, or starts with `require`, `let`, `var`, `if` or `for`."


def form(construct: str) -> str:
    """A help line that shows how a construct is written."""
    return f"It is written like `{FORMS[construct]}`." if construct in FORMS else "Write one value, such as `who.name`."


def example(word: str) -> str:
    """A help line that shows how a word is used."""
    return f"It is written like `{EXAMPLES[word]}`."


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
        "while until loop do": "Give a limit, as in `repeat 10 { if … { … } }`, or write a reaction with `when`.",
        "foreach each": f"Write `{FORMS['for']}`.",
        "break continue stop": "Put the rest under `if`, or move the loop into an `action` and leave it with `return`.",
        "const val": "Name a value with `let`, or with `var` if it will change.",
        "set": "Write just `place = value`.",
        "assert ensure check": f"Write `{FORMS['require']}`.",
        "print say tell show log": f"Write `{FORMS['reveal']}`.",
        "delete remove destroy del": "Entities are never deleted. Give the kind a field such as `gone: Bool = false`.",
        "switch case": "Write `if … { … } else if … { … }`, or for a value `match x { a -> 1, else -> 2 }`.",
        "drop": f"To leave dice out of a roll, say which to keep: `{EXAMPLES['keep']}`.",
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
        "orelse default": "To replace `none`, write `a otherwise b`.",
        "xor": "Write `a != b`.",
        "iff": "Write `a == b`.",
    }
)
QUANTIFIERS = {
    **_table({"forall every all": "all", "exists any some": "some"}),
    **{word: word for word in ("no", "count", "sum")},
}
_SELECTIONS = _table(
    {
        "choose random draw select sample": "To choose at random, write `let c = pick(c in Card where …)`.",
        "find lowest best argmin argmax highest last": "Write `first(p in Person where … order by …)`.",
        "filter list set": "A set by a condition is written `{p in Person where …}`.",
        "shuffle": "It is a statement of its own: `shuffle(c in Card) into c.position`.",
        "sort sorted": "Go through them with `for p in Person in order by … { … }`.",
    }
)


def selection_help(word: str) -> str:
    """What to write for `word(x in D …)`, which is not in the language."""
    if word in QUANTIFIERS:
        return f"Write `{QUANTIFIERS[word]}(p in Person: …)`."
    return _SELECTIONS.get(word, "Write `all`, `some`, `no`, `count`, `sum`, `first`, `max` or `min`.")
