"""The LALR tables that lark makes from the grammar.

They are shipped as JSON, so that reading a rule file neither waits for lark nor unpickles a cache.
Run this module to write them again; a test checks that they are current.
"""

from functools import cache
from pathlib import Path

import msgspec

END = "$END"

_GRAMMAR = Path(__file__).parents[1] / "grammar.lark"
_SHIPPED = Path(__file__).with_name("lalr_tables.json")


class Production(msgspec.Struct, frozen=True, array_like=True, order=True):
    """Replaces `length` symbols by `symbol`. The tree is named `label`; if `unwrap`, a lone child stands for it."""

    symbol: str
    length: int
    label: str
    unwrap: bool


class Tables(msgspec.Struct, frozen=True):
    """For each state, what each terminal does and where each symbol leads.

    An action from 0 up shifts to that state, and `~n` reduces by production `n`. A keyword or a mark is its own text.
    """

    starts: dict[str, int]
    accepts: dict[str, int]
    keywords: frozenset[str]
    productions: list[Production]
    actions: list[dict[str, int]]
    gotos: list[dict[str, int]]


@cache
def shipped() -> Tables:
    """The tables in the package."""
    return msgspec.json.decode(_SHIPPED.read_bytes(), type=Tables)


def generate() -> Tables:
    """The tables of the grammar as it stands, numbered the same way on every run."""
    from lark import Lark
    from lark.common import ParserConf
    from lark.grammar import Rule
    from lark.parsers.lalr_analysis import LALR_Analyzer, Shift

    def production(rule: Rule) -> Production:
        symbol = str(rule.origin.name)
        return Production(
            symbol, len(rule.expansion), str(rule.alias or symbol), rule.options.expand1 and not rule.alias
        )

    roots = ["file", "hole"]
    grammar = Lark(_GRAMMAR.read_text(encoding="utf-8"), parser="lalr", lexer="basic", start=roots)
    analyzer = LALR_Analyzer(ParserConf(grammar.rules, {}, roots), strict=True)
    analyzer.compute_lalr()  # type: ignore[no-untyped-call]  # lark leaves it unannotated
    table = analyzer.parse_table
    spelling = {terminal.name: terminal.pattern.value for terminal in grammar.terminals}
    productions = sorted({production(rule) for rule in grammar.rules})
    symbols = {each.symbol for each in productions}

    order = [table.start_states[root] for root in roots]
    actions: list[dict[str, int]] = []
    gotos: list[dict[str, int]] = []
    for state in order:  # grows as states are reached
        actions.append({})
        gotos.append({})
        for name, (action, argument) in sorted(table.states[state].items()):
            if action is Shift and argument not in order:
                order.append(argument)
            number = order.index(argument) if action is Shift else ~productions.index(production(argument))
            (gotos if name in symbols else actions)[-1][spelling.get(name, str(name))] = number
    return Tables(
        starts={root: order.index(table.start_states[root]) for root in roots},
        accepts={root: order.index(table.end_states[root]) for root in roots},
        keywords=frozenset(text for text in spelling.values() if text.isalpha()),
        productions=productions,
        actions=actions,
        gotos=gotos,
    )


if __name__ == "__main__":
    _SHIPPED.write_bytes(msgspec.json.encode(generate(), order="deterministic") + b"\n")
