- title: {en: The Toll Road, zh: 收费古道}
  text: {en: Every cart pays a penny at the bridge., zh: 每辆马车过桥都要付一文钱。}
  aliases: [turnpike]
  public: true
- title: The Smugglers' Tunnel
  text: It runs from the cellar to the mill.
- title: The Venn Family
  text: Apothecaries, until the trial.
  visible_with: Person.cook.true_name
