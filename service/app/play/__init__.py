"""Changing a game: making tables, and submitting commands to them."""
