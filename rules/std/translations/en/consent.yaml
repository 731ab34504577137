# Receipts
"participant = true": "Intimacy is proposed with {who}."
"participant = false": ""
"intimate_step = *": ""
"player_consent = true": "{who} consents."
"player_consent = false": ""
