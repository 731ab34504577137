- id: articles
  title: {en: The salvagers' articles, zh: 打捞行规}
  aliases: [shares, charter, chest]
  public: true
  text:
    en: >-
      The boat is paid first. What is left is split in four, and one who comes up empty draws the same as one who comes
      up laden. No boat leaves while a hand is below. Nobody looks in another's satchel.
    zh: 先付船钱，余下的四人平分；空手上来的和满载上来的拿得一样多。还有人在下面，船就不开。谁也不许翻别人的背囊。
- id: litany_locks
  title: {en: Litany locks, zh: 祷词锁}
  aliases: [seal, verses]
  public: true
  text:
    en: >-
      A lock of reeds and water that listens. Its three verses were kept in three rooms, so that no one servant had them
      all. Spoken with the old stresses, it opens gently. Spoken any other way it still opens, and dumps its cistern.
    zh: 一种用簧片和水做成、会听声音的锁。三句祷词分存三处，免得哪个仆人全都知道。照古音念，它会轻轻打开；念得不对它也开，只是会把整箱水倒出来。
- id: the_undertow
  title: {en: The undertow, zh: 回流}
  aliases: [drowning, air, swept]
  public: true
  text:
    en: >-
      A flooded room keeps a little air under its ceiling. When that is gone, let go of the satchel: on this coast the
      current runs up and out, and has never kept a salvager who did.
    zh: 淹没的房间在天花板下还存着一点空气。空气用完就松开背囊：这片海岸的水流是向上向外的，肯松手的人，它从来不留。
