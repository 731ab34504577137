"""The render pass: a model narrates a turn to a player. It knows only what the player knows, and changes nothing."""

import re
from collections.abc import Iterator, Sequence

from lorelaw.agents.host.history_summary import shorter_digests
from lorelaw.agents.host.leak_filter import findings
from lorelaw.agents.host.llm_client import Message, Model, ModelFailure, as_json
from lorelaw.agents.host.session_client import SessionClient
from lorelaw.agents.play.frontend import Frontend
from lorelaw.agents.play.journal import Past
from lorelaw.agents.play.phrases import Phrases
from lorelaw.agents.service.replies.receipts import label
from lorelaw.agents.service.sessions.cache import Data
from lorelaw.contracts.limits import MAX_STORY_TEXT

_ATTEMPTS = 2
_SETTING_SHARE = 0.4
"""The most of a prompt that quotes the setting."""
_AGAIN = (
    "Your last draft was not shown. Write it again, naming nobody and nothing that this request does not name, and "
    "with no id, code or field name."
)
_GO_ON = (
    "The player has read `so_far`, and the rest of your draft was not shown. Write only what follows it, naming nobody "
    "and nothing that this request does not name, and with no id, code or field name."
)
# A full stop after an initial or a title may be inside a name, which must be screened whole.
_SENTENCE_END = re.compile(
    r"""(?:(?<!\b[A-Z])(?<!\b[DMS][rst])(?<!\bMrs)\.|[!?…।؟])["'”’»)*_]*(?=\s)"""
    r"|[。！？][”’」』）]*(?=[^”’」』）。！？])|(?<=\S)(?=\n\n)"
)


class Narration:
    """One turn as it is told to one player. Each sentence is shown once it has passed screening with all before it."""

    def __init__(self, client: SessionClient, model: Model, frontend: Frontend, seat: str, known: str) -> None:
        self._client, self._model, self._frontend, self._seat, self._known = client, model, frontend, seat, known
        self.shown = ""

    def tell(self, past: Sequence[Past], direction: str) -> str:
        """Narrates the last turn in `past`, or raises `ModelFailure`. `direction` must be screened already."""
        for attempt in range(_ATTEMPTS):
            # Neither a rejected sentence nor the findings go back to the model, since either would tell it a secret.
            retry: Data = {"so_far": self.shown, "note": _GO_ON} if self.shown else {"note": _AGAIN} if attempt else {}
            now: Data = {"receipt": past[-1].receipt, **({"direction": direction} if direction else {}), **retry}
            if self._draft(self._messages(past[:-1], now)):
                return self.shown
        raise ModelFailure("it did not pass screening")

    def _draft(self, messages: Sequence[Message]) -> bool:
        """Shows one answer as it arrives, and stops at the first sentence that fails screening."""
        before, say = self.shown, Phrases(self._client.language)
        activity = "" if before else say("The narrator is writing…")
        with self._model.stream(messages) as latest:
            while True:
                draft, activity = self._frontend.wait_for(activity, latest), ""
                text = draft.text if draft.finished else whole_sentences(draft.text)
                if not draft.finished and before.startswith(text):
                    continue
                text = f"{before}\n\n{text}" if before and not text.startswith(before) else text
                if len(text) > MAX_STORY_TEXT:
                    raise ModelFailure("the answer was too long")
                if not text.startswith(self.shown):  # What was shown has turned out to be reasoning.
                    self._frontend.story_ends(self._seat, False)
                    self.shown = ""
                if not self._show(text):
                    return False
                if draft.finished:
                    return True

    def _show(self, text: str) -> bool:
        if text != self.shown:
            if findings(self._client, text, self._seat, self._known):
                return False
            piece, self.shown = text[len(self.shown) :], text
            self._frontend.story(self._seat, piece)
        return True

    def _messages(self, before: Sequence[Past], now: Data) -> list[Message]:
        """The fullest request that fits in the model's context, or else the smallest."""
        window, prompts = self._model.window, self._client.prompts
        setting = prompts.setting_bytes("render", lambda text: window.clipped(text, _SETTING_SHARE))
        system = prompts.text("render", setting_bytes=setting)
        room = window.for_prompt() - window.tokens(system)
        for asked in self._requests(before, now):
            if window.tokens(asked) <= room:
                break
        return [Message(role="system", content=system), Message(role="user", content=asked)]

    def _requests(self, before: Sequence[Past], now: Data) -> Iterator[str]:
        """Requests of decreasing size."""
        client, viewer = self._client, self._client.program.rules.viewer
        you = label(client.sight(self._seat), viewer.kind, self._seat) if viewer else self._seat
        histories = shorter_digests([(it.turn, _parts(it)) for it in before])
        yield as_json({"you": you, "view": client.projection(self._seat), **histories[0], **now})
        view = client.projection(self._seat, lean=True)
        yield from (as_json({"you": you, "view": view, **history, **now}) for history in histories)


def whole_sentences(text: str) -> str:
    """`text` up to the end of its last sentence that is certainly finished."""
    return text[: max((end.end() for end in _SENTENCE_END.finditer(text)), default=0)]


def _parts(past: Past) -> dict[str, str]:
    return {"changed": "; ".join(past.receipt), "told": (past.exchange and past.exchange.narration) or ""}
