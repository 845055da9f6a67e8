"""Nertz, fast enough for millions of rounds."""
