"""Telling a player what concerns them, in whichever of their games."""
