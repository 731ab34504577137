common: [establish, tell, discover]
twists:
  - {about: known, text: "{fact} reaches the one person who should not hear it."}
