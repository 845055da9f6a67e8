"""The coach of Nertz."""
