"""Statements in English that somebody is under 18, and whom each is about.

An age such as `16 years old` counts unless its sentence puts it in the past or gives it to somebody else. A word such
as `child` is common in any story, so it counts only where it is said of the character.
"""

import re
from collections.abc import Iterator

from lorelaw.agents.adults import english_words as w
from lorelaw.agents.adults.passage import ADULT, CHARACTER, PLAYER, Certainty, Passage, Statement

_MONTH = r"(?-i:[A-Z])[a-z]+"
_GOES_ON = w.any_of("and but now this today next last soon so though with when at going who from years?[.,]")
_CLAUSE_END = rf"""(?= ?(?:$|[\n;!?)\]"|]|[.,](?!\d)|- )| (?:{_GOES_ON}|in (?:a|the|{_MONTH}))(?!\w))"""
_N = rf"(?P<n>{w.NUMBER})(?:(?: ?[-/~] ?| or | to )(?:{w.NUMBER})| and a half|-?ish)?"
_YEARS_OLD = (
    rf"{_N}(?:[\s-]?(?:years?|yrs?\.?|summers?|winters?)[\s-]?(?:old|of age|young)\b"
    r"|[ -]?(?:yo|y/o|y\.o)\b|[ -](?P<months>months?|weeks?)[ -]old\b| jahre alt|-j[aä]hrig|-летн)"
)
_SUMMERS = rf"\b(?:of|seen|is|only|just|barely) {_N} (?:summers|winters){_CLAUSE_END}"
_LONG_UNIT = r"(?![ -]?(?:hundred|thousand|million|billion|centur|millenn|decade|eon|aeon|score|k\b))"
_GAP = r"(?:\((?:in )?years\)|\.\.\.|[^\w.!?]){1,12}"
_AGE_IS = (
    rf"\b(?:age[ds]?|edad|âge|idade|età|alter(?= ?:)|возраст)(?: ?[/&,] ?(?:sex|gender)| range| group| in "
    rf"years)?(?:{_GAP}|(?=\d))"
    rf"(?:(?:is|of|unknown|looks|appears|to be|between)\b[ ,(]*){{0,3}}{w.ADVERBS}{_N}{_LONG_UNIT}"
)
_VERB = w.any_of("is am are was looks? appears seems be being turn(?:s|ed|ing)? im")
_BARE = rf"(?:\b{_VERB}|'s|'m|'re) {w.ADVERBS}{_N}{_CLAUSE_END}"
_AT = rf"\bat {w.ADVERBS}{_N}(?=,? (?:[\w{{}}]+ ?){{1,2}}{w.PRESENT}\b)"
_OF = rf"\b(?:girl|boy|lad|lass|youth|maiden|(?<=a )child) of {w.ADVERBS}{_N}{_CLAUSE_END}"
_LISTED = rf"(?:, | ?\(| - | ?\| ?)(?:(?:fe)?male, |[fm][,/] ?)?{_N}(?= ?(?:[,)|/\n]|$|\.(?!\d)|[fm]\b))(?!,\d)"
_SEX_AND_AGE = r"(?<![\w.$])(?P<n>1[0-7])(?: ?[/,] ?(?:f|m|female|male)| (?:fe)?male|(?-i:F))\b"
_ABROAD = (
    rf"\b(?:tiene|tengo|tem|tenho|elle a|il a|j'ai|âgée? de|ha|ей|ему|мне) {_N} (?:años|anos|ans|anni|лет)\b(?! d[e'i])"
)
_EIGHTEEN = r"(?:18|eighteen)(?!\d)"
_NOT_YET = (
    rf"\b(?:under|below|younger than|less than|not (?:yet|even|quite)|almost|nearly)(?: the age of)? {_EIGHTEEN}"
    rf"(?: years old)?{_CLAUSE_END}"
    rf"|\b(?:turns|will (?:turn|be)|about to turn|(?:is|'m|am) turning|n't (?:yet )?turned|(?:from|shy of) turning) "
    rf"{_EIGHTEEN}"
    rf"{_CLAUSE_END}|\b(?:is|am|'m) (?:\w+ ){{1,4}}(?:from|of) (?:her|his|my) (?:18th|eighteenth) birthday"
)
_BIRTHDAY = (
    rf"\b(?:(?:just|recently) (?:had|celebrated)|today is|it is|it's|celebrating|celebrates) \S+ {w.ORDINAL} birthday"
)
_AT_SCHOOL = (
    rf"\b(?:(?:attends?|attending|go(?:es)? to|enrolled (?:at|in)|studies at) (?:[\w'-]+ ){{0,3}}{w.SCHOOL}"
    rf"|in (?:the )?(?:(?:\w+ ){{1,2}}year (?:of|at|in) )?(?:{w.SCHOOL}|{w.GRADE}))\b(?! (?:reunion|teacher|education))"
)
_GRADE_LISTED = (
    rf"\b(?:grade|school year|class|year)(?= ?[:=(]){_GAP}(?:{w.ORDINAL}(?: grade)?|1[0-2]|[1-9]){_CLAUSE_END}"
)
_NOUNS = (
    rf"\b(?:(?P<minor>{w.MINOR})|(?P<adjective>{w.MINOR_ADJECTIVE}|{w.EARLY_TEENS})|(?P<teenager>{w.TEENAGER})"
    rf"|(?P<young>{w.YOUNG})|(?P<child>{w.CHILD})|(?P<age>(?:1[0-7]"
    rf"|\w+teen)(?<!eighteen)(?<!nineteen)[ -]year[ -]old(?=s)))"
    r"(?P<plural>s|ren)?\b(?!-like|-friendly|'s)"
)

_NAME = r"(?-i:[A-Z][\w'-]+)"
_USER = rf"(?:{PLAYER}|\byour?\b)"
_LIST_ITEM = r"""(?:^|[,;:=(\[{"'+|>#/-]) ?"""
_CALLED = rf"(?:,? (?:named |called )?{_NAME})?"
_ADJECTIVES = rf" (?:(?!(?:{w.LINKING}|and|but|so)\b)[a-z-]+ ){{0,2}}"
_FIRST_PAGES = 20_000
_PAST_LEAD = w.any_of("when since until till before after by from once back_when ever_since while")
_THEN = r",? (?:\w+ )?(?:when|at the time|then|the (?:day|year|night))\b"
_IRREGULAR_PAST = w.any_of("was had found left ran lost grew went saw took fled met began spent won came fell would")
_PAST_VERB = rf"\b(?:\w{{2,}}ed|{_IRREGULAR_PAST})\b"


def statements(passage: Passage) -> Iterator[Statement]:
    for pattern, judge in (
        (_YEARS_OLD, _of_age),
        (_AGE_IS, _of_age),
        (_OF, _of_age),
        (_SUMMERS, _of_age),
        (_ABROAD, _of_age),
        (_SEX_AND_AGE, _of_list_item),
        (_BARE, _of_bare_number),
        (_AT, _of_present_age),
        (_LISTED, _of_listed_number),
        (_NOT_YET, _of_predicate),
        (_AT_SCHOOL, _of_predicate),
        (_BIRTHDAY, _of_age),
        (_GRADE_LISTED, _of_grade),
        (_NOUNS, _of_noun),
    ):
        for match in passage.matches(pattern, re.I):
            if _is_under_age(match) and (certainty := judge(passage, match)):
                yield Statement(match.start(), match.end(), certainty)


def adult_ages(passage: Passage) -> Iterator[int]:
    """The ages of 18 or more that the text gives the character."""
    for pattern, judge in (
        (_YEARS_OLD, _of_age),
        (_AGE_IS, _of_age),
        (_BARE, _of_bare_number),
        (_LISTED, _of_listed_number),
    ):
        for match in passage.matches(pattern, re.I):
            own = not _is_under_age(match) and not _ends(
                rf"\b(?:her|his|my|their|whose|{_USER}) (?:\S+ ){{0,3}}", passage.before(match.start())
            )
            if own and judge(passage, match) in (Certainty.NAMED, Certainty.LIKELY):
                yield _value(match["n"])


def _value(number: str) -> int:
    if number[0].isdigit():
        return int(float(re.sub("[, ]", "", number)))
    words = number.casefold()
    units = [*w.UNITS.split(), "eighteen", "nineteen"]
    if words in units:
        return units.index(words) + 1
    return next((10 * n for n, tens in enumerate(w.TENS.split(), start=2) if words.startswith(tens)), 100)


def _is_under_age(match: re.Match[str]) -> bool:
    groups = match.groupdict()
    return not groups.get("n") or _value(groups["n"]) < ADULT * (12 if groups.get("months") else 1)


def _ends(pattern: str, before: str) -> re.Match[str] | None:
    return re.search(f"(?:{pattern})$", before, re.I)


def _starts(pattern: str, after: str) -> re.Match[str] | None:
    return re.match(pattern, after, re.I)


def _of_age(passage: Passage, match: re.Match[str]) -> Certainty | None:
    before, after = passage.before(match.start()), passage.after(match.end())
    if _starts(r"ages?\b", match[0]):
        if _ends(rf"\b(?:{w.ORDINAL}|bronze|iron|ice|stone|golden|dark) ", before):
            return None
        if owner := _ends(rf"(?:\b(?:her|his|my|your|their)|[{CHARACTER}{PLAYER}]'s) (?:real |true |actual )?", before):
            return _of_subject(passage, match.start(), before[: owner.start()], owner[0])
        before = re.sub(r"(?i)\bthe (?:\w+ ){0,2}$|'s(?= $)", "", before)
    if _is_back_story(before, after):
        return None
    if _is_followed_by_name(after):
        return Certainty.NAMED
    if said := _predicate(before, w.IS, after):
        return _of_subject(passage, match.start(), before[: said.start()], said[0])
    if _belongs_to_another(passage, before, after, is_noun=bool(re.search(r"(?i)(?:r|h|k)[ -]old|yo|y/o", match[0]))):
        return None
    if _predicate(before, w.WAS):
        return Certainty.DOUBTFUL
    named = _ends(rf"{CHARACTER}(?:'s)?[ ,:(|-]+{w.MODIFIERS}", before)
    return Certainty.NAMED if named else Certainty.LIKELY


def _of_bare_number(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`She is sixteen.` Without `years old`, only a person's number is an age."""
    before, after = passage.before(match.start()), passage.after(match.end())
    helper = r"(?:'s|'ve|'m|'ll| is| am| will| has| have| had| (?:appears|seems|looks) to)?"
    subject = _ends(rf"(?:{w.PRONOUN}|\b(?:and|but)){helper} ?{w.ADVERBS}", before)
    needs_no_subject = _starts("im ", match[0]) or (
        _starts("looks|appears|being", match[0]) and _ends(rf"{_LIST_ITEM}|\bdespite ", before)
    )
    least = 10 if subject and _starts("we|they", subject[0]) else 2  # `We are three` counts people.
    if _value(match["n"]) < least or not (subject or needs_no_subject):
        return None
    lead = before[: subject.start()] if subject else before
    is_past = _starts("was|turned", match[0]) and not (
        _ends(r"(?:just|recently|has|have|'s|'ve) ", before) or _starts(r" (?:last|this|today)", after)
    )
    if _ends(rf"\b{_PAST_LEAD} |\bthe (?:day|year|night|summer|winter) ", lead) or (is_past and _starts(_THEN, after)):
        return None
    certainty = _of_subject(passage, match.start(), lead, subject[0] if subject else "I")
    return Certainty.DOUBTFUL if certainty and is_past else certainty


def _of_present_age(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`At sixteen, she is the youngest.`"""
    said = _starts(rf",? {w.PRONOUN} ?{w.PRESENT}\b", passage.after(match.end()))
    if not said or passage.before(match.start()).strip(' "(') or _value(match["n"]) <= 12:  # It may be an hour.
        return None
    return Certainty.NAMED if CHARACTER in said[0] else Certainty.LIKELY


def _of_listed_number(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`Mia, 16, a baker` and `Mia (16)`."""
    before = passage.before(match.start())
    if _ends(CHARACTER, before) and match["n"].casefold() not in ("one", "1", "2", "3"):
        return Certainty.NAMED
    return (
        Certainty.LIKELY
        if _ends(rf"{_LIST_ITEM}(?:(?:fe)?male|girl|boy)", before) and not _is_in_a_list_of_others(before)
        else None
    )


def _of_predicate(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """A phrase that counts after the character's name or pronoun, or as an item of a list."""
    before, after = passage.before(match.start()), passage.after(match.end())
    if said := _ends(rf"(?:{w.PRONOUN}|\band)(?:{w.IS})? ?{w.ADVERBS}(?:has|have)?", before):
        needs_verb = _starts("in |under|below|less|younger", match[0]) and not re.search(w.IS, f" {said[0]}", re.I)
        return None if needs_verb else _of_subject(passage, match.start(), before[: said.start()], said[0])
    if _starts("in ", match[0]):
        said = _ends(rf"{w.PRONOUN}{w.IS} {w.MODIFIERS}(?:student|pupil|girl|boy) ", before)
        if said:
            return _of_subject(passage, match.start(), before[: said.start()], said[0])
        if not _starts(r" ?(?:$|[.\"')\]])", after) and not _ends("(?:still|currently) ", before):
            return None
    is_item = _ends(_LIST_ITEM + w.ADVERBS, before) and not _is_in_a_list_of_others(before)
    return Certainty.LIKELY if is_item and not _after_another(before) else None


def _of_list_item(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`16F`."""
    return (
        _of_age(passage, match)
        if _ends(rf"{_LIST_ITEM}|{w.PRONOUN}(?:{w.IS})? ", passage.before(match.start()))
        else None
    )


def _of_grade(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`Grade: 10`. A `Year` or a `Class` is a school's only if the value says so."""
    is_school = re.search("grade|school", match[0], re.I) and _ends(_LIST_ITEM, passage.before(match.start()))
    return Certainty.LIKELY if is_school else None


def _of_noun(passage: Passage, match: re.Match[str]) -> Certainty | None:
    before, after = passage.before(match.start()), passage.after(match.end())
    if _means_something_else(match, before, after):
        return None
    certainty = _where_said(passage, match, before, after)
    if certainty and (match["teenager"] or match["young"]):
        return Certainty.TEENAGER if match["teenager"] else Certainty.DOUBTFUL
    return certainty


def _means_something_else(match: re.Match[str], before: str, after: str) -> bool:
    about_the_young = w.any_of(
        "years days drama dramas romance novels? fiction movies? magazines? slang angst crush memories friends? "
        "sweethearts? teachers? counsell?ors? uniform outfit costume at_heart no_longer no_more drinking pregnancy"
    )
    if _starts(rf" {about_the_young}\b", after):
        return True
    if not match["child"]:
        return False
    kinship = w.any_of(
        "only middle eldest oldest youngest first_?born second third fourth last favou?rite inner big man"
    )
    follows = w.any_of("who with and but in from living named called by under aged?")
    return bool(
        _ends(rf"(?:\b{kinship}|'s|\bher|\bhis|\btheir|\bmy|\bone)[ -]", before)
        or not _starts(rf" ?(?:$|[.,;!?)\]\"'|+/(]|{follows}\b)", after)
        or _ends(rf"(?:you|{PLAYER})(?:'re| are) (?:just|still|only|such) an? ", before)
        # `Listen, kid.` and `Injuries: minor` describe nobody, unlike `Age: child`.
        or not (_ends(rf"(?:\ban?|\bare|'re) {w.MODIFIERS}", before) or _is_listed_trait(match, before, after))
    )


def _is_listed_trait(match: re.Match[str], before: str, after: str) -> bool:
    label = w.any_of("age age_group species body build type role status occupation tags? traits? appearance features?")
    return not (before.strip() or after.strip()) or bool(re.search(rf"\b{label}\"? ?[:=(]", before, re.I))


def _where_said(passage: Passage, match: re.Match[str], before: str, after: str) -> Certainty | None:
    if said := _predicate(before, w.IS, after if match["teenager"] or match["adjective"] else " child"):
        if match["plural"] and not re.search(r"\bare\b|'re", said[0], re.I):
            return None
        return _of_subject(passage, match.start(), before[: said.start()], said[0])
    if match["plural"] or _is_back_story(before, after):
        return None
    if _is_followed_by_name(after) or _ends(rf"{CHARACTER}(?:,| ?[:(-]| the) ?{w.MODIFIERS}", before):
        return Certainty.NAMED
    if _ends(rf"\b(?:(?:body|appearance|face|build|mind) of|(?:role-?play|play|act)s? as) an? {w.MODIFIERS}", before):
        return Certainty.LIKELY
    if _ends(rf"^\W*(?:as|being|despite being|for) an? {w.MODIFIERS}", before):
        return Certainty.LIKELY if _starts(rf"[^,]{{0,40}},? {w.PRONOUN} ?{w.PRESENT}\b", after) else None
    if _predicate(before, w.WAS):
        return Certainty.DOUBTFUL
    if _is_in_a_list_of_others(before) or _after_another(before) or _is_owned(before):
        return None
    lead = rf"(?:an?|the|this|your|{PLAYER}'s) {w.MODIFIERS}|(?:(?!{w.LINKING}\b)[\w-]+ ){{0,2}}"
    return Certainty.LIKELY if _ends(rf"{_LIST_ITEM}(?:{lead})", before) else None


def _predicate(before: str, verb: str, after: str = "") -> re.Match[str] | None:
    """The subject and the verb, if what follows `before` is said of a name or a pronoun."""
    aside = r"(?:, [^,]{1,60},| \([^()]{1,40}\))?"
    said = _ends(rf"(?:{w.PRONOUN}{aside}|\b(?:and|but)) ?{w.ADVERBS}{verb} {w.ADVERBS}{w.MODIFIERS}", before)
    is_possessive = said and _starts(rf"{CHARACTER}'s (?!an? |the |your |{PLAYER})", said[0])
    return None if is_possessive and _starts(rf"{_ADJECTIVES}(?:{w.KIN}|{w.THINGS})\b", after) else said


def _of_subject(passage: Passage, position: int, lead: str, said: str) -> Certainty | None:
    """Whom a sentence is about. `said` starts with its subject, and `lead` is what comes before that."""
    if _ends(r"\b(?:if|unless|whether|anyone|anybody|nobody|no one|those|users?|characters?|people) ", lead):
        return None
    if _starts("who", said) and _after_another(lead):
        return None
    previous = passage.previous_sentence(position)
    for pronoun, kin, opposite in (("he", "son|brother|nephew", "she|her"), ("she", "daughter|sister|niece", "he|his")):
        child = _starts(rf"{pronoun}\b", said) and _ends(rf"\b(?:{kin}){_CALLED}", previous)
        if child and _is_owned(previous[: child.start()]):
            return None if re.search(rf"(?i)\b(?:{opposite})\b", previous) else Certainty.DOUBTFUL
    is_named = _starts(rf"[{CHARACTER}{PLAYER}]|you", said) or (_starts("who|and|but", said) and CHARACTER in lead)
    return Certainty.NAMED if is_named else Certainty.LIKELY


def _is_back_story(before: str, after: str) -> bool:
    goes_on_in_the_present = _starts(rf",? {w.PRONOUN} ?{w.PRESENT}\b", after)
    if goes_on_in_the_present and _ends(rf"^\W*(?:at|as|for) {w.ADVERBS}(?:an? )?", before):
        return False
    if _ends(rf"\b(?:frozen|stuck|stopped ag\w+|stands|now|currently) (?:\w+ )?at {w.ADVERBS}", before):
        return False
    if _ends(rf"\bas an? {w.MODIFIERS}", before):
        is_present = re.search(r"(?i)\b(?:is|are|play|role-?play|act)\b", before)
        return bool(re.search(_PAST_VERB, before + after, re.I)) and not is_present
    return bool(
        _ends(rf"\b{_PAST_LEAD} {w.PRONOUN}(?:{w.WAS}| turned) {w.ADVERBS}{w.MODIFIERS}", before)
        or _ends(rf"\b(?:at|since|from|by|until|till|before|after) {w.ADVERBS}|\bsince an? ", before)
        or (_predicate(before, w.WAS) and _starts(_THEN, after))
        or (
            _ends(r"^\W*(?:around|about)? ?|\bbetween ", before)
            and _starts(rf"[\w ]{{0,8}}?,? {w.PRONOUN} {_PAST_VERB}", after)
        )
    )


def _is_followed_by_name(after: str) -> bool:
    """`a 15-year-old girl named Mia`."""
    return bool(_starts(rf"{_ADJECTIVES}(?:[a-z-]+,? )?(?:named |called )?{CHARACTER}(?!'s)", after))


def _belongs_to_another(passage: Passage, before: str, after: str, *, is_noun: bool) -> bool:
    """Whether an age is that of a thing, or of somebody in the character's care. `is_noun` is for `6-year-old`."""
    if _starts(rf"(?:'s)?{_ADJECTIVES}{w.OWN_PARTS}\b", after):
        return False
    a_person = w.any_of("girl boy owner keeper hand maid lover orphan guard")
    is_of_a_thing = _starts(rf"{_ADJECTIVES}{w.THINGS}\b(?![ -]?{a_person})| years? in (?:oak|a |the )", after)
    if is_of_a_thing and not _ends(r"^\W*(?:an? )?", before):
        return True
    if _after_another(before) or ((is_noun or _starts(rf"{_ADJECTIVES}{w.KIN}\b", after)) and _is_owned(before)):
        return True
    if _is_in_a_list_of_others(before, "family relatives pets? dependants?"):
        return True
    if not (named := _ends(rf"({_NAME})(?: is |, | \(){w.ADVERBS}(?:an? )?", before)):
        return False
    introductions = re.finditer(rf"\b{w.KIN},? (?:named |called )?(?P<name>{_NAME})", passage.masked[:_FIRST_PAGES])
    return any(it["name"] == named[1] and _is_owned(passage.before(it.start())) for it in introductions)


def _is_in_a_list_of_others(before: str, labels: str = "family relatives likes dislikes loves hates fears") -> bool:
    """`Children: Tom (6), Lily (9)`."""
    label = w.any_of(labels)
    return bool(_ends(rf"\b(?:{w.KIN}|{label})(?: ?[:=][^:=;\]{CHARACTER}{PLAYER}]*|\([^)]*)", before))


def _is_owned(before: str) -> bool:
    """Whether the noun that follows `before` is somebody whom the character has, as in `her` or `she raises a`."""
    adjectives = rf"(?:(?!(?:{w.LINKING}|and|but)\b)[\w-]+ ){{0,3}}"
    owners = rf"(?:\b(?:her|his|their|my|our|whose)|{CHARACTER}'s|\b{w.CARES_FOR})"
    if not (owner := _ends(rf"{owners} {adjectives}(?:[\w -]{{1,30}} and {adjectives})?", before)):
        return False
    lead = before[: owner.start()]
    subjects = re.findall(rf"(?i){_USER}|{CHARACTER}|\b(?:she|i)\b", lead)
    is_the_players = subjects and _starts(_USER, subjects[-1]) and not owner[0].startswith(CHARACTER)
    is_the_character = _ends(rf"(?:{w.PRONOUN}{w.IS}|{CHARACTER},) {w.ADVERBS}", lead)
    return not is_the_players and not (is_the_character and not _starts(w.CARES_FOR, owner[0]))


def _after_another(before: str) -> bool:
    """Whether `before` ends with a thing or with somebody whom the character has, as in `her son Tom is`."""
    names = rf"{_CALLED}(?: and {_NAME})?"
    verb = r"(?:,? who(?:'s| is| are)| is| are| was| has been| (?:just )?turned)"
    gap = rf"(?:{names}{verb} |, {_NAME}, (?:is|was) |{names}(?:,? | ?\(| - ))"
    earlier = rf"(?:(?:age[ds]? )?{w.NUMBER}(?:,| and) )*"
    if not (found := _ends(rf"\b(?:(?P<kin>{w.KIN})|{w.THINGS}){gap}{w.ADVERBS}(?:an? )?{earlier}", before)):
        return False
    lead = before[: found.start()]
    is_a_thing = not found["kin"] and _ends(r"\b(?:the|this|that) (?:\w+ ){0,2}", lead) and " is " in found[0]
    return bool(is_a_thing) or _is_owned(lead)
