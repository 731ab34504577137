"""What a narration would give away to one reader. A commit screens narration too, so nothing here imports pydantic."""

from collections.abc import Iterator, Sequence

from lorelaw.agents.service.secrets.guarded_text import Secret, candidates, guarded_slots, secrets_in, text_slots
from lorelaw.agents.service.secrets.names import parts_used
from lorelaw.agents.service.secrets.quotation import is_name, quotations
from lorelaw.agents.service.secrets.reading import Reading
from lorelaw.agents.service.secrets.wording import Wording, wording
from lorelaw.contracts import ir
from lorelaw.runtime.program import Program

_COPIED = 16
"""The length in bytes from which a text that is not guarded counts as copied, and not as a common phrase."""
_PHRASE = 12


def leaks_in(text: str, reading: Reading, *, sure_only: bool = False) -> list[tuple[str, str]]:
    """Each `secret`, `hidden_text` and `part_of_name` in `text`, with the place that holds it.

    With `sure_only`, a name that is not guarded does not count, since the reader may know it from earlier narration.
    """
    program, state, own = reading.sight.program, reading.sight.state, wording(text)
    secrets = secrets_in(program, state, text)
    found = {it.name(program): "secret" for it in secrets if reading.would_learn(it, text)}
    # A name that appears in full has been judged already, even if a `reveal` made it known.
    judged = {it.name(program) for it in secrets if it.is_quoted_whole}
    suspects = candidates(program, state, program.once(guarded_slots, program.rules), own, names=True)
    others = candidates(program, state, program.once(_unguarded_slots, program.rules), own, names=not sure_only)
    names = program.once(_names, program.rules)
    if sure_only:
        others = [it for it in others if not (it.slot in names and _reads_as_a_name(it))]
    else:
        suspects += [it for it in others if " " in it.text.strip() or it.slot in names]
    found |= dict.fromkeys(_copied(others, own, reading), "hidden_text")
    for suspect in suspects:
        if suspect.name(program) not in judged and _is_partly_named(suspect, own, reading):
            found.setdefault(suspect.name(program), "part_of_name")
    return [(kind, place) for place, kind in found.items()]


def _copied(texts: Sequence[Secret], narration: Wording, reading: Reading) -> Iterator[str]:
    """The places of texts that are out of sight but not guarded, and that the narration copies or nearly does."""
    for held in texts:
        if _is_distinctive(own := wording(held.text)):
            quoted = [it for it in quotations(own, narration) if it.extent in ("whole", "nearly")]
            if quoted and reading.would_learn(held._replace(quoted=quoted), narration.text):
                yield held.name(reading.sight.program)


def _reads_as_a_name(held: Secret) -> bool:
    """A kind's first text may as well be a plan or a thought."""
    return held.slot.name.endswith(("name", "title")) or is_name(wording(held.text))


def _is_distinctive(text: Wording) -> bool:
    """Whether a text is unlikely to be met by chance: it is long, a phrase of three words, or a full name."""
    size, count = len(text.spelling.encode()), len(text.text.split())
    return size >= _COPIED or (size >= _PHRASE and count >= 3) or (is_name(text) and count >= 2)


def _is_partly_named(name: Secret, narration: Wording, reading: Reading) -> bool:
    """A surname reveals as much as the whole name."""
    parts = list(parts_used(name.text, narration, caseless=name.slot.guarded))
    return bool(parts) and not name.known_to(reading.sight, reading.log) and not all(map(reading.has_word, parts))


def _unguarded_slots(program: Program, rules: ir.Rules) -> list[ir.Slot]:
    return [slot for slot in text_slots(program) if not slot.guarded and not program.is_open(slot.name)]


def _names(program: Program, rules: ir.Rules) -> list[ir.Slot]:
    """The first text field of each kind."""
    return list({slot.owner: slot for slot in reversed(text_slots(program)) if slot.owner}.values())
