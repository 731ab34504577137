# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
clock: ""
journey: minutes on the way
Scheduled: Calendar
Scheduled.promiser: ""

# Receipts
Scheduled appears: "On the calendar: {self}"
"Scheduled.due_at = *": "More time is granted: {self}"
"Scheduled.outcome = happened": "The time has come: {self}"
"Scheduled.outcome = missed": "It came to nothing: {self}"
"Scheduled.outcome = resolved": "Settled: {self}"
"Scheduled.outcome = cancelled": "Called off: {self}"
