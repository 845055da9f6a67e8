"""Judging moves, for reviews and hints, by facts that their seat could see."""
