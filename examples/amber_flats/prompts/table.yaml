bots: {}
