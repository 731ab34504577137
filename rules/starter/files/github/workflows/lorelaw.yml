# Set the repository variable LORELAW_SOURCE to what you gave pip to install lorelaw: a git+https address or a wheel.
name: lorelaw
on: [push, pull_request]
permissions:
  contents: read
jobs:
  prove:
    runs-on: ubuntu-latest
    env:
      LORELAW_SOURCE: ${{ vars.LORELAW_SOURCE }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "${LORELAW_SOURCE:?Set the repository variable LORELAW_SOURCE}"
      - run: lorelaw fmt --check .
      - run: lorelaw check .
      - run: lorelaw test .
