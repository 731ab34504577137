"""Removes a model's reasoning from its answer, where the server has left it in."""

import re

_TAG = "(?:think|thinking|thought|thoughts|reasoning|reflection|analysis|scratchpad|seed:think)"
_OPENS = (
    rf"<{_TAG}>|\[THINK\]|◁think▷|<\|(?:begin_of_thought|START_THINKING)\|>|<\|channel>thought"
    r"|(?:<\|start\|>assistant)?<\|channel\|>analysis"
)
_CLOSES = (
    rf"</{_TAG}>|\[/THINK\]|◁/think▷|<\|(?:end_of_thought|END_THINKING)\|>|<channel\|>"
    r"|<\|channel\|>final[^<]{0,20}(?:<\|constrain\|>\w{1,20})?<\|message\|>"
)
_MARK = re.compile(f"(?P<opens>{_OPENS})|{_CLOSES}", re.IGNORECASE)
_AROUND_THE_ANSWER = re.compile(r"</?answer>|<\|(?:(?:begin|end)_of_solution|(?:START|END)_RESPONSE|return|end)\|>")
_PLANNING = re.compile(
    r"\W*(?:okay|ok|alright|hmm+|so,|let me|let's|first,|we need|we have|i need|i should|i will|i'll|thinking)\b"
    r"|\W*(?:嗯|好的|好，|首先|我需要|让我)|.{0,200}?(?:\bthe (?:user|player|request|receipt)\b|用户|玩家)",
    re.IGNORECASE,
)


def without_reasoning(text: str) -> str:
    """Reasoning that is not closed runs to the end, and reasoning that is not opened runs from the start."""
    kept: list[str] = []
    start: int | None = 0
    for mark in _MARK.finditer(text):
        if not mark["opens"]:
            kept, start = kept if start is None else [], mark.end()
        elif start is not None:
            kept, start = [*kept, text[start : mark.start()]], None
    return _AROUND_THE_ANSWER.sub("", "".join(kept) + ("" if start is None else text[start:]))


def starts_in_reasoning(text: str) -> bool:
    """Whether reasoning is closed before any is opened, as when the server's template writes the opening mark."""
    return (mark := _MARK.search(text)) is not None and not mark["opens"]


def may_be_unmarked(text: str, *, expected: bool) -> bool:
    """Whether an unfinished answer with no mark so far may be reasoning: that is `expected`, or it reads as a plan."""
    return not _MARK.search(text) and (expected or bool(_PLANNING.match(text)))
