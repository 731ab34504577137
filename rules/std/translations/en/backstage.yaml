# Names
Trace: Signs

# Receipts
"Twist.accepted_on = *": "The twist happens: {self}"
