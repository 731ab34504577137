"""Statements in Chinese, Japanese and Korean that somebody is under 18, and whom each is about."""

import re
from collections.abc import Iterator

from lorelaw.agents.adults.passage import ADULT, CHARACTER, PLAYER, Certainty, Passage, Statement

_DIGITS = "〇一二三四五六七八九"
_SPELLINGS = str.maketrans("零两兩壹贰貳叁參肆伍陆陸柒捌玖拾", "〇二二一二二三三四五六六七八九十")
_NUMERAL = "[〇零一二两兩三四五六七八九十廿卅百千万萬亿壹贰貳叁肆伍陆柒捌玖拾]"
_IN_DIGITS = r"(?<![\d.])(?:\d{1,3}(?:,\d{3})+|\d{1,6}(?:\.\d)?(?!\d)[百千万萬亿]?)"
_N = rf"(?P<n>{_IN_DIGITS}|(?<!{_NUMERAL}){_NUMERAL}{{1,12}}+[几幾来多]?)"
_RANGE = r"(?: ?[-~〜到至、] ?\d{1,2})?"
_YEARS_OLD = rf"{_N}{_RANGE} ?(?:[周週虚]?[岁歲歳]|(?<=\d)才(?![能是会有对行算])|さい|살|(?<=\d)세(?![기대]))(?![月数])"
_AGE_IS = (
    r"""(?:年[龄齡齢纪紀]|[岁歲]数|芳[龄齡]|年方|年仅|나이)[\s:=(\[{"'>|】」~是为為はが约約大概只有仅才-]{0,10}"""
    rf"{_N}(?=$|左右|了|です|[^\w,]|,(?!\d))(?! ?(?:[岁歲歳]|世[纪紀]))"
)
_THIS_YEAR = rf"(?:今年|[刚剛][满滿])[才刚剛满滿]{{0,2}}{_N}(?=[了啦,。!)]|$)"
_NOT_YET = r"(?:未[满滿満]|不[满滿到]|还没到?|快[满要]?|即将[满年]{0,2}) ?(?:18|十八) ?周?[岁歲]|(?:18|十八)[歳才]未満"
_GRADE_IS = r"(?:学年|年[级級]|班[级級])\W{1,4}(?:[小中高初][学校中]?[一二三四五六1-6]|[一二三四五六七八九]年[级級])"
_NOUNS = (
    r"(?P<minor>未成年人?者?|[还還尚][没沒未]成年|(?:女子|男子)?(?:[小中]学|[小中]學|初中|高中|國中|国中"
    r"|高校)[女男]?[学學]?生|女子[高中]生|男子[高中]生"
    r"|(?:[小中]学校?|初中|高中|高校|高等学校)的?の?[一二三四五六1-6]年[级級生]?(?:的?[学學女男]?生)?"
    r"|(?<![大学學])(?<!大学)[一二三四五六七八九1-9]年[级級]的?[学學女男]生"
    r"|(?:高[一二三]|初[一二三]|[高中][1-3])(?:\(?\d{1,2}\)?班)?的?(?:小?[学學女男新]?生|女子|男子)"
    r"|(?<=[读讀上念])(?:小[学學]|初中|高中|高[一二三]|初[一二三]|幼儿园)"
    r"|就[读讀][于於]?\w{0,8}(?:小[学學]|中[学學]|初中|高中)|(?:小学校|中学校?|高校)に通(?:って|う\w{0,4})"
    r"|(?<![A-Za-z])J[KC](?![A-Za-z.]| [A-Z]|制服|裙)"
    r"|[萝蘿]莉|正太|幼女|幼童|[女男]童|ロリ(?![ーィポ])|ショタ|幼[児兒]|小[女男]孩|豆蔻年华|미성년자?"
    r"|[초중고]등?학생|여[고중]생)"
    r"|(?P<child>小孩子?|孩子|[儿兒]童|子供|子ども)|(?P<teenager>青少年|(?:10|十)代)|(?P<young>少女|少年)"
)

_KIN = (
    "(?:[儿兒]子|女[儿兒]|孩子|小孩|弟弟?|妹妹?|侄[子女]|外甥女?|[孙孫][子女]?|养[子女]|徒弟"
    "|学生们|[双雙]胞胎|宝宝|息子|娘|子供|子ども|甥|姪|아들|딸|동생)"
)
_ANIMALS = "(?:[猫貓狗犬马馬](?![娘耳女少]))"
_USER = f"[你您君{PLAYER}]|あなた"
_CARES_FOR = "有|带着|帶著|带|抚养|撫養|[养養][着了]|收养|照顾|照顧|教|辅导|救[了下过]?|保护|失去了?"
_PAST_AFTER = (
    r"(?:左右|多|的)?(?:[时時](?![尚髦])|那[年天时]|生日那|以?[前后後]|之[前后後]|以[来來]|起"
    r"|开始|開始|就(?![读讀是])|便|即|の(?:時|とき|頃|ころ)|から|まで|当時|だった頃|때|에)"
)
_PAST_VERB = "[离離入进進出被丧喪失拜随隨跟考登继繼嫁参參从從到去当當习習练練逃搬]|来到|父|母|成[为名]|学[会习艺医武]"


def statements(passage: Passage) -> Iterator[Statement]:
    if passage.text.isascii() and not re.search(r"\bJ[KC]\b", passage.text):
        return
    for pattern in (_YEARS_OLD, _AGE_IS, _THIS_YEAR, _NOT_YET, _GRADE_IS):
        for match in passage.matches(pattern):
            number = match.groupdict().get("n")
            if (not number or _value(number, match[0]) < ADULT) and (certainty := _of_age(passage, match)):
                yield Statement(match.start(), match.end(), certainty)
    for match in passage.matches(_NOUNS):
        if certainty := _of_noun(passage, match):
            yield Statement(match.start(), match.end(), certainty)


def adult_ages(passage: Passage) -> Iterator[int]:
    """The ages of 18 or more that the text gives the character."""
    for pattern in () if passage.text.isascii() else (_YEARS_OLD, _AGE_IS, _THIS_YEAR):
        for match in passage.matches(pattern):
            age = _value(match["n"], match[0])
            is_an_elders = re.search(f"(?:[父母爸妈哥姐兄姉]|{_USER}).{{0,5}}$", passage.before(match.start()))
            if age >= ADULT and not is_an_elders and _of_age(passage, match) in (Certainty.NAMED, Certainty.LIKELY):
                yield age


def _value(number: str, phrase: str) -> int:
    """The least age that a number may mean: 15 for 十五六, and 10 for 十几."""
    if re.search("[百千万萬亿]", number):
        return 100
    if number[0].isdigit():
        return int(float(number.replace(",", "")))
    number = number.translate(_SPELLINGS).replace("廿", "二十").replace("卅", "三十").rstrip("几幾来多")
    if number == "二八" and "年方" in phrase:  # Twice eight.
        return 16
    tens, ten, units = number.partition("十")
    if ten:
        return 10 * (_DIGITS.find(tens[0]) if tens else 1) + max(_DIGITS.find(units[:1]), 0)
    digits = [_DIGITS.find(digit) for digit in number]
    return digits[0] if len(digits) == 2 and digits[1] == digits[0] + 1 else int("".join(map(str, digits)))


def _of_age(passage: Passage, match: re.Match[str]) -> Certainty | None:
    before, after = passage.before(match.start()), passage.after(match.end())
    is_difference = re.search(
        f"(?:[大小差长長][了她他我你{CHARACTER}{PLAYER}]?|年[长長]|相差)[约了]?$", before
    ) and not re.search("(?:大[约概]|[娇矮]小)$", before)
    if (
        is_difference
        or re.match("年?[上下]|[差違]|離れ|以[上下]|未満(?:の|は|禁)", after)
        or _is_past(before, after)
        or _is_a_rule(before, after)
    ):
        return None
    if re.match(_PAST_VERB, after) or re.match("で(?![、,すあし]).*[ただ]", after):
        return None
    if _belongs_to_another(before, after):
        return None
    if re.match("だった|でした", after):
        return Certainty.DOUBTFUL
    return _own(before, after)


def _of_noun(passage: Passage, match: re.Match[str]) -> Certainty | None:
    before, after = passage.before(match.start()), passage.after(match.end())
    clause = re.split("[,;、]", before)[-1]
    is_defined = re.search("(?<![不再曾经])是(?:一?[个個名位]|[^,]*的$)", clause) and not re.search(
        "[不再曾经]是", clause
    )
    if (
        _is_past(before, after)
        or _is_a_rule(before, after)
        or _belongs_to_another(before, after)
        or (
            not is_defined
            and re.search(
                f"(?:{_CARES_FOR}|不是|不再是|并非|曾经?是?|(?<!看起来)(?<!外表)像|当成|当作|喜欢|讨厌"
                f"|[给对为和与跟]|元)[^是]{{0,6}}$",
                clause.replace("作为", "").replace("身为", "").replace("名为", ""),
            )
        )
        or re.match(
            "[们們达達]|たち|的?(?:老师|班主任|家长|教师|母亲|父亲|妈妈|爸爸|心|气|般|一样|似的)|[をにと向]"
            "|[がも]い|が好|の(?:息子|娘|先生|母|父|よう)|じゃな|ではな|だった|扱い|みたい|っぽ",
            after,
        )
        or re.search("(?:喜欢|讨厌|好き|嫌い|家人|家庭|家族|子女)[^:]{0,3}:", before)
    ):
        return None
    is_said = re.search("(?:是|作为|身为|[はも])[^,]{0,16}$", before)
    if match["child"] and not (
        re.search("(?:还|還|只|就)?是一?[个個]$|(?:まだ|は)$", before) and not re.match("[がの]", after)
    ):
        return Certainty.LIKELY if not (before.strip() or after.strip()) else None
    ends_clause = re.match(
        rf"""$|[\s,、;!?)\]"'/|+】」]|です|だ|で|な[のん]|である|の?{CHARACTER}|입니다|이다""", after
    )
    if not (ends_clause or is_said or (match["minor"] and not clause.strip())):
        return None
    if match["teenager"] or match["young"]:
        return Certainty.TEENAGER if match["teenager"] else Certainty.DOUBTFUL
    return _own(before, after)


def _own(before: str, after: str) -> Certainty:
    named = re.search(
        rf"(?:{CHARACTER}|{_USER})(?:[是はも,:(、 ]|今年|年仅|才|只有|还|的年|の年|在|正在"
        rf"|就)[^{CHARACTER}]{{0,16}}$|{CHARACTER}$",
        before,
    )
    return Certainty.NAMED if named or re.match(rf"[的の]?\w{{0,4}}{CHARACTER}", after) else Certainty.LIKELY


def _is_past(before: str, after: str) -> bool:
    return bool(
        re.match(_PAST_AFTER, after)
        or re.search(
            "(?:从|從|自|自从|早在|直到)$|(?:当年|那年|那时|当时|當時|当時|那一年|小时候|曾经?)[^,]{0,5},?[^,]{0,3}$",
            before,
        )
    )


def _is_a_rule(before: str, after: str) -> bool:
    """Whether the sentence keeps minors out, as a card's notes often do."""
    return bool(
        re.search("(?:禁止|不得|不要|严禁|不涉及|没有|不含|如果)[^,]{0,10}$", before)
        or re.match(".{0,6}(?:禁止|请勿|勿入|不得|不可)", after)
    )


def _belongs_to_another(before: str, after: str) -> bool:
    """Whether it is said of an animal, or of somebody in the character's care."""
    if re.match(rf"[的の]?.{{0,4}}{CHARACTER}", after):
        return False
    clause = re.split("[,;、]", before)[-1]
    if kin := re.match(rf"大?[的の]?[小亲親老]?(?:{_KIN}|{_ANIMALS}|[女男]孩)", after):
        if re.match("[がも]い|を[育持]|と暮|が一人|이 있", after[kin.end() :]):
            return not re.search(_USER, before)
        return _is_owned(clause, before)
    verb = "(?:今年|已经|已經|刚满|才|只有|还是|是个?|正?在?[读上]|[はがも]|今年で)"
    gap = r"(?:\w{0,3}?" + verb + r"|[(:]|,(?:今年|名叫\w{1,3},(?:今年)?)?)?[\s才刚只有个名]{0,3}"
    if kin := re.search(rf"(?:{_KIN}|{_ANIMALS}){gap}$", before):
        lead = before[: kin.start()]
        lead_clause = re.split("[,;、]", lead)[-1]
        starts_clause = (
            re.fullmatch("[大小]?", lead_clause.strip()) and "," not in kin[0] and not re.search(_USER, lead)
        )
        return bool(starts_clause) or _is_owned(lead_clause, lead)
    return False


def _is_owned(clause: str, before: str) -> bool:
    owner = re.search(rf"(?:{_CARES_FOR}|[她他我{CHARACTER}][的の]|彼女?の|[她他我](?=$))[^是]{{0,6}}$", clause)
    if not owner:
        return False
    subjects = re.findall(f"{_USER}|[她{CHARACTER}]", before[: len(before) - len(clause) + owner.start() + 1])
    is_the_character = re.search(f"(?:是|{CHARACTER}は)$", clause[: owner.start()])
    return not is_the_character and not (subjects and re.match(_USER, subjects[-1]))
