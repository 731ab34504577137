"""A game's machines, and which rules set off which reactions, as Mermaid or Graphviz text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lorelaw.compiler.machine_graph import machine_graph
from lorelaw.compiler.prover.report import Report
from lorelaw.contracts import ir

_MARKUP = re.compile(r"[^\w ,]|\b_|_\b")


class Arrow(NamedTuple):
    """An edge between two nodes, given by index. It is `unused` if no rule takes that transition."""

    source: int
    target: int
    labels: tuple[str, ...] = ()
    unused: bool = False


class Diagram(NamedTuple):
    title: str
    nodes: tuple[str, ...]
    arrows: tuple[Arrow, ...]


_NOTHING = Diagram("Nothing to draw", ("This game has no machine, and nothing that sets off a reaction",), ())
"""A blank picture would look like a failure."""


def machine_diagrams(rules: ir.Rules, report: Report) -> Iterator[Diagram]:
    for machine in (enum for enum in rules.enums if enum.edges):
        edges = machine_graph(machine, report.transitions).edges(data=True)
        position = machine.members.index
        arrows = (Arrow(position(one), position(other), edge["rules"], not edge["rules"]) for one, other, edge in edges)
        yield Diagram(machine.name, machine.members, tuple(arrows))


def trigger_diagrams(triggers: Sequence[tuple[str, str]]) -> Iterator[Diagram]:
    """From each rule to each reaction that it may enable."""
    nodes = tuple(dict.fromkeys(name for pair in triggers for name in pair))
    if nodes:
        arrows = (Arrow(nodes.index(rule), nodes.index(reaction)) for rule, reaction in triggers)
        yield Diagram("What sets off each reaction", nodes, tuple(arrows))


def mermaid(diagrams: Sequence[Diagram]) -> str:
    def quoted(text: str) -> str:
        # Mermaid reads labels as HTML and Markdown, and has its own way to write a character by number.
        return '"' + _MARKUP.sub(lambda found: f"#{ord(found[0])};", text) + '"'

    lines = ["flowchart LR"]
    for number, (title, nodes, arrows) in enumerate(diagrams or [_NOTHING]):
        # Mermaid 11 would turn a subgraph the other way, where long labels collide.
        lines += [f"  subgraph g{number}[{quoted(title)}]", "    direction LR"]
        lines += [f"    n{number}_{index}({quoted(node)})" for index, node in enumerate(nodes)]
        for source, target, labels, unused in arrows:
            label = f"|{quoted(', '.join(labels))}|" if labels else ""
            lines.append(f"    n{number}_{source} {'-.->' if unused else '-->'}{label} n{number}_{target}")
        lines.append("  end")
    return "\n".join(lines)


def dot(diagrams: Sequence[Diagram]) -> str:
    def quoted(*lines: str) -> str:
        escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
        return '"' + "\\n".join(escaped) + '"'

    lines = ["digraph {", "  rankdir=LR", "  node [shape=box, style=rounded]"]
    for number, (title, nodes, arrows) in enumerate(diagrams or [_NOTHING]):
        lines += [f"  subgraph cluster_{number} {{", f"    label={quoted(title)}"]
        lines += [f"    n{number}_{index} [label={quoted(node)}]" for index, node in enumerate(nodes)]
        for source, target, labels, unused in arrows:
            looks = "style=dashed" if unused else f"label={quoted(*labels)}"
            lines.append(f"    n{number}_{source} -> n{number}_{target} [{looks}]")
        lines.append("  }")
    return "\n".join([*lines, "}"])
