"""A machine as SVG: its members in a column, with each edge as a lane beside them that carries its events."""

from collections.abc import Iterator
from itertools import accumulate
from xml.etree.ElementTree import Element

from lorelaw.compiler.reports.diagrams import Arrow, Diagram
from lorelaw.compiler.reports.markup import tag
from lorelaw.dsl.diagnostics import width

_LETTER = 8
"""Pixels for one column of monospaced text."""
_LINE = 20
_LANE = 14
_GAP = 18
_MOST_LABELS = 4


def draw(diagram: Diagram) -> Element:
    """Each edge leaves its member on a line of its own, so that no two labels can collide."""
    title, nodes, arrows = diagram
    ports = [[a for a in arrows if a.target == n] + [a for a in arrows if a.source == n] for n in range(len(nodes))]
    heights = [_LINE * max(1, len(each)) + 12 for each in ports]
    tops = list(accumulate((height + _GAP for height in heights), initial=2))
    box = _LETTER * max(map(width, nodes)) + 28
    first_lane = box + _LETTER * max((width(_label(each)) for each in arrows), default=0) + 28

    def level(node: int, arrow: Arrow) -> int:
        return tops[node] + 16 + _LINE * ports[node].index(arrow)

    def shapes() -> Iterator[Element]:
        for node, top, height in zip(nodes, tops, heights, strict=False):
            yield tag("rect", x=1, y=top, width=box - 1, height=height, rx=8)
            yield tag("text", node, x=box // 2, y=top + height // 2 + 5, text_anchor="middle", class_="node")
        # The shortest edges take the nearest lanes, so that few cross.
        for lane, arrow in enumerate(sorted(arrows, key=lambda each: abs(each.source - each.target))):
            start, end = level(arrow.source, arrow), level(arrow.target, arrow)
            route = f"M{box} {start}H{first_lane + _LANE * lane}V{end}H{box + 1}"
            yield tag("path", d=route, class_="unused" if arrow.unused else "edge")
            yield tag("path", d=f"M{box + 1} {end}l9 -4v8z", class_="head")
            yield tag("text", _label(arrow), tag("title", ", ".join(arrow.labels)), x=box + 14, y=start - 4)

    wide, high = first_lane + _LANE * len(arrows), tops[-1] - _GAP + 2
    return tag("svg", shapes(), width=wide, height=high, viewBox=f"0 0 {wide} {high}", role="img", aria_label=title)


def _label(arrow: Arrow) -> str:
    more = len(arrow.labels) - _MOST_LABELS
    return ", ".join(arrow.labels[:_MOST_LABELS]) + (f" and {more} more" if more > 0 else "") or "never taken"
