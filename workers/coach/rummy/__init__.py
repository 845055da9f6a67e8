"""The coach of Contract Rummy."""
