# Refusals and notices
"It is not your turn.": "还没轮到你。"
"The game has begun.": "游戏已经开始了。"
"{p.name} misses a turn.": "{p.name}跳过一回合。"
"{p.name} has initiative {p.initiative}.": "{p.name}的先攻是 {p.initiative}。"

# Names
Player: 玩家
Player.name: 名字
Player.scripted: ""
table_size: ""
Player.seat: 座次
Player.quickness: 敏捷
Player.initiative: 先攻
Player.out: 已出局
Player.skips: 将跳过回合
begun: 已开始
to_move: 轮到
reversed: 方向反转
begin: 开始

# What players can do
"Start the game.": "开始游戏。"

# Receipts
"begun = *": ""
"to_move = *": ""
"reversed = *": 行动方向反转。
"Player.seat = *": ""
"Player.initiative = *": ""
"Player.out = true": "{self}出局了。"
"Player.out = false": "{self}上场了。"
"Player.skips = true": "{self}将跳过下一回合。"
"Player.skips = false": ""
