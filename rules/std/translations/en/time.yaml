# Receipts
"clock = *": ""
"Scheduled.due_at = *": "More time is granted: {self}"
"Scheduled.outcome = happened": "The time has come: {self}"
"Scheduled.outcome = missed": "It came to nothing: {self}"
"Scheduled.outcome = resolved": "Settled: {self}"
"Scheduled.outcome = cancelled": "Called off: {self}"
