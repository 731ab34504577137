# Receipts
"secret = *": "The {slot} of {who}: {value}"
"cover = *": ""
"privy = *": ""
"exposure = suspected": "{who} seems to be hiding something."
"exposure = revealed": "The {slot} of {who} is out."
"exposure = hidden": ""
