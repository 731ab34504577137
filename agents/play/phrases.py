"""What play itself says, in the players' language."""

from lorelaw.agents.i18n.translator import fill

CHINESE = {
    # Starting
    "Continue or start afresh?": "继续，还是重新开始？",
    "A new game": "新游戏",
    "Turn {number}": "第 {number} 回合",
    "Which world?": "选择世界",
    "Surprise me": "随机",
    "How will you play?": "选择玩法",
    "Anything to keep out of the story?": "有什么内容不想遇到？",
    "Your character. Enter keeps what the world gives.": "你的角色。直接回车则沿用默认。",
    "Type what you do. /help lists the commands.": "输入你的行动。/帮助 可列出指令。",
    "Type a number. /help lists the commands.": "输入编号。/帮助 可列出指令。",
    "At any moment, even while you wait: {words}.": "任何时候（包括等待时）都可以输入：{words}。",
    "Everything is kept. To go on: lorelaw play {session}": "进度已保留。继续游戏：lorelaw play {session}",
    # Questions
    "{question} (y/n)": "{question}（y/n）",
    "Did you mean: {what}?": "你是想：{what}？",
    "Is this your choice: {what}?": "确认这是你的选择吗：{what}？",
    "Cancelled.": "已取消。",
    "Type one of the numbers.": "请输入其中一个编号。",
    "That does not fit here.": "这里不能填这个。",
    "numbers, with spaces between": "编号，用空格分隔",
    "Enter: {value}": "回车：{value}",
    "nothing": "无",
    "There is nothing in sight to choose.": "眼前没有可选的对象。",
    "Add another event to this turn?": "本回合还要再加一个事件吗？",
    # Turns
    "Done: {what}.": "已完成：{what}。",
    "Nothing that you can see has changed.": "你没有看到什么变化。",
    "Game master": "主持人",
    "Player {number}": "玩家 {number}",
    "Wait": "等待",
    "Let the world move.": "让世界自行运转。",
    "Pass the keyboard": "换人",
    "Pass the keyboard to {name}, then press Enter.": "请把键盘交给{name}，然后按回车。",
    "The game master sees every secret. Take that seat?": "主持人能看到所有秘密。要坐这个位置吗？",
    "Perhaps this needs the game master: /seat takes that seat.": "这可能需要主持人：用 /换人 坐到那个位置。",
    "That is no command and no number of the menu. /help lists the commands.": "没有这个指令或编号。/帮助 可列出指令。",
    "That is too long. Keep it within {number} characters.": "太长了，请控制在 {number} 字以内。",
    "The safe word was not stored. Stop play now.": "安全词未能保存，请立即停止游戏。",
    # The model
    "The game master is thinking…": "主持人正在思考……",
    "The narrator is writing…": "叙述者正在撰写……",
    "The world is moving…": "世界正在运转……",
    "The story is being reviewed…": "正在回顾剧情……",
    "A backstage worker failed ({reason}). Play goes on without it.": "后台任务失败（{reason}），游戏照常继续。",
    "The model failed: {reason}. Nothing has changed, and /retry tries again.": (
        "模型出错：{reason}。一切未变，/重试 可再试一次。"
    ),
    "The model found no turn that the rules accept. Nothing has changed: reword it, /retry or /menu.": (
        "模型没能给出符合规则的回合。一切未变：可以换个说法、/重试，或使用 /菜单。"
    ),
    "The turn stands, but has no narration: {reason}. /retry asks for it again.": (
        "本回合已生效，但没有叙述：{reason}。/重试 可再次请求。"
    ),
    "it did not pass screening": "未通过检查",
    "Your last turn is unfinished. /retry goes on with it.": "上一回合尚未完成。/重试 可继续。",
    "There is nothing to try again.": "没有需要重试的内容。",
    # Commands
    "Took back turn {number}.": "已撤销第 {number} 回合。",
    "Saved as {slot}.": "已存档：{slot}。",
    "Loaded {slot}.": "已读档：{slot}。",
    "{slot} is in use. Replace it?": "{slot} 已存在，要覆盖吗？",
    "Which save?": "读取哪个存档？",
    "There are no saves of this game.": "这个游戏还没有存档。",
    "Nothing found.": "没有找到。",
    "Something said outside the story no longer applies: {what}.": "有一项故事之外的设定已不再适用：{what}。",
    "List the commands.": "列出指令。",
    "How things stand, in full.": "查看完整状况。",
    "What you can do. Add `all` for what seems out of reach too.": "列出可做的事。加上“全部”可包括暂时不可行的。",
    "The last turns. Add how many.": "查看最近的回合，可加上数量。",
    "Search people, places and lore.": "查找人物、地点和设定。",
    "Search past turns.": "查找过去的回合。",
    "Take back the last turn. Pauses and boundaries stay.": "撤销上一回合。暂停和边界会保留。",
    "Save the game. Add a name.": "存档，可加上名称。",
    "Return to a save.": "读取存档。",
    "Go on with a turn that the model did not finish.": "继续模型未完成的回合。",
    "Pass the keyboard, or be the game master.": "换人，或担任主持人。",
    "Leave. Every turn is already kept.": "退出。每个回合都已保留。",
}


class Phrases:
    def __init__(self, language: str) -> None:
        self.chinese = language.partition("-")[0] == "zh"

    def __call__(self, english: str, **values: object) -> str:
        return fill(CHINESE[english] if self.chinese else english, values)
