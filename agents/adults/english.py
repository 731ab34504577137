"""Statements in English that somebody is under 18, and whom each is about.

An age such as `16 years old` counts unless its sentence puts it in the past or gives it to somebody else. A word such
as `child` is common in any story, so it counts only where it is said of the character.
"""

import re
from collections.abc import Iterator

from lorelaw.agents.adults import english_words as w
from lorelaw.agents.adults.english_context import (
    PAST_LEAD,
    THEN,
    USER,
    after_another,
    belongs_to_another,
    ends,
    is_back_story,
    is_followed_by_name,
    is_in_a_list_of_others,
    is_owned,
    of_subject,
    predicate,
    starts,
)
from lorelaw.agents.adults.passage import ADULT, CHARACTER, PLAYER, Certainty, Passage, Statement

_MONTH = r"(?-i:[A-Z])[a-z]+"
_GOES_ON = w.any_of("and but now yet this today next last soon so though with when at going who from years?[.,]")
_CLAUSE_END = rf"""(?= ?(?:$|[\n;!?)\]"|]|[.,](?!\d)|- )| (?:{_GOES_ON}|in (?:a|the|{_MONTH}))(?!\w))"""
_N = rf"(?P<n>{w.NUMBER})(?:(?: ?[-/~] ?| or | to )(?:{w.NUMBER})| and a half|-?ish)?"
_YEARS_OLD = (
    rf"{_N}(?:[\s-]?(?:years?|yrs?\.?|summers?|winters?)[\s-]?(?:old|of age|young)\b"
    r"|[ -]?(?:yo|y/o|y\.o)\b|[ -](?P<months>months?|weeks?)[ -]old\b| jahre alt|-j[aä]hrig|-летн)"
)
_SUMMERS = rf"\b(?:of|seen|is|only|just|barely) {_N} (?:summers|winters){_CLAUSE_END}"
_YEARS = rf"(?:(?:^|[\[(,;|/]) ?{_N} years(?= ?[,;|/\])]))"
_HER_YEARS = rf"\b(?:her|his|my) {_N} years(?! (?:of (?!life)|in|as|at|with|on|abroad|away|under))"
_AT_MOST = rf"(?:\b(?:at (?:just|only|barely)|shy of|(?:no|not|can't be) (?:older|more) than)) {_N}{_CLAUSE_END}"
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
_ITEM_END = r"(?= ?(?:[,)|/\n]|$|\.(?!\d)|[fm]\b))(?!,\d)"
_LISTED = rf"(?:, | ?\(| - | ?\| ?)(?:(?:fe)?male, |[fm][,/] ?|now |only |just )?{_N}{_ITEM_END}"
_SEX_AND_AGE = r"(?<![\w.$])(?P<n>1[0-7])(?: ?[/,] ?(?:f|m|female|male)| (?:fe)?male|(?-i:F))\b"
_ABROAD = (
    rf"\b(?:tiene|tengo|tem|tenho|elle a|il a|j'ai|âgée? de|ha|ей|ему|мне) {_N} (?:años|anos|ans|anni|лет)\b(?! d[e'i])"
)
_EIGHTEEN = r"(?:18|eighteen)(?!\d)"
_NOT_YET = (
    rf"\b(?:under|below|younger than|less than|not (?:yet|even|quite)|almost|nearly)(?: the age of)? {_EIGHTEEN}"
    rf"(?: years old)?{_CLAUSE_END}"
    rf"|\b(?:turns|will (?:turn|be)|about to turn|(?:is|'m|am) turning"
    r"|has(?:n't| not) (?:yet )?turned|(?:from|shy of) turning) "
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

_LIST_ITEM = r"""(?:^|[,;:=(\[{"'+|>#/-]) ?"""


def statements(passage: Passage) -> Iterator[Statement]:
    for pattern, judge in (
        (_YEARS_OLD, _of_age),
        (_AGE_IS, _of_age),
        (_OF, _of_age),
        (_SUMMERS, _of_age),
        (_AT_MOST, _of_limit),
        (_YEARS, _of_unlabelled_years),
        (_HER_YEARS, _of_unlabelled_years),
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
            own = not _is_under_age(match) and not ends(
                rf"\b(?:her|his|my|their|whose|{USER}) (?:\S+ ){{0,3}}", passage.before(match.start())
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


def _of_age(passage: Passage, match: re.Match[str]) -> Certainty | None:
    before, after = passage.before(match.start()), passage.after(match.end())
    if starts(r"ages?\b", match[0]):
        if ends(rf"\b(?:{w.ORDINAL}|bronze|iron|ice|stone|golden|dark) ", before):
            return None
        if owner := ends(rf"(?:\b(?:her|his|my|your|their)|[{CHARACTER}{PLAYER}]'s) (?:real |true |actual )?", before):
            return of_subject(passage, match.start(), before[: owner.start()], owner[0])
        before = re.sub(r"(?i)\bthe (?:\w+ ){0,2}$|'s(?= $)", "", before)
    if is_back_story(before, after):
        return None
    if is_followed_by_name(after):
        return Certainty.NAMED
    if said := predicate(before, w.IS, after):
        return of_subject(passage, match.start(), before[: said.start()], said[0])
    if belongs_to_another(passage, before, after, is_noun=bool(re.search(r"(?i)(?:r|h|k)[ -]old|yo|y/o", match[0]))):
        return None
    if predicate(before, w.WAS):
        return Certainty.DOUBTFUL
    named = ends(rf"{CHARACTER}(?:'s)?[ ,:(|-]+{w.MODIFIERS}", before)
    return Certainty.NAMED if named else Certainty.LIKELY


def _of_bare_number(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`She is sixteen.` Without `years old`, only a person's number is an age."""
    before, after = passage.before(match.start()), passage.after(match.end())
    helper = r"(?:'s|'ve|'m|'ll| is| am| will| has| have| had| (?:appears|seems|looks) to)?"
    subject = ends(rf"(?:{w.PRONOUN}|\b(?:and|but)){helper} ?{w.ADVERBS}", before)
    needs_no_subject = starts("im ", match[0]) or (
        starts("looks|appears|being", match[0]) and ends(rf"{_LIST_ITEM}|\bdespite ", before)
    )
    least = 10 if subject and starts("we|they", subject[0]) else 2  # `We are three` counts people.
    if _value(match["n"]) < least or not (subject or needs_no_subject):
        return None
    lead = before[: subject.start()] if subject else before
    is_past = starts("was|turned", match[0]) and not (
        ends(r"(?:just|recently|has|have|'s|'ve) ", before) or starts(r" (?:last|this|today)", after)
    )
    if ends(rf"\b{PAST_LEAD} |\bthe (?:day|year|night|summer|winter) ", lead) or (is_past and starts(THEN, after)):
        return None
    certainty = of_subject(passage, match.start(), lead, subject[0] if subject else "I")
    return Certainty.DOUBTFUL if certainty and is_past else certainty


def _of_present_age(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`At sixteen, she is the youngest.`"""
    said = starts(rf",? {w.PRONOUN} ?{w.PRESENT}\b", passage.after(match.end()))
    if not said or passage.before(match.start()).strip(' "(') or _value(match["n"]) <= 12:  # It may be an hour.
        return None
    return Certainty.NAMED if CHARACTER in said[0] else Certainty.LIKELY


def _of_listed_number(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`Mia, 16, a baker` and `Mia (16)`."""
    before = passage.before(match.start())
    if ends(CHARACTER, before) and match["n"].casefold() not in ("one", "1", "2", "3"):
        return Certainty.NAMED
    return (
        Certainty.LIKELY
        if ends(rf"{_LIST_ITEM}(?:(?:fe)?male|girl|boy)", before) and not is_in_a_list_of_others(before)
        else None
    )


def _of_predicate(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """A phrase that counts after the character's name or pronoun, or as an item of a list."""
    before, after = passage.before(match.start()), passage.after(match.end())
    if said := ends(rf"(?:{w.PRONOUN}|\band)(?:{w.IS})? ?{w.ADVERBS}(?:has|have)?", before):
        needs_verb = starts("in |under|below|less|younger", match[0]) and not re.search(w.IS, f" {said[0]}", re.I)
        return None if needs_verb else of_subject(passage, match.start(), before[: said.start()], said[0])
    if starts("in ", match[0]):
        said = ends(rf"{w.PRONOUN}{w.IS} {w.MODIFIERS}(?:student|pupil|girl|boy) ", before)
        if said:
            return of_subject(passage, match.start(), before[: said.start()], said[0])
        if not starts(r" ?(?:$|[.\"')\]])", after) and not ends("(?:still|currently) ", before):
            return None
    is_item = ends(_LIST_ITEM + w.ADVERBS, before) and not is_in_a_list_of_others(before)
    return Certainty.LIKELY if is_item and not after_another(before) else None


def _of_list_item(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`16F`."""
    return (
        _of_age(passage, match)
        if ends(rf"{_LIST_ITEM}|{w.PRONOUN}(?:{w.IS})? ", passage.before(match.start()))
        else None
    )


def _of_unlabelled_years(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`[16 years, female]` and `her sixteen years`, which may also be lengths of time."""
    return Certainty.DOUBTFUL


def _of_limit(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`She is the youngest, at just 13` and `She can't be older than fifteen`."""
    before = passage.before(match.start())
    if said := starts(rf"\W*{w.PRONOUN}(?:{w.IS}\b| $)", before):
        return of_subject(passage, match.start(), "", said[0].lstrip(' "')) if _value(match["n"]) > 5 else None
    return None


def _of_grade(passage: Passage, match: re.Match[str]) -> Certainty | None:
    """`Grade: 10`. A `Year` or a `Class` is a school's only if the value says so."""
    is_school = re.search("grade|school", match[0], re.I) and ends(_LIST_ITEM, passage.before(match.start()))
    return Certainty.LIKELY if is_school else None


def _of_noun(passage: Passage, match: re.Match[str]) -> Certainty | None:
    before, after = passage.before(match.start()), passage.after(match.end())
    if _means_something_else(match, before, after):
        return None
    certainty = _where_said(passage, match, before, after)
    if certainty not in (None, Certainty.DOUBTFUL) and (match["teenager"] or match["young"]):
        return Certainty.TEENAGER if match["teenager"] else Certainty.DOUBTFUL
    return certainty


def _means_something_else(match: re.Match[str], before: str, after: str) -> bool:
    about_the_young = w.any_of(
        "years days drama dramas romance novels? fiction movies? magazines? slang angst crush memories friends? "
        "sweethearts? teachers? counsell?ors? uniform outfit costume at_heart no_longer no_more drinking pregnancy"
    )
    if starts(rf" {about_the_young}\b", after):
        return True
    if not match["child"]:
        return False
    kinship = w.any_of(
        "only middle eldest oldest youngest first_?born second third fourth last favou?rite inner big man"
    )
    follows = w.any_of("who with and but in from living named called by under aged?")
    return bool(
        ends(rf"(?:\b{kinship}|'s|\bher|\bhis|\btheir|\bmy|\bone)[ -]", before)
        or not starts(rf" ?(?:$|[.,;!?)\]\"'|+/(]|{follows}\b)", after)
        or ends(rf"(?:you|{PLAYER})(?:'re| are) (?:just|still|only|such) an? ", before)
        # `Listen, kid.` and `Injuries: minor` describe nobody, unlike `Age: child`.
        or not (ends(rf"(?:\ban?|\bare|'re) {w.MODIFIERS}", before) or _is_listed_trait(match, before, after))
    )


def _is_listed_trait(match: re.Match[str], before: str, after: str) -> bool:
    label = w.any_of("age age_group species body build type role status occupation tags? traits? appearance features?")
    return not (before.strip() or after.strip()) or bool(re.search(rf"\b{label}\"? ?[:=(]", before, re.I))


def _where_said(passage: Passage, match: re.Match[str], before: str, after: str) -> Certainty | None:
    if said := predicate(before, w.IS, after if match["teenager"] or match["adjective"] else " child"):
        if match["plural"] and not re.search(r"\bare\b|'re", said[0], re.I):
            return None
        return of_subject(passage, match.start(), before[: said.start()], said[0])
    if match["plural"] or is_back_story(before, after):
        return None
    if is_followed_by_name(after) or ends(rf"{CHARACTER}(?:,| ?[:(-]| the) ?{w.MODIFIERS}", before):
        return Certainty.NAMED
    if ends(rf"\b(?:(?:body|appearance|face|build|mind) of|(?:role-?play|play|act)s? as) an? {w.MODIFIERS}", before):
        return Certainty.LIKELY
    if ends(rf"^\W*(?:as|being|despite being|for) an? {w.MODIFIERS}", before):
        return Certainty.LIKELY if starts(rf"[^,]{{0,40}},? {w.PRONOUN} ?{w.PRESENT}\b", after) else None
    if predicate(before, w.WAS):
        return Certainty.DOUBTFUL
    if is_in_a_list_of_others(before) or after_another(before) or is_owned(before):
        return None
    lead = rf"(?:an?|the|this|your|{PLAYER}'s) {w.MODIFIERS}|(?:(?!{w.LINKING}\b)[\w-]+ ){{0,2}}"
    return Certainty.LIKELY if ends(rf"{_LIST_ITEM}(?:{lead})", before) else None
