common: []
