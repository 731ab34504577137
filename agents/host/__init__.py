"""What `play` and the backstage workers share: a session client, a model client, and a filter for leaked secrets."""
