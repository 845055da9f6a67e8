"""Contract Rummy. Rule numbers are those of docs/rummy.md."""
