masquerade: 假面舞会
"A masked ball: guests dance only by consent, and names stay behind masks.": 一场假面舞会：双方同意才能共舞，真名藏在面具之后。
Room: 房间
Room.name: 名称
Guest: 宾客
Guest.alias: 化名
Guest.age: 年龄
Guest.is_player: ""
Guest.room: 所在
Guest.masked: 戴着面具
Guest.true_name: 真名
Guest.coins: 金币
Rumour: 流言
Rumour.text: 内容
Boundary: 边界
Boundary.words: 内容
Boundary.lifted: 已解除
Boundary.owner: 设定者
Evening.arrivals: 迎宾
Evening.ball: 舞会
Evening.midnight: 午夜
evening: 时段
clock: 已过分钟
turn_began: ""
paused_by: 已暂停
dancing: 共舞
consents: 已同意
knows: 听说
agree: 同意共舞
ponder: 琢磨流言
withdraw: 撤回
pause: 暂停
resume: 恢复
go: 前往
add_boundary: 设定边界
lift_boundary: 解除边界
"You go to another room, and leave any dance.": 你去另一个房间；若正在跳舞，舞就此停下。
"You rule something out of the story, in your own words.": 用你自己的话，把某些内容排除在故事之外。
You lift a boundary of your own.: 解除你自己设下的一条边界。
"Weigh a rumour: on a 5 or a 6 you learn whether it is true.": 掂量一条流言：掷出 5 或 6 便知真假。
"clock = *": ""
"evening = ball": 大门关上，乐声响起。
"evening = midnight": 午夜的钟声敲响了。
"Guest.room = *": "{self}去了{value}。"
"Guest.masked = false": "{self}摘下了面具。"
"Guest.true_name = *": "{self}就是{value}。"
"consents = true": "{a}同意与{b}共舞。"
"consents = false": "{a}不再同意与{b}共舞。"
"dancing = true": "{a}与{b}共舞。"
"dancing = false": "{a}不再与{b}共舞。"
"paused_by = true": "{who}暂停了游戏。"
"paused_by = false": "{who}准备好继续了。"
"knows = *": ""
what.is_true: ""
Guest appears: "{self}到场了。"
Rumour appears: "你听说：{self}"
Boundary appears: "已设下边界：{self}"
"Boundary.lifted = true": "边界已解除：{self}"
"It is true: {what.text}": "确有其事：{what.text}"
"It is false: {what.text}": "并无此事：{what.text}"
"You cannot tell whether it is true: {what.text}": "你辨不出真假：{what.text}"
"{who} has paused the game. Nobody dances until they `resume`.": "{who} 暂停了游戏。在其 `resume` 之前，谁也不能跳舞。"
"Boundary {b}: {b.words}": "边界 {b}：{b.words}"
"You are in the {to.name} already.": "你已经在{to.name}了。"
Only whoever set a boundary can lift it.: 只有设下边界的人才能解除它。
The doors are closed.: 大门已经关了。
"Only the player moves {who.alias}, with `go`.": "只有玩家能用 `go` 决定{who.alias}去哪里。"
"{partner.alias} is not with you.": "{partner.alias}不在你身边。"
"Only the player consents for {who.alias}.": "只有玩家能替{who.alias}表示同意。"
"{partner.alias} is not with {who.alias}.": "{partner.alias}不在{who.alias}身边。"
Play is paused.: 游戏已暂停。
The music has not begun.: 乐声还没有响起。
"{a.alias} and {b.alias} are apart.": "{a.alias}和{b.alias}不在一处。"
Both must agree first.: 须双方都同意。
"{listener.alias} is out of earshot.": "{listener.alias}听不到。"
"{speaker.alias} has not heard that.": "{speaker.alias}没听说过这件事。"
