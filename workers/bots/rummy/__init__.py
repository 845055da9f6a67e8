"""The Contract Rummy bots."""
