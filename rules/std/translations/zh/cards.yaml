# Refusals and notices
"That card is not in your hand.": "你手里没有这张牌。"

# Names
Card: 牌
Card.pile: 位置
Card.holder: 持有者
Player.cards: 手牌数
Player.to_draw: ""
Pile.deck: 牌库
Pile.hand: 手牌
Pile.face_down: 扣在桌上
Pile.face_up: 亮在桌上
Pile.discards: 弃牌堆
deck_size: 牌库张数

# Receipts
Card appears: "你看到了{self}。"
Card vanishes: ""
"Card.pile = *": ""
"Card.holder = *": ""
"Player.cards = *": "{self}有 {value} 张手牌。"
"deck_size = *": ""
