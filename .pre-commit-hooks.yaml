- id: lorelaw-check
  name: lorelaw check
  description: Prove a game's claims. Give the game's folder in `args` if it is not the root.
  language: python
  entry: lorelaw check
  args: [.]
  files: \.(law|ya?ml|json)$
  pass_filenames: false

- id: lorelaw-fmt
  name: lorelaw fmt
  description: Lay out rule files in the standard way.
  language: python
  entry: lorelaw fmt
  files: \.law$
