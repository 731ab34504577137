# The world is written in English, and `about.languages.zh` lays the Chinese over it. People go by their family names
# and no text gives them a pronoun, so that any part can be cast in any gender.

entities:
  Place:
    stall:
      name: Your aunt's congee stall
      description: Six stools, one dented pot, and a tin of unpaid tabs that nobody has asked to see.
    fish_steps:
      name: The fish steps
      description: Wet granite going down into black water. The night boats sell straight off the deck.
    clinic:
      name: The night clinic
      description: Two rooms over the ice house, with a green lamp that stays on until the last boat is in.
    loft:
      name: The lantern loft
      description: Bamboo ribs, paste and red silk. The co-operative meets here, under whatever is drying.
    show_flat:
      name: The show flat
      description: A glass box at the end of the quay, with a lit model of the future in it.
    sea_wall:
      name: The sea wall
      description: Past the last lantern, where people go to say what they cannot say in the market.
  Person:
    you: {name: Lin Xia, age: 30, gender: nonbinary, is_player: true, has_vote: true, place: stall}
    cen:
      name: Cen Haiyue
      age: 32
      gender: female
      place: fish_steps
      tier: major
      has_vote: true
      goal: Keep the boat, and not be pitied by the friend who got away.
      outfit: rubber boots, and a jumper darned with net twine
    wen:
      name: Wen Shuheng
      age: 38
      gender: male
      place: clinic
      tier: major
      has_vote: true
      goal: Get the old stallholders somewhere dry before the quay kills another of them.
      outfit: a white coat over yesterday's shirt
    luo:
      name: Luo Yi
      age: 31
      gender: nonbinary
      place: show_flat
      tier: major
      goal: Close the sale, and still be able to eat here afterwards.
      outfit: a good suit, with the lanyard pushed into a pocket
    ge:
      name: Ge Fuquan
      age: 64
      gender: male
      place: loft
      tier: supporting
      has_vote: true
      goal: See the quay sold before anybody opens the accounts.
    tang:
      name: Tang Qiaoyun
      age: 58
      gender: female
      place: loft
      tier: supporting
      has_vote: true
      goal: Hang the lanterns for one more festival, and find someone to teach.
    tea_seller:
      name: Qiu Lan
      age: 45
      gender: female
      place: stall
      has_vote: true
      goal: End up on the side that wins.
  Fact:
    offer: {text: Clearwater Estates will pay each stall three years' takings to give up the lease., privacy: public}
    deposit:
      text: Cen has already taken Clearwater's deposit, and spent it on the boat's engine.
      secret_of: cen
    diagnosis:
      text: Your aunt knew for a year that she was dying, and made Doctor Wen swear not to call you home.
      secret_of: wen
    car_park:
      text: The new market in Clearwater's model is not in the filed plans. That plot is a car park.
      secret_of: luo
    repair_fund:
      text: Ge emptied the sea wall's repair fund to pay a grown son's gambling debts.
      secret_of: ge
    failing_eyes: {text: Tang is going blind and has been making lanterns by touch since spring., secret_of: tang}
    let_go: {text: You are not on leave from your job in the city. You were let go in March., secret_of: you}
    here_to_sell: {text: The congee stall's heir came home only to collect the payout., is_true: false, spreads: true}
  Trait:
    cen_pride: {who: cen, text: Would sooner sink than ask for help.}
    wen_duty: {who: wen, text: Looks after everyone so as not to be looked at.}
    luo_polish: {who: luo, text: Never says a false thing and never the whole of a true one.}
  Faction:
    clearwater: {name: Clearwater Estates, goal: Sign up the stalls one at a time and in private., segments: 4}
  Hook:
    tab_tin: {text: "One tab in the aunt's tin is far larger than the rest, and is marked only with a goose."}
    crack: {text: The sea wall has a crack that a hand fits into. The books say that it was mended last year.}
    second_bowl: {text: Someone leaves a clean bowl and the price of a supper on the stall every dawn.}
  Scheduled:
    squall: {text: The tail of a typhoon may reach the quay., occasion: chance, odds: 60, due_at: 2520}
    surveyors: {text: Clearwater's surveyors chalk parking bays on the quay by mistake., hidden: true, due_at: 3420}

state:
  clock: 1170
  question: Shall the stallholders refuse Clearwater's offer and keep the quay?
  ballot_at: 5580
  pledge: [[cen, aye], [tang, aye], [ge, nay]]
  leaning: [[cen, nay], [wen, nay], [ge, nay], [tang, aye], [tea_seller, nay]]
  knows:
    - [cen, deposit]
    - [luo, deposit]
    - [wen, diagnosis]
    - [luo, car_park]
    - [ge, repair_fund]
    - [tang, failing_eyes]
    - [wen, failing_eyes]
    - [you, let_go]
    - [tea_seller, here_to_sell]
  stage: [[you, cen, friendly], [cen, you, friendly], [you, tang, acquainted], [tang, you, acquainted]]
  trust: [[cen, you, 1], [tang, you, 1], [ge, you, -1], [wen, tang, 3], [cen, luo, -2]]
  tension: [[cen, you, 2], [ge, tang, 2]]
  identity:
    - [you, role, Home after nine years to run a dead aunt's stall]
    - [cen, role, Skipper of a night boat and your oldest friend]
    - [cen, looks, Salt-cracked knuckles and a sunburn that never quite goes]
    - [wen, role, The night clinic's only doctor]
    - [wen, looks, "Tall, stooped from low doorways, always a little short of sleep"]
    - [luo, role, Clearwater's agent on the quay]
    - [luo, looks, "Neat and quick, with an inland accent that comes out when tired"]
    - [ge, role, Roasts geese and chairs the co-operative]
    - [tang, role, The last lantern maker]
    - [tea_seller, role, Sells herbal tea next door and misses nothing]
  voice:
    - [cen, surface, Insults you fondly and changes the subject to fish.]
    - [cen, inner, "Few words, said to the water."]
    - [wen, surface, Dry and exact. Asks how you have been sleeping.]
    - [wen, inner, Starts a sentence three times and apologises for each.]
    - [luo, surface, Pleasant and well prepared. Says "going forward".]
    - [luo, inner, "Blunt, funny and homesick."]
  routine:
    - [cen, evening, fish_steps]
    - [cen, morning, sea_wall]
    - [wen, evening, clinic]
    - [wen, morning, stall]
    - [luo, afternoon, show_flat]
    - [luo, night, stall]
    - [ge, evening, loft]
    - [ge, morning, sea_wall]
    - [tang, evening, loft]
    - [tea_seller, evening, stall]
  journey: [[stall, sea_wall, 15], [loft, sea_wall, 15], [clinic, sea_wall, 15], [stall, show_flat, 15]]

about:
  title: {en: Lantern Quay, zh: 灯笼埠}
  summary:
    en: >-
      A southern night market, today. Your aunt has left you a congee stall and a vote, and a developer wants the quay.
    zh: 当代南方的海边夜市。姑妈留给你一个粥摊和一张选票，而开发商看上了整条埠头。
  tags: [modern, night_market, homecoming, family, old_friends]

  languages:
    zh:
      entities:
        Place:
          stall: {name: 姑妈的粥摊, description: 六张凳子，一口磕瘪的锅，还有一铁盒没人来问的赊账单。}
          fish_steps: {name: 鱼埠头, description: 湿漉漉的麻石台阶一直伸进黑水里，夜船靠了岸就在甲板上开卖。}
          clinic: {name: 夜诊所, description: 冰厂楼上的两间屋。最后一条船不回港，那盏绿灯就不熄。}
          loft: {name: 灯笼阁, description: 满屋竹篾、糨糊和红绸。合作社开会，就坐在没干透的灯笼底下。}
          show_flat: {name: 售楼处, description: 埠头尽头的一只玻璃盒子，里面亮着一座“未来”的沙盘。}
          sea_wall: {name: 海堤, description: 走过最后一盏灯笼就是。市场里说不出口的话，大家都留到这里说。}
        Person:
          you: {name: 林夏}
          cen: {goal: 保住那条船，也别让远走高飞的老朋友可怜自己。, outfit: 胶靴，用网线补过的毛衣}
          wen: {goal: 趁埠头还没再熬死一个人，让老摊主们搬去干爽的地方。, outfit: 白大褂里还是昨天那件衬衫}
          luo: {goal: 把收购谈成，而且往后还有脸来这里吃饭。, outfit: 一身好西装，工牌塞在口袋里}
          ge: {goal: 赶在有人查账之前把埠头卖掉。}
          tang: {goal: 再挂一回灯会的灯，再收一个徒弟。}
          tea_seller: {goal: 哪边赢，就站哪边。}
        Fact:
          offer: {text: 清湾置业开了价：肯退租的摊位，每家补三年的流水。}
          deposit: {text: 阿岑已经收了清湾的定金，钱全拿去修船机了。}
          diagnosis: {text: 姑妈一年前就知道自己时日无多，却逼闻医生发誓不叫你回来。}
          car_park: {text: 沙盘上那座新市场根本不在报批的图纸里，那块地是停车场。}
          repair_fund: {text: 老葛挪空了海堤的维修款，替三十多岁的儿子还赌债。}
          failing_eyes: {text: 唐师傅的眼睛快看不见了，开春以来扎灯全靠手摸。}
          let_go: {text: 你不是请假回来的。三月里，城里那家公司就把你辞了。}
          here_to_sell: {text: 粥摊那个接班的，回来就是为了拿补偿款。}
        Trait:
          cen_pride: {text: 宁可沉船，也不开口求人。}
          wen_duty: {text: 忙着照看所有人，好让谁也别来看自己。}
          luo_polish: {text: 从不说假话，也从不把真话说全。}
        Faction:
          clearwater: {name: 清湾置业, goal: 私下里一家一家地把摊位签下来。}
        Hook:
          tab_tin: {text: 姑妈的铁盒里有一张数目大得出奇的欠条，没写名字，只画了一只鹅。}
          crack: {text: 海堤上有道裂缝，伸得进一只手。可账上写着去年刚修过。}
          second_bowl: {text: 每天天亮，粥摊上都有人留下一只洗净的碗和一顿夜宵的钱。}
        Scheduled:
          squall: {text: 台风的尾巴可能扫到埠头。}
          surveyors: {text: 清湾的测量队弄错了日子，提前在埠头上画起了停车位。}
      state:
        question: 摊主们是否拒绝清湾的收购，留下埠头？
        identity:
          - [you, role, 离乡九年，回来接手姑妈的粥摊]
          - [cen, role, 夜船的船老大，你的老朋友]
          - [cen, looks, 指节被盐水泡裂了，晒红的脸总也褪不干净]
          - [wen, role, 夜诊所唯一的医生]
          - [wen, looks, 高个子，钻惯了矮门，有点驼，总像没睡够]
          - [luo, role, 清湾置业驻埠头的项目经理]
          - [luo, looks, 干净利落，一累就露出内地口音]
          - [ge, role, 烧鹅档老板，合作社理事长]
          - [tang, role, 埠头最后一位灯笼师傅]
          - [tea_seller, role, 隔壁卖凉茶的，什么都看在眼里]
        voice:
          - [cen, surface, 亲亲热热地损你，一说正事就扯到鱼上。]
          - [cen, inner, 话很少，而且是对着海说的。]
          - [wen, surface, 冷静，精确，开口先问你睡得怎么样。]
          - [wen, inner, 一句话要起三次头，每次都先道歉。]
          - [luo, surface, 客气周到，爱说“后续我们这边”。]
          - [luo, inner, 直来直去，很逗，很想家。]

  names:
    quay:
      female:
        - {en: Qiu Lan, zh: 邱岚}
        - {en: Mai Suzhen, zh: 麦素珍}
        - {en: Ou Wanqing, zh: 区婉清}
        - {en: Fang Meijuan, zh: 方美娟}
        - {en: Zhong Yanni, zh: 钟燕妮}
      male:
        - {en: Pan Jiadong, zh: 潘家栋}
        - {en: Kuang Zhiming, zh: 邝志明}
        - {en: Tan Yaozu, zh: 谭耀祖}
        - {en: Lai Guosheng, zh: 赖国盛}
        - {en: Hong Weibin, zh: 洪伟斌}
      nonbinary:
        - {en: Jian Ning, zh: 简宁}
        - {en: Yu Anhe, zh: 余安禾}
        - {en: Shi Yuqing, zh: 石雨青}
        - {en: Ruan Zhiqiu, zh: 阮知秋}

  cast:
    cen:
      - gender: female
        weight: 3
        patch: {entities: {Person: {cen: {gender: female, name: {en: Cen Haiyue, zh: 岑海月}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {cen: {gender: male, name: {en: Cen Haisheng, zh: 岑海生}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {cen: {gender: nonbinary, name: {en: Cen Chao, zh: 岑潮}}}}}
    wen:
      - gender: female
        weight: 3
        patch: {entities: {Person: {wen: {gender: female, name: {en: Wen Shuyi, zh: 闻书仪}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {wen: {gender: male, name: {en: Wen Shuheng, zh: 闻书衡}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {wen: {gender: nonbinary, name: {en: Wen Jingzhi, zh: 闻静之}}}}}
    luo:
      - gender: female
        weight: 3
        patch: {entities: {Person: {luo: {gender: female, name: {en: Luo Manqing, zh: 骆曼青}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {luo: {gender: male, name: {en: Luo Zichuan, zh: 骆子川}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {luo: {gender: nonbinary, name: {en: Luo Yi, zh: 骆一}}}}}
    ge:
      - gender: female
        weight: 3
        patch: {entities: {Person: {ge: {gender: female, name: {en: Ge Fengying, zh: 葛凤英}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {ge: {gender: male, name: {en: Ge Fuquan, zh: 葛福全}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {ge: {gender: nonbinary, name: {en: Ge Changqing, zh: 葛长青}}}}}
    tang:
      - gender: female
        weight: 3
        patch: {entities: {Person: {tang: {gender: female, name: {en: Tang Qiaoyun, zh: 唐巧云}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {tang: {gender: male, name: {en: Tang Bingwen, zh: 唐炳文}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {tang: {gender: nonbinary, name: {en: Tang Ming, zh: 唐明}}}}}
    tea_seller:
      - gender: female
        weight: 3
        patch: {entities: {Person: {tea_seller: {gender: female, name: {name_from: quay, gender: female}}}}}
      - gender: male
        weight: 3
        patch: {entities: {Person: {tea_seller: {gender: male, name: {name_from: quay, gender: male}}}}}
      - gender: nonbinary
        patch: {entities: {Person: {tea_seller: {gender: nonbinary, name: {name_from: quay, gender: nonbinary}}}}}

  modes:
    daily:
      title: {en: An ordinary night, zh: 寻常一夜}
      summary: {en: Three days to the ballot. There is time to get to know people., zh: 离投票还有三天，来得及慢慢认识人。}
    pressure:
      title: {en: The night before, zh: 投票前夜}
      summary: {en: The ballot is tomorrow and something has already gone wrong., zh: 明晚就投票，而且已经出事了。}
      patch: {state: {ballot_at: 2700}}

  openings:
    first_pot:
      modes: [daily]
      patch:
        entities:
          Person:
            cen:
              place: stall
              present: true
              mood:
                one_of:
                  - {en: Glad to see you and cross about it., zh: 见到你很高兴，又气自己高兴。}
                  - {en: Has rehearsed this all afternoon., zh: 这几句话已经练了一下午。}
      text:
        en: >-
          Your first pot of congee has caught on the bottom. You are scraping at it when a crate of crabs lands on the
          counter, and behind it is {Person.cen.name}, who has not written to you in nine years. "Your aunt paid on
          Fridays," Cen says, and tastes the ladle, and winces. Under the crate is a notice from the co-operative: in
          three nights the stalls vote on whether to refuse Clearwater's money and keep the quay. Your aunt's vote is
          yours now. "So. Are you back, or are you just here?"
        zh: >-
          你熬的第一锅粥糊了底。正刮着锅，一筐螃蟹“咚”地落在案上，筐后面是九年没给你写过一个字的{Person.cen.name}。“你姑妈都是礼拜五结账。”阿岑说着，就着勺子尝了一口，脸皱成一团。筐底压着合作社的通知：三天后的晚上投票，决定要不要回绝清湾置业的钱，把埠头留下。姑妈那一票，如今归你。“说吧，你是回来了，还是路过？”
      choices:
        - {en: Say that you mean to keep the stall., zh: 说你打算把粥摊开下去。}
        - {en: Ask why Cen never wrote., zh: 问阿岑为什么一直不来信。}
        - {en: Hand over the ladle and ask for help., zh: 把勺子递过去，请阿岑救救这锅粥。}
    green_lamp:
      modes: [daily]
      patch:
        entities:
          Person: {you: {place: clinic}, wen: {present: true}}
          Condition:
            scald: {who: you, ailment: wound, until: 4000, text: {en: A scalded wrist, zh: 手腕烫伤}}
      text:
        en: >-
          One night as a congee seller, and you have scalded your wrist. Doctor {Person.wen.name} winds the gauze without
          looking at your face, and remarks that the quay is no place to grow old, whichever way the stalls vote on
          selling it this week. On the shelf behind the doctor, among the files, stands your aunt's blue thermos. She
          always told you that she had never seen a doctor in her life. Wen sees you see it. "Too tight?"
        zh: >-
          粥才卖了一晚，你就烫了手腕。{Person.wen.name}医生低头缠着纱布，不看你的脸，只说过几天投票，埠头卖也好留也好，都不是个养老的地方。医生身后的病历架上，立着姑妈那只蓝色保温壶。可姑妈总说，她这辈子没看过一回医生。闻医生发现你看见了。“缠得太紧？”
      choices:
        - {en: Ask about the thermos., zh: 问那只保温壶是怎么回事。}
        - {en: "Let it pass, and invite the doctor to supper.", zh: 先不提，请医生下班来喝碗粥。}
        - {en: Ask how the doctor means to vote., zh: 问医生打算怎么投票。}
    lights_out:
      modes: [pressure]
      tags: [conflict]
      patch:
        entities:
          Person:
            luo: {place: stall, present: true, mood: {en: Frightened and hiding it well., zh: 心里发慌，脸上不露。}}
            cen: {place: stall, present: true}
            tea_seller: {present: true}
          Fact:
            cable:
              text: {en: Ge pulled the quay's main fuse to frighten the waverers., zh: 总闸是老葛拉的，想吓一吓还在犹豫的人。}
              secret_of: ge
        state: {knows: [[ge, cable]], tension: [[cen, luo, 4]]}
      text:
        en: >-
          On the night before the stalls vote on selling up, every lantern on the quay goes out. By the light of your gas
          ring you can see your one customer, {Person.luo.name} of Clearwater Estates, with the spoon still raised, and
          a crowd forming. "They've cut us off," somebody shouts. Your oldest friend, {Person.cen.name}, pushes to the
          front with a boathook. Luo has been on that stool for an hour and has not touched a phone. You are the only
          one who knows it, and everyone is looking at you.
        zh: >-
          投票卖不卖埠头的前一晚，满街的灯笼一齐灭了。借着煤气灶那点火光，你看见摊上唯一的客人——清湾置业的{Person.luo.name}——勺子还举在半空，四周的人已经围了上来。“是他们掐的电！”有人喊。你的老朋友{Person.cen.name}提着船钩挤到最前面。小骆在这张凳子上坐了一个钟头，连手机都没碰过。这件事只有你知道，而所有人都在看你。
      choices:
        - {en: Speak up for Luo., zh: 站出来替小骆作证。}
        - {en: Take Cen aside., zh: 把阿岑拉到一边。}
        - {en: Say nothing and go to look at the fuse box., zh: 什么也不说，先去看看电闸。}
    the_envelope:
      modes: [pressure]
      tags: [coercion]
      patch:
        entities:
          Person: {you: {place: loft}, ge: {present: true}, tang: {place: stall}}
        state:
          knows: [[ge, let_go]]
          leverage: [[ge, you, {en: Knows that you lost your job., zh: 知道你丢了工作。}]]
      text:
        en: >-
          {Person.ge.name}, who chairs the co-operative, has sent everyone else downstairs and carved you the best of a
          goose. "I rang your office, to send condolences. They said you left in March." An envelope slides in beside
          the plate. "Nobody need hear that. Tomorrow night we vote on selling the quay, and people will follow your
          aunt's stall. Say a few words for the sale." At Ge's elbow lies the account book, and Ge's hand has not left it
          since you came in.
        zh: >-
          理事长{Person.ge.name}把旁人都支下了楼，亲手给你斩了一碟最好的烧鹅。“我往你们公司打过电话，想道个恼。人家说，你三月就不在了。”一只信封顺着桌面推到碟子边。“这事没必要让人知道。明晚投票卖埠头，大家都看你姑妈这个摊。你替收购说两句好话就行。”账本就搁在老葛肘边。从你进门起，那只手就没离开过它。
      choices:
        - {en: Push the envelope back., zh: 把信封推回去。}
        - {en: Play along for now., zh: 先含糊应下来。}
        - {en: Ask to see the accounts., zh: 提出要看看账本。}

  player: you
  character:
    name: Person.you.name
    age: Person.you.age
    gender: Person.you.gender
    looks: identity(you, looks)
    title: identity(you, role)
    background: identity(you, history)
  preferences:
    pace: pace
    intensity: intensity
    narration: narration
    inner_view: inner_view
    hints: hints
    offscreen_simulation: offscreen_simulation

  guide:
    en: |-
      Everyone here is an adult. You may give your own name, age and gender, and say what you want left out.
      A question goes to a secret ballot soon. Take a side, and win people over: what they say is not always how they vote.
      People who trust you will tell you things. Repeating a confidence can turn a vote, but word gets back.
      Promises that you keep raise your good name, and a good name makes you easier to believe.
      Romance is up to you. Nothing intimate happens unless you say yes, and you can say "pause" at any moment.
    zh: |-
      这里的每个人都是成年人。你可以自定姓名、年龄和性别，也可以说明不想看到什么。
      有件大事很快要付诸无记名投票。选好立场，去争取别人吧——不过，嘴上说的未必就是票上写的。
      信任你的人会对你说心里话。把它传出去也许能扭转一票，但话迟早会传回本人耳朵里。
      说到做到，口碑就好；口碑好，别人才更肯信你。
      谈不谈感情，全看你。你不点头，就不会有任何亲密的事发生；你也随时可以说“暂停”。

  # Excluding a kind of content also sets a boundary against it, which the rules enforce from the first turn.
  exclusions:
    romance:
      entities: {Boundary: {no_romance: {owner: you, words: {en: No romance., zh: 不要恋爱情节。}}}}
      state: {forbids: [[no_romance, romance]]}
    intimacy:
      entities: {Boundary: {no_intimacy: {owner: you, words: {en: No intimate scenes., zh: 不要亲密场面。}}}}
      state: {forbids: [[no_intimacy, intimacy]]}
    conflict:
      entities: {Boundary: {no_conflict: {owner: you, words: {en: No quarrels., zh: 不要争吵冲突。}}}}
      state: {forbids: [[no_conflict, conflict]]}
    violence:
      entities: {Boundary: {no_violence: {owner: you, words: {en: No violence., zh: 不要暴力。}}}}
      state: {forbids: [[no_violence, violence]]}
    gore:
      entities: {Boundary: {no_gore: {owner: you, words: {en: Nothing gory., zh: 不要血腥内容。}}}}
      state: {forbids: [[no_gore, gore]]}
    horror:
      entities: {Boundary: {no_horror: {owner: you, words: {en: No horror., zh: 不要恐怖内容。}}}}
      state: {forbids: [[no_horror, horror]]}
    coercion:
      entities: {Boundary: {no_coercion: {owner: you, words: {en: No threats or blackmail., zh: 不要威胁和要挟。}}}}
      state: {forbids: [[no_coercion, coercion]]}
    substances:
      entities: {Boundary: {no_substances: {owner: you, words: {en: No drink or drugs., zh: 不要烟酒和药物。}}}}
      state: {forbids: [[no_substances, substances]]}
    self_harm:
      entities: {Boundary: {no_self_harm: {owner: you, words: {en: No self-harm., zh: 不要自我伤害。}}}}
      state: {forbids: [[no_self_harm, self_harm]]}

  # For play with no game master.
  menus:
    openings:
      first_pot:
        - choose: take_side
          given: {side: aye}
          events: [{event: feel, who: cen, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "“Then learn to stir,” says Cen, and looks away rather quickly."
            zh: "“那就先学会搅锅。”阿岑说着，很快把脸别开了。"
        - choose: talk
          given: {who: cen}
          say:
            en: "“You had the new address. I had the old one.” Cen starts sorting crabs that need no sorting."
            zh: "“换地址的是你，我可一直在老地方。”阿岑动手分拣起根本不用分的螃蟹。"
        - choose: talk
          given: {who: cen}
          events: [{event: feel, who: cen, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "Cen tips the pot into the harbour and starts again. It is the easiest hour that you have had since the funeral."
            zh: "阿岑把整锅粥倒进海里，从头再来。这是葬礼以来你最轻松的一个钟头。"
      green_lamp:
        - choose: talk
          given: {who: wen}
          say:
            en: "“She left it here.” The gauze goes round once more than it needs to. “I keep meaning to bring it back.”"
            zh: "“她落在这儿的。”纱布多绕了一圈，“我一直想着要送回去。”"
        - choose: talk
          given: {who: wen}
          events: [{event: feel, who: wen, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "Wen looks up at last. “I finish at four in the morning.” It is not a no."
            zh: "闻医生终于抬起头。“我凌晨四点才下班。”这不算拒绝。"
        - choose: talk
          given: {who: wen}
          say:
            en: "“I have signed eleven death certificates on this quay, and nine said pneumonia. How do you think?”"
            zh: "“我在这条埠头上签过十一张死亡证明，九张写的是肺炎。你说呢？”"
      lights_out:
        - choose: talk
          given: {who: luo}
          events: [{event: feel, who: luo, toward: actor, trust_by: 1, reason: how they began}, {event: feel, who: cen, toward: actor, trust_by: -1, reason: how they began}]
          say:
            en: "You say what you saw. The crowd grumbles and thins. Luo finishes the spoonful, with a hand that is not quite steady."
            zh: "你把看到的说了。人群嘟囔着散开。小骆把那勺粥吃完，手有点不稳。"
        - choose: talk
          given: {who: cen}
          events: [{event: feel, who: cen, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "Behind the stall, the boathook comes down. “I just wanted it to be their fault,” says Cen."
            zh: "到了摊子后头，船篙放了下来。“我就是想让这事是他们的错。”阿岑说。"
        - events: [{event: feel, who: tea_seller, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "The fuse is older than you are. You bridge it with a spoon handle, the lanterns come back, and nobody meets anybody's eye."
            zh: "那根保险丝比你岁数还大。你拿勺柄搭上，灯笼又亮了，谁也不好意思看谁。"
      the_envelope:
        - choose: take_side
          given: {side: aye}
          events: [{event: feel, who: ge, toward: actor, trust_by: -1, reason: how they began}]
          say:
            en: "Ge puts it away without offence, as one who has more envelopes."
            zh: "老葛不动声色地收了回去，像是信封还多得很。"
        - choose: talk
          given: {who: ge}
          events: [{event: feel, who: ge, toward: actor, trust_by: 1, reason: how they began}]
          say:
            en: "You leave it lying between you, and praise the goose. Ge relaxes enough to take a hand off the book."
            zh: "你任它搁在中间，只夸烧鹅好吃。老葛松弛下来，手也从账本上挪开了。"
        - events: [{event: feel, who: ge, toward: actor, trust_by: -1, reason: how they began}]
          say:
            en: "“After the vote,” says Ge. The goose has gone cold, and Ge is sweating."
            zh: "“投完票再说。”烧鹅已经凉了，老葛却在冒汗。"
