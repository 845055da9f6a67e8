"""The caps and fixed times of a table. Times are in milliseconds."""

MINUTE = 60_000
DAY = 24 * 60 * MINUTE

EVENTS_A_ROUND = 50_000
EVENTS_A_GAME = 250_000
UNDOS_A_ROUND = 3

MISSED_TURNS = 2
"""Turns in a row that the clock finishes before a bot stands in."""
PATIENCE = MINUTE
"""How long a seat may keep the table waiting before the host can hand it to a bot."""
IDLE_LOBBY = DAY
IDLE_GAME = 30 * DAY
