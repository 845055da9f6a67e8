"""Redis. This is the only code that knows the name of a key, and it handles bytes alone."""
