menus:
  choices:
    vote:
      ask: {choice: {en: "How do you vote?", zh: 你投什么票？}}
