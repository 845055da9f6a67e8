"""Contract Rummy, fast enough for millions of rounds."""
