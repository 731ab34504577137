- id: lorelaw-check
  name: lorelaw check
  description: Prove a game's claims. Give the game's folder in `args` if it is not the root.
  language: python
  entry: lorelaw check
  args: [.]
  # A deleted file can break a game too, and pre-commit matches no deleted file. An unchanged game is not proved again.
  always_run: true
  pass_filenames: false

- id: lorelaw-fmt
  name: lorelaw fmt
  description: Lay out rule files in the standard way.
  language: python
  entry: lorelaw fmt
  files: \.law$
