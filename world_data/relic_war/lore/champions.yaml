# Who each champion was, and where their name can be found. Only the game master reads these.

- id: ferrywoman_past
  title: {en: Who the Ferrywoman was, zh: 摆渡人的生平}
  worlds: [first_night]
  tags: [secret]
  text:
    en: >-
      She took the night ferry out overloaded, to save one more family, and lost them all. Her name is on her master's
      certificate in the wheelhouse, and on Old Dob's list. She tells it to anyone who says that it was not her fault,
      and means it.
    zh: 为了多救一家人，她让夜渡船超载出航，结果一个也没救成。她的名字写在驾驶舱的船长证书上，也在老杜的名单上。谁真心对她说一句“不怪你”，她就告诉谁。

- id: stoker_past
  title: {en: Who the Stoker was, zh: 司炉的生平}
  worlds: [first_night]
  tags: [secret]
  text:
    en: >-
      He stayed below to keep the ferry's engine going. His mother, behind the blue door in Eel Market, was told that
      he had run away. She knows his name, and so does the Ferrywoman. He stands aside for anyone who takes her the
      truth.
    zh: 他留在舱底，让渡船的机器转到了最后。他母亲住在鳗鱼市的蓝门里，别人告诉她儿子离家出走了。她知道他的名字，摆渡人也知道。谁把真相带给她，他就给谁让路。

- id: diver_past
  title: {en: Who the Diver was, zh: 潜水人的生平}
  worlds: [long_ebb]
  tags: [secret]
  text:
    en: >-
      She was down in the flooded Candlewick sluice, trying to close it, when her air stopped. Bruna Kettle was on the
      pump, and has her name tattooed under a sleeve. It is also in the cut pages. She wants to be told the truth, and
      has not thought about what comes after.
    zh: 她潜进灌满水的烛芯坊水闸，想把它关上，气却断了。当时摇泵的是凯布娜，袖子底下纹着她的名字。割下的书页上也有。她只想听一句实话，没想过听完之后怎么办。

- id: bailiff_past
  title: {en: Who the Bailiff was, zh: 执达吏的生平}
  worlds: [long_ebb]
  tags: [secret]
  text:
    en: >-
      Thrale sent him to clear Candlewick, then hung the Plumb an hour early. He signed the notice in his pocket, and
      Thrale has spent a knot to keep him quiet. He leaves the moment the last knot is undone, so make Thrale spend
      them.
    zh: 谭禄堪派他去清空烛芯坊，却提前一个钟头挂了锤。他兜里那张传票有他的签名，谭禄堪已经用掉一个绳结封他的口。最后一个结一解开他就会走，所以要逼谭禄堪把结用完。

- id: midwife_past
  title: {en: Who the Midwife was, zh: 接生婆的生平}
  worlds: [long_ebb]
  tags: [secret]
  text:
    en: >-
      She delivered a child in a flooding attic, and held it up through the slates until somebody took it. The child
      was named after her, and Mother Sill sells that news for 40 coins. Shown the child, she will drown nobody's
      ward.
    zh: 她在进水的阁楼里接生了一个孩子，托出瓦顶，一直举到有人接走。孩子随了她的名字，这消息席婆婆卖四十枚钱。只要见到那孩子，她就不肯再淹任何街区。

- id: fiddler_past
  title: {en: Who the Fiddler was, zh: 琴师的生平}
  worlds: [long_ebb]
  tags: [secret]
  text:
    en: >-
      They played louder to cover the alarm bell, thinking it a prank, and a whole wedding stayed to dance. Their name
      is on the dance card. They give up the Plumb to whoever dances the tune to its end.
    zh: 琴师以为警钟是恶作剧，便拉得更响盖过它，满堂宾客于是留下来继续跳舞。舞单上有琴师的名字。谁肯把那支曲子跳完，琴师就把定潮锤交给谁。

- id: skater_past
  title: {en: Who the Skater was, zh: 滑冰人的生平}
  worlds: [salt_winter]
  tags: [secret]
  text:
    en: >-
      He took a short cut over thin ice with the hulk's pardon. Brother Aumery was waiting for him, and remembers his
      name until the fever peaks. The courier's receipt inside the pardon has it too.
    zh: 他揣着囚船的赦令，抄近路上了薄冰。当年等他的正是奥默里修士，在高烧到顶之前还记得他的名字。赦令里的信使回执上也有。

- id: gunner_past
  title: {en: Who the Gunner was, zh: 炮手的生平}
  worlds: [salt_winter]
  tags: [secret]
  text:
    en: >-
      She sank the hulk on orders, and the fort erased her along with the order. Her name is scratched on the breech
      of the third gun. The Colonel was the lieutenant who brought her that order.
    zh: 她奉命击沉囚船，堡垒把她连同那道命令一起抹掉了。她的名字刻在第三门炮的炮尾上。当年传令的中尉，就是如今的上校。

- id: forger_past
  title: {en: Who the Forger was, zh: 伪造师的生平}
  worlds: [salt_winter]
  tags: [secret]
  text:
    en: >-
      He has used eleven names, and only the hulk's muster book has the real one. He forged the fever report, hoping
      to get the prisoners moved ashore. He gives up his revenge if he is handed the pardon.
    zh: 他用过十一个名字，真的那个只在囚船点名簿上。那份热病报告是他伪造的，本想让囚犯们转移上岸。把赦令交到他手里，他就会放弃复仇。
