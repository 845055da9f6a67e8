"""Finding games: indexes, lists, retention, and the rules on offer."""
