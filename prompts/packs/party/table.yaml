common: [notice, share]
