"""Builds HTML as a tree. All markup is made here, so a designer's text is always escaped."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

Content = Element | str | Iterable["Content"]


def tag(name: str, /, *content: Content, **attributes: object) -> Element:
    """`class_` stands for `class`, and other underscores for hyphens."""
    element = Element(name, {key.rstrip("_").replace("_", "-"): str(value) for key, value in attributes.items()})
    _append(element, content)
    return element


def table(heads: Iterable[Content], rows: Iterable[Iterable[Content]]) -> Element:
    """A table that scrolls sideways by itself where the page is too narrow for it."""
    head = tag("thead", tag("tr", (tag("th", each, scope="col") for each in heads)))
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("div", tag("table", head, body), class_="scroll")


def _append(parent: Element, content: Content) -> None:
    if isinstance(content, Element):
        parent.append(content)
    elif not isinstance(content, str):
        for item in content:
            _append(parent, item)
    elif len(parent):
        parent[-1].tail = (parent[-1].tail or "") + content
    else:
        parent.text = (parent.text or "") + content
