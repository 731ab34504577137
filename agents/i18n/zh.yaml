# lorelaw's own words in Chinese. A key is the English text, exactly as the code has it.

# In the service's replies.
service:
  "Turn {number}": "第 {number} 回合"
  "yes": "是"
  "no": "否"
  "none": "无"
  "someone or something unseen": "不明"
  "{name}: {value}": "{name}：{value}"
  "{name} ({keys})": "{name}（{keys}）"
  ", ": "、"
  "New to you: {name}": "新出现：{name}"
  "Out of sight: {name}": "不再可见：{name}"
  "The value": "该数值"
  "{term} is {value}, and must be less than {limit}.": "{term}现在是 {value}，必须小于 {limit}。"
  "{term} is {value}, and must be at most {limit}.": "{term}现在是 {value}，最多只能是 {limit}。"
  "{term} is {value}, and must be more than {limit}.": "{term}现在是 {value}，必须大于 {limit}。"
  "{term} is {value}, and must be at least {limit}.": "{term}现在是 {value}，至少要达到 {limit}。"
  "{term} is {value}, and must be {limit}.": "{term}现在是 {value}，必须正好是 {limit}。"
  "You learn: {what}": "你得知：{what}"
  "…and {number} more.": "……另有 {number} 项。"
  "A turn rolled dice, so the batch ended there. Read the result, then send the rest if it still fits.":
    "有一个回合掷了骰子，本批次到此结束。请先看结果，其余回合若仍合适再发送。"
  "The safe word was not stored, so stop play now, and do not go on until it is.":
    "安全词未能保存，请立即停止游戏，保存成功之前不要继续。"
  "This was a retry, and may have been lifted since. To say it anew, send it without request_id.":
    "这是一次重试，此后它可能已被解除。若要重新提出，请去掉 request_id 再发送。"
  "This was a retry of a safe word that had been lifted, so it was said again.":
    "这是一次重试；该安全词此前已被解除，因此已重新生效。"
  "It is stored, but you see nothing by that name, so it may not have worked. Stop play until you are sure.":
    "已保存，但你的视野中没有这个名字，因此它可能没有生效。确认之前请先停止游戏。"
  "Turn {number}: {what}": "第 {number} 回合：{what}"
  "{name} said: {text}": "{name}说：{text}"
  "Told to {name}: {text}": "向{name}讲述：{text}"
  "Play is paused.": "游戏已暂停。"
  "That question is no longer open.": "那个问题已经结束。"
  "The game master could not finish that turn.": "主持人没能完成那一回合。"
  "The game master has yet to answer what you said before.": "主持人还没有回应你之前说的话。"
  "The players have yet to answer the last request to go back.": "上一次回退的请求还在等待大家答复。"
  "That request to go back is no longer open.": "那次回退的请求已经结束。"
  "Not everyone agreed to go back, so play goes on.": "并非所有人都同意回退，游戏继续。"
  "The game cannot go back that far.": "游戏无法回退到那么早。"
  "There is no turn to take back.": "没有可以撤销的回合。"
  "Turn {number} was taken back.": "第 {number} 回合已被撤销。"
  "Turn {number} was taken back and played differently.": "第 {number} 回合已被撤销并重新进行。"
  "A save of this game was loaded, at turn {number}.": "有人读取了本局第 {number} 回合的存档。"
  "An earlier copy of this game was imported, at turn {number}.":
    "有人导入了本局第 {number} 回合的较早副本。"
  "Say what your character does, in your own words. The rules decide what comes of it.":
    "用你自己的话说出角色的行动，结果由规则决定。"
  "You can always ask how things stand, look something up, save, or take back the last turn.":
    "你随时可以询问当前状况、查阅资料、存档，或撤销上一回合。"
  "These always work, at any moment: {names}.": "以下指令任何时候都有效：{names}。"
  "The game is over.": "游戏结束了。"
  "The rules refuse this turn.": "规则不允许这一回合。"
  "You": "你"
  "How things stand": "眼下的情形"
  "People": "人物"
  "What else you know of": "你还知道"
  "; ": "；"
  # Menus
  "nothing": "无"
  "Wait": "等待"
  "Let the world move.": "让世界自行运转。"
  "Who?": "谁？"
  "Which {thing}?": "哪个{thing}？"
  "{thing}: yes or no?": "是否{thing}？"
  "What number for “{thing}”?": "“{thing}”是多少？"
  "In what words?": "怎么说？"
  "What is its id?": "它的编号是什么？"
  "That is not open to you now.": "现在不能这样做。"
  "The game has moved on. Choose again.": "局面已经变化，请重新选择。"

# The message of an error, by its code. Its details stay in English, for the model that must correct its request.
errors:
  NOT_FOUND: 找不到所指的对象。
  FORBIDDEN: 当前身份不能这样做。
  REFUSED: 规则不允许这一回合。
  STALE_REVISION: 局面已经变化，请根据最新情况重新提交。
  IDEMPOTENCY_CONFLICT: 这个请求编号已被另一个请求使用。
  INVARIANT_VIOLATION: 这会违反游戏的规则。
  SECRET_IN_TEXT: 这段文字会泄露秘密。
  NO_MATCH: 没有符合这些要求的开局。请询问玩家愿意放宽哪一项，不要替玩家决定。
  INVALID_INPUT: 请求的内容有误。
  LIMIT_EXCEEDED: 请求超出了限制。

# In `lorelaw play`.
play:
  # Starting
  "Continue or start afresh?": "继续，还是重新开始？"
  "A new game": "新游戏"
  "How many players?": "几个人玩？"
  "{number} at the table": "{number} 人"
  "This story contains: {what}.": "这个故事包含：{what}。"
  "Who should the cast be?": "希望登场人物以谁为主？"
  "Anyone": "都可以"
  "Mostly {gender}": "以{gender}为主"
  "What is your name?": "你叫什么名字？"
  "How old are you?": "你多大年纪？"
  "What is your gender?": "你的性别是？"
  "What do you look like?": "你长什么样？"
  "What is your title or trade?": "你的头衔或行当是什么？"
  "What is your background?": "你有怎样的经历？"
  "What about your {field}?": "你的{field}呢？"
  "What {field} for the {thing}?": "{thing}的{field}是？"
  "{low} or more": "至少 {low}"
  "The game cannot start with those answers. Try others.": "按这些回答无法开局，请换一些试试。"
  "Turn {number}": "第 {number} 回合"
  "Which world?": "选择世界"
  "Surprise me": "随机"
  "How will you play?": "选择玩法"
  "Anything to keep out of the story?": "有什么内容不想遇到？"
  "Your character. Enter keeps what the world gives.": "你的角色。直接回车则沿用默认。"
  "Bots take the seats that you leave. Enter takes only the first.": "没人坐的座位由电脑接手。直接回车则只坐第一个座位。"
  "name": "名字"
  "Which seats are yours?": "你们坐哪些座位？"
  "Let the bots go on.": "让电脑继续行动。"
  "Type what you do. /help lists the commands.": "输入你的行动。/帮助 可列出指令。"
  "Type a number. /help lists the commands.": "输入编号。/帮助 可列出指令。"
  "At any moment, even while you wait: {words}.": "任何时候（包括等待时）都可以输入：{words}。"
  "Everything is kept. To go on: lorelaw play {session}":
    "进度已保留。继续游戏：lorelaw play {session}"
  # Questions
  "{question} (y/n)": "{question}（y/n）"
  "Did you mean: {what}?": "你是想：{what}？"
  "Is this your choice: {what}?": "确认这是你的选择吗：{what}？"
  "Cancelled.": "已取消。"
  "Type one of the numbers, or press Enter.": "请输入其中一个编号，或直接回车。"
  "How old is {name}? ({least} or more)": "{name}多大年纪？（须年满 {least} 岁）"
  "Type the age as a whole number.": "请用整数填写年龄。"
  "Your character's name": "你的角色叫什么"
  "Parts of the card that are not used: {number}. `lorelaw convert` lists them.": "角色卡里有 {number} 处内容没有用上，可用 `lorelaw convert` 查看。"
  "That does not fit here.": "这里不能填这个。"
  "numbers, with spaces between": "编号，用空格分隔"
  "Enter: {value}": "回车：{value}"
  "nothing": "无"
  "There is nothing in sight to choose.": "眼前没有可选的对象。"
  "Add another event to this turn?": "本回合还要再加一个事件吗？"
  "{low} to {high}": "{low} 到 {high}"
  "choose {number}": "选 {number} 个"
  "Something else…": "其他……"
  "Which? Enter goes back.": "选哪个？回车返回。"
  # Turns
  "…and more, which /status shows.": "……其余请用 /状态 查看。"
  "The end": "剧终"
  "Play again": "再玩一局"
  "Take back your last move": "撤销上一步"
  "Leave": "退出"
  ? "This game needs a game master, so little will happen from menus alone. Name a model with --endpoint and --model, or have someone take that seat with /seat."
  : "这个游戏需要主持人，只用菜单不会有多少进展。请用 --endpoint 和 --model 指定模型，或用 /换人 请一位朋友来主持。"
  "Done: {what}.": "已完成：{what}。"
  "Nothing that you can see has changed.": "你没有看到什么变化。"
  "Game master": "主持人"
  "Player {number}": "玩家 {number}"
  "Wait": "等待"
  "Let the world move.": "让世界自行运转。"
  "Pass the keyboard": "换人"
  "Pass the keyboard to {name}, then press Enter.": "请把键盘交给{name}，然后按回车。"
  "The game master sees every secret. Take that seat?": "主持人能看到所有秘密。要坐这个位置吗？"
  "Perhaps this needs the game master: /seat takes that seat.": "这可能需要主持人：用 /换人 坐到那个位置。"
  "That is no command and no number of the menu. /help lists the commands.":
    "没有这个指令或编号。/帮助 可列出指令。"
  "That is too long. Keep it within {number} characters.": "太长了，请控制在 {number} 字以内。"
  "The safe word was not stored. Stop play now.": "安全词未能保存，请立即停止游戏。"
  # The model
  "The game master is thinking…": "主持人正在思考……"
  "The narrator is writing…": "叙述者正在撰写……"
  "The world is moving…": "世界正在运转……"
  "The story is being reviewed…": "正在回顾剧情……"
  "A backstage worker failed ({reason}). Play goes on without it.":
    "后台任务失败（{reason}），游戏照常继续。"
  "The model failed: {reason}. Nothing has changed, and /retry tries again.":
    "模型出错：{reason}。一切未变，/重试 可再试一次。"
  "The model found no turn that the rules accept. Nothing has changed: reword it, /retry or /menu.":
    "模型没能给出符合规则的回合。一切未变：可以换个说法、/重试，或使用 /菜单。"
  "The turn stands, but has no narration: {reason}. /retry asks for it again.":
    "本回合已生效，但没有叙述：{reason}。/重试 可再次请求。"
  "the server's content filter stopped the answer": "服务器的内容过滤拦下了回答"
  "the server answered HTTP {status}: a quota or credit is used up":
    "服务器返回 HTTP {status}：配额或余额已用尽"
  "the server answered HTTP {status}": "服务器返回 HTTP {status}"
  "the server answered HTTP {status}: check LORELAW_API_KEY":
    "服务器返回 HTTP {status}：请检查 LORELAW_API_KEY"
  "the server answered HTTP {status}: check the model's name, and that the endpoint ends in /v1":
    "服务器返回 HTTP {status}：请检查模型名称，以及地址是否以 /v1 结尾"
  "the server answered HTTP {status}: it is busy, or a quota is used up":
    "服务器返回 HTTP {status}：服务器繁忙，或配额已用尽"
  "the server answered HTTP {status}: it is busy, and asks for a wait of {seconds} seconds":
    "服务器返回 HTTP {status}：服务器繁忙，要求等待 {seconds} 秒"
  "the server reported an error": "服务器报告了错误"
  "the server cut the prompt to fit its context. Give it 8,192 tokens or more: Ollama's default is 4,096, and OLLAMA_CONTEXT_LENGTH=16384 raises it":
    "服务器截断了提示词。上下文至少需要 8192 个词元：Ollama 默认为 4096，可用 OLLAMA_CONTEXT_LENGTH=16384 调高"
  "the request does not fit in the model's context. Give it 8,192 tokens or more, with --ctx-size for llama.cpp or OLLAMA_CONTEXT_LENGTH for Ollama":
    "请求超出了模型的上下文。至少需要 8192 个词元：llama.cpp 用 --ctx-size 设置，Ollama 用 OLLAMA_CONTEXT_LENGTH 设置"
  "the server's answer is not a chat completion": "服务器的回应不是对话补全格式"
  "the answer was too long": "回答过长"
  "the answer was empty": "回答为空"
  "the answer was cut off": "回答中断了"
  "the model refused to answer": "模型拒绝回答"
  "the answer was cut off at the token limit of {limit}, which includes reasoning: raise --max-tokens":
    "回答在 {limit} 个词元的上限处被截断（推理也计入其中）：请调高 --max-tokens"
  "no answer within {seconds} seconds": "{seconds} 秒内没有得到回答"
  "the server's certificate is not trusted: name its authority's file in SSL_CERT_FILE":
    "服务器的证书不受信任：请用 SSL_CERT_FILE 指定其颁发机构的证书文件"
  "the TLS handshake failed: check whether the endpoint is http or https":
    "TLS 握手失败：请检查地址应为 http 还是 https"
  "the proxy gave no connection: check HTTPS_PROXY, HTTP_PROXY and NO_PROXY":
    "无法通过代理连接：请检查 HTTPS_PROXY、HTTP_PROXY 和 NO_PROXY"
  "the server cannot be reached": "无法连接服务器"
  "The request was too long for the model's context, so it is cut to {number} tokens.":
    "请求超出了模型的上下文，已精简到 {number} 个词元以内。"
  "The turn stands, but its narration is incomplete: {reason}. /retry asks for it again.":
    "本回合有效，但叙述不完整：{reason}。输入 /retry 可重新生成。"
  "it did not pass screening": "未通过检查"
  "Your last turn is unfinished. /retry goes on with it.": "上一回合尚未完成。/重试 可继续。"
  "There is nothing to try again.": "没有需要重试的内容。"
  # Commands
  "Took back turn {number}.": "已撤销第 {number} 回合。"
  "Saved as {slot}.": "已存档：{slot}。"
  "Loaded {slot}.": "已读档：{slot}。"
  "{slot} is in use. Replace it?": "{slot} 已存在，要覆盖吗？"
  "Which save?": "读取哪个存档？"
  "There are no saves of this game.": "这个游戏还没有存档。"
  "Nothing found.": "没有找到。"
  "Something said outside the story no longer applies: {what}.":
    "有一项故事之外的设定已不再适用：{what}。"
  "List the commands.": "列出指令。"
  "How things stand, in full.": "查看完整状况。"
  "What you can do. Add `all` for what seems out of reach too.":
    "列出可做的事。加上“全部”可包括暂时不可行的。"
  "The last turns. Add how many.": "查看最近的回合，可加上数量。"
  "Search people, places and lore.": "查找人物、地点和设定。"
  "Search past turns.": "查找过去的回合。"
  "Take back the last turn. Pauses and boundaries stay.": "撤销上一回合。暂停和边界会保留。"
  "Save the game. Add a name.": "存档，可加上名称。"
  "Return to a save.": "读取存档。"
  "Go on with a turn that the model did not finish.": "继续模型未完成的回合。"
  "Pass the keyboard, or be the game master.": "换人，或担任主持人。"
  "Leave. Every turn is already kept.": "退出。每个回合都已保留。"
