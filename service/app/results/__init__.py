"""Results of finished games, and the records and standings that they add up to."""
