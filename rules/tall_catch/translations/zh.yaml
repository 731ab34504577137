# Messages
tall_catch: 吹牛钓客
"Two to four anglers boast of ever bigger fish, until one of them is asked to show the catch.":
  "两到四名钓客轮流吹嘘越来越大的鱼，直到有人被要求亮出渔获。"
"You must name something bigger than the {claimed}.": "你得报一条比{claimed}更大的鱼。"
"{actor.name} lays a card and boasts of a fine {claim}.":
  "{actor.name}扣下一张牌，夸口说钓到过一条上好的{claim}。"
"You have used your oath.": "你已经发过誓了。"
"{actor.name} lays a card and swears to a fine {claim}. Two coins ride on it.":
  "{actor.name}扣下一张牌，发誓说是一条上好的{claim}。这回赌两枚硬币。"
"Nobody has boasted yet.": "还没有人夸口。"
"{actor.name} asks to see it. {accused.name} turns the card up: {accused.catch}.":
  "{actor.name}要求看一看。{accused.name}翻开牌：{accused.catch}。"
"{loser.name} pays {paid}, and has {loser.coins} left.":
  "{loser.name}付了 {paid} 枚硬币，还剩 {loser.coins} 枚。"
"{boaster.name}'s boast: {claimed}. Coins at stake: {stake}.":
  "{boaster.name}报的是{claimed}。赌注：{stake} 枚硬币。"
"{winner.name} wins.": "{winner.name}获胜。"
"In your hand: {f} × {count(c in Card where holds(viewer, c) and c.fish == f)}":
  "你的手牌：{f} × {count(c in Card where holds(viewer, c) and c.fish == f)}"
"Deck: 4 boots, 5 minnows, 5 roach, 4 perch, 3 eels, 2 pike, 1 sturgeon":
  "整副牌：破靴 4，米诺鱼 5，鲫鱼 5，鲈鱼 4，鳗鱼 3，狗鱼 2，鲟鱼 1"
"Discarded: {f} × {discarded(f)} of {f.copies}":
  "已弃：{f} × {discarded(f)}，共 {f.copies} 张"
"{p.name} {p.coins}¢": "{p.name} {p.coins} 币"
"Lay a card face down and name a bigger fish. It need not be true.": "扣下一张牌，报一条更大的鱼。不必是真话。"
"Boast on oath, for two coins. You may do it once a game.": "发誓夸口，赌两枚硬币。每局只能用一次。"
"Ask to see the catch. Whoever is wrong pays for the drinks.": "要求亮牌。错的一方付酒钱。"

# Names
Player: "钓客"
Card: ""
Card.fish: "鱼"
Player.coins: "硬币"
Player.owes: ""
Player.has_sworn: "已发过誓"
Player.catch: "上次扣下的牌"
boaster: "夸口的人"
claimed: "所报的鱼"
stake: "赌注"
till: "已付的酒钱"
winner: "赢家"
Fish.boot: "破靴"
Fish.minnow: "米诺鱼"
Fish.roach: "鲫鱼"
Fish.perch: "鲈鱼"
Fish.eel: "鳗鱼"
Fish.pike: "狗鱼"
Fish.sturgeon: "鲟鱼"
boast: "夸口"
swear: "发誓"
doubt: "质疑"
card: "扣下哪张牌？"
claim: "你说它是什么？"

# Receipts
"begun = true": "牌发好了。"
"Card appears": ""
"Player.cards = *": ""
"Player.coins = *": ""
"Player.has_sworn = *": ""
"Player.catch = *": ""
"boaster = *": ""
"claimed = *": ""
"stake = *": ""
"till = *": ""
"Player.out = true": "{self}两手空空地回家了。"
"winner = *": "{value}赢了，这事够吹上好几年。"
