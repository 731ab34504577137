# Receipts
"stage = *": "{a} and {b} are now {value}."
"leverage = *": "{holder} has a hold over {over}: {value}"
'leverage = ""': "{holder} no longer has a hold over {over}."
