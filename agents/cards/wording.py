"""What a converted world says in its own words, in each language."""

from typing import NamedTuple


class Wording(NamedTuple):
    player: str
    place: str
    title: str
    greeting: str
    answer: str
    listen: str
    wait: str
    credit: str
    lore_titles: dict[str, str]
    """For each field of a card that is always in the prompt."""
    boundaries: dict[str, str]
    """For each content tag."""


WORDINGS = {
    "en": Wording(
        player="Alex",
        place="Where the story begins",
        title="A story",
        greeting="The story begins.",
        answer="Speak to {name}.",
        listen="Say nothing, and listen.",
        wait="Wait, and see what happens.",
        credit="Card by {creator}.",
        lore_titles={
            "description": "{name}",
            "personality": "{name}: personality",
            "system_prompt": "{name}: the card's own prompt",
            "post_history_instructions": "{name}: the card's closing prompt",
            "note": "{name}: the card's note",
            "examples": "{name}: examples of speech, which are not events of this story",
        },
        boundaries={
            "romance": "No romance.",
            "intimacy": "No intimate scenes.",
            "conflict": "No quarrels.",
            "violence": "No violence.",
            "gore": "Nothing gory.",
            "horror": "No horror.",
            "coercion": "No threats or blackmail.",
            "substances": "No drink or drugs.",
            "self_harm": "No self-harm.",
        },
    ),
    "zh": Wording(
        player="林远",
        place="故事开始的地方",
        title="一个故事",
        greeting="故事开始了。",
        answer="和{name}说话。",
        listen="先不作声，听着。",
        wait="等一等，看会发生什么。",
        credit="角色卡作者：{creator}。",
        lore_titles={
            "description": "{name}",
            "personality": "{name}：性格",
            "system_prompt": "{name}：角色卡自带的提示",
            "post_history_instructions": "{name}：角色卡的末尾提示",
            "note": "{name}：角色卡的备注",
            "examples": "{name}：说话示例，并非故事里发生过的事",
        },
        boundaries={
            "romance": "不要恋爱情节。",
            "intimacy": "不要亲密场面。",
            "conflict": "不要争吵冲突。",
            "violence": "不要暴力。",
            "gore": "不要血腥内容。",
            "horror": "不要恐怖内容。",
            "coercion": "不要威胁和要挟。",
            "substances": "不要烟酒和药物。",
            "self_harm": "不要自我伤害。",
        },
    ),
}
