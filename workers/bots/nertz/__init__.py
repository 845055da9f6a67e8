"""The Nertz bots."""
