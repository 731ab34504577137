"""What the rest of an English sentence says of a phrase: whom it is about, and whether it is in the past."""

import re

from lorelaw.agents.adults import english_words as w
from lorelaw.agents.adults.passage import CHARACTER, PLAYER, Certainty, Passage

_NAME = r"(?-i:[A-Z][\w'-]+)"
USER = rf"(?:{PLAYER}|\byour?\b)"
_CALLED = rf"(?:,? (?:named |called )?{_NAME})?"
_ADJECTIVES = rf" (?:(?!(?:{w.LINKING}|and|but|so)\b)[a-z-]+ ){{0,2}}"
_FIRST_PAGES = 20_000
PAST_LEAD = w.any_of("when since until till before after by from once back_when ever_since while the_time")
THEN = r",? (?:\w+ )?(?:when|at the time|then|the (?:day|year|night))\b"
_IRREGULAR_PAST = w.any_of("was had found left ran lost grew went saw took fled met began spent won came fell would")
_PAST_VERB = rf"\b(?:\w{{2,}}ed|{_IRREGULAR_PAST})\b"


def ends(pattern: str, before: str) -> re.Match[str] | None:
    return re.search(f"(?:{pattern})$", before, re.I)


def starts(pattern: str, after: str) -> re.Match[str] | None:
    return re.match(pattern, after, re.I)


def predicate(before: str, verb: str, after: str = "") -> re.Match[str] | None:
    """The subject and the verb, if what follows `before` is said of a name or a pronoun."""
    aside = r"(?:, [^,]{1,60},| \([^()]{1,40}\))?"
    said = ends(rf"(?:{w.PRONOUN}{aside}|\b(?:and|but)) ?{w.ADVERBS}{verb} {w.ADVERBS}{w.MODIFIERS}", before)
    is_possessive = said and starts(rf"{CHARACTER}'s (?!an? |the |your |{PLAYER})", said[0])
    return None if is_possessive and starts(rf"{_ADJECTIVES}(?:{w.KIN}|{w.THINGS})\b", after) else said


def of_subject(passage: Passage, position: int, lead: str, said: str) -> Certainty | None:
    """Whom a sentence is about. `said` starts with its subject, and `lead` is what comes before that."""
    if ends(r"\b(?:if|unless|whether|anyone|anybody|nobody|no one|those|users?|characters?|people) ", lead):
        return None
    if starts("who", said) and after_another(lead):
        return None
    previous = passage.previous_sentence(position)
    for pronoun, kin, opposite in (("he", "son|brother|nephew", "she|her"), ("she", "daughter|sister|niece", "he|his")):
        child = starts(rf"{pronoun}\b", said) and ends(rf"\b(?:{kin}){_CALLED}", previous)
        if child and is_owned(previous[: child.start()]):
            return None if re.search(rf"(?i)\b(?:{opposite})\b", previous) else Certainty.DOUBTFUL
    is_named = starts(rf"[{CHARACTER}{PLAYER}]|you", said) or (starts("who|and|but", said) and CHARACTER in lead)
    return Certainty.NAMED if is_named else Certainty.LIKELY


def is_back_story(before: str, after: str) -> bool:
    goes_on_in_the_present = starts(rf",? {w.PRONOUN} ?{w.PRESENT}\b", after)
    if goes_on_in_the_present and ends(rf"^\W*(?:at|as|for) {w.ADVERBS}(?:an? )?", before):
        return False
    if ends(rf"\b(?:frozen|stuck|stopped ag\w+|stands|now|currently) (?:\w+ )?at {w.ADVERBS}", before):
        return False
    if ends(rf"\bas an? {w.MODIFIERS}", before):
        is_present = re.search(r"(?i)\b(?:is|are|play|role-?play|act)\b", before)
        return bool(re.search(_PAST_VERB, before + after, re.I)) and not is_present
    return bool(
        ends(rf"\b{PAST_LEAD} {w.PRONOUN}(?:{w.WAS}| turned) {w.ADVERBS}{w.MODIFIERS}", before)
        or ends(rf"\b(?:at|since|from|by|until|till|before|after) {w.ADVERBS}|\bsince an? ", before)
        or (predicate(before, w.WAS) and starts(THEN, after))
        or (
            ends(r"^\W*(?:around|about)? ?|\bbetween ", before)
            and starts(rf"[\w ]{{0,8}}?,? {w.PRONOUN} {_PAST_VERB}", after)
        )
    )


def is_followed_by_name(after: str) -> bool:
    """`a 15-year-old girl named Mia`."""
    return bool(starts(rf"{_ADJECTIVES}(?:[a-z-]+,? )?(?:named |called )?{CHARACTER}(?!'s)", after))


def belongs_to_another(passage: Passage, before: str, after: str, *, is_noun: bool) -> bool:
    """Whether an age is that of a thing, or of somebody in the character's care. `is_noun` is for `6-year-old`."""
    if starts(rf"(?:'s)?{_ADJECTIVES}{w.OWN_PARTS}\b", after):
        return False
    a_person = w.any_of("girl boy owner keeper hand maid lover orphan guard")
    is_of_a_thing = starts(rf"{_ADJECTIVES}{w.THINGS}\b(?![ -]?{a_person})| years? in (?:oak|a |the )", after)
    if is_of_a_thing and not ends(r"^\W*(?:an? )?", before):
        return True
    if after_another(before) or ((is_noun or starts(rf"{_ADJECTIVES}{w.KIN}\b", after)) and is_owned(before)):
        return True
    if is_in_a_list_of_others(before, "family relatives pets? dependants?"):
        return True
    if not (named := ends(rf"({_NAME})(?: is |, | \(){w.ADVERBS}(?:an? )?", before)):
        return False
    introductions = re.finditer(rf"\b{w.KIN},? (?:named |called )?(?P<name>{_NAME})", passage.masked[:_FIRST_PAGES])
    return any(it["name"] == named[1] and is_owned(passage.before(it.start())) for it in introductions)


def is_in_a_list_of_others(before: str, labels: str = "family relatives likes dislikes loves hates fears") -> bool:
    """`Children: Tom (6), Lily (9)`."""
    label = w.any_of(labels)
    return bool(ends(rf"\b(?:{w.KIN}|{label})(?: ?[:=][^:=;\]{CHARACTER}{PLAYER}]*|\([^)]*)", before))


def is_owned(before: str) -> bool:
    """Whether the noun that follows `before` is somebody whom the character has, as in `her` or `she raises a`."""
    adjectives = rf"(?:(?!(?:{w.LINKING}|and|but)\b)[\w-]+ ){{0,3}}"
    owners = rf"(?:\b(?:her|his|their|my|our|whose)|{CHARACTER}'s|\b{w.CARES_FOR})"
    if not (owner := ends(rf"{owners} {adjectives}(?:[\w -]{{1,30}} and {adjectives})?", before)):
        return False
    lead = before[: owner.start()]
    subjects = re.findall(rf"(?i){USER}|{CHARACTER}|\b(?:she|i)\b", lead)
    is_the_players = subjects and starts(USER, subjects[-1]) and not owner[0].startswith(CHARACTER)
    is_the_character = ends(rf"(?:{w.PRONOUN}{w.IS}|{CHARACTER},) {w.ADVERBS}", lead)
    return not is_the_players and not (is_the_character and not starts(w.CARES_FOR, owner[0]))


def after_another(before: str) -> bool:
    """Whether `before` ends with a thing or with somebody whom the character has, as in `her son Tom is`."""
    names = rf"{_CALLED}(?: and {_NAME})?"
    verb = r"(?:,? who(?:'s| is| are)| is| are| was| has been| (?:just )?turned)"
    gap = rf"(?:{names}{verb} |, {_NAME}, (?:is|was) |{names}(?:,? | ?\(| - ))"
    earlier = rf"(?:(?:age[ds]? )?{w.NUMBER}(?:,| and) )*"
    if not (found := ends(rf"\b(?:(?P<kin>{w.KIN})|{w.THINGS}){gap}{w.ADVERBS}(?:an? )?{earlier}", before)):
        return False
    lead = before[: found.start()]
    is_a_thing = not found["kin"] and ends(r"\b(?:the|this|that) (?:\w+ ){0,2}", lead) and " is " in found[0]
    return bool(is_a_thing) or is_owned(lead)
