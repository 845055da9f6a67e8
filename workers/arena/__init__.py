"""Bots against bots on the pure core, with a simulated clock and no server."""
