# Refusals and notices
"You have nothing to vote on.": "现在没有需要你表决的事。"
"You have voted.": "你已经投过票了。"

# Names
Choice.aye: 赞成
Choice.nay: 反对
BallotStage.closed: 已结束
BallotStage.voting: 投票中
BallotStage.counted: 已计票
Player.voter: 有投票权
Player.has_voted: 已投票
Player.vote: 所投的票
Player.shown_vote: 公开的票
ballot: 表决
sealed: 不记名
tally: 票数
vote: 投票
choice: 选择

# What players can do
"Cast your vote.": "投出你的一票。"

# Receipts
"ballot = *": ""
"sealed = *": ""
"tally = *": "{choice}：{value} 票。"
"tally = 0": ""
"Player.voter = *": ""
"Player.has_voted = *": ""
"Player.vote = *": 你的票已投出。
"Player.vote = none": ""
"Player.shown_vote = *": ""
"{actor.name} votes {choice}.": "{actor.name}投了{choice}票。"
