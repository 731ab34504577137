# Refusals and notices
"{who.name} still owns {purse}. Send `bequeath` first.":
  "{who.name}还拥有 {purse}。请先发送 `bequeath`。"
"{who.name} still holds {item}. Send `pass_item` or `lose_item` first.":
  "{who.name}还持有 {item}。请先发送 `pass_item` 或 `lose_item`。"
"A debt stands between {who} and {other}. Repay it, or send `write_off` first.":
  "{who} 和 {other} 之间还有欠款。请先还清，或发送 `write_off`。"
"Give the purse an `owner`, or else `common: true`.":
  "请给出钱袋的 `owner`，或者给出 `common: true`。"
"Only the players spend from {purse.name}. Stop and ask them.":
  "只有玩家才能动用{purse.name}。请停下来询问玩家。"
"Money comes from somewhere. Give its `source`.": "钱总有来处。请给出 `source`。"
"{purse.name} holds only {purse.coins}. Pay less, or owe the rest.":
  "{purse.name}里只有 {purse.coins}。请少付一些，或把余下的记为欠款。"
"That much is not owed to the owner of that purse. Pay less, or leave `repays` out.":
  "欠那个钱袋主人的钱没有这么多。请少付一些，或去掉 `repays`。"
"{purse.name} is not yours. Pay from a purse of your own.": "{purse.name}不是你的。请用你自己的钱袋付款。"
"{debtor.name} owes {creditor.name} nothing. Leave this event out.":
  "{debtor.name}不欠{creditor.name}钱。请去掉这个事件。"
"{debtor.name} owes you nothing. Choose someone who does.": "{debtor.name}不欠你钱。请选一个欠你钱的人。"
"Only {creditor.name}'s player forgives that debt, with `waive_repayment`. Stop and ask them.":
  "只有{creditor.name}的玩家才能用 `waive_repayment` 免除这笔欠款。请停下来询问玩家。"
"A player holds {item.name}, and must first put it down with `give`. Stop and ask them.":
  "{item.name}在玩家手上，须由玩家先用 `give` 放下。请停下来询问玩家。"
"{creditor} has forgiven what {debtor} owes. Send `write_off`.": "{creditor} 已同意免除 {debtor} 的欠款。请发送 `write_off`。"
"Give either a `holder` or a `place`.": "`holder` 和 `place` 请给出其中一个。"
"{item.name} is gone for good. Use `add_item` for another.":
  "{item.name}已经不复存在。要再有一件，请用 `add_item`。"
"You are not holding {item.name}. Take it first.": "{item.name}不在你手上。请先把它拿起来。"
"You have {item.name} already. Take something else.": "{item.name}已经在你手上了。请拿别的东西。"
"Purse {purse} of {purse.owner}: {purse.coins}":
  "{purse.owner} 的钱袋 {purse}：{purse.coins}"
"Common purse {purse}: {purse.coins}": "公用钱袋 {purse}：{purse.coins}"
"{debtor} owes {creditor} {debt(debtor, creditor)}.":
  "{debtor} 欠 {creditor} {debt(debtor, creditor)}。"
"{item.holder} holds {item} ({item.name}).": "{item.holder} 持有 {item}（{item.name}）。"
"{item} ({item.name}) lies in {item.place}.": "{item}（{item.name}）放在 {item.place}。"
"{item} ({item.name}) is hidden in {item.place}.": "{item}（{item.name}）藏在 {item.place}。"
"{purse.name}: {purse.coins}": "{purse.name}：{purse.coins}"
"You owe {who.name} {debt(viewer, who)}.": "你欠{who.name} {debt(viewer, who)}。"
"{who.name} owes you {debt(who, viewer)}.": "{who.name}欠你 {debt(who, viewer)}。"
"You carry: {item.name}": "随身携带：{item.name}"
"Lying here: {item.name}": "这里放着：{item.name}"

# Names
Purse: 钱袋
Purse.name: 名称
Purse.owner: 主人
Purse.coins: 金额
Item: 物品
Item.name: 名称
Item.holder: 持有者
Item.place: 所在
debt: 欠款
repayment_waived: 同意免除欠款
pay: 付款
waive_repayment: 免除欠款
owe: 认欠
give: 交给
take: 拿起

# What players can do
"You pay, into a purse or else to someone who has none in the story.": "你付钱：付进某个钱袋，或付给故事里没有钱袋的人。"
"You agree that you owe someone money.": "你承认欠某人一笔钱。"
"You agree to forgive all that someone now owes you. The game master then writes it off.":
  "你同意免除某人现在欠你的全部款项，随后由主持人销账。"
"You hand an item to someone who is with you, or else put it down.": "你把物品交给身边的人，或把它放下。"
"You pick up an item that lies here.": "你拿起放在这里的物品。"

# Receipts
"Purse.coins = *": "{self}里现在有 {value}。"
"Purse.owner = *": "{self}现在属于{value}。"
Item.holder appears: "{self}到了{value}手上。"
Item.holder vanishes: "{self}已不在{before}手上。"
Item appears: "这里放着：{self}"
Item vanishes: "你看不到{self}了。"
"Item.holder = *": "{self}到了{value}手上。"
"Item.holder = none": ""
"Item.place = *": "{self}留在了{value}。"
"Item.place = none": ""
"debt = *": "{debtor}现在欠{creditor} {value}。"
"debt = 0": "{debtor}不再欠{creditor}钱了。"
"repayment_waived = true": "{creditor}同意免除{debtor}的欠款。"
"repayment_waived = false": ""
"Purse.name = *": "{before}改名为{value}。"
