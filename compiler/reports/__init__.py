"""A game and its verdicts for other tools and other readers: diagrams, a web page, and SARIF."""
