# Receipts
"participant = true": "Intimacy is proposed, and needs the consent of {who}."
"participant = false": ""
"intimate_step = *": ""
"player_consent = true": "{who} consents."
"player_consent = false": ""
