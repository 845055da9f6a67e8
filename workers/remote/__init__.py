"""Playing a user's function as a bot account, as a client of any server's public API."""
