"""An account as a whole: erasing it, and what the operator does to it."""
