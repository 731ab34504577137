# Names
Trace: Signs

# Receipts
Trace appears: "You notice: {self}"
Twist appears: "A twist is on offer: {self}"
"Twist.accepted_on = *": "The twist happens: {self}"
