# Names
Trace: Signs

# Receipts
Trace appears: "News from {place}: {self}"
Twist appears: "A twist is on offer: {self}"
"Twist.accepted_on = *": "The twist happens: {self}"
