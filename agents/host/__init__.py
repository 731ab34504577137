"""What `play` and the backstage workers share: a session in hand, a model's endpoint, and care over secrets."""
