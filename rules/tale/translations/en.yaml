# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
tale: Tale
tone: ""
