"""cardtable: an event-sourced card-game service."""
