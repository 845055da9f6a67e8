"""Nertz. Rule numbers are those of docs/nertz.md."""
