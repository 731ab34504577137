# Names. One that is "" is bookkeeping, and is left out of receipts and `status`.
sunken_vault: The Sunken Vault
Place.floods_at: ""
tide_turns: minutes from midnight to the turn of the tide
pump_spells: spells left in the pump
quarter: each share

# Receipts
"water = *": "The water rises to mark {value}."
"tide_turns = *": "The pace of the flood has changed."
"pump_spells = *": "Spells left in the pump: {value}"
"Person.air_until = *": "{self} is under water."
"Person.air_until = none": ""
"Person.standing = delving": ""
"Person.standing = finished": "{self} is done with the vault."
"Person.standing = swept": "{self} was swept out by the sea."
"Person.standing = paid": "{self} has drawn a share."
Person.place vanishes: "{self} is no longer with you."
"Place.sealed = true": "{self} is sealed."
"Place.sealed = false": "{self} stands open."
"passage = true": "A passage now joins {from} and {to}."
"Place.hoard = *": "Treasure in {self}: {value} crowns"
"Place.hoard = 0": "Nothing is left to take in {self}."
"Person.haul = 0": "You carry no treasure now."
"Person.haul = *": "Your haul: {value} crowns"
"chest = *": "The chest holds {value} crowns."
"venture = won": "The boat casts off, and the charter is paid."
"venture = lost": "The boat casts off, but the chest is short, and the boat is forfeit."
"quarter = *": "Each share is {value} crowns."
