# Names
tale: 故事
premise: 背景
tone: ""
Gender.unstated: 未说明

# Notices for the game master
"Premise: {premise}": "背景：{premise}"
"Tone: {tone}": "基调：{tone}"
"{who}: {who.age}, {who.gender}. {identity(who, role)}": "{who}：{who.age} 岁，{who.gender}。{identity(who, role)}"

# The guide
? |-
  A story in any setting, among adults. The world says where, who and in what tone. The rules keep the time, the
  money, the secrets and who knows what, and roll the dice when something is in doubt.
: 一个背景不限的故事，登场的都是成年人。在哪里、有谁、什么基调，由世界决定；时间、钱财、秘密以及谁知道什么，由规则记着；成败难料时，就掷骰子。
