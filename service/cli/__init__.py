"""The `cardtable` command: its settings, its process supervisor and its private Redis."""
