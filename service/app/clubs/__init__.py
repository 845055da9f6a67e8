"""Clubs: who belongs to them, and their house rules."""
