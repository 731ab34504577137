common: [contest]
