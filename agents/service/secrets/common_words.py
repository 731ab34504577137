"""Words too common to give a secret away, in lower case and without accents. A word that is in neither set is rare.

Han, kana and Hangul are listed by the character. The lists are model-written, and only need to be roughly right: they
decide how much of a secret a text must repeat, and a word that is missing makes screening stricter.
"""


def _spaced(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = _spaced(
    # English grammar.
    """a an the this that these those there here i me my mine myself you your yours yourself he him his himself she her
    hers herself it its itself we us our ours they them their theirs themselves who whom whose which what when where why
    how am is are was were be been being do does did done have has had having will would shall should can cannot could
    may might must s t d m ll re ve don doesn didn isn aren wasn weren hasn haven hadn won wouldn couldn shouldn not no
    nor never and or but so if then than as because although though while whether unless until since of in on at by for
    with without from to into onto over under up down out off about after before between through across along around
    near behind against upon all any some each every both either neither none other another such same own only just even
    also too very quite rather really still yet already again ever once now soon always more most much many less few
    enough one someone something anyone anything everyone everything nobody nothing whoever whatever well back away
    today tonight let get gets got go goes going gone went come comes came know knows knew think thinks thought want
    wants need needs say says said like maybe perhaps """
    # What people exclaim, aloud or not.
    """yes yeah ok okay oh ah hm hmm huh ugh damn please sorry thanks thank god gods heavens hell good bad fine
    right wrong sure true odd strange
    careful tired finally interesting curious ridiculous pathetic typical impossible perfect lovely nice great wait stop
    help later liar fool idiot calm steady breathe easy boring """
    # Spanish, French, German and Italian, but for those that are English nouns or names.
    """el la los las le les un una une de del des du y et en que se su sus es est il elle je tu nous vous ne pas por
    para con avec dans sur qui lo mi si non oui der das den dem ein eine und ist ich er sie wir nicht nein ja zu von mit
    auf im di che e """
    # Russian.
    """и в во не на я он она оно они мы вы ты что это этот эта эти тот та то те с со а но как к ко у по за из от до о
    об для при под над без же ли бы да нет ни так уже еще только все весь вся его ее их ему ей им меня мне мной тебя
    тебе нас нам вас вам него нее ней них ним себя себе свой своя свое свои свою своего своей своих своему мой моя мое
    мои мою моего твой был была было были быть будет есть когда где кто если чтобы или тут там здесь опять снова очень
    потому хотя сам сама вот ну надо нужно хорошо ладно странно черт сегодня какой какая какое такой такая сейчас
    теперь потом боже господи знаю знает пора """
    # Hindi.
    """है हैं था थी थे हूँ हो होगा का की के को में से पर ने और या पर लेकिन कि यह ये वह वो वे इस उस इन उन इसे उसे
    उसने उसका उसकी
    उसके मैं मैंने मुझे मेरा मेरी मेरे हम तुम आप अपना अपनी अपने एक भी ही तो नहीं न ना हाँ क्या क्यों कौन जो जब तब अब
    फिर बहुत कुछ
    कोई सब लिए साथ रहा रही रहे गया गई गए किया कर करता करती दिया दी आज अच्छा ठीक यहाँ वहाँ
    अरे हे ओह उफ़ हाय वाह लगा लगी लगे लगता कितना कितनी कितने कैसे कहाँ शायद बस चलो """
    # Arabic.
    """في من على الى عن مع هو هي هم انا انت نحن هذا هذه ذلك التي الذي لا لم لن ما نعم ان كان كانت قد و او ثم"""
) | frozenset(
    "的了是在我你您他她它们这那哪个之其不没有也就都还又再很太真好吗呢吧啊呀哦嗯唉和与或但而却把被让给对从到向为"
    "着过得地一些什么怎样如果因所以要会能可该已经才只并于来去说想知道上下里中时候自己行算今糟旁边内"
    "私僕俺彼"
    "이가은는을를의에서도와과로으고다요그저나내네니아안했었있없하한"
)

EVERYDAY_WORDS = _spaced(
    """time day days night morning evening hour minute moment year years week tomorrow yesterday last next first
    second two three four five old new young long short little small big large high low far late early hard soft
    slow quick quiet loud cold warm hot wet dry dark light bright heavy empty full open close closed shut deep
    whole half black white red green blue grey gray brown gold golden silver iron stone wood glass water fire
    air wind rain snow sun moon star sky sea river tide wave storm ground earth road street lane path way town
    city village house home room hall door window wall floor roof table chair bed lamp candle bell gate bridge
    boat ship shop market inn yard garden field hill tree top end side edge front corner place thing things part
    man men woman women people person friend hand hands head face eye eyes voice foot feet hair heart word words
    name work food bread tea wine drink eat sleep rest walk run stand sit stay leave left turn look see saw seen
    watch hear heard listen feel felt seem tell told talk speak ask answer call give gave given take took taken
    make made keep kept put bring brought hold held find found try use move start begin smile laugh nod like
    love hate hope trust mean care mind hungry afraid happy sad angry busy alone ready poor child boy girl mess rude
    awake freezing starving lying hiding joking bluffing better best worse matter
    idea trouble summer winter spring autumn rose grace faith joy dawn mark bill hunter baker miller smith king
    queen lord lady sir master captain doctor mister mr mrs miss saint день ночь утро вечер время год раз дом
    дверь окно стол вода огонь свет ветер дождь снег море река дорога город улица человек люди рука руки глаза
    лицо голос старый новый большой холодно темно тихо поздно устал устала идти спать говорит сказал сказала
    видел смотрит стоит вера надежда любовь दिन रात सुबह शाम समय साल घर दरवाज़ा पानी आग हवा बारिश रास्ता गाँव
    शहर आदमी लोग हाथ बात नाम काम बड़ा छोटा पुराना पुराने नया ठंड देर नीचे ऊपर पास बाहर अंदर"""
) | frozenset(
    "天日月年夜晚早点分人家门窗房屋路街城村水火风雨雪山海河光灯手头眼脸口声心大小多少老新长高冷热黑白红前后外面"
    "走看听见问吃喝睡坐站开关出进回起等做用事话东西气累饿烦麻奇怪意思快慢完办法别行方子儿两三次间"
    "時間見言思行来何気今本当"
)

NEGATIONS = _spaced("not no never t cannot pas nicht non не нет नहीं न لا لم 不 没 未 안")

PERSONAL_PRONOUNS = _spaced("i me you he she we they it я он она мы ты вы они мне मैं मुझे वह 我 你 他 她 私 僕 俺 彼")

NAME_PARTICLES = _spaced("de del della di da das dos du la le van von der den ter ten al el bin ibn ben af av y of the")

HAN_SURNAMES = frozenset(
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅高郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖萧蕭田董袁潘蒋蔣蔡"
    "余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏韦傅方白邹孟熊秦邱江尹薛闫段雷侯龙龍史陶黎贺賀顾顧毛"
    "郝龚邵万钱錢严嚴覃武戴莫孔汤湯温溫康施文柯柴倪凌米谷代桂欧歐艾芮岑葛骆裴楚柳乔喬霍阮蓝殷纪祝舒聂庄季宁洛慕司诸令"
    "佐鈴渡伊山中小加吉松井木森清池橋阿前藤後岡長村近坂遠青福西太三原竹上"
)
"""The first characters of common Chinese and Japanese family names."""

HAN_NAME_ENDINGS = frozenset("太之也一")
"""Function words with which many given names end."""
