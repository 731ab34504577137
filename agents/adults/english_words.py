"""The words and phrases from which the English patterns are built. Each is a regular expression with no group."""

from lorelaw.agents.adults.passage import CHARACTER, PLAYER


def any_of(words: str) -> str:
    """A pattern for any of the words. An underscore stands for a space or a hyphen."""
    return f"(?:{'|'.join(word.replace('_', '[ -]?') for word in words.split())})"


UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL_WORD = f"(?:{'|'.join(reversed(UNITS.split()))})"
NUMBER = (
    rf"(?:(?<!\d)(?<!\d[.,])\d{{1,3}}(?:[, ]\d{{3}})+(?!\d)|(?<!\d)(?<!\d[.,])\d{{1,6}}(?:\.\d)?(?!\d)"
    rf"|\b(?:{any_of('hundred thousand million')}(?:[ -]and)?[ -])?"
    rf"(?:{any_of(TENS)}(?:[ -]?{_SMALL_WORD})?|eighteen|nineteen|{_SMALL_WORD})(?![a-z]))"
)
"""A whole number, so that the 6 of `twenty-six` or `1,006` is never read alone."""
ORDINAL = (
    r"(?:(?:[1-9]|1[0-7])(?:st|nd|rd|th)|(?<!ty-)(?<!ty )"
    + any_of("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
    + "|(?:thir|four|fif|six|seven)teenth)"
)

ADVERBS = (
    "(?:"
    + any_of(
        "just only barely merely still now currently about around roughly approx\\.? approximately almost nearly all "
        "already actually really maybe probably perhaps both also technically legally physically mentally biologically "
        "apparently likely a_mere no_more_than no_older_than like sweet but in_fact recently"
    )
    + " ){0,3}"
)
_ROLE = any_of("character char bot heroine hero protagonist girl boy lad lass princess prince")
PRONOUN = rf"(?:[{CHARACTER}{PLAYER}]|\b{any_of('she he they i you we who')}|\b(?:the|this|your) (?:main )?{_ROLE})"
IS = (
    r"(?:'s|'m|'re| "
    + any_of("is am are remains looks look appears appear seems seem")
    + r"(?: to be| like| as)?| (?:will|must|should|would) be)"
)
WAS = rf" {any_of('was were had_been looked seemed appeared_to_be')}"
LINKING = any_of(
    "not no never nor longer former formerly once ex to of for with about at by from in on as than when while since if "
    "whose who that which having being has have had is was like unlike toward towards"
)
MODIFIERS = rf"(?:(?!{LINKING}\b|\w+ing (?:an?|the|her|his|my)\b)[\w'{CHARACTER}{PLAYER}-]+,? ){{0,7}}"
"""Articles, possessives and adjectives: what may stand between `is` and a noun."""

KIN = any_of(
    "(?:step_|grand_|god_|half_)?(?:sons?|daughters?|child|children|kids?|brothers?|sisters?|siblings?) nieces? "
    "nephews? "
    "cousins? twins? bab(?:y|ies) toddlers? wards? apprentices? pupils students patients? boys girls"
)
THINGS = any_of(
    "dogs? cats? pupp(?:y|ies) kittens? horses? mare stallion gelding pony mule pets? parrot retriever terrier hound "
    "car truck van bike motorcycle sedan ship boat laptop computer phone whiske?y scotch bourbon wine rum brandy port "
    "cheese cheddar bottle house building inn shop bakery cafe tavern company business firm colony town city station "
    "war treaty feud grudge debt case cold_case mystery murder secret promise scar wound injury marriage relationship "
    "friendship photo photograph letter map record coat jacket boots suit tree recipe rumou?r kingdom republic"
)
OWN_PARTS = any_of("body self mind brain face frame figure heart life voice eyes form age appearance looks")
CARES_FOR = any_of(
    "has have having had raises raised raising adopted fosters teaches taught tutors coaches babysits minds treats "
    "treated saved found took_in rescued lost protects guards "
    "(?:cares?|caring|cared|searching|looking)_for looks_after care_of "
    "(?:mother|father|mom|mum|dad|parent|guardian|nanny|tutor|governess|widow|widower)_(?:of|to|for|with) "
    "(?:lives|living|married|divorced|widowed)_with owns drives drinks rides keeps wears"
)
PRESENT = any_of(
    "is 's am 'm are 're has have lives attends works looks stands studies goes spends knows loves likes wants dreams "
    "struggles feels remains rules leads runs tries does doesn't can can't must still"
)

_SCHOOL = any_of("(?:junior_|senior_)?high middle elementary primary secondary grade grammar") + "[ -]?school"
SCHOOL = rf"(?:{_SCHOOL}|junior high|kindergarten|pre-?school|sixth form)"
GRADE = rf"(?:{ORDINAL}[ -]grade|(?:grade|year) (?:1[0-2]|[1-9])(?!\d))"
_HIGH = r"(?-i:High|Middle|Elementary)(?! (?-i:[A-Z]))"
"""The end of a name such as Lincoln High."""
_PUPIL = any_of("student pupil girl boy kid freshman sophomore junior senior (?:first|second|third)_year")
MINOR = (
    rf"(?:(?:{SCHOOL}|{GRADE}|hs)[ -](?:transfer |exchange )?{_PUPIL}|{_SCHOOL}er|{ORDINAL}[ -](?:grader|former)"
    rf"|(?:{_PUPIL}|classmate|president|captain|member) (?:at|in|of) (?:[\w'-]+ ){{0,5}}(?:{SCHOOL}|{GRADE}|{_HIGH})|"
    + any_of(
        "school_(?:girl|boy|child|kid) pre_teen tween toddler kindergart[e]?ner pre_schooler loli lolicon shota "
        "shotacon (?:little|small)_(?:girl|boy|kid|child) young_(?:child|kid) child_(?:prodigy|actor|actress|soldier)"
    )
    + ")"
)
"""Nouns for somebody under 18."""
MINOR_ADJECTIVE = any_of(
    "under_aged? pre_pubescent pubescent not_(?:yet_)?(?:an_adult|of_(?:legal_)?age) (?:under"
    "|below)_the_age_of_(?:consent|majority)"
)
TEENAGER = any_of("teenaged? teenager teen adolescent") + r"|in (?:her|his|their|my|your) late teens"
EARLY_TEENS = r"(?:in (?:her|his|their|my|your) (?:(?:early|mid)[ -])?|(?:early|mid)[ -])teens"
CHILD = any_of("child kid minor infant")
"""Nouns that have other meanings too: an only child, a minor noble."""
YOUNG = any_of("young_(?:girl|boy)")
