"""What is said to players, in their language: lorelaw's own phrases, and a game's messages and names."""

import re
from collections.abc import Collection, Mapping
from functools import cached_property

from lorelaw.contracts.errors import Detail, Json, LorelawError, printable
from lorelaw.runtime.messages import Said, show
from lorelaw.runtime.program import Program
from lorelaw.runtime.steps import Refused

_CHINESE = {
    "Turn {number}": "第 {number} 回合",
    "yes": "是",
    "no": "否",
    "none": "无",
    "someone or something unseen": "不明",
    "{name}: {value}": "{name}：{value}",
    "{name} ({keys})": "{name}（{keys}）",
    ", ": "、",
    "New to you: {name}": "新出现：{name}",
    "Out of sight: {name}": "不再可见：{name}",
    "You learn: {what}": "你得知：{what}",
    "…and {number} more.": "……另有 {number} 项。",
    "A turn rolled dice, so the batch ended there. Read the result, then send the rest if it still fits.": (
        "有一个回合掷了骰子，本批次到此结束。请先看结果，其余回合若仍合适再发送。"
    ),
    "The safe word was not stored, so stop play now, and do not go on until it is.": (
        "安全词未能保存，请立即停止游戏，保存成功之前不要继续。"
    ),
    "This was a retry, and may have been lifted since. To say it anew, send it without request_id.": (
        "这是一次重试，此后它可能已被解除。若要重新提出，请去掉 request_id 再发送。"
    ),
    "This was a retry of a safe word that had been lifted, so it was said again.": (
        "这是一次重试；该安全词此前已被解除，因此已重新生效。"
    ),
    "It is stored, but you see nothing by that name, so it may not have worked. Stop play until you are sure.": (
        "已保存，但你的视野中没有这个名字，因此它可能没有生效。确认之前请先停止游戏。"
    ),
    "Turn {number} was taken back.": "第 {number} 回合已被撤销。",
    "Turn {number} was taken back and played differently.": "第 {number} 回合已被撤销并重新进行。",
    "A save of this game was loaded, at turn {number}.": "有人读取了本局第 {number} 回合的存档。",
    "An earlier copy of this game was imported, at turn {number}.": "有人导入了本局第 {number} 回合的较早副本。",
    "Say what your character does, in your own words. The rules decide what comes of it.": (
        "用你自己的话说出角色的行动，结果由规则决定。"
    ),
    "You can always ask how things stand, look something up, save, or take back the last turn.": (
        "你随时可以询问当前状况、查阅资料、存档，或撤销上一回合。"
    ),
    "These always work, at any moment: {names}.": "以下指令任何时候都有效：{names}。",
    "The rules refuse this turn.": "规则不允许这一回合。",
}
# An error's details stay in English, for the model that must mend its request.
_CHINESE_ERRORS = {
    "NOT_FOUND": "找不到所指的对象。",
    "FORBIDDEN": "当前身份不能这样做。",
    "REFUSED": "规则不允许这一回合。",
    "STALE_REVISION": "局面已经变化，请根据最新情况重新提交。",
    "IDEMPOTENCY_CONFLICT": "这个请求编号已被另一个请求使用。",
    "INVARIANT_VIOLATION": "这会违反游戏的规则。",
    "SECRET_IN_TEXT": "这段文字会泄露秘密。",
    "NO_MATCH": "没有符合这些要求的开局。请询问玩家愿意放宽哪一项，不要替玩家决定。",
    "INVALID_INPUT": "请求的内容有误。",
    "LIMIT_EXCEEDED": "请求超出了限制。",
}
_OWN = {"en": {}, "zh": _CHINESE}


def read_language(asked: str, translated: Collection[str]) -> str:
    """The language that `asked` names, such as `zh` for `zh-CN`."""
    known = {language.lower(): language for language in (*_OWN, *translated)}
    tag = asked.lower().replace("_", "-")
    if found := known.get(tag) or known.get(tag.partition("-")[0]):
        return found
    message = f"This game is not played in `{printable(asked)}`."
    raise LorelawError("INVALID_INPUT", message, path="language", hint=f"Give {' or '.join(known.values())}.")


def fill(template: str, values: Mapping[str, object]) -> str:
    """`template` with each `{name}` replaced. The values are not searched for braces in their turn."""
    return re.sub(r"\{([^{}]+)\}", lambda hole: str(values.get(hole[1].strip(), hole[0])), template)


class Translator:
    """One language. Whatever `translations` lacks stays as the designer wrote it."""

    def __init__(self, program: Program, language: str, translations: Mapping[str, str]) -> None:
        self.language = language
        self.translations = translations
        self._program = program
        self._own = _OWN.get(language.partition("-")[0], {})

    def phrase(self, english: str, **values: object) -> str:
        """One of lorelaw's own phrases."""
        return fill(self._own.get(english, english), values)

    def said(self, said: Said) -> str:
        """A message of the rules."""
        shown = [self.members.get(value, value) if isinstance(value, str) else show(value) for value in said.values]
        worded = Said(said.message, tuple(shown))
        template = self.translations.get(said.message.source)
        return worded.text if template is None else fill(template, worded.holes)

    def name(self, declared: str) -> str:
        """What to call a kind, a field (`Kind.field`), a global, a table, an event or a member (`Enum.member`)."""
        return self.translations.get(declared, declared.rpartition(".")[2].replace("_", " "))

    def value(self, value: Json) -> str:
        """A value that names neither an entity nor a member."""
        if isinstance(value, Mapping):
            return self.phrase("someone or something unseen")
        if value is None or isinstance(value, bool):
            return self.phrase("none" if value is None else "yes" if value else "no")
        return str(value)

    def error(self, error: LorelawError) -> LorelawError:
        """Puts the message of `error` into this language, and returns it."""
        if isinstance(error, Refused):
            error.message = self.said(error.said)
            error.details = tuple(detail._replace(message=error.message) for detail in error.details)
        elif self._own:
            error.details = error.details or (Detail("", error.message),)
            error.message = _CHINESE_ERRORS.get(error.code) or self.phrase(error.message)
        error.args = (error.message,)
        return error

    @cached_property
    def members(self) -> dict[str, str]:
        """What to call each member, for where a value's type is not at hand. The first enum to translate it decides."""
        pairs = [(f"{enum.name}.{member}", member) for enum in self._program.rules.enums for member in enum.members]
        translated = {member: self.translations[key] for key, member in reversed(pairs) if key in self.translations}
        return {member: member for _, member in pairs} | translated
