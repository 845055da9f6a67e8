"""A game's log as this process reads and writes it: the codec, the hash chain and the cache."""
