"{who.name} cannot pay {amount}.": "{who.name}付不起 {amount} 文。"
"You have {viewer.coins} coins.": "你有 {viewer.coins} 文钱。"
"Minute {clock}": "第 {clock} 分钟"
"The mood is {mood}.": "气氛：{mood}。"
Person.place: 位置
Person.coins: 钱
mood: 气氛
Mood.calm: 平静
Mood.tense: 紧张
clock: ""
pause: 暂停
