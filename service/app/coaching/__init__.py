"""Reviews of ended games, and hints at live ones. The judging itself is in `workers/coach`."""
