# Receipts
"stage = *": "{a} and {b}: {value}"
