common: [feel]
twists:
  - {about: holds, text: "{holder} uses their hold over {over}."}
